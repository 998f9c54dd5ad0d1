"""Rollouts: play a position's leading actions out, many times."""

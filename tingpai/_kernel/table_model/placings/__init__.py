"""Placings: what a round's ending, and so a move, does to the player's final place.

places.py says how a game ends up from the start of a round, scoreboard.py follows each ending of
this round to there, and placer.py weighs the endings of a move. resampling.py teaches places.py.
"""

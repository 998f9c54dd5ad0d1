"""Confidence intervals for simulated rates."""

from math import sqrt

Z95 = 1.959963984540054


def wilson(hits: float, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest near 0 and 1."""
    centre = (hits + Z95**2 / 2) / (trials + Z95**2)
    margin = Z95 * sqrt(hits * (trials - hits) / trials + Z95**2 / 4) / (trials + Z95**2)
    return (centre - margin if hits else 0.0), (centre + margin if hits < trials else 1.0)


def mean_interval(total: float, squares: float, trials: int) -> tuple[float, float]:
    """The 95% interval of the mean of results that are never negative, from their sums."""
    mean = total / trials
    margin = Z95 * sqrt(max(0.0, squares / trials - mean**2) / max(1, trials - 1))
    return max(0.0, mean - margin), mean + margin

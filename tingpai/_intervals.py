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


def _spread(count: int) -> float:
    """Student's t, to first order: a few samples say little of their own spread."""
    return Z95 + (Z95**3 + Z95) / (4 * (count - 1))


def mean_margin(total: float, squares: float, count: int) -> float | None:
    """Half the width of the 95% interval of a mean, from its sums."""
    if count < 2:
        return None
    return _spread(count) * sqrt(max(0.0, squares - total**2 / count) / (count - 1) / count)


def ratio_interval(samples: list[tuple[float, float]]) -> tuple[float | None, list[float] | None]:
    """The ratio of two totals, and its 95% interval, from independent samples of each pair."""
    top, bottom = (float(sum(column)) for column in zip(*samples, strict=True))
    if not bottom or len(samples) < 2:
        return top / bottom if bottom else None, None
    ratio, count = top / bottom, len(samples)
    squares = sum((one - ratio * other) ** 2 for one, other in samples)
    margin = _spread(count) * sqrt(squares * count / (count - 1)) / bottom
    return ratio, [max(0.0, ratio - margin), ratio + margin]

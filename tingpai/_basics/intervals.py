"""Confidence intervals for simulated rates."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf, sqrt

Z95 = 1.959963984540054
_FEWEST_SAMPLES = 3  # two say next to nothing of their own spread
_MANY_TRIALS = 100  # from here the normal quantile is within 1.3% of Student's


def wilson(hits: float, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest near 0 and 1."""
    centre = (hits + Z95**2 / 2) / (trials + Z95**2)
    margin = Z95 * sqrt(hits * (trials - hits) / trials + Z95**2 / 4) / (trials + Z95**2)
    return (centre - margin if hits else 0.0), (centre + margin if hits < trials else 1.0)


def _student(count: int) -> float:
    """Student's t, by Fisher's series. It is within 1% from three samples on."""
    z = Z95
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return float(sum(term / (count - 1) ** power for power, term in enumerate(terms)))


def _standard_error(total: float, squares: float, count: int) -> float:
    return sqrt(max(0.0, squares - total**2 / count) / (count - 1) / count)


def mean_interval(total: float, squares: float, trials: int) -> tuple[float, float] | None:
    """The 95% interval of the mean of simulated results, which are never negative."""
    if trials < _FEWEST_SAMPLES:
        return None
    # A seeded simulation is promised to give the same figures in every release.
    quantile = Z95 if trials >= _MANY_TRIALS else _student(trials)
    mean, margin = total / trials, quantile * _standard_error(total, squares, trials)
    return max(0.0, mean - margin), mean + margin


def mean_margin(total: float, squares: float, count: int) -> float | None:
    """Half the width of the 95% interval of a mean, from its sums."""
    if count < _FEWEST_SAMPLES:
        return None
    return _student(count) * _standard_error(total, squares, count)


@dataclass
class Mean:
    """Of independent samples. Only sums are kept."""

    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add_all(self, samples: Sequence[float]) -> None:
        self.count += len(samples)
        self.total += sum(samples)
        self.squares += sum(it * it for it in samples)

    @property
    def mean(self) -> float:
        return self.total / self.count

    @property
    def margin(self) -> float:
        found = mean_margin(self.total, self.squares, self.count)
        return inf if found is None else found


@dataclass
class Ratio:
    """The ratio of two totals, from independent samples of the pair. Only sums are kept."""

    count: int = 0
    top: float = 0.0
    bottom: float = 0.0
    top_squares: float = 0.0
    bottom_squares: float = 0.0
    products: float = 0.0

    def add(self, top: float, bottom: float) -> None:
        self.count += 1
        self.top += top
        self.bottom += bottom
        self.top_squares += top * top
        self.bottom_squares += bottom * bottom
        self.products += top * bottom

    def estimate(self, least: float, most: float) -> tuple[float | None, list[float] | None]:
        """The ratio, and its 95% interval, cut to what is possible."""
        if not self.bottom or self.count < _FEWEST_SAMPLES:
            return self.top / self.bottom if self.bottom else None, None
        ratio, count = self.top / self.bottom, self.count
        squares = self.top_squares - 2 * ratio * self.products + ratio**2 * self.bottom_squares
        margin = _student(count) * sqrt(max(0.0, squares) * count / (count - 1)) / self.bottom
        return ratio, [max(least, ratio - margin), min(most, ratio + margin)]


def ratio_interval(samples: list[tuple[float, float]]) -> tuple[float | None, list[float] | None]:
    """`Ratio`, for totals that are never negative."""
    sums = Ratio()
    for top, bottom in samples:
        sums.add(float(top), float(bottom))
    return sums.estimate(0.0, inf)

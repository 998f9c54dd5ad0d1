"""Plain drawing odds: so many draws, without replacement, from a pool with a fixed number of outs.

This module knows no mahjong. It counts in integers and divides once, at the end.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, zip_longest
from math import comb, lcm, prod

from tingpai._basics.checks import whole_number
from tingpai._basics.errors import LimitError, TingpaiError
from tingpai._basics.messages import say

__all__ = ["Distribution", "at_least_one", "attempts", "groups", "hits", "joint", "until"]

_MOST_POOL = 10_000
_MOST_OPENING = 50
_MOST_ATTEMPTS = 1_000
_MOST_SPLITS = 50_000
_MOST_WORK = 2 * 10**9  # products, weighted by the size of their numbers: a few seconds


@dataclass(frozen=True, repr=False)
class Distribution:
    """The chances of the whole numbers 0, 1, 2, ..., as weights."""

    weights: tuple[int, ...]

    @property
    def probabilities(self) -> tuple[float, ...]:
        total = sum(self.weights)
        return tuple(weight / total for weight in self.weights)

    @property
    def mean(self) -> float:
        return sum(value * weight for value, weight in enumerate(self.weights)) / sum(self.weights)

    @property
    def mode(self) -> int:
        """The likeliest value; the least, if several tie."""
        return self.weights.index(max(self.weights))

    @property
    def median(self) -> int:
        """The least value that is reached at least half the time."""
        total = sum(self.weights)
        return next(value for value, run in enumerate(accumulate(self.weights)) if 2 * run >= total)

    def between(self, least: int, most: int | None = None) -> Fraction:
        """The exact chance of a value from `least` to `most`, both included."""
        chosen = self.weights[max(least, 0) : None if most is None else max(most + 1, 0)]
        return Fraction(sum(chosen), sum(self.weights))

    def __repr__(self) -> str:
        return f"<Distribution mean={self.mean:.4f} mode={self.mode}>"


def _check_pool(pool: int) -> None:
    if isinstance(pool, int) and pool > _MOST_POOL:
        raise LimitError(say("pool_too_large", most_pool=_MOST_POOL))
    whole_number("pool", pool, 0, _MOST_POOL)


def _check_work(products: int, pool: int, draws: int, advice: str) -> None:
    if products * (300 + min(pool, 14 * draws)) > _MOST_WORK:
        raise LimitError(say("count_too_large", advice=advice))


def _draw_counts(draws: int | Iterable[int], most: int) -> list[int]:
    counts = list(draws) if isinstance(draws, Iterable) else [draws]
    if not 0 < len(counts) <= 100:
        raise TingpaiError(say("draw_list", count=len(counts)))
    return [whole_number("draws", count, 0, most) for count in counts]


def _ways(pool: int, outs: int, draws: int) -> list[int]:
    """For each number of hits, the sets of `draws` items that have it."""
    first = max(0, draws - (pool - outs))
    ways = [0] * first + [comb(outs, first) * comb(pool - outs, draws - first)]
    for k in range(first, min(outs, draws)):
        ways.append(ways[k] * (outs - k) * (draws - k) // ((k + 1) * (pool - outs - draws + k + 1)))
    return ways


def _mix(parts: Iterable[tuple[int, Sequence[int]]]) -> list[int]:
    """Combine distributions, each with a weight of its own, over a common denominator."""
    listed = [(weight, ways, sum(ways)) for weight, ways in parts if weight]
    common = lcm(*(total for _, _, total in listed))
    mixed: list[int] = []
    for weight, ways, total in listed:
        scale = weight * (common // total)
        mixed = [old + scale * new for old, new in zip_longest(mixed, ways, fillvalue=0)]
    return mixed


def _then(before: Sequence[int], pool: int, outs: int, draws: int) -> list[int]:
    """Hits after more draws, from a pool that lacks the outs already hit."""
    return _mix((w, [0] * k + _ways(pool, outs - k, draws)) for k, w in enumerate(before) if w)


def at_least_one(pool: int, outs: int, draws: int) -> float:
    """1 - C(pool - outs, draws) / C(pool, draws)."""
    plain = type(pool) is type(outs) is type(draws) is int
    if not (plain and 0 <= outs <= pool <= _MOST_POOL and 0 <= draws <= pool):
        return float(hits(pool, outs, draws).between(1))
    ways = comb(pool, draws)
    return (ways - comb(pool - outs, draws)) / ways


def hits(
    pool: int, outs: int, draws: int | Iterable[int], *, opening: int = 0, unwanted: int = 0
) -> Distribution:
    """The number of outs drawn. Several counts of `draws` are equally likely.

    An `opening` hand comes before the draws. Those of the pool's `unwanted` items that it holds are
    set aside and replaced, once, and then shuffled back.
    """
    _check_pool(pool)
    outs = whole_number("outs", outs, 0, pool)
    opening = whole_number("opening", opening, 0, min(pool, _MOST_OPENING))
    unwanted = whole_number("unwanted", unwanted, 0, pool - outs)
    rest = pool - opening
    counts = _draw_counts(draws, rest)
    if unwanted and not opening:
        raise TingpaiError(say("unwanted_alone"))
    if min(opening, unwanted) > rest:
        raise TingpaiError(say("opening_too_large", rest=rest))
    steps = len(counts) * (opening + 1) * (min(outs, max(counts)) + 1)
    _check_work(steps, pool, max(counts), say("smaller_opening"))
    held = _mix(
        (ways, _then(_ways(pool - unwanted, outs, opening - aside), rest, outs, aside))
        for aside, ways in enumerate(_ways(pool, unwanted, opening))
        if ways
    )
    return Distribution(tuple(_mix((1, _then(held, rest, outs, count)) for count in counts)))


def until(pool: int, outs: int, hit: int = 1) -> Distribution:
    """The draw, counted from 1, that brings the `hit`-th out."""
    _check_pool(pool)
    outs, hit = whole_number("outs", outs, 0, pool), whole_number("until", hit, 1, _MOST_POOL)
    if hit > outs:
        raise TingpaiError(say("until_unreachable", hit=hit, outs=outs))
    ways = [0] * hit + [comb(pool - hit, outs - hit)]
    for draw in range(hit, pool - outs + hit):
        ways.append(
            ways[draw] * draw * (pool - draw - outs + hit) // ((draw - hit + 1) * (pool - draw))
        )
    return Distribution(tuple(ways))


def _rest_of(pool: int, sizes: Sequence[int]) -> int:
    _check_pool(pool)
    total = sum(whole_number("a group's size", size, 0, pool) for size in sizes)
    if total > pool:
        raise TingpaiError(say("groups_too_large", total=total, pool=pool))
    return pool - total


def groups(
    pool: int, wanted: Sequence[tuple[int, int, int]], draws: int | Iterable[int]
) -> Fraction:
    """The chance that all of some disjoint groups, each (size, least, most), are drawn in range."""
    rest = _rest_of(pool, [size for size, _, _ in wanted])
    counts = _draw_counts(draws, pool)
    deepest = max(counts)
    steps = sum(min(size, deepest) + 1 for size, _, _ in wanted) * (min(pool - rest, deepest) + 1)
    _check_work(steps, pool, deepest, say("smaller_groups"))
    ways = [1]  # by the number of items drawn from the groups so far
    for size, least, most in wanted:
        whole_number("a group's minimum", least, 0, size)
        whole_number("a group's maximum", most, least, _MOST_POOL)
        wider = [0] * (min(len(ways) - 1 + size, deepest) + 1)
        for taken in range(least, min(most, size, deepest) + 1):
            choices = comb(size, taken)
            for before, count in enumerate(ways[: len(wider) - taken]):
                wider[before + taken] += choices * count
        ways = wider
    chances = [
        Fraction(sum(w * comb(rest, n - k) for k, w in enumerate(ways[: n + 1])), comb(pool, n))
        for n in counts
    ]
    return sum(chances, Fraction()) / len(counts)


def _splits(sizes: Sequence[int], draws: int) -> Iterator[tuple[int, ...]]:
    if not sizes:
        yield ()
        return
    for taken in range(min(sizes[0], draws) + 1):
        for rest in _splits(sizes[1:], draws - taken):
            yield taken, *rest


def joint(
    pool: int, sizes: Sequence[int], draws: int | Iterable[int]
) -> dict[tuple[int, ...], Fraction]:
    """The chance of every possible split of the hits among disjoint groups."""
    rest, counts = _rest_of(pool, sizes), _draw_counts(draws, pool)
    deepest = max(counts)
    most = min(prod(min(size, deepest) + 1 for size in sizes), comb(deepest + len(sizes), deepest))
    if most * len(counts) > _MOST_SPLITS or len(sizes) > 100:
        raise LimitError(say("joint_too_large", most_splits=_MOST_SPLITS))
    _check_work(30 * most * len(counts), pool, deepest, say("smaller_groups"))
    totals = {n: comb(pool, n) * len(counts) for n in counts}
    table = {}
    for split in _splits(sizes, deepest):
        inside, taken = prod(map(comb, sizes, split)), sum(split)
        parts = [Fraction(inside * comb(rest, n - taken), totals[n]) for n in counts if n >= taken]
        if chance := sum(parts, Fraction()):
            table[split] = chance
    return table


def attempts(chance: Fraction | float, most: int) -> tuple[float, ...]:
    """The chance that each of `most` deals is the first to succeed, and last, that none does."""
    most = whole_number("attempts", most, 1, _MOST_ATTEMPTS)
    if not 0 <= chance <= 1:
        raise TingpaiError(say("not_a_chance", chance=chance))
    hit, total = Fraction(chance).as_integer_ratio()
    _check_work(most * most, total.bit_length(), total.bit_length(), say("fewer_attempts"))
    missed, deals, found = 1, 1, []
    for _ in range(most):
        deals *= total
        found.append(missed * hit / deals)
        missed *= total - hit
    return (*found, missed / deals)

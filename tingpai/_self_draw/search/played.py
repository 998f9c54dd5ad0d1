"""Figures for a pool so small that the draws use much of it.

There `detour` still plays well, but its estimate fails. So its play is measured on shuffled pools,
at each of several depths, and the best is set against the exact figure of `direct`.
"""

from math import ceil
from typing import NamedTuple

from tingpai._basics.intervals import mean_interval, wilson
from tingpai._kernel.self_draw import playout
from tingpai._self_draw.search.engine import Engine, Found, Plan
from tingpai._values.position import Position
from tingpai._values.position_facts import horizon_of, pool_size

TRIALS = {"quick": 500, "normal": 10_000, "deep": 200_000}
# The depth is chosen on other pools than it is then measured on, so that luck does not flatter it.
_CHOOSING_SEED, _MEASURING_SEED = 101, 102
_FEWEST_TO_CHOOSE = 600


class Played(NamedTuple):
    """What one discard's strategy came to."""

    plan: Plan
    """`direct` where its exact figure was the higher."""
    figure: float
    interval: tuple[float, float]
    by_first: list[float]
    """By the code of the first tile drawn, the mean result."""
    by_draw: list[float]


Playouts = dict[str, list[Played | None]]  # by goal and candidate


def drains_pool(position: Position) -> bool:
    """`detour` corrects for thrown tiles to first order. Past a third of the pool, that can be
    out by a point or more."""
    return 3 * horizon_of(position) > pool_size(position) and not position.riichi


def planning_draws(position: Position, shanten: int) -> int:
    """The horizon that the strategy is planned for.

    Past three fifths of the pool every line looks certain, and the choices turn to noise. A longer
    horizon plays that same plan for longer, so that more draws cannot do worse.
    """
    return min(horizon_of(position), max(3 * pool_size(position) // 5, shanten + 4))


def _points_interval(total: float, squares: float, trials: int) -> tuple[float, float]:
    """A few wins say little of the mean, so the top allows for as many more mangan as Wilson's
    interval would."""
    interval = mean_interval(total, squares, trials)
    assert interval  # every effort plays many trials
    low, high = interval
    return low, high + 8000 * wilson(0, trials)[1]


def _measure(engine: Engine, goal: str, row: int, plans: list[Plan], trials: int) -> Played | None:
    cost, discard = engine.discards.shantens[row] - engine.shanten, engine.discards.codes[row]
    by_level = {engine.level(goal, plan, cost): plan for plan in plans}
    levels = [level for level in by_level if level is not None]
    if not levels:
        return None
    entry = engine.resume(goal, "detour"), discard
    level = levels[-1]
    if len(levels) > 1:
        few = max(trials // 4, _FEWEST_TO_CHOOSE)
        level = max(levels, key=lambda it: playout.measure(*entry, it, few, _CHOOSING_SEED)[0])
    total, squares, by_first, by_draw = playout.measure(*entry, level, trials, _MEASURING_SEED)
    interval = (
        wilson(total, trials) if goal != "score" else _points_interval(total, squares, trials)
    )
    return Played(by_level[level], total / trials, interval, by_first, by_draw)


def trial_count(position: Position, effort: str, budget_used: float) -> int:
    """A multiple of the pool's size, so that each tile comes first equally often.

    A large search is slow to play out. It gets fewer trials and a wider interval: a smaller
    search would lower the figure itself.
    """
    most, size = TRIALS[effort], pool_size(position)
    trials = max(TRIALS["quick"], most / min(8.0, max(1.0, 12 * budget_used)))
    return ceil(trials / size) * size


def play_out(
    engine: Engine, direct: Found, plans: list[Plan], trials: int
) -> tuple[Found, Playouts]:
    """Each candidate's figures: the exact ones in `direct`, unless one of `plans` plays better."""
    # Each depth costs a share of the trials, and past two detours they differ little.
    plans = [plan for plan in plans[:-1] if plan in (Plan("detour", 1), Plan("detour", 2))] + plans[
        -1:
    ]
    figures: Found = {}
    playouts: Playouts = {}
    for goal, exact in direct.items():
        figures[goal], playouts[goal] = [], []
        for row, floor in enumerate(exact):
            played = _measure(engine, goal, row, plans, trials)
            if played and floor is not None and played.figure <= floor * (1 + 1e-9):
                interval = floor, max(floor, played.interval[1])
                played = played._replace(plan=Plan("direct"), figure=floor, interval=interval)
            figures[goal].append(played.figure if played else floor)
            playouts[goal].append(played)
    return figures, playouts

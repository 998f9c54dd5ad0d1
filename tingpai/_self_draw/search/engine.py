"""Set the kernel's searches up for a position."""

import sys
from collections.abc import Callable
from typing import Any, NamedTuple

from tingpai._kernel.scoring.scorer import Scorer
from tingpai._kernel.self_draw.optimal import OptimalSearch
from tingpai._kernel.self_draw.search import Search
from tingpai._kernel.self_draw.strategy import RouteSearch
from tingpai._play.kernel_codes import NO_TILE
from tingpai._play.legal import may_declare
from tingpai._play.scoring import points_scorer, yaku_scorer
from tingpai._ukeire.counts import discards_of
from tingpai._values.position import Position
from tingpai._values.position_facts import horizon_of, is_closed, pool_of, pool_reds
from tingpai._values.tiles import CODE_OF, Tile

GOALS = ("tenpai", "win", "score")
RIICHI_RULES = ("choose", "always", "never")
MB = 1 << 20
MEMORY_LIMIT = (300 if sys.platform == "emscripten" else 1850) * MB  # a browser may be a phone's
_ALONE = 200_000  # units of work, about 15 ms, before a search is worth sharing among threads
_UPGRADE, _NARROW = 32, 256  # fields of a level in the kernel's branches.pxd

Found = dict[str, list[float | None]]  # by goal, a figure for each candidate
Watcher = Callable[[int], None]


class Plan(NamedTuple):
    """A strategy, and how far `detour` strays: see the kernel's branches.py."""

    strategy: str
    detours: int = 0
    upgrades: int = 0
    narrow: bool = False
    """Only the widest discards are followed: for hands too far for every shortest route."""
    retreats: bool = False
    """Though there is no detour, a discard that goes back a shanten gets a narrow search."""
    lean: "Plan | None" = None
    """The smaller plan that points follow, if they could not afford this one."""

    @property
    def core(self) -> "Plan":
        """The search that the chances of the nearest discards come from."""
        return self._replace(retreats=False, lean=None)


def make_scorer(position: Position, points: bool) -> Scorer:
    return points_scorer(position, may_declare(position)) if points else yaku_scorer(position)


class Engine:
    def __init__(
        self,
        position: Position,
        watcher: Watcher | None = None,
        riichi_rule: str = "choose",
    ) -> None:
        self.position, self.discards, self.watcher = position, discards_of(position), watcher
        self.riichi_rule = RIICHI_RULES.index(riichi_rule)
        self.draws = horizon_of(position)
        self.shanten = min(self.discards.shantens)
        self.closed = is_closed(position)
        self.work = 0
        self.measured = self.all_cores = False
        self.only_best: str | None = None  # the objective, if just its best discard will be shown
        self._latest: tuple[tuple[str, str, int], Search] | None = None

    def for_playing(self, draws: int) -> "Engine":
        """An engine that plans for so many draws, and whose play-outs last the whole horizon."""
        other = Engine(self.position, self.watcher)
        other.draws, other.measured, other.all_cores = draws, True, self.all_cores
        return other

    @property
    def may_retreat(self) -> bool:
        """Whether some discard goes back a shanten."""
        return max(self.discards.shantens) > self.shanten

    def slack(self, goal: str) -> int:
        """The draws beyond those that the shortest route to the goal needs."""
        return self.draws - self.shanten - (goal != "tenpai")

    def open(self, goal: str, strategy: str, draws: int | None = None) -> Search:
        """A new search. The engine holds on to it until the next is opened."""
        self._latest = None
        position, points = self.position, goal == "score"
        draws = self.draws if draws is None else draws
        # A closed hand that completes always has a yaku: the self-draw.
        scored = points or (goal == "win" and not self.closed)
        setup = (
            (position.hand.counts, position.hand._reds if points else 0),
            (pool_of(position), pool_reds(position) if points else 0),
            position.rules.players,
            draws,
            goal == "tenpai",
            make_scorer(position, points) if scored else None,
            self.riichi_rule,
        )
        optimal = strategy == "optimal"
        search = OptimalSearch(*setup) if optimal else RouteSearch(strategy == "direct", *setup)
        if self.measured:
            search.play_for(horizon_of(position))
        self._latest = (goal, strategy, draws), search
        return search

    def resume(self, goal: str, strategy: str) -> Search:
        """A search to look inside: the latest, with all that it has found, if it is for this goal.

        It has no limit on work, since the figures were found within one.
        """
        known = self._latest and self._latest[0] == (goal, strategy, self.draws)
        search = self._latest[1] if self._latest and known else self.open(goal, strategy)
        search.allow(1 << 60, 2 * MEMORY_LIMIT, self.watcher)
        return search

    def _losers(self, known: Found) -> list[int]:
        """Under `only_best`, the discards that the figures so far have ruled out."""
        figures = [it or 0.0 for it in known.get(self.only_best or "", ())]
        return [row for row, it in enumerate(figures) if it < max(figures) * (1 - 1e-6)]

    def close(self) -> None:
        self._latest = None

    def level(self, goal: str, plan: Plan, cost: int) -> int | None:
        """The kernel's level for a discard that goes back `cost` shanten; None if out of reach."""
        if plan.strategy == "optimal":
            return 0
        if goal == "score" and plan.lean:
            plan = plan.lean
        if cost > plan.detours:
            return _NARROW if plan.retreats else None
        if plan.narrow:
            return _NARROW
        # More detours than spare draws would change nothing but the work.
        slack = max(0, self.slack(goal) - cost)
        detours, upgrades = min(plan.detours - cost, slack), min(plan.upgrades - cost, slack)
        return detours + _UPGRADE * upgrades * (upgrades > detours)

    def run(
        self,
        search: Search,
        goal: str,
        plan: Plan,
        work: int,
        memory: int,
        known: Found | None = None,
    ) -> Found | None:
        """Every candidate's figure, or None if that takes more than the work or memory given.

        The tenpai figures come too, where the search finds them on its way. `known` has the
        figures of other goals.
        """
        levels = self.level(goal, plan, 0), self.level(goal, plan, 1)
        nearest = self.shanten
        by_row = [levels[shanten - nearest] for shanten in self.discards.shantens]
        for loser in self._losers(known) if known and self.only_best else ():
            by_row[loser] = None
        starts = list(zip(self.discards.codes, by_row, strict=True))
        before, spent, watcher = search.work, search.spent, self.watcher
        watching = watcher and (lambda done: watcher(self.work + done - before))
        found: Any = {goal: self._values(search, starts, work, memory, watching)}
        # With no draw to spare for the win, tenpai would still have one to use.
        roomy = self.slack(goal) >= max(plan.detours, plan.upgrades, 0)
        if roomy and isinstance(search, RouteSearch) and search.tracks_tenpai:
            found["tenpai"] = search.tenpai_values(starts)
        self.work += search.spent - spent  # without what two threads did twice
        return None if None in found.values() else found

    def _values(
        self,
        search: Search,
        starts: list[tuple[int, int | None]],
        work: int,
        memory: int,
        watcher: Watcher | None,
    ) -> list[float | None] | None:
        """Begin alone, and call in the other cores if the search proves long."""
        shares, limit = self.all_cores and work > _ALONE, search.spent + work
        search.allow(_ALONE if shares else work, memory, watcher)
        values = search.values(starts)
        if values is not None or not shares:
            return values
        # Imported here, since threads slow the start of a command.
        from tingpai._self_draw.search.team import core_count, prepare_together

        search.allow(limit - search.spent, memory, watcher)
        searched = [(discard, level) for discard, level in starts if level is not None]
        prepare_together(search, searched, core_count(), watcher)
        return search.values(starts)


def code_of(discard: Tile | None) -> int:
    return NO_TILE if discard is None else CODE_OF[discard]

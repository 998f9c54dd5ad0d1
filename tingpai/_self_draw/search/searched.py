"""One position searched under one plan: its ranked candidates, and the searches to look inside."""

from copy import copy
from functools import cached_property, lru_cache
from typing import Any

from tingpai import odds
from tingpai._basics.errors import PositionError, TingpaiError
from tingpai._basics.messages import say
from tingpai._kernel.self_draw import playout
from tingpai._kernel.self_draw.ranking import Ranking
from tingpai._kernel.self_draw.search import Search
from tingpai._play.legal import may_declare
from tingpai._self_draw.assumptions import describe
from tingpai._self_draw.results import Candidate, Intervals, RiichiChoice, find_discard
from tingpai._self_draw.search.budget import Outcome, match, solve
from tingpai._self_draw.search.engine import GOALS, Engine, Plan, Watcher, code_of
from tingpai._self_draw.search.played import Played, planning_draws
from tingpai._self_draw.settings import Settings
from tingpai._self_draw.waits import Valuer, is_yakuless
from tingpai._ukeire.counts import Discard
from tingpai._values.position import Position
from tingpai._values.position_facts import is_short

_fixed_k = lru_cache(4096)(odds.at_least_one)


class SearchedPosition:
    def __init__(
        self,
        position: Position,
        settings: Settings,
        watcher: Watcher | None = None,
        plan: Plan | None = None,
    ) -> None:
        """Search as `settings` say. Given the `plan` of a position that this one competes with,
        search as far as that, and make sure of the best candidate's figures alone."""
        if settings.objective == "score" and is_short(position):
            raise PositionError(say("short_hand_points"))
        self.position, self.settings = position, settings
        self.engine = engine = Engine(position, watcher)
        engine.all_cores = settings.effort != "quick" or settings.strategy != "auto"
        engine.only_best = settings.objective if plan else None
        self.outcome: Outcome = match(engine, settings, plan) if plan else solve(engine, settings)
        self._planner: Engine | None = None
        self.model = describe(engine, self.outcome, settings.objective)
        self.ranking = Ranking(
            engine.discards, self.model, self.outcome.figures, Candidate, _fixed_k
        )
        self._add_details()

    @cached_property
    def candidates(self) -> tuple[Candidate, ...]:
        return self.ranking()["candidates"]

    def _add_details(self) -> None:
        """What only some candidates have. They are made now, while the searches are at hand."""
        engine, playouts = self.engine, self.outcome.playouts
        if engine.shanten and not playouts:
            return
        valuer = Valuer(self.position) if "score" in self.outcome.figures else None
        for place, shanten in enumerate(engine.discards.shantens):
            if playouts or not shanten:
                row = engine.discards.row(place)
                fields = self.ranking.make(place, row)
                if playouts:
                    fields["intervals"] = self._intervals(place, fields)
                if not shanten:
                    fields |= self._tenpai_details(row, None if fields["score"] is None else valuer)

    def _tenpai_details(self, row: Discard, valuer: Valuer | None) -> dict[str, Any]:
        """There is a `valuer` if the discard has points."""
        details: dict[str, Any] = {"yakuless": is_yakuless(self.position, row)}
        if valuer:
            details["_later"] = lambda: {"waits": valuer.waits(row)}
            if may_declare(self.position):
                details["riichi"] = self._riichi_choice(row)
        return details

    def _riichi_choice(self, row: Discard) -> RiichiChoice:
        if self.outcome.playouts:
            search, played = self.engine.resume("score", "direct"), self.played("score", row)
            riichi, dama = playout.riichi_or_not(search, code_of(row.discard), 0)
            dama = played.figure if played else dama
        else:
            riichi, dama = playout.riichi_or_not(*self.enter("score", row))
        # On a tie dama stands: it keeps the stick, and every choice.
        return RiichiChoice(riichi, dama, riichi > dama * (1 + 1e-9))

    def _intervals(self, place: int, figures: dict[str, Any]) -> Intervals:
        def interval(goal: str) -> tuple[float, float] | None:
            playouts = (self.outcome.playouts or {}).get(goal)
            played = playouts and playouts[place]
            # Tenpai may have been raised to the win chance.
            return (played.interval[0], max(played.interval[1], figures[goal])) if played else None

        return Intervals(*map(interval, GOALS))

    def played(self, goal: str, row: Discard | Candidate) -> Played | None:
        """The play-outs behind a figure, if it is a measured one."""
        if not self.outcome.playouts:
            return None
        found = self.outcome.playouts[goal][self.engine.discards.codes.index(code_of(row.discard))]
        return found if found and found.plan.strategy == "detour" else None

    def again(self, watcher: Watcher | None) -> "SearchedPosition":
        """The same findings with searches of their own, for another thread."""
        other = copy(self)
        other.engine = Engine(self.position, watcher)
        other._planner = None
        return other

    def candidate(self, discard: str | None) -> Candidate:
        """The candidate for a discard, or the best if none is named."""
        return self.candidates[0] if discard is None else find_discard(self.candidates, discard)

    def enter(self, goal: str, row: Discard | Candidate) -> tuple[Search, int, int]:
        """A search for the goal, and the discard and level at which a candidate enters it."""
        plan, engine = self.outcome.plan, self.engine
        if plan.strategy == "counts":
            raise TingpaiError(say("no_search_fits"))
        if played := self.played(goal, row):
            draws = planning_draws(self.position, engine.shanten)
            self._planner = self._planner or engine.for_playing(draws)
            plan, engine = played.plan, self._planner
        elif self.outcome.playouts:
            plan = Plan("direct")
        level = engine.level(goal, plan, row.shanten - engine.shanten)
        if level is None:
            raise TingpaiError(say("retreat_uncovered", discard=row.discard))
        return engine.resume(goal, plan.strategy), code_of(row.discard), level

"""One position searched under one plan: its ranked candidates, and the searches to look inside."""

from copy import copy
from functools import partial
from typing import Any

from tingpai import odds
from tingpai._basics.errors import PositionError, TingpaiError
from tingpai._basics.messages import say
from tingpai._kernel.self_draw import playout
from tingpai._kernel.self_draw.search import Search
from tingpai._play.legal import may_declare
from tingpai._self_draw.assumptions import describe
from tingpai._self_draw.results import Candidate, Intervals, RiichiChoice, find_discard
from tingpai._self_draw.search.budget import Outcome, match, solve
from tingpai._self_draw.search.engine import GOALS, Engine, Plan, Watcher, kernel_tile
from tingpai._self_draw.search.played import Played, planning_draws
from tingpai._self_draw.settings import Settings
from tingpai._self_draw.waits import is_yakuless, list_waits
from tingpai._ukeire.counts import Discard, count_discards
from tingpai._values.json_form import assemble
from tingpai._values.position import Position
from tingpai._values.position_facts import is_short


def merit(objective: str, candidate: Candidate) -> tuple[float, ...]:
    """The ranking, best last. Rounding makes ties of differences that are only rounding error."""
    tenpai = -1 if candidate.tenpai is None else round(candidate.tenpai * 1e12)
    win = -1 if candidate.win is None else round(candidate.win * 1e12)
    score = -1 if candidate.score is None else round(candidate.score * 1e7)
    first = win if objective == "win" else score if objective == "score" else tenpai
    return first, win, tenpai, -candidate.shanten, candidate.K, score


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
        self.engine = engine = Engine(position, count_discards(position), watcher)
        engine.all_cores = settings.effort == "deep" or settings.strategy != "auto"
        engine.only_best = settings.objective if plan else None
        self.outcome: Outcome = match(engine, settings, plan) if plan else solve(engine, settings)
        self._planner: Engine | None = None
        self.model = describe(position, self.outcome, settings.objective)
        self.candidates = self._rank()

    def _rank(self) -> tuple[Candidate, ...]:
        size, draws = self.model.N, self.model.draws
        rows = self.engine.rows
        missing = [None] * len(rows)
        figures = [self.outcome.figures.get(goal, missing) for goal in GOALS]
        baselines = odds._at_least_one_of_each(size, {row.K for row in rows}, draws)
        candidates = []
        for row, tenpai, win, score in zip(rows, *figures, strict=True):
            if tenpai is not None and win is not None and not win <= tenpai <= 1:
                # A win passes through tenpai; separate estimates must not say otherwise.
                win = min(win, 1.0)
                tenpai = min(max(tenpai, win), 1.0)
            discard, shanten, effective, K, dead, furiten, forms = row
            fields = {
                "discard": discard,
                "shanten": shanten,
                "effective": effective,
                "K": K,
                "dead": dead,
                "furiten": furiten,
                "forms": forms,
                "next_draw": K / size if draws else 0.0,
                "fixed_k": baselines[K],
                "tenpai": tenpai,
                "win": win,
                "score": score,
            }
            if self.outcome.playouts:
                fields["intervals"] = self._intervals(row, fields)
            if shanten == 0:
                fields |= self._tenpai_details(row, score)
            candidates.append(assemble(Candidate, fields))
        candidates.sort(key=partial(merit, self.settings.objective), reverse=True)
        return tuple(candidates)

    def _tenpai_details(self, row: Discard, score: float | None) -> dict[str, Any]:
        position = self.position
        details: dict[str, Any] = {"yakuless": is_yakuless(position, row)}
        if score is not None:
            details["_later"] = lambda: {"waits": list_waits(position, row)}
            if may_declare(position):
                details["riichi"] = self._riichi_choice(row)
        return details

    def _riichi_choice(self, row: Discard) -> RiichiChoice:
        if self.outcome.playouts:
            search, played = self.engine.resume("score", "direct"), self.played("score", row)
            riichi, dama = playout.riichi_or_not(search, kernel_tile("score", row.discard), 0)
            dama = played.figure if played else dama
        else:
            riichi, dama = playout.riichi_or_not(*self.enter("score", row))
        # On a tie dama stands: it keeps the stick, and every choice.
        return RiichiChoice(riichi, dama, riichi > dama * (1 + 1e-9))

    def _intervals(self, row: Discard, figures: dict[str, Any]) -> Intervals:
        def interval(goal: str) -> tuple[float, float] | None:
            playouts = (self.outcome.playouts or {}).get(goal)
            played = playouts and playouts[self.engine.rows.index(row)]
            # Tenpai may have been raised to the win chance.
            return (played.interval[0], max(played.interval[1], figures[goal])) if played else None

        return Intervals(*map(interval, GOALS))

    def played(self, goal: str, row: Discard | Candidate) -> Played | None:
        """The play-outs behind a figure, if it is a measured one."""
        place = [it.discard for it in self.engine.rows].index(row.discard)
        found = self.outcome.playouts[goal][place] if self.outcome.playouts else None
        return found if found and found.plan.strategy == "detour" else None

    def again(self, watcher: Watcher | None) -> "SearchedPosition":
        """The same findings with searches of their own, for another thread."""
        other = copy(self)
        other.engine = Engine(self.position, self.engine.rows, watcher)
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
        return engine.resume(goal, plan.strategy), kernel_tile(goal, row.discard), level

"""Grade the choices of a game against the analysis."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

from tingpai._analysis.analyze import run_analysis
from tingpai._analysis.budget import FAR
from tingpai._analysis.calls import CallAnalysis, run_call
from tingpai._analysis.explain import difference, gained_and_lost
from tingpai._analysis.results import Analysis, Candidate, Option, plain
from tingpai._analysis.settings import SearchKeywords, Settings, read_settings
from tingpai._analysis.study import merit
from tingpai._checks import quote
from tingpai._errors import ReplayError
from tingpai._kernel import counting
from tingpai._position import Position, command_line
from tingpai.replay._decisions import Decision, Offer, walk
from tingpai.replay._games import Game

SECOND_LOOKS = 8  # for each seat
Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Request:
    seat: str | None = None
    objective: str = "score"
    effort: str | None = None
    """None lets the review choose, decision by decision."""

    def options(self, **search: Any) -> SearchKeywords:
        return cast(SearchKeywords, {"objective": self.objective, **search})

    def check(self) -> Settings:
        return read_settings(self.options(effort=self.effort))


@dataclass(frozen=True)
class Grade:
    decision: Decision
    analysis: Analysis
    options: SearchKeywords

    @property
    def played(self) -> Candidate:
        return self.analysis.candidate(self.decision.discarded)

    @property
    def status(self) -> str:
        """`forced`, `not_evaluated`, `under_riichi`, or `graded`: only those count."""
        if len(self.analysis.candidates) == 1 or self.decision.position.riichi:
            return "forced"
        if self.played.win is None:
            return "not_evaluated"
        return "under_riichi" if self.decision.under_riichi else "graded"

    def cost(self, goal: str) -> float | None:
        if self.status == "forced":
            return None
        return difference(getattr(self.analysis.best, goal), getattr(self.played, goal))

    @property
    def loss(self) -> float:
        """The cost in the objective, for graded decisions."""
        found = self.cost(self.analysis.model.objective) if self.status == "graded" else None
        return max(found or 0.0, 0.0)

    @property
    def matched(self) -> bool:
        """Where nothing can be won any more, tenpai and the counts decide."""
        objective = self.analysis.model.objective
        best, played = merit(self.analysis.best, objective), merit(self.played, objective)
        return played[0] == best[0] if best[0] > 0 else played == best

    @property
    def command(self) -> str:
        return command_line(self.decision.position, **self.options)

    def to_dict(self) -> dict[str, Any]:
        decision, best, played, model = (
            self.decision,
            self.analysis.best,
            self.played,
            self.analysis.model,
        )
        gained, lost = gained_and_lost(played, best)
        counts = {"shanten": played.shanten - best.shanten, "K": best.K - played.K}
        return {
            "name": decision.name,
            "round": decision.round,
            "seat": decision.seat,
            "discard_no": decision.discard_no,
            "hand": str(decision.hand),
            "status": self.status,
            "under_riichi": decision.under_riichi,
            "matched": self.matched if self.status in ("graded", "under_riichi") else None,
            "played": _brief(played),
            "best": _brief(best),
            "cost": counts | {goal: self.cost(goal) for goal in ("tenpai", "win", "score")},
            "gained": dict(gained),
            "lost": dict(lost),
            "model": {key: getattr(model, key) for key in _MODEL_KEYS},
            "command": self.command,
        }


_MODEL_KEYS = ("pool", "N", "draws", "strategy", "exact", "detours", "upgrades")


def _brief(row: Candidate) -> dict[str, Any]:
    return {
        key: plain(getattr(row, key))
        for key in ("discard", "shanten", "K", "tenpai", "win", "score")
    }


@dataclass(frozen=True)
class CallGrade:
    offer: Offer
    analysis: CallAnalysis

    @property
    def played(self) -> Option | None:
        """None for a call that Tenhou's rules would not allow."""
        return next(
            (it for it in self.analysis.options if it.consumed == self.offer.consumed), None
        )

    @property
    def evaluated(self) -> bool:
        return self.played is not None and self.played.best.win is not None

    def cost(self, goal: str) -> float | None:
        played = getattr(self.played.best, goal) if self.played else None
        return difference(getattr(self.analysis.best.best, goal), played)

    def to_dict(self) -> dict[str, Any]:
        def option(found: Option) -> dict[str, Any]:
            return {"action": found.action, "meld": plain(found.meld), **_brief(found.best)}

        offer = self.offer
        return {
            "name": offer.name,
            "round": offer.round,
            "seat": offer.seat,
            "hand": str(offer.position.hand),
            "offer": str(offer.tile),
            "source": offer.source,
            "played": self.played and option(self.played),
            "best": option(self.analysis.best) if self.evaluated else None,
            "cost": {goal: self.cost(goal) for goal in ("tenpai", "win", "score")},
        }


@dataclass(frozen=True)
class SeatReview:
    seat: int
    player: str
    grades: list[Grade]
    calls: list[CallGrade]

    def worst(self, count: int) -> list[Grade]:
        losing = [grade for grade in self.grades if grade.loss and not grade.matched]
        return sorted(losing, key=lambda grade: -grade.loss)[:count]

    def summary(self) -> dict[str, Any]:
        statuses = [grade.status for grade in self.grades]
        graded = [grade for grade in self.grades if grade.status == "graded"]
        possible = sum(getattr(it.analysis.best, it.analysis.model.objective) for it in graded)
        loss = sum(grade.loss for grade in graded)
        return {
            "decisions": len(statuses),
            **{
                key: statuses.count(key)
                for key in ("graded", "forced", "under_riichi", "not_evaluated")
            },
            "matched": sum(grade.matched for grade in graded),
            "loss": loss,
            "efficiency": 1 - loss / possible if possible else None,
            "biggest_losses": [grade.decision.name for grade in self.worst(5)],
        }


@dataclass(frozen=True)
class Review:
    file: str
    game: str
    """The id of its content."""
    request: Request
    seats: list[SeatReview]

    ASSUMPTIONS = (
        "Own draws only, from the unseen tiles: no ron, later calls or defence.",
        "Forced discards are not graded; those under an opponent's riichi do not count.",
        "Efficiency is the played discards' figures as a share of the best ones'.",
    )

    def to_dict(self) -> dict[str, Any]:
        return {
            "schema": 1,
            "file": self.file,
            "game": self.game,
            "settings": dict(vars(self.request)),
            "assumptions": list(self.ASSUMPTIONS),
            "seats": [{"seat": it.seat, "player": it.player, **it.summary()} for it in self.seats],
            "decisions": [grade.to_dict() for it in self.seats for grade in it.grades],
            "calls": [call.to_dict() for it in self.seats for call in it.calls],
        }


def grade(decision: Decision, options: SearchKeywords) -> Grade:
    return Grade(decision, run_analysis(decision.position, read_settings(options)), options)


def _first_options(position: Position, request: Request, detour_until: int) -> SearchKeywords:
    if request.effort:
        return request.options(effort=request.effort)
    # One detour covers every discard, but takes seconds on a far hand.
    shanten = counting.shanten(position.hand.counts, position.rules.players)
    if shanten > FAR:
        return request.options(effort="normal")
    return request.options(detours=int(shanten <= detour_until))


def _grade_call(offer: Offer, request: Request) -> CallGrade:
    settings = read_settings(_first_options(offer.position, request, detour_until=2))
    return CallGrade(offer, run_call(offer.position, offer.tile, offer.source, settings))


def _look_again(seat: SeatReview, request: Request, step: Callable[[], None]) -> None:
    for first in seat.worst(SECOND_LOOKS):
        second = grade(first.decision, request.options(effort="normal"))
        model = second.analysis.model
        if model.strategy == "optimal" or (model.detours or 0) >= (
            first.analysis.model.detours or 0
        ):
            seat.grades[seat.grades.index(first)] = second
        step()


def choose_seats(decisions: list[Decision], wanted: str | None) -> dict[int, str]:
    """The seats to review, with their players' names. An index comes before a name."""
    seats = dict(sorted({decision.seat: decision.player for decision in decisions}.items()))
    if not seats:
        raise ReplayError("no visible hand makes a discard in this log")
    if wanted is None:
        return seats
    chosen = [seat for seat in seats if str(seat) == wanted] or [
        seat for seat, name in seats.items() if name == wanted
    ]
    if len(chosen) != 1:
        listed = ", ".join(
            f"{seat} ({name})" if name else str(seat) for seat, name in seats.items()
        )
        raise ReplayError(f"{quote(wanted)} does not name one visible seat; there are {listed}")
    return {chosen[0]: seats[chosen[0]]}


def review(game: Game, request: Request, progress: Progress | None = None) -> Review:
    request.check()
    choices = list(walk(game.whole(), with_offers=True))
    names = choose_seats([it for it in choices if isinstance(it, Decision)], request.seat)
    seats = {seat: SeatReview(seat, name, [], []) for seat, name in names.items()}
    choices = [choice for choice in choices if choice.seat in seats]
    steps = iter(range(1, 1 << 30))
    total = len(choices) + SECOND_LOOKS * len(seats) * (request.effort is None)

    def step() -> None:
        if progress:
            progress(next(steps), total)

    for choice in choices:
        if isinstance(choice, Decision):
            options = _first_options(choice.position, request, detour_until=3)
            seats[choice.seat].grades.append(grade(choice, options))
        else:
            seats[choice.seat].calls.append(_grade_call(choice, request))
        step()
    for seat in seats.values() if request.effort is None else ():
        _look_again(seat, request, step)
    return Review(game.name, game.id, request, list(seats.values()))


def review_one(game: Game, name: str, request: Request) -> Grade:
    """The full analysis of the decision with a name like S2-0:8."""
    decisions = [it for it in walk(game.whole()) if isinstance(it, Decision)]
    seats = choose_seats(decisions, request.seat)
    found = [it for it in decisions if it.seat in seats and it.name == name.strip().upper()]
    if not found:
        last = {it.round: it.name for it in decisions if it.seat in seats}
        raise ReplayError(
            f"there is no decision {quote(name)}; rounds end at {' '.join(last.values())}"
        )
    if len({decision.seat for decision in found}) > 1:
        raise ReplayError(f"several seats have a decision {name}; choose one with --seat")
    if len(found) > 1:
        raise ReplayError(
            f"the file holds {len(found)} rounds of that name; give one game to a file"
        )
    full = grade(found[0], request.options(effort=request.effort or "normal"))
    uncovered = full.status == "not_evaluated" and request.effort is None
    return (
        grade(found[0], request.options(detours=1))
        if uncovered and full.analysis.shanten <= 4
        else full
    )

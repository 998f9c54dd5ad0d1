"""A choice set against the analysis, and a seat's choices summed up."""

from dataclasses import dataclass
from typing import Any, cast

from tingpai._basics.messages import say
from tingpai._kernel.self_draw.ranking import merit_of
from tingpai._logs.decisions import CallDecision, Decision
from tingpai._self_draw.calls import CallAnalysis
from tingpai._self_draw.explain import difference, gained_and_lost
from tingpai._self_draw.results import Analysis, Candidate, Option
from tingpai._self_draw.settings import Settings, read_settings
from tingpai._table_model.reading.profile import Profile
from tingpai._values.keywords import SearchKeywords
from tingpai._values.links import command_line
from tingpai._values.payoffs import POINTS, USUAL
from tingpai._values.tiles import TileCounts

ASSUMPTIONS = (
    say("review_own_draws"),
    say("review_forced"),
    say("review_efficiency"),
)


@dataclass(frozen=True)
class Request:
    seat: str | None = None
    objective: str = "score"
    effort: str | None = None
    """None lets the review choose, decision by decision."""
    at_table: bool = False
    """Choices are judged by `advise` too. `objective` is always the self-draw model's."""
    profile: Profile | None = None
    preset: str | None = None
    """The spelling of a stated one, which `Game.under` puts in place of a log's own."""
    payoff: str = USUAL
    """Its spelling. It counts only at a real table."""

    def settings(self) -> dict[str, Any]:
        """As stored with a review, which must be resumed with the same."""
        released = {"seat": self.seat, "objective": self.objective, "effort": self.effort}
        added = {"model": "table", "profile": self.profile and self.profile.digest}
        stated = {"preset": self.preset} if self.preset else {}
        added |= {} if self.payoff == POINTS else {"payoff": self.payoff}
        return released | (added if self.at_table else {}) | stated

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
        best, played = merit_of(objective, self.analysis.best), merit_of(objective, self.played)
        return played[0] == best[0] if best[0] > 0 else played == best

    @property
    def gained_and_lost(self) -> tuple[TileCounts, TileCounts]:
        return gained_and_lost(self.played, self.analysis.best)

    @property
    def command(self) -> str:
        return command_line(self.decision.position, **self.options)


@dataclass(frozen=True)
class CallGrade:
    decision: CallDecision
    analysis: CallAnalysis

    @property
    def played(self) -> Option | None:
        """None for a call that the preset would not allow."""
        return next(
            (it for it in self.analysis.options if it.consumed == self.decision.consumed), None
        )

    @property
    def evaluated(self) -> bool:
        return self.played is not None and self.played.best.win is not None

    def cost(self, goal: str) -> float | None:
        played = getattr(self.played.best, goal) if self.played else None
        return difference(getattr(self.analysis.best.best, goal), played)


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

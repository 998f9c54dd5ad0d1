"""One player over many games: statistics, losses by kind, their trend, and the worst positions."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from tingpai._basics.intervals import ratio_interval
from tingpai._study.report.habits import Habits
from tingpai._study.review.rating import SeatVerdicts, rating_of
from tingpai._study.review.verdicts import KINDS, Verdict
from tingpai._study.statistics.rates import Statistics
from tingpai._values.payoffs import Payoff

WORST_KEPT = 10  # of each kind


class Appearance(NamedTuple):
    """The player's part in one game."""

    file: str
    game: str
    date: str | None
    players: int
    seat: SeatVerdicts


class Mistake(NamedTuple):
    file: str
    verdict: Verdict


@dataclass(frozen=True)
class Period:
    """Some games in a row, counted from 1."""

    first: int
    last: int
    date: str | None
    rounds: int
    lost: dict[str, float]

    @property
    def rating(self) -> float | None:
        return rating_of(sum(self.lost.values()), self.rounds)


def _teaching_order(mistake: Mistake) -> tuple[bool, float]:
    """Placings may excuse a last round's choice that was judged by points, so it comes last."""
    verdict = mistake.verdict
    return verdict.last_round and not verdict.payoff, -verdict.loss


class Report:
    def __init__(self, player: str) -> None:
        self.player, self.statistics = player, Statistics()
        self.choices, self.mistakes = 0, Counter[str]()
        self.worst: dict[str, list[Mistake]] = {kind: [] for kind in KINDS}
        self.habits = Habits()
        self._games: list[Period] = []
        self._seen: set[tuple[str, int]] = set()

    def add(self, appearance: Appearance) -> None:
        """A game that has been added before is passed over."""
        seat = appearance.seat
        if (appearance.game, seat.seat) in self._seen:
            return
        self._seen.add((appearance.game, seat.seat))
        self.statistics.add(self.player, appearance.players, seat.tally)
        self.choices += seat.choices
        self.habits.add(seat)
        lost = {kind: points for kind, (_, points) in seat.by_kind().items()}
        self._games.append(Period(0, 0, appearance.date, seat.rounds, lost))
        mistakes = seat.mistakes
        for kind, kept in self.worst.items():
            found = [Mistake(appearance.file, it) for it in mistakes if it.kind == kind]
            self.mistakes[kind] += len(found)
            kept[:] = sorted(kept + found, key=_teaching_order)
            del kept[WORST_KEPT:]

    @property
    def games(self) -> int:
        return len(self._games)

    @property
    def payoff(self) -> Payoff | None:
        """That of its mistakes; None, if they were judged by points."""
        verdicts = (it.verdict for kept in self.worst.values() for it in kept)
        return next((it.payoff for it in verdicts if it.payoff), None)

    @property
    def whole(self) -> Period:
        return self.trend(1)[0]

    def rating_interval(self) -> list[float | None] | None:
        """Each game counts as one sample."""
        span = ratio_interval([(sum(it.lost.values()), it.rounds) for it in self._games])[1]
        return [rating_of(lost, 1) for lost in reversed(span)] if span else None

    def trend(self, most: int) -> list[Period]:
        """By date where every game has one, and else as they were read."""
        games, count = self._games, min(most, self.games)
        if all(it.date for it in games):
            games = sorted(games, key=lambda it: it.date or "")
        periods = []
        for number in range(count):
            start, stop = (len(games) * edge // count for edge in (number, number + 1))
            part = games[start:stop]
            lost = {kind: sum(it.lost[kind] for it in part) for kind in KINDS}
            periods.append(
                Period(start + 1, stop, part[0].date, sum(it.rounds for it in part), lost)
            )
        return periods

    def kinds(self) -> list[str]:
        """Those with mistakes, the costliest first."""
        lost = self.whole.lost
        return sorted((kind for kind in KINDS if self.mistakes[kind]), key=lambda it: -lost[it])

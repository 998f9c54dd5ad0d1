"""Split a seat's result in each round into luck and its own errors, in points.

The advice values the hand at each choice. A round's result is its first value, plus every change
since. A draw changes it by luck, which averages zero over all that could have been drawn. A choice
changes it by what that falls short of the best. All that is left is the others' doing.
"""

from collections.abc import Iterable
from dataclasses import astuple, dataclass

from tingpai._study.review.rounds import Round
from tingpai._study.review.verdicts import Verdict
from tingpai._table_model.draw_luck import luck_of_draw
from tingpai._table_model.reading.profile import Profile, profile_for


@dataclass(frozen=True)
class Luck:
    """The four parts add up to the result."""

    deal: float = 0.0
    """What the hand was worth as it was dealt, with its seat and any sticks."""
    draws: float = 0.0
    others: float = 0.0
    """The others' hands and play, and the ura dora."""
    errors: float = 0.0
    """Never above zero. It counts every choice, and not only the mistakes."""

    @property
    def luck(self) -> float:
        return self.deal + self.draws + self.others

    @property
    def result(self) -> float:
        return self.luck + self.errors


def total_luck(rounds: Iterable[Luck | None]) -> Luck | None:
    known = [astuple(it) for it in rounds if it]
    return Luck(*map(sum, zip(*known, strict=True))) if known else None


def luck_in(played: Round, seat: int, own: list[Verdict], given: Profile | None) -> Luck | None:
    """`own` are its verdicts in that round. None, if the log does not say how the round ended."""
    result = played.change_of(seat)
    if result is None:
        return None
    profile = profile_for(given, len(played.start.seats))
    draws = [0.0 if it.offer else luck_of_draw(it.position, profile) for it in own]
    deal = own[0].best.net - draws[0] if own else 0.0
    if played.self_drawn and played.end.outcome and seat in played.end.outcome.winners:
        draws.append(luck_of_draw(played.self_drawn, profile))
    errors = -sum(max(0.0, it.best.net - it.played.net) for it in own if it.played)
    return Luck(deal, sum(draws), result - deal - sum(draws) - errors, errors)

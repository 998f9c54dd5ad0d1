"""A seat's verdicts summed up, and the scale that they are rated on."""

from dataclasses import dataclass

from tingpai._study.review.verdicts import KINDS, Verdict
from tingpai._study.statistics.tally import Tally

HALVING_LOSS = 1000  # points lost a round, that halve the rating
# Where our own players fall, as docs/benchmarks.md measures them.
SCALE = {"random": 16, "widest": 58, "self-draw": 62, "simple": 71, "advise": 100}


def rating_of(lost: float, rounds: int) -> float | None:
    """100 for no mistake at all."""
    return 100 * 0.5 ** (lost / rounds / HALVING_LOSS) if rounds else None


@dataclass(frozen=True)
class SeatVerdicts:
    seat: int
    player: str
    rounds: int
    """Those in which it made a choice."""
    choices: int
    """Those that were not forced."""
    verdicts: list[Verdict]
    """In the order of play. From a saved review, only the mistakes."""
    tally: Tally

    @property
    def mistakes(self) -> list[Verdict]:
        """The largest first."""
        return sorted((it for it in self.verdicts if it.kind), key=lambda it: -it.loss)

    @property
    def lost(self) -> float:
        return sum(it.loss for it in self.mistakes)

    @property
    def rating(self) -> float | None:
        return rating_of(self.lost, self.rounds)

    def in_round(self, number: int) -> list[Verdict]:
        return [it for it in self.verdicts if it.round == number]

    def round_rating(self, number: int) -> float | None:
        """None, if it made no choice in that round."""
        own = self.in_round(number)
        return rating_of(sum(it.loss for it in own if it.kind), bool(own))

    def by_kind(self) -> dict[str, tuple[int, float]]:
        """How many mistakes there were of each kind, and what they lost."""
        losses = {kind: [it.loss for it in self.verdicts if it.kind == kind] for kind in KINDS}
        return {kind: (len(found), sum(found)) for kind, found in losses.items()}

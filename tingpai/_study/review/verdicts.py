"""One choice set against the advice: best, fine, or a mistake of some kind."""

from dataclasses import dataclass
from functools import cached_property
from math import hypot, sqrt

from tingpai._study.reasons.contrast import CUTS, gains, wins_more_often
from tingpai._study.reasons.explaining import TOO_CLOSE, reasons_for
from tingpai._study.reasons.reason import Reason
from tingpai._table_model.placings.placing import points_ahead
from tingpai._table_model.results import Action, disputed_between
from tingpai._values.payoffs import Payoff
from tingpai._values.position import Position
from tingpai._values.tiles import Tile

KINDS = ("shape", "value", "riichi", "call", "push", "fold", "place")
# Against rollouts, the gap between two actions errs with a deviation of several parts: a floor, in
# points; a share of all that they trade; a share of what the search and the learned value disagree
# by; and a share of the gap itself. `python -m benchmarks advice_error` measures that. A loss is a
# mistake only if it is real 19 times in 20.
_LEAST_ERROR, _TRADED_ERROR, _DISPUTED_ERROR, _GAP_ERROR = 100, 0.07, 0.3, 0.25
_SURE = 1.645  # deviations
_MARGIN_IN_ERRORS = _SURE / sqrt(1 - (_SURE * _GAP_ERROR) ** 2)  # of all but the last part
_KAN_ERROR = 0.4  # of the wins: the new dora is rough, and that a kan could wait is not seen
_THREAT = 0.02  # the danger of a tile from which avoiding it is defence


def traded_between(best: Action, other: Action) -> float:
    """All that the parts of their nets differ by."""
    return sum(map(abs, gains(best, other).values()))


@dataclass(frozen=True)
class Verdict:
    name: str
    round: int
    seat: int
    position: Position
    offer: Tile | None
    source: str | None
    actions: tuple[Action, ...]
    """Best first."""
    played: Action | None
    """None for a move that the preset would not allow."""
    last_round: bool = False
    effort: str = "normal"
    still_dama: bool = False
    """Staying dama is one mistake however many turns it lasts, and it has been counted."""
    payoff: Payoff | None = None
    stakes: float | None = None
    """As in the advice."""

    @property
    def best(self) -> Action:
        return next(it for it in self.actions if not (self.still_dama and it.type == "riichi"))

    @property
    def reasons(self) -> tuple[Reason, ...]:
        """For the best action: against a mistake, or else against the next best."""
        actions = [it for it in self.actions if not (self.still_dama and it.type == "riichi")]
        other = self.played if self.played is not self.best else actions[:2][-1]
        apart = other and points_ahead(self.best, other, self.payoff, self.position) >= TOO_CLOSE
        return reasons_for(self.position, actions, other if apart else None, self.payoff)

    @property
    def turn(self) -> int:
        return len(self.position.river) + 1

    @cached_property
    def loss(self) -> float:
        """In points, whether or not it can be trusted. By places, it is those that would bring as
        much worth at the start of a game."""
        if self.played is None:
            return 0.0
        return max(0.0, points_ahead(self.best, self.played, self.payoff, self.position))

    @property
    def margin(self) -> float:
        best, played = self.best, self.played or self.best
        traded, disputed = traded_between(best, played), disputed_between(best, played)
        error = hypot(_LEAST_ERROR, _TRADED_ERROR * traded, _DISPUTED_ERROR * disputed)
        margin = _MARGIN_IN_ERRORS * error
        if best.type in ("kan", "north"):
            margin += _KAN_ERROR * best.parts.wins
        return margin * max(1.0, self.stakes or 0.0)

    @cached_property
    def grade(self) -> str:
        """`best`, `fine`, `mistake`, `forced` or `not_evaluated`."""
        if self.played is None:
            return "not_evaluated"
        if len(self.actions) == 1:
            return "forced"
        if self.played == self.actions[0]:
            return "best"
        return "mistake" if self.loss > self.margin else "fine"

    @cached_property
    def kind(self) -> str | None:
        """Of a mistake: one of KINDS. `push` and `fold` name what the player did."""
        best, played = self.best, self.played
        if self.grade != "mistake" or played is None:
            return None
        types = {best.type, played.type}
        if played.type == "win" or best.net - played.net < _LEAST_ERROR:
            return "place"
        if "win" in types:
            return "value"
        if best.type == "abort":
            return "push"
        gained = gains(best, played)
        for_safety = 2 * gained["deal_ins"] > sum(gained.values())
        riskier = played.danger - best.danger
        if self.offer or types & {"kan", "north"}:
            return "push" if played.type in CUTS and for_safety and riskier > 0 else "call"
        if len(types) == 2 and best.shanten == played.shanten and abs(riskier) < _THREAT:
            return "riichi"
        if for_safety or riskier >= 2 * _THREAT:
            return "push"
        if played.stance == "fold" or -riskier >= max(best.danger / 3, _THREAT / 2):
            return "fold"
        return (
            "shape" if played.shanten > best.shanten or wins_more_often(best, played) else "value"
        )

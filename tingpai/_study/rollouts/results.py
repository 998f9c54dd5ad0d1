"""The result of `rollout`."""

from dataclasses import dataclass

from tingpai._table_model.reading.danger import TableModel
from tingpai._table_model.results import ListsActions, Playable
from tingpai._values.hand import Meld
from tingpai._values.payoffs import Payoff
from tingpai._values.position import Position
from tingpai._values.tiles import Tile


@dataclass(frozen=True, repr=False)
class RolledAction(Playable):
    """One action, and its mean results. Margins are half the width of a 95% interval."""

    type: str
    discard: Tile | None
    meld: Meld | None
    trials: int
    """Fewer than the rollout's, if it was dropped for being far behind."""
    win: float
    deal_in: float
    net: float
    net_margin: float
    gap: float
    """The points that it is behind the best. With a payoff, those that bring as much worth."""
    margin: float
    """Of its gap. The best action's is 0."""
    advised_net: float
    """What `advise` said."""
    places: tuple[float, ...] | None = None
    """If the round and the scores are known."""
    worth: float | None = None

    def __repr__(self) -> str:
        name = " ".join(map(str, filter(None, (self.type, self.meld, self.discard))))
        return f"<RolledAction {name} net={self.net:+.0f} gap={self.gap:.0f}±{self.margin:.0f}>"


@dataclass(frozen=True, repr=False)
class Rollout(ListsActions):
    """The actions that were played out, best first."""

    position: Position
    offer: Tile | None
    source: str | None
    model: TableModel
    payoff: Payoff | None
    seed: int
    trials: int
    """Those played so far."""
    actions: tuple[RolledAction, ...]

    @property
    def best(self) -> RolledAction:
        return self.actions[0]

    def __repr__(self) -> str:
        return f"<Rollout {self.position.hand} trials={self.trials} best={self.best}>"

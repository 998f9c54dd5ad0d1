"""The result of `advise`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from tingpai._basics.errors import TingpaiError
from tingpai._basics.messages import say
from tingpai._logs.mjai_actions import Answer, speaker_at, spelled
from tingpai._play.legal import Move
from tingpai._play.melding import making
from tingpai._table_model.reading.danger import TableModel
from tingpai._values.hand import Meld
from tingpai._values.json_form import Result, WhenRead, fields_to_dict, plain, settled_fields
from tingpai._values.payoffs import Payoff
from tingpai._values.position import Position
from tingpai._values.tiles import Tile, spell

if TYPE_CHECKING:
    from tingpai._study.reasons.reason import Reason


@dataclass(frozen=True)
class Parts:
    """Expected points from each way that the round can end. They add up to the net."""

    wins: float
    deal_ins: float
    others: float
    """Paid for others' self-draws."""
    draw: float
    sticks: float
    """Sticks and honba won, less a stick laid."""


class Playable:
    """An action that knows where it is played, since the result that lists it says so."""

    type: str
    discard: Tile | None
    meld: Meld | None
    _moment: tuple[Position, Tile | None, str | None] | None = None  # with any offer and its source

    def to_dict(self) -> dict[str, Any]:
        return fields_to_dict(self)

    def to_mjai(self, seat: int | None = None) -> Answer:
        """The answer to an mjai host. After `reach`, `chi` or `pon`, its `discard` is the next one.
        Without a `seat`, that follows from the round and the seat wind."""
        position, _, source = _moment_of(self)
        return spelled(move_of(self), speaker_at(position, source, seat))


def _moment_of(action: Playable) -> tuple[Position, Tile | None, str | None]:
    if action._moment is None:
        raise TingpaiError(say("action_alone"))
    return action._moment


def move_of(action: Playable) -> Move:
    """A call is without its discard."""
    position, offer, _ = _moment_of(action)
    if action.meld:
        return Move(action.type, offer, making(position.hand, action.meld, offer))
    return Move(action.type, offer if action.type == "win" else action.discard)


class ListsActions(Result):
    position: Position
    offer: Tile | None
    source: str | None
    actions: tuple[Playable, ...]

    def __post_init__(self) -> None:
        for action in self.actions:
            vars(action)["_moment"] = self.position, self.offer, self.source

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Those of release 2 were not told."""
        vars(self).update(state)
        self.__post_init__()


@dataclass(frozen=True, repr=False)
class Action(Playable):
    """One legal action, with what follows it over the rest of the round."""

    type: str
    """`discard`, `riichi`, `pass`, `chi`, `pon`, `kan`, `north`, `abort` or `win`. A tenpai
    `discard` is dama: the hand declares later only if its wait has grown."""
    discard: Tile | None
    """After a chi or pon, the best discard."""
    meld: Meld | None
    shanten: int
    K: int
    danger: float
    """The chance of dealing in at once."""
    stance: str
    """`fold` if it is among the safest, and the hand would go on to throw nothing dangerous."""
    win: float
    tsumo: float
    ron: float
    deal_in: float
    """At once or later."""
    net: float
    parts: Parts
    chi: tuple[Tile, ...] = WhenRead()  # type: ignore[assignment]
    """The tiles that it would chi on the next go-around."""
    pon: tuple[Tile, ...] = WhenRead()  # type: ignore[assignment]

    places: tuple[float, ...] | None = None
    """With a payoff: the chances of finishing the game first, second, and so on."""
    worth: float | None = None
    """What the payoff makes of those."""

    _dispute: ClassVar[float] = 0.0
    """How much more the search made of its net than the learned value did; set with the fields."""

    __getstate__ = settled_fields

    def __repr__(self) -> str:
        name = " ".join(map(str, filter(None, (self.type, self.meld, self.discard))))
        return f"<Action {name} win={self.win:.3f} deal_in={self.deal_in:.3f} net={self.net:+.0f}>"


def disputed_between(first: Action, second: Action) -> float:
    """How far the search and the learned value disagree on the gap between two actions."""
    return abs(first._dispute - second._dispute)


def name_of(action: Action) -> str:
    """As it may be typed. A call's discard is not part of the name."""
    tiles = spell(action.meld.tiles) if action.meld else action.discard or ""
    return tiles if action.type == "discard" else f"{action.type} {tiles}".strip()


@dataclass(frozen=True, repr=False)
class Advice(ListsActions):
    """Every legal action, best first."""

    position: Position
    offer: Tile | None
    source: str | None
    model: TableModel
    actions: tuple[Action, ...]
    payoff: Payoff | None = None
    stakes: float | None = None
    """With a payoff: what a point is worth here, over its worth at the start of a game."""

    # The package sets this as it loads: reasons draw on both models, and so lie above this one.
    _explaining: ClassVar[Callable[["Advice"], tuple["Reason", ...]]]

    @property
    def best(self) -> Action:
        return self.actions[0]

    @property
    def reasons(self) -> tuple["Reason", ...]:
        """For the best action: its stance, why it beats the next, and what it leaves."""
        return Advice._explaining(self)

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"reasons": plain(self.reasons)}

    def __repr__(self) -> str:
        return f"<Advice {self.position.hand} best={self.best}>"

"""The one stream of events that every reader yields.

Tiles are codes, and None is a hidden tile. Whatever a log does not say is None too.
"""

from typing import NamedTuple

Points = tuple[int, ...]  # by seat


class Start(NamedTuple):
    """A game begins. A rule that is None stays as it is."""

    names: tuple[str, ...] = ()
    red_fives: bool | None = None
    open_tanyao: bool | None = None
    tsumo_loss: bool | None = None
    date: str | None = None
    """ISO 8601, as exactly as the log has it."""
    room: str | None = None
    winds: int | None = None
    """1 for an East game, 2 for a South game."""
    preset: str | None = None
    """The spelling of the rules that its site or room plays by."""
    tells_sticks: bool = False
    """A riichi stick goes down only with an `accept`, and not by itself."""


class Deal(NamedTuple):
    """A round begins. The wind (0 for East), honba, scores and sticks follow from the round
    before, where a log omits them."""

    hands: list[list[int] | None]
    dealer: int
    indicator: int
    wind: int | None = None
    honba: int | None = None
    scores: Points | None = None
    sticks: int | None = None
    number: int | None = None
    """Within the wind, from 0; the dealer's seat, unless another seat dealt first."""


class Act(NamedTuple):
    """`type` is the name of the method of the table that handles it."""

    type: str
    seat: int = 0
    tile: int | None = None
    consumed: tuple[int, ...] = ()
    tsumogiri: bool | None = None


class Stated(NamedTuple):
    """What a log says of a winning hand. It is only shown, and nothing is checked against it."""

    han: int | None = None
    """13 for each yakuman."""
    fu: int | None = None
    ura: tuple[int, ...] = ()
    hand: tuple[int, ...] = ()


class Win(NamedTuple):
    """One seat wins; the table knows from whom. Several may follow one discard."""

    seat: int | None = None
    payments: Points | None = None
    """With honba and the sticks that the winner takes, but not those laid in this round. Of
    several wins, each has its own payments, or each has the sum of them all."""
    stated: Stated = Stated()
    scores: Points | None = None
    """Those afterwards, which give the payments where a log has no others."""


class NoWinner(NamedTuple):
    """The wall runs out, or the round is aborted."""

    payments: Points | None = None
    tenpai: tuple[bool, ...] | None = None
    triple_ron: bool = False
    scores: Points | None = None


class Scores(NamedTuple):
    """The scores as they now stand; `final` once the game is over."""

    scores: Points | None
    final: bool = False


Event = Start | Deal | Act | Win | NoWinner | Scores

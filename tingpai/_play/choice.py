"""What a player is asked."""

from typing import NamedTuple, Protocol

from tingpai._play.legal import Move
from tingpai._play.state import Table
from tingpai._play.views import place_of, position_of
from tingpai._values.hand import Meld
from tingpai._values.position import Position
from tingpai._values.tiles import Tile


class Choice(NamedTuple):
    """Several legal moves. Any win is the first."""

    position: Position
    moves: list[Move]
    offer: Tile | None = None
    source: str = "left"
    declaring: bool = False
    """Riichi has been announced, and its discard is due."""

    def find(self, kind: str) -> Move | None:
        return next((move for move in self.moves if move.type == kind), None)

    def making(self, meld: Meld) -> Move:
        return next(move for move in self.moves if move.melding and move.melding.meld == meld)


def choice_at(table: Table, seat: int, moves: list[Move]) -> Choice:
    position = position_of(table, seat)
    source = place_of(table, table.offer.seat, seat) if table.offer else ""
    return Choice(position, moves, position.on_offer, source, table.seats[seat].declaring)


class Player(Protocol):
    def choose(self, choice: Choice) -> Move: ...

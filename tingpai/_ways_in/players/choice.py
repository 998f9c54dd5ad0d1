"""What a player is asked."""

from typing import NamedTuple, Protocol

from tingpai._play.legal import Move
from tingpai._values.hand import Meld
from tingpai._values.position import Position
from tingpai._values.tiles import Tile


class Choice(NamedTuple):
    """Several legal moves. A player is not asked while it has a win that it takes."""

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


class Player(Protocol):
    def choose(self, choice: Choice) -> Move: ...

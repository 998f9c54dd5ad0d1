"""A game's rounds as they stood: the scores, the hidden hands, and how each ended."""

from collections.abc import Iterable
from dataclasses import dataclass

from tingpai._basics.errors import TingpaiError
from tingpai._logs.decisions import located
from tingpai._play.events import Act, Deal, Event, Win
from tingpai._play.state import Table
from tingpai._play.views import TableView, position_of, view_of
from tingpai._values.position import Position
from tingpai._values.rounds import is_last_round
from tingpai._values.tiles import Tile, in_order

Hands = tuple[tuple[Tile, ...] | None, ...]  # by seat; None where the log hides one


@dataclass
class Round:
    start: TableView
    end: TableView
    hands: list[Hands]
    """After the deal, and after each discard."""
    winning_tile: Tile | None = None
    length: str = "south"
    """Of the game."""
    self_drawn: Position | None = None
    """The winner's, with the tile that it won on."""

    @property
    def name(self) -> str:
        return self.start.round

    @property
    def is_last(self) -> bool:
        """All last, or a round of the extension."""
        return is_last_round(self.name, self.length, len(self.start.seats))

    def change_of(self, seat: int) -> int | None:
        """In its score; None, if the log does not say."""
        before, after = self.start.seats[seat].score, self.end.seats[seat].score
        return None if before is None or after is None or not self.end.outcome else after - before


def _hands(table: Table) -> Hands:
    return tuple(None if it.hand is None else in_order(it.hand) for it in table.seats)


def _close(last: Round, table: Table) -> None:
    last.end = view_of(table)
    tile = table.offer.tile if table.offer else table.drawn
    if last.end.outcome and last.end.outcome.winners and tile is not None:
        last.winning_tile = in_order([tile])[0]


def _length_of(table: Table) -> str:
    """From a table at the end of its log. Not all logs say how long the game was to be: one that is
    over before South's last round, with nobody bust, was an East game."""
    players = len(table.seats)
    played = table.wind * players + table.number
    bust = any((seat.score or 0) < 0 for seat in table.seats)
    early = table.finished and not bust and players - 1 <= played < 2 * players - 1
    return "east" if (table.start.winds or 2 - early) == 1 else "south"


def rounds_of(events: Iterable[Event]) -> list[Round]:
    table, rounds = Table(), list[Round]()
    for event in events:
        if isinstance(event, Deal) and rounds:
            _close(rounds[-1], table)
        elif isinstance(event, Win) and table.playing and table.drawn is not None:
            rounds[-1].self_drawn = position_of(table, table.turn)
        try:
            table.apply(event)
        except TingpaiError as error:
            raise located(error, table) from None
        if isinstance(event, Deal):
            dealt = view_of(table)
            rounds.append(Round(dealt, dealt, [_hands(table)]))
        elif isinstance(event, Act) and event.type in ("discard", "show_hand"):
            rounds[-1].hands[len(table.order) :] = [_hands(table)]
    if rounds:
        _close(rounds[-1], table)
    for it in rounds:
        it.length = _length_of(table)
    return rounds

"""A game's rounds as they stood: the scores, the hidden hands, and how each ended."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tingpai._basics.errors import TingpaiError
from tingpai._logs.decisions import Hands, located
from tingpai._play.events import Act, Deal, Event, Win
from tingpai._play.state import Table
from tingpai._play.views import TableView, position_of, view_of
from tingpai._study.review.endings import ShownWin, abort_of, nagashi_seats, win_shown
from tingpai._values.hand import Meld
from tingpai._values.position import Position
from tingpai._values.rounds import is_last_round
from tingpai._values.tiles import TILES, Tile, in_order


class Call(NamedTuple):
    seat: int
    meld: Meld
    tile: Tile
    source: int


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
    wins: list[ShownWin] = field(default_factory=list)
    won_on: str | None = None
    """For a ron: the type of the act that let the tile go, like `discard` or `add_kan`."""
    nagashi: tuple[int, ...] = ()
    abort: str | None = None
    calls: list[Call] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.start.round

    @property
    def is_last(self) -> bool:
        """All last, or a round of the extension."""
        return is_last_round(self.name, self.length, len(self.start.seats))

    def points_of(self, seat: int) -> int | None:
        """Of a win: as it was paid, or else by its han and fu."""
        outcome = self.end.outcome
        paid = outcome and dict(zip(outcome.winners, outcome.values, strict=True)).get(seat)
        return paid or next((it.points for it in self.wins if it.seat == seat), None)

    def held_by(self, seat: int) -> list[Tile] | None:
        """At the end, without a tile that it won on. A hidden hand may be shown with its win."""
        shown = next((it.hand for it in self.wins if it.seat == seat), ())
        held = list(self.end.seats[seat].hand or shown)
        if (
            len(held) % 3 == 2
            and self.winning_tile in held
            and seat in (it.seat for it in self.wins)
        ):
            held.remove(self.winning_tile)
        return held or None

    def change_of(self, seat: int) -> int | None:
        """In its score; None, if the log does not say."""
        before, after = self.start.seats[seat].score, self.end.seats[seat].score
        return None if before is None or after is None or not self.end.outcome else after - before


def _hands(table: Table) -> Hands:
    return tuple(None if it.hand is None else in_order(it.hand) for it in table.seats)


def _close(last: Round, table: Table) -> None:
    last.end = view_of(table)
    tile = table.offer.tile if table.offer else table.drawn
    if last.wins and tile is not None:
        last.winning_tile, last.won_on = TILES[tile], table.offer and table.offer.type
    elif table.endings:
        last.nagashi, last.abort = nagashi_seats(table), abort_of(table)
    # Without the ura dora, our own count of a riichi's han may fall short of what was paid.
    last.wins = [
        replace(it, han=None, fu=None) if it.seat in _uncounted(last, table) else it
        for it in last.wins
    ]


def _uncounted(last: Round, table: Table) -> set[int]:
    stated = {it.seat for it in table.endings if isinstance(it, Win) and it.stated.han}
    return {it.seat for it in last.wins if it.points != last.points_of(it.seat)} - stated


def _note_win(last: Round, table: Table, win: Win, ippatsu: set[int]) -> None:
    """Before the table takes it."""
    winner = table.turn if win.seat is None and table.holding else win.seat
    if winner is not None and winner < len(table.seats):
        last.wins.append(win_shown(table, win, winner, winner in ippatsu))
        if table.playing and table.drawn is not None:
            last.self_drawn = position_of(table, table.turn)


def _note_act(last: Round, table: Table, act: Act, ippatsu: set[int]) -> None:
    """After the table has taken it. `ippatsu` has the seats whose riichi is still fresh."""
    if act.type in ("discard", "show_hand"):
        last.hands[len(table.order) :] = [_hands(table)]
    if act.type == "discard":
        seat = table.seats[act.seat]
        (ippatsu.add if seat.riichi_at == len(seat.river) - 1 else ippatsu.discard)(act.seat)
    if act.type == "call":
        meld = table.seats[act.seat].melds[-1]
        last.calls.append(Call(act.seat, meld, TILES[act.tile or 0], table.order[-1]))
    if act.type == "call" or (act.type == "draw" and table.replacing):
        ippatsu.clear()


def _length_of(table: Table) -> str:
    """From a table at the end of its log. Not all logs say how long the game was to be: one that is
    over before South's last round, with nobody bust, was an East game."""
    players = len(table.seats)
    played = table.wind * players + table.number
    bust = any((seat.score or 0) < 0 for seat in table.seats)
    early = table.finished and not bust and players - 1 <= played < 2 * players - 1
    return "east" if (table.start.winds or 2 - early) == 1 else "south"


def rounds_of(events: Iterable[Event]) -> list[Round]:
    table, rounds, ippatsu = Table(), list[Round](), set[int]()
    for event in events:
        if isinstance(event, Deal) and rounds:
            _close(rounds[-1], table)
        elif isinstance(event, Win) and rounds:
            _note_win(rounds[-1], table, event, ippatsu)
        try:
            table.apply(event)
        except TingpaiError as error:
            raise located(error, table) from None
        if isinstance(event, Deal):
            dealt = view_of(table)
            rounds.append(Round(dealt, dealt, [_hands(table)]))
            ippatsu.clear()
        elif isinstance(event, Act):
            _note_act(rounds[-1], table, event, ippatsu)
    if rounds:
        _close(rounds[-1], table)
    for it in rounds:
        it.length = _length_of(table)
    return rounds

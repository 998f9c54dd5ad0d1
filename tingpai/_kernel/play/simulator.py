"""Play rounds and whole games on a compiled table."""

from typing import Any

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy
from cython.cimports.tingpai._kernel.play.players import CompiledPlayer
from cython.cimports.tingpai._kernel.play.rounds import (
    advance_round,
    deal_round,
    lay_wall,
    shuffle_wall,
)
from cython.cimports.tingpai._kernel.play.state import (
    DEAD_WALL,
    MOST_MOVES,
    NOBODY,
    PASS,
    UNFINISHED,
    Event,
    Move,
    Seat,
    Table,
    move_of,
)
from cython.cimports.tingpai._kernel.play.table import CompiledTable
from cython.cimports.tingpai._kernel.play.turns import (
    chooser_at,
    legal_moves,
    make_move,
    open_offer,
    pass_discard,
)
from cython.cimports.tingpai._kernel.shapes.tiles import NO_TILE, size_of

from tingpai._kernel.play.table import codes_in, move_fields


@cython.final
@cython.cclass
class Simulator(CompiledTable):
    def prepare_game(self, seed: uint64_t, players: tuple[Any, ...], logged: bool) -> None:
        """`players` has a CompiledPlayer for each seat, or None where Python is to choose."""
        player: CompiledPlayer
        if len(players) != self.state.rules.players:
            raise ValueError(f"there are {self.state.rules.players} seats, not {len(players)}")
        self.state.seed, self.players = seed, players
        self.state.log = cython.address(self.log) if logged else cython.NULL
        for index, player in enumerate(players):
            self.seated[index] = (
                cython.NULL if player is None else cython.cast(cython.p_void, player)
            )

    def fork(self) -> Any:
        """The same table, to be played on by itself. It keeps no log."""
        other: Simulator = Simulator.__new__(Simulator)
        other.state = self.state
        other.prepare_game(self.state.seed, self.players, False)
        return other

    def deal(self, stacked: bytes = b"") -> None:
        """From the seed; or from a whole wall, laid out as state.pxd says."""
        table: Table = cython.address(self.state)
        shuffle_wall(table)
        if stacked:
            if len(stacked) != table.wall_size:
                raise ValueError(f"a wall has {table.wall_size} tiles, not {len(stacked)}")
            memcpy(table.wall, cython.cast(cython.p_char, stacked), table.wall_size)
        self.events_told = 0
        deal_round(table)

    def resume(self, hidden: bytes, has_discarded: bool) -> None:
        """Go on from a table that was set up by hand. `hidden` is every tile that is in no hand and
        not in view, and is shuffled into the wall. If the seat on turn `has_discarded`, its offer
        has gone by, and the next one draws."""
        index: cython.int
        table: Table = cython.address(self.state)
        size: cython.int = len(hidden)
        if size + table.indicators < table.tiles_left + DEAD_WALL:
            raise ValueError("too few hidden tiles for the wall")
        lay_wall(table, hidden, size)
        if has_discarded:
            for index in range(table.rules.players):
                table.answers[index] = move_of(PASS, NO_TILE)
            pass_discard(table)
        elif size_of(table.seats[table.turn].hand) % 3 == 1:
            open_offer(table, table.offer)

    def run(self) -> cython.int:
        moves = cython.declare(Move[MOST_MOVES])
        table: Table = cython.address(self.state)
        while table.outcome.ending == UNFINISHED:
            index: cython.int = chooser_at(table)
            count: cython.int = legal_moves(table, moves)
            place: cython.int = 0
            if count > 1:
                if not self.seated[index]:
                    return index
                place = cython.cast(CompiledPlayer, self.seated[index]).choose(
                    table, index, moves, count
                )
            make_move(table, moves[place])
        return NOBODY

    def play_on(self) -> int | None:
        """Until Python has a choice to make, and return its seat; or None, at the round's end."""
        with cython.nogil:
            index: cython.int = self.run()
        return None if index == NOBODY else index

    def chooser(self) -> int | None:
        """The seat that must move, even if it has only one move; None at the round's end."""
        table: Table = cython.address(self.state)
        return chooser_at(table) if table.outcome.ending == UNFINISHED else None

    def make(self, place: cython.int) -> None:
        """Make a move, named by its place among `moves_of` the chooser."""
        moves = cython.declare(Move[MOST_MOVES])
        table: Table = cython.address(self.state)
        if table.outcome.ending != UNFINISHED or not 0 <= place < legal_moves(table, moves):
            raise IndexError(f"there is no move {place}")
        make_move(table, moves[place])

    def next_round(self) -> bool:
        """After a round's end: whether there is another to deal."""
        return bool(advance_round(cython.address(self.state)))

    def counters(self) -> tuple[int, int, int, int, tuple[int, ...]]:
        """As `set_counters` takes them."""
        table: Table = cython.address(self.state)
        scores = tuple([table.seats[index].score for index in range(table.rules.players)])
        return table.round, table.dealer, table.honba, table.sticks, scores

    def outcome(self) -> Any:
        """The fields of an `Outcome`, as a dict."""
        return self.state.outcome

    def conduct(self, index: cython.int) -> tuple[bool, bool, bool]:
        """Whether a seat has called in this round, has declared, and has laid its stick."""
        seat: Seat = self.state.seats + index
        return not seat.context.closed, seat.riichi > 0, seat.stick_laid

    def hand_of(self, index: cython.int) -> bytes:
        return bytes(codes_in(self.state.seats[index].hand))

    def new_events(self) -> list[tuple[Any, ...]]:
        """Those of this round since the last call, each with the fields of an `Event` in order."""
        told = []
        while self.events_told < self.log.count:
            event: cython.pointer[Event] = self.log.events + self.events_told
            self.events_told += 1
            kind: cython.int = event.type
            won = event.han, event.fu, event.payments
            told.append(
                (kind, event.seat, event.source, move_fields(event.move), event.as_drawn, *won)
            )
        return told

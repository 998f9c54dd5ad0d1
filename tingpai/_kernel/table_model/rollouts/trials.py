"""Trials of a position. Each deals the hidden hands and a wall, and then plays every move that is
in question out on them, with the learned player in every seat. The player is seat 0."""

from typing import Any

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy
from cython.cimports.tingpai._kernel.play.legal import waits_of
from cython.cimports.tingpai._kernel.play.rounds import lay_wall
from cython.cimports.tingpai._kernel.play.state import (
    DISCARD,
    MOST_MOVES,
    PASS,
    UNFINISHED,
    WIN,
    Move,
    Moves,
    Seat,
    Table,
    frame_of,
    move_of,
)
from cython.cimports.tingpai._kernel.play.table import CompiledTable
from cython.cimports.tingpai._kernel.play.turns import chooser_at, legal_moves, make_move
from cython.cimports.tingpai._kernel.shapes.shuffling import random_word
from cython.cimports.tingpai._kernel.shapes.tiles import KINDS, NO_TILE, Tiles, single
from cython.cimports.tingpai._kernel.table_model.expectation import nothing
from cython.cimports.tingpai._kernel.table_model.learned.advising import move_with
from cython.cimports.tingpai._kernel.table_model.learned.glance import Lookout
from cython.cimports.tingpai._kernel.table_model.learned.net import Net
from cython.cimports.tingpai._kernel.table_model.learned.options import LearnedPlayer
from cython.cimports.tingpai._kernel.table_model.placings.scoreboard import Scoreboard
from cython.cimports.tingpai._kernel.table_model.reading import Reader
from cython.cimports.tingpai._kernel.table_model.rollouts.draw_luck import luck_of_draw
from cython.cimports.tingpai._kernel.table_model.rollouts.growing import (
    Grower,
    Heap,
    chance_below_one,
    grow_short_of_tenpai,
    take_hand,
)
from cython.cimports.tingpai._kernel.table_model.rollouts.rivers import (
    imagine_river,
    spent_kinds,
    turns_grown,
)
from cython.cimports.tingpai._kernel.table_model.rollouts.streams import (
    Streams,
    begin_streams,
    redraw_from_stream,
)
from cython.cimports.tingpai._kernel.table_model.rollouts.tenpai_hands import (
    MOST_HANDS,
    NO_RON,
    Suspect,
    gather_hands,
    pick_hand,
)

from tingpai._kernel.play.table import MoveFields, codes_in

# Of tenpai hands in self-play, the share that is furiten or has no yaku: quiet, and in riichi.
CANNOT_RON = cython.declare(cython.float[2], [0.15, 0.01])
HANDS_PER_USE = cython.declare(cython.int, 8)  # the tenpai hands gathered, for each one dealt
FEWEST_HANDS = cython.declare(cython.int, 128)
DEALING_TRIES = cython.declare(cython.int, 60)


@cython.final
@cython.cclass
class Trials(LearnedPlayer):
    def __init__(
        self,
        net: Net,
        lookout: Lookout,
        source: CompiledTable,
        tiles_left: int,
        hidden: bytes,
        seed: uint64_t,
    ) -> None:
        """`hidden` is every tile that seat 0 cannot see. A thread needs its own."""
        super().__init__(net, lookout)
        self.unknown, self.random = source.state, seed
        self.unknown.tiles_left = tiles_left
        self.random = random_word(cython.address(self.random))  # near seeds share no numbers
        self.hidden.size = len(hidden)
        memcpy(self.hidden.tiles, cython.cast(cython.p_char, hidden), len(hidden))

    def take_reading(self, others: list[tuple[Any, ...]], usual_turns: int, planned: int) -> None:
        """For each opponent: its Reader, chance of tenpai, waits, and cost without honba."""
        reader: Reader
        index: cython.int
        kind: cython.int
        self.planned, self.usual_turns = planned, usual_turns
        for index, (reader, tenpai, waits, cost) in enumerate(others, 1):
            suspect: cython.pointer[Suspect] = self.suspects + index
            seat: Seat = self.unknown.seats + index
            suspect.tenpai, suspect.cost, suspect.count = tenpai, cost, -1
            suspect.flush_suit = reader.flush_suit
            suspect.turns = turns_grown(seat, seat.discards or self.usual_turns)
            suspect.shares[NO_RON] = CANNOT_RON[reader.riichi_at >= 0]
            for kind in range(KINDS):
                suspect.shares[kind] = waits[kind]

    def grower_for(self, index: cython.int) -> Grower:
        grower = cython.declare(Grower)
        grower.table, grower.seat = cython.address(self.dealt), self.dealt.seats + index
        grower.random = cython.address(self.random)
        grower.flush_suit = self.suspects[index].flush_suit
        grower.spent = spent_kinds(grower.table, grower.seat)
        return grower

    def deal_tenpai(self, index: cython.int, heap: cython.pointer[Heap]) -> cython.bint:
        """False, if the tiles that are left make none of its hands."""
        suspect: cython.pointer[Suspect] = self.suspects + index
        if suspect.count < 0:
            grower: Grower = self.grower_for(index)
            wanted: cython.int = cython.cast(cython.int, self.planned * suspect.tenpai)
            wanted = min(max(HANDS_PER_USE * wanted, FEWEST_HANDS), MOST_HANDS)
            gather_hands(suspect, cython.address(grower), cython.address(self.hidden), wanted)
        for _ in range(DEALING_TRIES if suspect.count else 0):
            hand: Tiles = pick_hand(suspect, cython.address(self.random))
            if take_hand(heap, hand):
                self.dealt.seats[index].hand = hand
                return True
        return False

    def deal_hands(self, heap: cython.pointer[Heap]) -> cython.bint:
        """The tenpai hands come first, as they are the harder to find. False, if one that must be
        tenpai could not be."""
        tenpai = cython.declare(cython.bint[4], [False, False, False, False])
        index: cython.int
        for index in range(1, self.dealt.rules.players):
            chance: cython.float = self.suspects[index].tenpai
            if chance_below_one(cython.address(self.random)) < chance:
                tenpai[index] = self.deal_tenpai(index, heap)
            if self.dealt.seats[index].riichi and not tenpai[index]:
                return False
        for index in range(1, self.dealt.rules.players):
            seat: Seat = self.dealt.seats + index
            if not tenpai[index]:
                grower: Grower = self.grower_for(index)
                grow_short_of_tenpai(cython.address(grower), heap, self.suspects[index].turns)
            seat.waits = waits_of(frame_of(cython.address(self.dealt), seat.hand), seat.hand)
        return True

    def fill_in_rivers(self) -> cython.void:
        """A seat that has none may simply not have had its turn yet."""
        index: cython.int
        table: Table = cython.address(self.dealt)
        for index in range(table.rules.players if self.usual_turns > 1 else 0):
            if not table.seats[index].discards:
                turns: cython.int = self.usual_turns
                imagine_river(table, table.seats + index, turns, cython.address(self.random))

    def deal_trial(self) -> cython.bint:
        for _ in range(DEALING_TRIES):
            heap: Heap = self.hidden
            self.dealt = self.unknown
            if self.deal_hands(cython.address(heap)):
                self.fill_in_rivers()
                self.dealt.seed = random_word(cython.address(self.random))
                lay_wall(cython.address(self.dealt), heap.tiles, heap.size)
                return True
        return False

    def deal(self) -> bool:
        """Begin the next trial. False, if no hands can be found for the opponents in riichi."""
        with cython.nogil:
            found: cython.bint = self.deal_trial()
        return bool(found)

    def hand_of(self, index: cython.int) -> bytes:
        return bytes(codes_in(self.dealt.seats[index].hand))

    def move_in_trial(
        self, table: Table, moves: Moves, count: cython.int, dama: cython.bint
    ) -> Move:
        """With `dama`, seat 0 keeps to that as the advice means it."""
        index: cython.int = chooser_at(table)
        if moves[0].type == WIN or (count == 1 and index):
            return moves[0]
        self.look(table, index)
        best: cython.int = self.weigh_moves(
            moves, self.keep_dama(moves, count) if dama and not index else count
        )
        if not index:
            self.own = self.options[best].kept
        return moves[best]

    def play_trial(self, first: Move, discard: cython.int) -> cython.float:
        """Make a move and any discard of its, and play on. Returns the luck of the draws."""
        moves = cython.declare(Move[MOST_MOVES])
        index: cython.int
        streams = cython.declare(Streams)
        luck: cython.float = 0
        table: Table = cython.address(self.ended)
        table[0], self.own = self.dealt, nothing()
        if table.turn:  # an answer to an offer, which the others let go
            table.asked = 1
            for index in range(table.rules.players):
                table.answers[index] = move_of(PASS, NO_TILE)
        if first.type < WIN or first.type == PASS:
            self.look(table, 0)
            self.own = self.weigh_after(first, discard).kept
        begin_streams(cython.address(streams), table)
        make_move(table, first)
        if discard != NO_TILE and table.outcome.ending == UNFINISHED:
            make_move(table, Move(DISCARD, discard, single(discard)))
        dama: cython.bint = first.type == DISCARD and table.seats[0].waits != 0
        while table.outcome.ending == UNFINISHED:
            if redraw_from_stream(cython.address(streams), table):
                luck += luck_of_draw(table, cython.address(self.own))
            make_move(table, self.move_in_trial(table, moves, legal_moves(table, moves), dama))
        return luck

    def play(self, fields: MoveFields, discard: cython.int) -> tuple[int, float, bool, bool]:
        """Seat 0's change of score, its luck, and whether it won and whether it dealt in."""
        first: Move = move_with(fields)
        with cython.nogil:
            luck: cython.float = self.play_trial(first, discard)
        change: cython.int = self.ended.seats[0].score - self.unknown.seats[0].score
        return change, luck, self.ended.outcome.values[0] > 0, self.ended.outcome.loser == 0

    def finish(self, board: Scoreboard) -> list[float]:
        """The lanes of a Finish, for the last play-out. `board` has the game as it stood."""
        index: cython.int
        table: Table = board.afresh()
        table.outcome, table.sticks = self.ended.outcome, self.ended.sticks
        for index in range(table.rules.players):
            change: cython.int = self.ended.seats[index].score - self.unknown.seats[index].score
            table.seats[index].score += change
        return board.finish_of(table).lane  # type: ignore[no-any-return]

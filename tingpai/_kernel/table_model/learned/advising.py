"""The learned value of a position's moves, for `advise`. The player is seat 0."""

from typing import Any

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.tingpai._kernel.play.legal import bans_after, offer_moves, turn_moves
from cython.cimports.tingpai._kernel.play.state import (
    CHI,
    DISCARD,
    EXTRACT_NORTH,
    MOST_MOVES,
    PASS,
    PON,
    RIICHI,
    WIN,
    Move,
    MoveType,
    Seat,
    SeatState,
    Table,
    frame_of,
    move_of,
)
from cython.cimports.tingpai._kernel.play.table import CompiledTable
from cython.cimports.tingpai._kernel.scoring.payments import stick_points
from cython.cimports.tingpai._kernel.shapes.shape import Shape, read_shape
from cython.cimports.tingpai._kernel.shapes.tiles import (
    CODES,
    KINDS,
    NO_TILE,
    Tiles,
    bit,
    cheapest,
    count_kind,
    held_kinds,
    kind_of,
    lowest_bit,
    minus,
    plus,
    reds_of,
    single,
    without,
)
from cython.cimports.tingpai._kernel.table_model.endings import lay_stick
from cython.cimports.tingpai._kernel.table_model.expectation import (
    NET,
    Expectation,
    add,
    better,
    nothing,
)
from cython.cimports.tingpai._kernel.table_model.learned.afterstate import (
    Afterstate,
    make_afterstate,
)
from cython.cimports.tingpai._kernel.table_model.learned.completions import (
    Completions,
    Plans,
    SuitMemo,
    odds_by_plan,
)
from cython.cimports.tingpai._kernel.table_model.learned.glance import (
    Menace,
    begin_glance,
    raise_alarm,
)
from cython.cimports.tingpai._kernel.table_model.learned.net import Net
from cython.cimports.tingpai._kernel.table_model.learned.options import LearnedPlayer, Option
from cython.cimports.tingpai._kernel.table_model.reading import Reader

from tingpai._kernel.play.table import MoveFields
from tingpai._kernel.table_model.learned.glance import ALL_WAYS

# An action keeps its adviser, which must so be small. They can share this, as they hold the GIL.
_ADVISERS_MEMO = SuitMemo()


def move_with(fields: tuple[Any, ...]) -> Move:
    kind: cython.int = fields[0]
    move: Move = move_of(cython.cast(MoveType, kind), fields[1])
    for tile in fields[2]:
        move.given = plus(move.given, tile)
    return move


@cython.final
@cython.cclass
class Adviser(LearnedPlayer):
    def __init__(self, net: Net, source: CompiledTable, tiles_left: int, sticks: int) -> None:
        self.net, self.memo, self.table = net, _ADVISERS_MEMO, source.state
        self.table.tiles_left, self.table.sticks = tiles_left, sticks
        self.table.rules.tsumo_loss = True  # weighing.py adds what the other rule pays
        begin_glance(cython.address(self.table), 0, cython.address(self.glance))

    def take_reading(
        self,
        others: list[tuple[Any, float, float]],
        danger: list[float],
        loss: list[float],
        reds: int,
    ) -> None:
        """Python reads the opponents, since it knows what a typed position leaves out. `others` has
        each one's Reader, chance of tenpai and cost, and `reds` are the unseen ones."""
        reader: Reader
        kind: cython.int
        for step, (reader, tenpai, cost) in enumerate(others):
            self.glance.others[step] = Menace(tenpai, cost, reader.total / ALL_WAYS)
        for kind in range(KINDS):
            self.glance.danger[kind], self.glance.loss[kind] = danger[kind], loss[kind]
        self.glance.unseen_reds = reds
        raise_alarm(cython.address(self.glance))
        self.sum_table()

    def weigh(self, fields: MoveFields) -> tuple[int, list[float]]:
        """A chi's or pon's best discard; and the lanes of a move whose tile has not dealt in."""
        move: Move = move_with(fields)
        calls: cython.bint = move.type in (CHI, PON)
        option: Option = self.weigh_call(move) if calls else self.weigh_after(move, NO_TILE)
        if move.type == RIICHI:
            lay_stick(cython.address(option.kept), stick_points(1))
        if move.type == EXTRACT_NORTH and option.distance > 1:
            # So it is compared with the discards at the same moment, which the net does far better
            # than across a draw.
            option.kept = self.after_draw(move)
        return option.discard, option.kept.lane

    def after_draw(self, move: Move) -> Expectation:
        """The mean, over each draw after a move, of the best discard then. The move must not leave
        the hand tenpai."""
        after = cython.declare(Afterstate)
        kind: cython.int
        before: SeatState = self.table.seats[0]
        unseen: Tiles = self.glance.unseen
        mean: Expectation = nothing()
        make_afterstate(cython.address(self.glance), move, NO_TILE, cython.address(after))
        self.table.seats[0] = after.seat
        for kind in range(KINDS):
            share: cython.float = count_kind(unseen, kind) * self.glance.per_copy / 100
            if share:
                self.table.seats[0].hand = plus(after.seat.hand, kind)
                self.glance.unseen = minus(unseen, kind)
                best: Expectation = self.best_discard()
                add(cython.address(mean), share, cython.address(best))
        self.table.seats[0], self.glance.unseen = before, unseen
        return mean

    def best_discard(self) -> Expectation:
        """The value of seat 0's best discard or riichi. Its hand is not complete."""
        seat: Seat = self.table.seats
        best: Expectation = nothing()
        best.lane[NET] = -1e30
        kinds: uint64_t = held_kinds(seat.hand)
        while kinds:
            tile: cython.int = cheapest(seat.hand, lowest_bit(kinds))
            kinds &= kinds - 1
            option: Option = self.weigh_after(move_of(DISCARD, tile), NO_TILE)
            best = better(cython.address(best), cython.address(option.value))[0]
            closed_tenpai: cython.bint = option.distance == 1 and seat.context.closed
            if closed_tenpai and self.table.tiles_left > self.table.rules.players:
                option = self.weigh_after(move_of(RIICHI, tile), NO_TILE)
                best = better(cython.address(best), cython.address(option.value))[0]
        return best

    def after_each_draw(self) -> list[float]:
        """Of a hand that has just drawn: by code, the best net short of a win, had it drawn that
        tile instead. Zero for a tile that it could not have drawn."""
        tile: cython.int
        table: Table = cython.address(self.table)
        hand: Tiles = table.seats[0].hand
        drawn: cython.int = table.drawn
        unseen: Tiles = self.glance.unseen
        pool: Tiles = plus(unseen, kind_of(drawn))
        reds: cython.int = self.glance.unseen_reds | reds_of(single(drawn))
        nets = [0.0] * CODES
        for tile in range(CODES):
            if count_kind(pool, kind_of(tile)) and (tile < KINDS or reds >> tile - KINDS & 1):
                table.seats[0].hand, table.drawn = plus(minus(hand, drawn), tile), tile
                self.glance.unseen = minus(pool, kind_of(tile))
                nets[tile] = self.best_turn()
        table.seats[0].hand, table.drawn, self.glance.unseen = hand, drawn, unseen
        return nets

    def best_turn(self) -> cython.float:
        moves = cython.declare(Move[MOST_MOVES])
        count: cython.int = turn_moves(cython.address(self.table), moves)
        wins: cython.int = moves[0].type == WIN
        return self.options[self.weigh_moves(moves + wins, count - wins)].value.lane[NET]

    def odds(self, fields: MoveFields) -> list[float]:
        """Of the hand that a discard or a pass leaves, by each plan of completions.pxd."""
        after = cython.declare(Afterstate)
        suits = cython.declare(cython.pointer[Completions][4])
        glance: cython.pointer[Glance] = cython.address(self.glance)
        make_afterstate(glance, move_with(fields), NO_TILE, cython.address(after))
        plans: Plans = odds_by_plan(glance, cython.address(after), self.memo, suits)
        return list(plans.odds)

    def next_calls(self, fields: MoveFields, discard: cython.int) -> tuple[int, int]:
        """The kinds that the hand would chi, and pon, on the go-around after a move."""
        after = cython.declare(Afterstate)
        chis: uint64_t = 0
        pons: uint64_t = 0
        table: Table = cython.address(self.table)
        before: SeatState = table.seats[0]
        offer: Move = table.offer
        turn: cython.int = table.turn
        make_afterstate(
            cython.address(self.glance), move_with(fields), discard, cython.address(after)
        )
        table.seats[0], table.turn = after.seat, table.rules.players - 1
        self.find_calls(cython.address(chis), cython.address(pons))
        table.seats[0], table.offer, table.turn = before, offer, turn
        return chis, pons

    def find_calls(
        self, chis: cython.pointer[uint64_t], pons: cython.pointer[uint64_t]
    ) -> cython.void:
        """Offer the hand, from the left, each live tile that helps it or matches a pair."""
        moves = cython.declare(Move[MOST_MOVES])
        shape = cython.declare(Shape)
        passing = cython.declare(Option)
        place: cython.int
        table: Table = cython.address(self.table)
        read_shape(frame_of(table, table.seats[0].hand), table.seats[0].hand, cython.address(shape))
        kinds: uint64_t = shape.helps | shape.paired if shape.distance > 1 else 0
        while kinds:
            kind: cython.int = lowest_bit(kinds)
            kinds &= kinds - 1
            if not count_kind(self.glance.unseen, kind):
                continue
            table.offer = move_of(DISCARD, kind)
            self.glance.unseen = minus(self.glance.unseen, kind)
            count: cython.int = offer_moves(table, 0, moves)
            if count > 1:  # a pass is weighed anew for each tile, since it loses that copy
                passing = self.weigh_after(move_of(PASS, NO_TILE), NO_TILE)
            for place in range(count):
                call: Move = moves[place]
                if call.type in (CHI, PON) and self.would_call(call, cython.address(passing)):
                    chis[0] |= bit(kind) if call.type == CHI else 0
                    pons[0] |= bit(kind) if call.type == PON else 0
            self.glance.unseen = plus(self.glance.unseen, kind)

    def would_call(self, call: Move, passing: cython.pointer[Option]) -> cython.bint:
        """To save time, it tries only the discards that keep the called hand's shanten."""
        shape = cython.declare(Shape)
        table: Table = cython.address(self.table)
        hand: Tiles = without(table.seats[0].hand, call.given)
        read_shape(frame_of(table, hand), hand, cython.address(shape))
        kinds: uint64_t = shape.spare & ~bans_after(call.tile, call.given)
        while kinds and shape.distance < passing.distance + (call.type == PON):
            option: Option = self.weigh_after(call, cheapest(hand, lowest_bit(kinds)))
            if option.value.lane[NET] > passing.value.lane[NET]:
                return True
            kinds &= kinds - 1
        return False

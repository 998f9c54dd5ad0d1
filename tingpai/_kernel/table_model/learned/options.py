"""Weigh each legal move by the net, and play the best.

The net values a hand once its tile has passed. The tile's own danger comes from the reading, so a
rare deal-in adds no noise to what the net must learn.
"""

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.tingpai._kernel.play.legal import (
    bans_after,
    waits_of,
)
from cython.cimports.tingpai._kernel.play.players import CompiledPlayer
from cython.cimports.tingpai._kernel.play.state import (
    ABORT,
    ADDED_KAN,
    CHI,
    EXTRACT_NORTH,
    OPEN_KAN,
    PON,
    RIICHI,
    WIN,
    Move,
    Moves,
    Seat,
    Table,
    frame_of,
)
from cython.cimports.tingpai._kernel.scoring.payments import stick_points
from cython.cimports.tingpai._kernel.shapes.shape import copies_among
from cython.cimports.tingpai._kernel.shapes.tiles import (
    NO_TILE,
    Tiles,
    cheapest,
    held_kinds,
    kind_of,
    lowest_bit,
    minus,
    without,
)
from cython.cimports.tingpai._kernel.table_model.endings import dealing_in, lay_stick
from cython.cimports.tingpai._kernel.table_model.expectation import (
    NET,
    Expectation,
    add,
    nothing,
    scaled,
    unless,
)
from cython.cimports.tingpai._kernel.table_model.learned.afterstate import (
    Afterstate,
    make_afterstate,
)
from cython.cimports.tingpai._kernel.table_model.learned.completions import SuitMemo
from cython.cimports.tingpai._kernel.table_model.learned.features import list_hand, list_table
from cython.cimports.tingpai._kernel.table_model.learned.glance import Glance, Lookout
from cython.cimports.tingpai._kernel.table_model.learned.net import (
    Activity,
    Inputs,
    Net,
    feed_forward,
    sum_first_rows,
)
from cython.cimports.tingpai._kernel.table_model.learned.options import Option


def with_danger(glance: cython.pointer[Glance], kept: Expectation, kind: cython.int) -> Expectation:
    """The value of letting a kind go, from that of the hand once it has passed."""
    danger: cython.float = glance.danger[kind]
    if danger <= 0:
        return kept
    dealt: Expectation = dealing_in(glance.loss[kind] / danger)
    value: Expectation = scaled(unless(danger), cython.address(kept))
    add(cython.address(value), danger, cython.address(dealt))
    return value


@cython.cclass
class LearnedPlayer(CompiledPlayer):
    """It has scratch space, so a thread needs its own."""

    def __init__(self, net: Net, lookout: Lookout) -> None:
        self.net, self.lookout, self.memo = net, lookout, SuitMemo()

    def look(self, table: Table, index: cython.int) -> cython.void:
        """Before the moves of a decision are weighed."""
        self.lookout.look(table, index, cython.address(self.glance))
        self.sum_table()

    def sum_table(self) -> cython.void:
        shared: cython.pointer[Inputs] = cython.address(self.listing.inputs)
        list_table(cython.address(self.listing), cython.address(self.glance))
        self.table_rows = self.listing.end
        sum_first_rows(
            self.start,
            self.net.layers.first_bias,
            self.net.layers.first,
            shared.rows,
            shared.scales,
            shared.count,
        )

    def weigh_after(self, move: Move, discard: cython.int) -> Option:
        after = cython.declare(Afterstate)
        activity = cython.declare(Activity)
        option = cython.declare(Option)
        glance: cython.pointer[Glance] = cython.address(self.glance)
        make_afterstate(glance, move, discard, cython.address(after))
        self.listing.inputs.count, self.listing.end = 0, self.table_rows
        list_hand(cython.address(self.listing), glance, cython.address(after), self.memo)
        feed_forward(
            self.net.layers,
            self.start,
            cython.address(self.listing.inputs),
            after.on_table,
            cython.address(activity),
        )
        option.move, option.discard, option.distance = move, discard, after.shape.distance
        option.before, option.danger = after.before, 0
        option.kept = option.value = nothing() if after.aborts else activity.value
        if move.type == RIICHI:
            lay_stick(cython.address(option.value), stick_points(1))
        robbable: cython.bint = move.type in (ADDED_KAN, EXTRACT_NORTH)
        risked: cython.int = kind_of(move.tile) if robbable else after.discard
        if risked != NO_TILE:
            option.danger = glance.danger[risked]
            option.value = with_danger(glance, option.value, risked)
        return option

    def weigh_call(self, move: Move) -> Option:
        """A chi or pon, with its best discard."""
        best = cython.declare(Option)
        hand: Tiles = without(self.glance.table.seats[self.glance.index].hand, move.given)
        kinds: uint64_t = held_kinds(hand) & ~bans_after(move.tile, move.given)
        best.discard = NO_TILE
        while kinds:
            option: Option = self.weigh_after(move, cheapest(hand, lowest_bit(kinds)))
            kinds &= kinds - 1
            if best.discard == NO_TILE or self.merit(cython.address(option)) > self.merit(
                cython.address(best)
            ):
                best = option
        return best

    def merit(self, option: cython.pointer[Option]) -> cython.float:
        """Haste alone would call anything, so a call counts as a step back."""
        calls: cython.bint = option.move.type in (CHI, PON, OPEN_KAN)
        return option.value.lane[NET] - self.haste * (option.distance + calls)

    def weigh_moves(self, moves: Moves, count: cython.int) -> cython.int:
        """Fill in an option for each move, none of which wins, and return the best one's place."""
        place: cython.int
        best: cython.int = 0
        for place in range(count):
            option: cython.pointer[Option] = self.options + place
            if moves[place].type == ABORT:
                option[0] = Option(moves[place], NO_TILE, 9, 0, 0, nothing(), nothing())
            elif moves[place].type in (CHI, PON):
                option[0] = self.weigh_call(moves[place])
            else:
                option[0] = self.weigh_after(moves[place], NO_TILE)
            if self.merit(option) > self.merit(self.options + best):
                best = place
        return best

    def keep_dama(self, moves: Moves, count: cython.int) -> cython.int:
        """Drop each riichi of a hand that has chosen dama, unless its wait has grown. Dama then
        means staying so, and not riichi a turn later. Returns how many moves are left."""
        place: cython.int
        table: Table = self.glance.table
        seat: Seat = table.seats + self.glance.index
        if not (seat.waits and seat.discards):
            return count
        kept: cython.int = 0
        before: cython.int = copies_among(self.glance.unseen, seat.waits)
        for place in range(count):
            moves[kept] = moves[place]
            if moves[place].type != RIICHI:
                kept += 1
            else:
                hand: Tiles = minus(seat.hand, moves[place].tile)
                waits: uint64_t = waits_of(frame_of(table, hand), hand)
                kept += copies_among(self.glance.unseen, waits) > before
        return kept

    def choose(
        self, table: Table, index: cython.int, moves: Moves, count: cython.int
    ) -> cython.int:
        if moves[0].type == WIN:
            return 0
        self.look(table, index)
        return self.weigh_moves(moves, count)

    def rows_used(self) -> int:
        """By the last hand that it weighed; and so by any."""
        return int(self.listing.end)

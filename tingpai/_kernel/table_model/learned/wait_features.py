"""What the net is told of a tenpai's waits."""

import cython
from cython.cimports.libc.math import log2f
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.tingpai._kernel.play.state import EAST, Seat, seat_after
from cython.cimports.tingpai._kernel.scoring.payments import basic_points
from cython.cimports.tingpai._kernel.scoring.yaku import Value, judge
from cython.cimports.tingpai._kernel.shapes.tiles import bit, lowest_bit, plus
from cython.cimports.tingpai._kernel.table_model.learned.afterstate import After
from cython.cimports.tingpai._kernel.table_model.learned.glance import Glance, live_share
from cython.cimports.tingpai._kernel.table_model.learned.listing import (
    Listing,
    amount,
    level_of,
    mark,
    open_block,
)
from cython.cimports.tingpai._kernel.table_model.learned.shape_features import neighbours_of

from tingpai._kernel.table_model.learned.glance import USUAL_COPIES
from tingpai._kernel.table_model.reading import depth_of


def is_suji(river: uint64_t, kind: cython.int) -> cython.bint:
    if kind >= EAST:
        return False
    below: cython.bint = kind % 9 < 3 or river >> kind - 3 & 1
    return below and (kind % 9 > 5 or river >> kind + 3 & 1)


def list_waits(listing: Listing, glance: cython.pointer[Glance], after: After) -> cython.void:
    """Of a tenpai: the copies that win, how readily they are thrown, and what they pay."""
    seat: Seat = cython.address(after.seat)
    way: cython.int = 2 if seat.riichi else seat.context.closed  # open, dama or riichi
    waits: uint64_t = after.shape.helps if after.shape.distance == 1 else 0
    furiten: cython.bint = waits & (seat.discarded | (seat.passed if seat.riichi else 0)) != 0
    by_tsumo: cython.float = 0
    by_ron: cython.float = 0
    points: cython.float = 0
    kinds: uint64_t = waits
    open_block(listing, 3 * 10)
    while kinds:
        kind: cython.int = lowest_bit(kinds)
        kinds &= kinds - 1
        copies: cython.float = live_share(glance, bit(kind))
        held: uint64_t = after.shape.held | bit(kind)
        value: Value = judge(cython.address(seat.context), plus(seat.hand, kind), held, kind, True)
        has_yaku: cython.bint = value.han or value.yakuman or seat.riichi
        if has_yaku and not furiten:
            by_ron += copies
            row: cython.int = 10 * way + 2 * depth_of(kind) + is_suji(seat.discarded, kind)
            mark(listing, row, copies / USUAL_COPIES)
        if has_yaku or seat.context.closed:
            by_tsumo += copies
            value.han = max(1, value.han + seat.riichi) + after.dora + glance.dora[kind]
            points += copies * basic_points(cython.address(glance.table.rules), value)
    size: cython.float = 2 * log2f(max(points / max(by_tsumo, 0.5), 240) / 240)  # half a han a step
    level_of(listing, way, 3, size if by_tsumo else -1, 10)
    amount(listing, 0, 1, size / 4)  # so that the rare large hands learn from the common ones
    level_of(listing, way, 3, by_tsumo if waits else -1, 11)
    level_of(listing, way, 3, by_ron if waits else -1, 11)
    amount(listing, way, 3, furiten)


def list_wait_reading(
    listing: Listing, glance: cython.pointer[Glance], after: After
) -> cython.void:
    """What the rivers say of a wait. A tile that is safe against a riichi comes out under it; and
    one is in the wall more often if others have thrown it, or cannot use it in a run."""
    step: cython.int
    way: cython.int = 2 if after.seat.riichi else after.seat.context.closed
    waits: uint64_t = after.shape.helps if after.shape.distance == 1 else 0
    safe: uint64_t = 0
    thrown: cython.float = 0
    for step in range(1, glance.table.rules.players if waits else 0):
        other: Seat = glance.table.seats + seat_after(glance.table, glance.index, step)
        safe |= other.discarded | other.passed if other.riichi else 0
        thrown += live_share(glance, waits & (other.discarded | neighbours_of(other.discarded)))
    usable: cython.float = 0
    kinds: uint64_t = waits
    while kinds:
        kind: uint64_t = bit(lowest_bit(kinds))
        usable += live_share(glance, kind) * live_share(glance, neighbours_of(kind))
        kinds ^= kind
    amount(listing, way, 3, live_share(glance, waits & safe) / USUAL_COPIES)
    amount(listing, way, 3, thrown / (2 * USUAL_COPIES))
    amount(listing, way, 3, usable / (6 * USUAL_COPIES))

"""What a river says of how far its hand has come; and a river for a seat that was given none."""

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.tingpai._kernel.play.state import (
    AS_DRAWN,
    LONGEST_RIVER,
    SAFE_FROM_RIICHI,
    Seat,
    Table,
    frame_of,
)
from cython.cimports.tingpai._kernel.shapes.shape import Frame, Shape, game_kinds, read_shape
from cython.cimports.tingpai._kernel.shapes.shuffling import random_below
from cython.cimports.tingpai._kernel.shapes.tiles import KINDS, bit
from cython.cimports.tingpai._kernel.table_model.reading import depth_of
from cython.cimports.tingpai._kernel.table_model.rollouts.growing import chance_below_one

# A grown hand only ever makes the widest discard, which real ones do not. These make it as far from
# tenpai as those of self-play.
GROWING_PACE = cython.declare(cython.float, 0.85)  # the turns that it is grown for each real one
GROWING_TURNS = cython.declare(cython.int, 9)  # the real turns after which hands come no nearer
OPEN_HEAD_START = cython.declare(cython.float, 3)  # the turns that a hand which has called is ahead
FOLDING_SETBACK = cython.declare(cython.float, 1.3)  # those undone by a safe cut against a riichi
# How readily a tile is discarded, by its depth: from an honour to a middle tile.
DISCARD_RATES = cython.declare(cython.float[5], [1, 0.7, 0.4, 0.25, 0.2])
RIVER_TRIES = cython.declare(cython.int, 30)  # for each tile


def turns_grown(seat: Seat, turns: cython.int) -> cython.int:
    place: cython.int
    grown: cython.float = GROWING_PACE * min(turns, GROWING_TURNS)
    grown += 0 if seat.context.closed else OPEN_HEAD_START
    for place in range(min(seat.discards, LONGEST_RIVER)):
        folding: cython.bint = seat.river[place] & (SAFE_FROM_RIICHI | AS_DRAWN) == SAFE_FROM_RIICHI
        grown -= FOLDING_SETBACK * folding
    return cython.cast(cython.int, max(grown, 0) + 0.5)


def spent_kinds(table: Table, seat: Seat) -> uint64_t:
    """Those that are safe against a riichi, once a seat has had to choose a discard under it."""
    index: cython.int
    kinds: uint64_t = 0
    for index in range(table.rules.players if seat.pressed_from >= 0 and not seat.riichi else 0):
        kinds |= table.seats[index].discarded if table.seats[index].riichi else 0
    return kinds


def imagine_river(
    table: Table, seat: Seat, turns: cython.int, random: cython.pointer[uint64_t]
) -> cython.void:
    """Without one, nobody could fold to the seat, or read how late it is. The tiles are only
    pictures: they leave the unseen ones as they were, and are none that the hand holds or needs."""
    shape = cython.declare(Shape)
    frame: Frame = frame_of(table, seat.hand)
    read_shape(frame, seat.hand, cython.address(shape))
    kinds: uint64_t = game_kinds(frame) & ~(shape.held | shape.helps)
    for _ in range(RIVER_TRIES * turns):
        kind: cython.int = random_below(random, KINDS)
        rate: cython.float = DISCARD_RATES[depth_of(kind)] * (kinds >> kind & 1)
        if seat.discards < turns and chance_below_one(random) < rate:
            seat.river[seat.discards] = kind | AS_DRAWN * random_below(random, 2)
            seat.discarded |= bit(kind)
            seat.discards += 1

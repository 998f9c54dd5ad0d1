"""A seat as a move would leave it. That is what the net values."""

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.tingpai._kernel.play.legal import (
    is_first_turn,
)
from cython.cimports.tingpai._kernel.play.state import (
    ADDED_KAN,
    CHI,
    CONCEALED_KAN,
    EXTRACT_NORTH,
    MOST_KANS,
    OPEN_KAN,
    PASS,
    PON,
    RIICHI,
    WHITE,
    Meld,
    Move,
    Seat,
    Table,
    frame_of,
    is_discard,
)
from cython.cimports.tingpai._kernel.play.turns import lay_meld
from cython.cimports.tingpai._kernel.scoring.payments import stick_points
from cython.cimports.tingpai._kernel.shapes.shape import read_shape
from cython.cimports.tingpai._kernel.shapes.tiles import (
    NO_TILE,
    Tiles,
    bit,
    count_bits,
    count_kind,
    held_kinds,
    kind_of,
    lowest_bit,
    minus,
    plus,
    reds_of,
    size_of,
    together,
    without,
)
from cython.cimports.tingpai._kernel.table_model.learned.afterstate import After
from cython.cimports.tingpai._kernel.table_model.learned.glance import Glance


def yakuhai_of(after: After) -> uint64_t:
    return bit(WHITE) * 7 | bit(after.seat.context.seat_wind) | bit(after.seat.context.round_wind)


def read_afterstate(glance: cython.pointer[Glance], after: After) -> cython.void:
    seat: Seat = cython.address(after.seat)
    tiles: Tiles = together(seat.hand, seat.exposed)
    kinds: uint64_t = glance.dora_kinds
    after.frame = frame_of(glance.table, seat.hand)
    read_shape(after.frame, seat.hand, cython.address(after.shape))
    after.dora = count_bits(reds_of(tiles)) + seat.norths
    while kinds:
        after.dora += glance.dora[lowest_bit(kinds)] * count_kind(tiles, lowest_bit(kinds))
        kinds &= kinds - 1
    after.nearness = min(after.shape.distance - 1, 5)
    after.footing = 12 if seat.riichi else 2 * after.nearness + seat.context.closed
    after.stage = 2 * min(after.nearness, 2) + seat.context.closed


def make_afterstate(
    glance: cython.pointer[Glance], move: Move, discard: cython.int, after: After
) -> cython.void:
    """`discard` follows a chi or pon."""
    table: Table = glance.table
    players: cython.int = table.rules.players
    seat: Seat = cython.address(after.seat)
    seat[0] = table.seats[glance.index]
    after.discard, after.before = NO_TILE, 0
    after.new_kan = move.type in (OPEN_KAN, CONCEALED_KAN, ADDED_KAN)
    if move.type == PASS:
        after.before = (glance.index - table.turn - 1 + players) % players
        if table.turn != glance.index:
            seat.passed |= bit(kind_of(table.offer.tile))
    elif is_discard(move):
        discard = move.tile
        seat.riichi += (move.type == RIICHI) * (1 + is_first_turn(table, seat))
    else:
        called: cython.bint = move.type in (CHI, PON, OPEN_KAN)
        tiles: Tiles = plus(move.given, move.tile) if called else move.given
        seat.hand, seat.exposed = without(seat.hand, move.given), together(seat.exposed, tiles)
        if move.type == EXTRACT_NORTH:
            seat.norths += 1
        else:
            size: cython.int = 4 if after.new_kan else size_of(tiles)
            lowest: cython.int = lowest_bit(held_kinds(tiles))
            lay_meld(seat, Meld(lowest, size, move.type == CHI, move.type == CONCEALED_KAN))
    after.on_table = glance.on_table + stick_points(move.type == RIICHI)
    kans: cython.int = table.kans + after.new_kan
    after.aborts = kans == MOST_KANS > seat.context.melds.kans and table.rules.abortive_draws
    seat.ippatsu = move.type == RIICHI and table.rules.ippatsu
    if discard != NO_TILE:
        after.discard, after.before = kind_of(discard), players - 1
        seat.hand = minus(seat.hand, discard)
        seat.discarded |= bit(after.discard)
        seat.passed *= move.type != RIICHI
    read_afterstate(glance, after)

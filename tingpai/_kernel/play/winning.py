"""What a win at the table counts for: the hand's yaku, those of its moment, and its dora."""

import cython
from cython.cimports.tingpai._kernel.play.state import (
    ADDED_KAN,
    DORA_SLOTS,
    URA_SLOTS,
    Seat,
    Table,
    dead_tile,
    is_discard,
)
from cython.cimports.tingpai._kernel.scoring.rules import dora_of
from cython.cimports.tingpai._kernel.scoring.yaku import Value, judge, with_luck
from cython.cimports.tingpai._kernel.shapes.tiles import (
    Tiles,
    count_bits,
    count_kind,
    held_kinds,
    kind_of,
    plus,
    reds_of,
    together,
)


def luck_of(table: Table, seat: Seat, ron: cython.bint) -> Value:
    """The yaku of a win's moment. Riichi is not among them."""
    luck: Value = Value(0, seat.ippatsu, 0)
    if not ron:
        luck.han += table.replacing or not table.tiles_left  # rinshan, haitei
        luck.yakuman = not (seat.discards or table.interrupted)  # tenhou, chiihou
    elif is_discard(table.offer):
        luck.han += not table.tiles_left  # houtei
    else:
        luck.han += table.offer.type == ADDED_KAN  # chankan
    return luck


def yaku_of_hand(seat: Seat, tile: cython.int, ron: cython.bint) -> Value:
    """With its riichi. By self-draw, the hand already holds `tile`."""
    whole: Tiles = plus(seat.hand, tile) if ron else seat.hand
    value: Value = judge(cython.address(seat.context), whole, held_kinds(whole), kind_of(tile), ron)
    value.han += seat.riichi
    return value


def yaku_of(table: Table, seat: Seat, tile: cython.int, ron: cython.bint) -> Value:
    value: Value = yaku_of_hand(seat, tile, ron)
    return with_luck(cython.address(seat.context), value, luck_of(table, seat, ron))


def wins_with_yaku(table: Table, seat: Seat, tile: cython.int, ron: cython.bint) -> cython.bint:
    value: Value = yaku_of(table, seat, tile, ron)
    return value.han or value.yakuman


def dora_under(table: Table, tiles: Tiles, first_slot: cython.int) -> cython.int:
    """By the indicators that have been turned, or by the ura beneath them."""
    slot: cython.int
    han: cython.int = 0
    for slot in range(first_slot, first_slot + table.indicators):
        han += count_kind(tiles, dora_of(kind_of(dead_tile(table, slot)[0]), table.rules.players))
    return han


def tiles_in_win(seat: Seat, tile: cython.int, ron: cython.bint) -> Tiles:
    return together(plus(seat.hand, tile) if ron else seat.hand, seat.exposed)


def dora_in_win(table: Table, seat: Seat, tile: cython.int, ron: cython.bint) -> cython.int:
    """All but the ura."""
    tiles: Tiles = tiles_in_win(seat, tile, ron)
    return count_bits(reds_of(tiles)) + seat.norths + dora_under(table, tiles, DORA_SLOTS)


def value_of_win(table: Table, seat: Seat, tile: cython.int, ron: cython.bint) -> Value:
    value: Value = yaku_of(table, seat, tile, ron)
    value.han += dora_in_win(table, seat, tile, ron)
    if seat.riichi and table.rules.ura:
        value.han += dora_under(table, tiles_in_win(seat, tile, ron), URA_SLOTS)
    return value

"""A win as players read it out: its yaku by name, its han and fu, and its points."""

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.tingpai._kernel.scoring.scorer import Scorer
from cython.cimports.tingpai._kernel.scoring.yaku import HandReading, Value, read_hand, value_of
from cython.cimports.tingpai._kernel.scoring.yaku_list import counted_yaku, han_of_yaku
from cython.cimports.tingpai._kernel.shapes.tiles import (
    Tiles,
    count_bits,
    count_kind,
    held_kinds,
    kind_of,
    lowest_bit,
    pack,
    plus,
    reds_of,
    together,
)

from tingpai._kernel.scoring.yaku_list import YAKU_NAMES


@cython.cfunc
def red_fives_in(scorer: Scorer, whole: Tiles) -> cython.int:
    """Of four fives one is red, however they were written."""
    suit: cython.int
    reds: cython.int = reds_of(whole)
    for suit in range(3 * scorer.rules.red_fives):
        reds |= (count_kind(whole, 9 * suit + 4) == 4) << suit
    return count_bits(reds)


def name_win(
    scorer: Scorer,
    waiting: tuple[bytes, int],
    winner: cython.int,
    ron: cython.bint,
    luck: uint64_t,
    ura: cython.int,
) -> tuple[tuple[str, ...], int, int, int] | None:
    """None without a yaku. `waiting` is the counts and reds of a hand that the tile `winner`
    completes, and `luck` the mask of the yaku that its tiles do not show."""
    hand: Tiles = plus(pack(waiting[0], waiting[1]), winner)
    whole: Tiles = together(hand, scorer.exposed)
    held: uint64_t = held_kinds(hand)
    reading: HandReading = read_hand(
        cython.address(scorer.context), hand, held, kind_of(winner), ron
    )
    yaku: uint64_t = counted_yaku(reading.yaku | luck)
    if not yaku:
        return None
    reading.yaku = yaku
    value: Value = value_of(cython.address(scorer.context), reading)
    han: cython.int = han_of_yaku(yaku, scorer.context.closed, scorer.context.double_yakuman)
    names = []
    while yaku:
        names.append(YAKU_NAMES[lowest_bit(yaku)])
        yaku &= yaku - 1
    if value.yakuman:
        return tuple(names), min(han, 78), value.fu, value.yakuman * scorer.yakuman_payments[ron]
    dora: cython.int = (
        scorer.exposed_han + scorer.count_dora(hand, held) - count_bits(reds_of(whole))
    )
    reds: cython.int = red_fives_in(scorer, whole)
    for name, count in (("Dora", dora), ("Aka Dora", reds), ("Ura Dora", ura)):
        if count:
            names.append(f"{name} {count}")
    han += dora + reds + ura
    tens: cython.int = 0 if value.fu == 25 else value.fu // 10
    return tuple(names), han, value.fu, scorer.payments[ron][min(han, 13)][tens]

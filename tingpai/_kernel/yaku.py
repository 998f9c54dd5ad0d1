"""Han and fu of a complete hand in its best reading, under Tenhou's rules."""

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.tingpai._kernel.shape import orphan_kinds
from cython.cimports.tingpai._kernel.tiles import (
    NO_TILE,
    Tiles,
    bit,
    count_bits,
    count_kind,
    lowest_bit,
)
from cython.cimports.tingpai._kernel.yaku import Context, Reader, Sets, Value

SUIT = cython.declare(uint64_t, 0x1FF)
RANK = cython.declare(uint64_t, 0x40201)  # the ones of all three suits
WINDS = cython.declare(uint64_t, 0xF << 27)
DRAGONS = cython.declare(uint64_t, 0x7 << 31)
HONOURS = cython.declare(uint64_t, WINDS | DRAGONS)
ORPHANS = cython.declare(uint64_t, orphan_kinds())
GREENS = cython.declare(uint64_t, 0b010101110 << 18 | 1 << 32)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def add_run(sets: cython.pointer[Sets], lowest: cython.int, concealed: cython.bint) -> cython.void:
    sets.twin_runs += sets.odd_runs >> lowest & 1
    sets.odd_runs ^= bit(lowest)
    sets.runs |= bit(lowest)
    if concealed:
        sets.concealed_runs |= bit(lowest)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def add_triplet(
    sets: cython.pointer[Sets], kind: cython.int, kan: cython.bint, concealed: cython.bint
) -> cython.void:
    sets.triplets |= bit(kind)
    sets.concealed_triplets += concealed
    sets.kans += kan
    sets.fu += 2 << ((ORPHANS >> kind & 1) + concealed + 2 * kan)


def add_meld(
    context: cython.pointer[Context],
    lowest: cython.int,
    size: cython.int,
    run: cython.bint,
    concealed: cython.bint,
) -> cython.void:
    if run:
        add_run(cython.address(context.melds), lowest, False)
    else:
        add_triplet(cython.address(context.melds), lowest, size == 4, concealed)
    context.meld_kinds |= bit(lowest) * (7 if run else 1)
    context.meld_count += 1
    context.closed &= concealed


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def suits_in(kinds: uint64_t) -> cython.int:
    return (kinds & SUIT != 0) + (kinds & SUIT << 9 != 0) + (kinds & SUIT << 18 != 0)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def in_three_suits(kinds: uint64_t) -> cython.bint:
    return kinds & kinds >> 9 & kinds >> 18 & SUIT != 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def value_of_tiles(context: cython.pointer[Context], kinds: uint64_t) -> Value:
    """The yaku that depend on the tiles alone, however they are grouped."""
    value: Value = Value(0, 0, 0)
    if not kinds & ORPHANS and (context.closed or context.open_tanyao):
        value.han += 1  # tanyao
    if suits_in(kinds) == 1:
        value.han += (2 if kinds & HONOURS else 5) + context.closed  # honitsu, chinitsu
        value.yakuman += not kinds & ~GREENS  # ryuuiisou
    if not kinds & ~ORPHANS:
        value.han += 2  # honroutou
        value.yakuman += not kinds & HONOURS or not kinds & ~HONOURS  # chinroutou, tsuuiisou
    return value


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def han_of_runs(
    reader: cython.pointer[Reader], sets: cython.pointer[Sets], pair: cython.int
) -> cython.int:
    closed: cython.int = reader.context.closed
    han: cython.int = 0
    if closed and sets.twin_runs:
        han += 1 if sets.twin_runs == 1 else 3  # iipeikou, ryanpeikou
    if in_three_suits(sets.runs):
        han += 1 + closed  # sanshoku
    if sets.runs & sets.runs >> 3 & sets.runs >> 6 & RANK:
        han += 1 + closed  # ittsu
    if not (sets.runs & ~(RANK | RANK << 6) or (sets.triplets | bit(pair)) & ~ORPHANS):
        han += (1 if reader.kinds & HONOURS else 2) + closed  # chanta, junchan
    return han


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def value_of_triplets(
    context: cython.pointer[Context], sets: cython.pointer[Sets], pair: cython.int
) -> Value:
    dragons: cython.int = count_bits(sets.triplets & DRAGONS)
    value: Value = Value(0, dragons, 0)
    value.han += sets.triplets >> context.round_wind & 1
    value.han += sets.triplets >> context.seat_wind & 1
    value.han += 2 * (sets.runs == 0)  # toitoi
    value.han += 2 * (sets.concealed_triplets == 3)  # sanankou
    value.han += 2 * (sets.kans == 3)  # sankantsu
    value.han += 2 * in_three_suits(sets.triplets)  # sanshoku doukou
    value.han += 2 * (dragons == 2 and DRAGONS >> pair & 1 != 0)  # shousangen
    value.yakuman += dragons == 3  # daisangen
    value.yakuman += (sets.triplets | bit(pair)) & WINDS == WINDS  # shousuushii, daisuushii
    value.yakuman += sets.concealed_triplets == 4  # suuankou
    value.yakuman += sets.kans == 4  # suukantsu
    return value


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def weigh_reading(
    reader: cython.pointer[Reader], sets: cython.pointer[Sets], pair: cython.int
) -> cython.void:
    context: cython.pointer[Context] = reader.context
    runs: uint64_t = sets.concealed_runs
    if reader.ron and not (bit(pair) | runs | runs << 1 | runs << 2) >> reader.winner & 1:
        # The discard made a triplet, which then counts as open.
        sets.concealed_triplets -= 1
        sets.fu -= 2 << (ORPHANS >> reader.winner & 1)
    value: Value = value_of_triplets(context, sets, pair) if sets.triplets else Value(0, 0, 0)
    if sets.runs:
        value.han += han_of_runs(reader, sets, pair)
    two_sided: uint64_t = runs & ~(RANK << 6) | (runs & ~RANK) << 2
    narrow: uint64_t = bit(pair) | runs << 1 | runs & RANK << 6 | (runs & RANK) << 2
    fu: cython.int = sets.fu + 2 * (
        (DRAGONS >> pair & 1) + (pair == context.round_wind) + (pair == context.seat_wind)
    )
    if context.closed and fu == 0 and two_sided >> reader.winner & 1:
        value.han += 1  # pinfu
        value.fu = 30 if reader.ron else 20
    else:
        fu += 2 * (narrow >> reader.winner & 1) + (10 * context.closed if reader.ron else 2)
        value.fu = max(30, (20 + fu + 9) // 10 * 10)
    # Readings differ too little in fu for fewer han ever to pay more.
    if rank(value) > rank(reader.best):
        reader.best = value


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def rank(value: Value) -> cython.int:
    return value.yakuman << 16 | value.han << 8 | value.fu


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def read_sets(
    reader: cython.pointer[Reader], kinds: uint64_t, sets: Sets, pair: cython.int
) -> cython.void:
    """Group the tiles left of `kinds`, lowest first, in every way, and weigh each reading."""
    left: cython.p_schar = reader.left
    while kinds and left[lowest_bit(kinds)] == 0:
        kinds &= kinds - 1
    if not kinds:
        weigh_reading(reader, cython.address(sets), pair)
        return
    kind: cython.int = lowest_bit(kinds)
    if left[kind] >= 2 and pair == NO_TILE:
        left[kind] -= 2
        read_sets(reader, kinds, sets, kind)
        left[kind] += 2
    if left[kind] >= 3:
        with_triplet: Sets = sets
        add_triplet(cython.address(with_triplet), kind, False, True)
        left[kind] -= 3
        read_sets(reader, kinds, with_triplet, pair)
        left[kind] += 3
    if RANK * 0x7F >> kind & 1 and left[kind + 1] and left[kind + 2]:
        add_run(cython.address(sets), kind, True)
        change_run(left + kind, -1)
        read_sets(reader, kinds, sets, pair)
        change_run(left + kind, 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def change_run(counts: cython.p_schar, change: cython.int) -> cython.void:
    counts[0] += change
    counts[1] += change
    counts[2] += change


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_nine_gates(hand: Tiles, held: uint64_t) -> cython.bint:
    one: cython.int = lowest_bit(held)
    whole_suit: cython.bint = one % 9 == 0 and held == SUIT << one
    return whole_suit and count_kind(hand, one) >= 3 and count_kind(hand, one + 8) >= 3


def judge(
    context: cython.pointer[Context],
    hand: Tiles,
    held: uint64_t,
    winner: cython.int,
    ron: cython.bint,
) -> Value:
    """Value `hand`, which is complete, holds the kinds `held` and was won on `winner`."""
    if held == ORPHANS:
        return Value(1, 0, 0)
    reader = cython.declare(Reader)
    kind: cython.int
    for kind in range(34):
        reader.left[kind] = count_kind(hand, kind)
    reader.context = context
    reader.kinds = held | context.meld_kinds
    reader.winner = winner
    reader.ron = ron
    reader.best = Value(0, 0, 0)
    read_sets(cython.address(reader), held, context.melds, NO_TILE)
    if reader.best.fu == 0:
        reader.best = Value(0, 2, 25)  # no reading in sets: seven pairs
    value: Value = value_of_tiles(context, reader.kinds)
    value.yakuman += reader.best.yakuman + (context.meld_count == 0 and is_nine_gates(hand, held))
    value.han += reader.best.han + (context.closed and not ron)  # a closed self-draw
    value.fu = reader.best.fu
    return value

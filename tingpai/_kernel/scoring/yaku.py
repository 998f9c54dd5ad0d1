"""The yaku and fu of a complete hand in its best reading."""

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.tingpai._kernel.scoring.rules import Rules
from cython.cimports.tingpai._kernel.scoring.yaku import (
    Context,
    HandReader,
    HandReading,
    Sets,
    Value,
)
from cython.cimports.tingpai._kernel.scoring.yaku_list import (
    YAKU_CHANTA,
    YAKU_CHINITSU,
    YAKU_CHINROUTOU,
    YAKU_DAISANGEN,
    YAKU_DAISUUSHII,
    YAKU_DOUKOU,
    YAKU_DRAGONS,
    YAKU_HONITSU,
    YAKU_HONROUTOU,
    YAKU_IIPEIKOU,
    YAKU_ITTSU,
    YAKU_JUNCHAN,
    YAKU_NINE_GATES,
    YAKU_ORPHANS,
    YAKU_PINFU,
    YAKU_PURE_NINE_GATES,
    YAKU_PURE_ORPHANS,
    YAKU_ROUND_WINDS,
    YAKU_RYANPEIKOU,
    YAKU_RYUUIISOU,
    YAKU_SANANKOU,
    YAKU_SANKANTSU,
    YAKU_SANSHOKU,
    YAKU_SEAT_WINDS,
    YAKU_SEVEN_PAIRS,
    YAKU_SHOUSANGEN,
    YAKU_SHOUSUUSHII,
    YAKU_SUUANKOU,
    YAKU_SUUANKOU_TANKI,
    YAKU_SUUKANTSU,
    YAKU_TANYAO,
    YAKU_TOITOI,
    YAKU_TSUMO,
    YAKU_TSUUIISOU,
    han_of_yaku,
    yaku_if,
)
from cython.cimports.tingpai._kernel.shapes.shape import orphan_kinds
from cython.cimports.tingpai._kernel.shapes.tiles import (
    Tiles,
    bit,
    count_kind,
    lowest_bit,
    single,
    without_reds,
)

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


def closed_context(
    rules: cython.pointer[Rules], round_wind: cython.int, seat_wind: cython.int
) -> Context:
    context = cython.declare(Context)
    memset(cython.address(context), 0, cython.sizeof(Context))
    context.closed, context.round_wind, context.seat_wind = True, round_wind, seat_wind
    context.open_tanyao, context.double_yakuman = rules.open_tanyao, rules.double_yakuman
    context.most_yakuman = 6 if rules.yakuman_add_up else 1 + rules.double_yakuman
    context.double_wind_fu = rules.double_wind_fu
    return context


def with_luck(context: cython.pointer[Context], value: Value, luck: Value) -> Value:
    """Add the yaku of a win's moment."""
    value.han += luck.han
    value.yakuman = min(value.yakuman + luck.yakuman, context.most_yakuman)
    return value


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
def yaku_of_tiles(context: cython.pointer[Context], kinds: uint64_t) -> uint64_t:
    """Those that depend on the tiles alone, however they are grouped."""
    simples: cython.bint = not kinds & ORPHANS
    yaku: uint64_t = yaku_if(YAKU_TANYAO, simples and (context.closed or context.open_tanyao))
    if suits_in(kinds) == 1:
        yaku |= bit(YAKU_HONITSU if kinds & HONOURS else YAKU_CHINITSU)
        yaku |= yaku_if(YAKU_RYUUIISOU, not kinds & ~GREENS)
    if not kinds & ~ORPHANS:
        yaku |= bit(YAKU_HONROUTOU) | yaku_if(YAKU_CHINROUTOU, not kinds & HONOURS)
        yaku |= yaku_if(YAKU_TSUUIISOU, not kinds & ~HONOURS)
    return yaku


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def yaku_of_runs(
    reader: cython.pointer[HandReader], sets: cython.pointer[Sets], pair: cython.int
) -> uint64_t:
    yaku: uint64_t = yaku_if(YAKU_SANSHOKU, in_three_suits(sets.runs))
    yaku |= yaku_if(YAKU_ITTSU, sets.runs & sets.runs >> 3 & sets.runs >> 6 & RANK != 0)
    if reader.context.closed and sets.twin_runs:
        yaku |= bit(YAKU_IIPEIKOU if sets.twin_runs == 1 else YAKU_RYANPEIKOU)
    if not (sets.runs & ~(RANK | RANK << 6) or (sets.triplets | bit(pair)) & ~ORPHANS):
        yaku |= bit(YAKU_CHANTA if reader.kinds & HONOURS else YAKU_JUNCHAN)
    return yaku


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def yaku_of_honours(
    context: cython.pointer[Context], triplets: uint64_t, pair: cython.int
) -> uint64_t:
    yaku: uint64_t = triplets >> 31 << YAKU_DRAGONS
    yaku |= (triplets & bit(context.seat_wind)) >> 27 << YAKU_SEAT_WINDS
    yaku |= (triplets & bit(context.round_wind)) >> 27 << YAKU_ROUND_WINDS
    if (triplets | bit(pair)) & DRAGONS == DRAGONS:
        yaku |= bit(YAKU_DAISANGEN if triplets & DRAGONS == DRAGONS else YAKU_SHOUSANGEN)
    if (triplets | bit(pair)) & WINDS == WINDS:
        yaku |= bit(YAKU_DAISUUSHII if triplets & WINDS == WINDS else YAKU_SHOUSUUSHII)
    return yaku


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def yaku_of_triplets(
    reader: cython.pointer[HandReader], sets: cython.pointer[Sets], pair: cython.int
) -> uint64_t:
    yaku: uint64_t = yaku_of_honours(reader.context, sets.triplets, pair)
    yaku |= yaku_if(YAKU_TOITOI, not sets.runs)
    yaku |= yaku_if(YAKU_DOUKOU, in_three_suits(sets.triplets))
    yaku |= yaku_if(YAKU_SANANKOU, sets.concealed_triplets == 3)
    yaku |= yaku_if(YAKU_SANKANTSU, sets.kans == 3) | yaku_if(YAKU_SUUKANTSU, sets.kans == 4)
    if sets.concealed_triplets == 4:
        yaku |= bit(YAKU_SUUANKOU_TANKI if pair == reader.winner else YAKU_SUUANKOU)
    return yaku


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def pair_fu(context: cython.pointer[Context], pair: cython.int) -> cython.int:
    if pair == context.round_wind == context.seat_wind:
        return context.double_wind_fu
    return 2 * (DRAGONS >> pair & 1 != 0 or pair in (context.round_wind, context.seat_wind))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def weigh_reading(
    reader: cython.pointer[HandReader], sets: cython.pointer[Sets], pair: cython.int
) -> cython.void:
    context: cython.pointer[Context] = reader.context
    runs: uint64_t = sets.concealed_runs
    if reader.ron and not (bit(pair) | runs | runs << 1 | runs << 2) >> reader.winner & 1:
        # The discard made a triplet, which then counts as open.
        sets.concealed_triplets -= 1
        sets.fu -= 2 << (ORPHANS >> reader.winner & 1)
    reading: HandReading = HandReading(reader.yaku, 20 + sets.fu + pair_fu(context, pair))
    reading.yaku |= yaku_of_triplets(reader, sets, pair) if sets.triplets else 0
    reading.yaku |= yaku_of_runs(reader, sets, pair) if sets.runs else 0
    two_sided: uint64_t = runs & ~(RANK << 6) | (runs & ~RANK) << 2
    narrow: uint64_t = bit(pair) | runs << 1 | runs & RANK << 6 | (runs & RANK) << 2
    flat: cython.bint = context.closed and reading.fu == 20
    reading.fu += 10 * (context.closed and reader.ron)
    if flat and two_sided >> reader.winner & 1:
        keep_if_better(reader, HandReading(reading.yaku | bit(YAKU_PINFU), reading.fu))
        if not narrow >> reader.winner & 1:
            return
    reading.fu += 2 * (narrow >> reader.winner & 1) + 2 * (not reader.ron)
    reading.fu = max(22, reading.fu)  # only pinfu is paid at 20 fu
    keep_if_better(reader, reading)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def keep_if_better(reader: cython.pointer[HandReader], reading: HandReading) -> cython.void:
    """Readings differ too little in fu for fewer han ever to pay more."""
    han: cython.int = han_of_yaku(
        reading.yaku, reader.context.closed, reader.context.double_yakuman
    )
    rank: cython.int = (reading.yaku >> YAKU_ORPHANS != 0) << 16 | han << 8 | reading.fu
    if rank > reader.best_rank:
        reader.best, reader.best_rank = reading, rank


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def read_sets(
    reader: cython.pointer[HandReader], left: Tiles, sets: cython.pointer[Sets], pair: cython.int
) -> cython.void:
    """Group the tiles `left` beside a pair into `sets`, lowest first, and weigh each reading.

    The lowest kind starts a triplet if it can, and else runs. Only three triplets in a row can also
    be read the other way.
    """
    run = cython.declare(Tiles)
    while left.low | left.high:
        kind: cython.int = lowest_kind(left)
        copies: cython.int = count_kind(left, kind)
        runs: cython.int = 0
        if RANK * 0x7F >> kind & 1:
            runs = min(count_kind(left, kind + 1), count_kind(left, kind + 2))
        one: Tiles = single(kind)
        run.low, run.high = 0o111 * one.low, 0o111 * one.high
        if copies >= 3 and runs >= 3:
            as_runs: Sets = sets[0]
            for _ in range(3):
                add_run(cython.address(as_runs), kind, True)
            read_sets(reader, less(left, run, 3), cython.address(as_runs), pair)
        if copies >= 3:
            add_triplet(sets, kind, False, True)
            left = less(left, one, 3)
        elif runs:
            add_run(sets, kind, True)
            left = less(left, run, 1)
        else:
            return
    weigh_reading(reader, sets, pair)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def less(tiles: Tiles, group: Tiles, times: cython.int) -> Tiles:
    return Tiles(tiles.low - times * group.low, tiles.high - times * group.high)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def lowest_kind(tiles: Tiles) -> cython.int:
    return lowest_bit(tiles.low) // 3 if tiles.low else 18 + lowest_bit(tiles.high) // 3


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def possible_pairs(hand: Tiles, held: uint64_t) -> uint64_t:
    """Sets hold a multiple of three tiles, so the pair is in the suit that has two over."""
    suits = cython.declare(uint64_t[3], [hand.low, hand.low >> 27, hand.high])
    suit: cython.int
    for suit in range(3):
        # With the counts laid two to a base-64 digit, the number is their sum mod 3.
        digits: uint64_t = (suits[suit] & 0o707070707) + (suits[suit] >> 3 & 0o7070707)
        if digits % 3:
            return held & SUIT << 9 * suit
    return held & HONOURS


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_nine_gates(hand: Tiles, held: uint64_t) -> cython.bint:
    one: cython.int = lowest_bit(held)
    whole_suit: cython.bint = one % 9 == 0 and held == SUIT << one
    return whole_suit and count_kind(hand, one) >= 3 and count_kind(hand, one + 8) >= 3


def read_hand(
    context: cython.pointer[Context],
    hand: Tiles,
    held: uint64_t,
    winner: cython.int,
    ron: cython.bint,
) -> HandReading:
    """The best reading of `hand`, which is complete, holds the kinds `held` and was won on
    `winner`."""
    # Thirteen orphans and nine gates are pure if the winning tile is their spare one.
    pure: cython.bint = count_kind(hand, winner) % 2 == 0
    if held == ORPHANS:
        return HandReading(bit(YAKU_PURE_ORPHANS if pure else YAKU_ORPHANS), 0)
    reader = cython.declare(HandReader)
    reader.context, reader.winner, reader.ron = context, winner, ron
    reader.kinds = held | context.meld_kinds
    reader.yaku = yaku_of_tiles(context, reader.kinds)
    reader.yaku |= yaku_if(YAKU_TSUMO, context.closed and not ron)
    if context.meld_count == 0 and is_nine_gates(hand, held):
        reader.yaku |= bit(YAKU_PURE_NINE_GATES if pure else YAKU_NINE_GATES)
    # This stands if there is no reading in sets.
    reader.best, reader.best_rank = HandReading(reader.yaku | bit(YAKU_SEVEN_PAIRS), 25), 0
    hand = without_reds(hand)
    pairs: uint64_t = possible_pairs(hand, held)
    while pairs:
        pair: cython.int = lowest_bit(pairs)
        pairs &= pairs - 1
        if count_kind(hand, pair) >= 2:
            sets: Sets = context.melds
            read_sets(
                cython.address(reader), less(hand, single(pair), 2), cython.address(sets), pair
            )
    return reader.best


def value_of(context: cython.pointer[Context], reading: HandReading) -> Value:
    han: cython.int = han_of_yaku(reading.yaku, context.closed, context.double_yakuman)
    fu: cython.int = 25 if reading.fu == 25 else (reading.fu + 9) // 10 * 10
    if reading.yaku >> YAKU_ORPHANS:
        return Value(min(han // 13, context.most_yakuman), 0, fu)
    return Value(0, han, fu)


def judge(
    context: cython.pointer[Context],
    hand: Tiles,
    held: uint64_t,
    winner: cython.int,
    ron: cython.bint,
) -> Value:
    return value_of(context, read_hand(context, hand, held, winner, ron))

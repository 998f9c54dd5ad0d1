"""What the net is told of the yaku in reach.

A *gap* is how many more tiles a hand needs with the yaku than without. It is -1, and so no feature,
where the melds rule the yaku out or it is too far to matter.
"""

import cython
from cython.cimports.libc.math import sqrtf
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.tingpai._kernel.scoring.yaku import Context
from cython.cimports.tingpai._kernel.shapes.shape import (
    REGULAR,
    Frame,
    Shape,
    copies_among,
    distance_of,
    only_kinds,
    orphan_kinds,
    read_regular,
    without_junk,
)
from cython.cimports.tingpai._kernel.shapes.tiles import (
    Tiles,
    bit,
    count_bits,
    count_kind,
    lowest_bit,
    together,
)
from cython.cimports.tingpai._kernel.table_model.learned.afterstate import (
    FOOTINGS,
    NEARNESSES,
    STAGES,
    After,
    yakuhai_of,
)
from cython.cimports.tingpai._kernel.table_model.learned.glance import Glance, live_share
from cython.cimports.tingpai._kernel.table_model.learned.listing import (
    Listing,
    amount,
    count_of,
    level_of,
)

from tingpai._kernel.scoring.yaku import DRAGONS, HONOURS, RANK, SUIT

WIDEST_GAP = cython.declare(cython.int, 3)
OUT_OF_REACH = cython.declare(cython.int, 12)


def gap_within(after: After, kinds: uint64_t) -> cython.int:
    """For a yaku that only some kinds may be part of. Tiles yet to come are not checked."""
    if after.seat.context.meld_kinds & ~kinds:
        return -1
    gap: cython.int = (
        distance_of(after.frame, only_kinds(after.seat.hand, kinds)) - after.shape.distance
    )
    return gap if gap <= WIDEST_GAP else -1


def runs_case(
    glance: cython.pointer[Glance], after: After, first: cython.int, step: cython.int
) -> cython.int:
    """For three runs, from the kind `first` on and `step` apart: 4 * its gap, plus the tiles that
    the runs lack. OUT_OF_REACH, if it lacks more than three of them, or a dead one."""
    run: cython.int
    frame: Frame = after.frame
    kinds: uint64_t = 0
    for run in range(3):
        if not after.seat.context.melds.runs >> first + run * step & 1:
            kinds |= 7 * bit(first + run * step)
            frame.sets -= 1
    lacking: uint64_t = kinds & ~after.shape.held
    if frame.sets < 0 or count_bits(lacking) > 3 or lacking & ~glance.live_kinds:
        return OUT_OF_REACH
    rest: Tiles = without_junk(after.seat.hand, kinds & after.shape.held)
    gap: cython.int = count_bits(lacking) + distance_of(frame, rest) - after.shape.distance
    return min(4 * max(gap, 0) + count_bits(lacking), OUT_OF_REACH)


def list_three_runs(listing: Listing, glance: cython.pointer[Glance], after: After) -> cython.void:
    """Sanshoku and ittsu."""
    start: cython.int
    sanshoku: cython.int = OUT_OF_REACH
    ittsu: cython.int = OUT_OF_REACH
    for start in range(0 if after.frame.three_players else 7):
        sanshoku = min(sanshoku, runs_case(glance, after, start, 9))
    for start in range(3):
        ittsu = min(ittsu, runs_case(glance, after, 9 * start, 3))
    count_of(listing, after.stage, STAGES, OUT_OF_REACH - 1 - sanshoku, OUT_OF_REACH - 1)
    count_of(listing, after.stage, STAGES, OUT_OF_REACH - 1 - ittsu, OUT_OF_REACH - 1)


def fullest_suit(after: After) -> uint64_t:
    suit: cython.int
    tiles: Tiles = together(after.seat.hand, after.seat.exposed)
    fullest: uint64_t = 0
    most: cython.int = -1
    for suit in range(3):
        size: cython.int = copies_among(tiles, SUIT << 9 * suit)
        size += 14 * (after.seat.context.meld_kinds & SUIT << 9 * suit != 0)
        if size > most:
            fullest, most = SUIT << 9 * suit, size
    return fullest


def list_other_forms(listing: Listing, glance: cython.pointer[Glance], after: After) -> cython.void:
    """Seven pairs and thirteen orphans; and, where one of them is nearest, the regular hand."""
    regular: Shape = after.shape
    whole: cython.bint = after.seat.context.meld_count == 0
    singles: uint64_t = after.shape.held & ~after.shape.paired
    pairs: cython.int = count_bits(after.shape.paired) if whole else 0
    orphans: cython.int = count_bits(after.shape.held & orphan_kinds()) if whole else 0
    other_form: cython.bint = after.shape.forms != REGULAR
    if other_form:
        read_regular(after.frame, after.seat.hand, cython.address(regular))
    gap: cython.int = regular.distance - after.shape.distance
    count_of(listing, after.nearness, NEARNESSES, gap if other_form else -1, 2)
    width: cython.float = sqrtf(live_share(glance, regular.helps)) / 2
    level_of(listing, after.nearness, NEARNESSES, width if other_form else -1, 4)
    amount(listing, min(pairs, 6), 7, (pairs > 2) * live_share(glance, singles) / 12.0)
    amount(
        listing,
        min(pairs, 6),
        7,
        (pairs > 2) * live_share(glance, singles & orphan_kinds()) / 6.0,
    )
    count_of(listing, 0, 1, orphans - 8, 5)


def list_yaku(listing: Listing, glance: cython.pointer[Glance], after: After) -> cython.void:
    context: cython.pointer[Context] = cython.address(after.seat.context)
    triplets: uint64_t = context.melds.triplets
    kinds: uint64_t = after.shape.paired
    while kinds:
        triplets |= bit(lowest_bit(kinds)) * (count_kind(after.seat.hand, lowest_bit(kinds)) > 2)
        kinds &= kinds - 1
    pairs: uint64_t = after.shape.paired & ~triplets
    han: cython.int = count_bits(triplets & (DRAGONS | bit(context.seat_wind)))
    han += triplets >> context.round_wind & 1
    count_of(listing, after.footing, FOOTINGS, han, 3)
    live: cython.int = copies_among(glance.unseen, pairs & yakuhai_of(after))
    count_of(listing, 2 * after.stage + (han > 0), 2 * STAGES, live - 1, 3)
    sets: cython.int = count_bits(triplets)
    toitoi: cython.int = -1 if context.melds.runs else 2 * sets + min(count_bits(pairs), 5 - sets)
    count_of(listing, after.stage, STAGES, toitoi - 4, 5)
    simple: uint64_t = RANK * 0b011111110
    tanyao: cython.int = gap_within(after, simple) if context.closed or context.open_tanyao else -1
    count_of(listing, after.footing, FOOTINGS, tanyao, 3)
    amount(
        listing,
        after.stage,
        STAGES,
        (tanyao == 0) * live_share(glance, after.shape.helps & ~simple) / 4.0,
    )
    suit: uint64_t = fullest_suit(after)
    count_of(listing, after.footing, FOOTINGS, gap_within(after, suit | HONOURS), 3)
    count_of(listing, after.stage, STAGES, gap_within(after, suit), 3)
    list_three_runs(listing, glance, after)
    list_other_forms(listing, glance, after)

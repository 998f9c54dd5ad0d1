"""What the net is told of the table, and of a hand's progress, dora and safety.

The other files of features have the rest. Changing any feature changes what the rows mean, and so
needs new weights and a new version of their file.
"""

import cython
from cython.cimports.libc.math import sqrtf
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.tingpai._kernel.play.state import Seat, Table, seat_after
from cython.cimports.tingpai._kernel.shapes.tiles import (
    count_bits,
    count_kind,
    fives_of,
    lowest_bit,
    reds_of,
)
from cython.cimports.tingpai._kernel.table_model.learned.afterstate import (
    FOOTINGS,
    NEARNESSES,
    STAGES,
    After,
)
from cython.cimports.tingpai._kernel.table_model.learned.completions import SuitMemo
from cython.cimports.tingpai._kernel.table_model.learned.glance import Glance, Menace, live_share
from cython.cimports.tingpai._kernel.table_model.learned.listing import (
    Listing,
    amount,
    count_of,
    level_of,
    mark,
    open_block,
)
from cython.cimports.tingpai._kernel.table_model.learned.plan_features import list_plans
from cython.cimports.tingpai._kernel.table_model.learned.shape_features import (
    list_blocks,
    list_honours,
    list_next_waits,
    list_suits,
    neighbours_of,
)
from cython.cimports.tingpai._kernel.table_model.learned.wait_features import (
    list_wait_reading,
    list_waits,
)
from cython.cimports.tingpai._kernel.table_model.learned.yaku_features import list_yaku

from tingpai._kernel.table_model.learned.glance import USUAL_COPIES

# Amounts are divided by these, which brings the usual ones near 1.
USUAL_COST = cython.declare(cython.float, 6000)
USUAL_LOSS = cython.declare(cython.float, 500)
NEXT_TO_SAFE = cython.declare(cython.float, 0.01)  # a danger
# What a genbutsu against one opponent counts for. The dealer's ron costs half as much again.
COVER = cython.declare(cython.float, 0.5)
DEALER_COVER = cython.declare(cython.float, 0.75)


def list_table(listing: Listing, glance: cython.pointer[Glance]) -> cython.void:
    """The features that all the moves of a decision share. They come first."""
    step: cython.int
    table: Table = glance.table
    three: cython.int = table.rules.players == 3
    listing.inputs.count = listing.end = 0
    count_of(listing, three, 2, glance.index == table.dealer, 1)
    level_of(listing, three, 2, table.tiles_left / 5.0, 14)
    level_of(listing, 0, 1, glance.on_table / 2000.0, 3)
    count_of(listing, 0, 1, max(table.indicators - 1, 0), 2)
    amount(listing, 0, 1, live_share(glance, glance.dora_kinds) / USUAL_COPIES)
    amount(listing, 0, 1, table.tiles_left < table.rules.players)
    count_of(listing, three, 2, count_bits(glance.unseen_reds), 3)
    amount(listing, 0, 1, not table.rules.red_fives)
    amount(listing, 0, 1, not table.rules.ura)
    amount(listing, 0, 1, not table.rules.ippatsu)
    amount(listing, 0, 1, not table.rules.open_tanyao)
    amount(listing, 0, 1, three and not table.rules.tsumo_loss)
    open_block(listing, 10 * 6)
    for step in range(1, table.rules.players):
        index: cython.int = seat_after(table, glance.index, step)
        other: Seat = table.seats + index
        menace: cython.pointer[Menace] = glance.others + step - 1
        calls: cython.int = 0 if other.context.closed else min(other.context.meld_count, 3)
        first: cython.int = 6 * (2 * (4 if other.riichi else calls) + (index == table.dealer))
        mark(listing, first + (step == table.rules.players - 1), 1)  # the left one feeds chi
        mark(listing, first + 2, menace.tenpai * (not other.riichi))
        mark(listing, first + 3, menace.tenpai * menace.cost / USUAL_COST)
        mark(listing, first + 4, menace.tenpai * menace.open_ways)
        mark(listing, first + 5, other.norths / 2.0)


def list_hand(
    listing: Listing, glance: cython.pointer[Glance], after: After, memo: SuitMemo
) -> cython.void:
    """The features of a read afterstate. They follow those of `list_table`."""
    list_progress(listing, glance, after)
    list_wall(listing, glance, after)
    list_dora(listing, glance, after)
    list_cover(listing, glance, after)
    list_safety(listing, glance, after)
    list_waits(listing, glance, after)
    list_wait_reading(listing, glance, after)
    list_next_waits(listing, glance, after)
    list_suits(listing, after)
    list_honours(listing, glance, after)
    list_blocks(listing, glance, after)
    list_yaku(listing, glance, after)
    list_plans(listing, glance, after, memo)


def list_progress(listing: Listing, glance: cython.pointer[Glance], after: After) -> cython.void:
    table: Table = glance.table
    players: cython.int = table.rules.players
    helps: uint64_t = after.shape.helps
    draws: cython.int = (table.tiles_left - after.before + players - 1) // players
    copies: cython.float = live_share(glance, helps)
    level_of(listing, after.footing, FOOTINGS, 1.9 * sqrtf(draws), 8)
    level_of(listing, after.footing, FOOTINGS, 1.25 * sqrtf(copies), 11)
    count_of(listing, after.footing, FOOTINGS, glance.alarm, 3)
    count_of(
        listing, after.footing, FOOTINGS, 2 * (players == 3) + (glance.index == table.dealer), 3
    )
    count_of(listing, after.stage, STAGES, players - 2 - after.before, 2)
    amount(listing, after.stage, STAGES, after.new_kan)
    amount(listing, 0, 1, after.seat.ippatsu)
    amount(
        listing,
        after.footing,
        FOOTINGS,
        live_share(glance, helps & after.shape.paired) / USUAL_COPIES,
    )
    amount(
        listing,
        after.nearness,
        NEARNESSES,
        live_share(glance, helps & after.seat.discarded) / USUAL_COPIES,
    )


def list_wall(listing: Listing, glance: cython.pointer[Glance], after: After) -> cython.void:
    """How likely its effective tiles are to be in the wall, and not in the others' hands."""
    step: cython.int
    helps: uint64_t = after.shape.helps
    shunned: cython.float = 0
    for step in range(glance.table.rules.players - 1):
        shunned += live_share(glance, helps & glance.shunned[step])
    amount(listing, after.nearness, NEARNESSES, shunned / max(live_share(glance, helps), 1))


def list_dora(listing: Listing, glance: cython.pointer[Glance], after: After) -> cython.void:
    """How many it has, how many it will have to let go, and how near it is to more."""
    dora: uint64_t = glance.dora_kinds
    valued: uint64_t = dora | fives_of(reds_of(after.seat.hand))
    beside: uint64_t = neighbours_of(dora)
    held: uint64_t = after.shape.held & ~dora
    reds: uint64_t = fives_of(glance.unseen_reds)
    count_of(listing, after.footing, FOOTINGS, after.dora, 7)
    amount(listing, after.nearness, NEARNESSES, count_bits(after.shape.helps & reds))
    amount(listing, after.nearness, NEARNESSES, count_bits(after.shape.junk & valued))
    amount(listing, after.nearness, NEARNESSES, count_bits(after.shape.spare & valued))
    amount(
        listing,
        after.nearness,
        NEARNESSES,
        live_share(glance, after.shape.helps & dora) / USUAL_COPIES,
    )
    amount(listing, after.nearness, NEARNESSES, count_bits(held & beside))
    amount(listing, after.nearness, NEARNESSES, count_bits(held & neighbours_of(beside)))


def list_cover(listing: Listing, glance: cython.pointer[Glance], after: After) -> cython.void:
    """The genbutsu that it holds; and the opponents, not yet in riichi, against whom it has one."""
    step: cython.int
    table: Table = glance.table
    held: uint64_t = 0 if after.seat.riichi else after.shape.held
    near: cython.int = min(after.nearness, 2)
    genbutsu: cython.int = 0
    covered: cython.float = 0
    for step in range(1, table.rules.players):
        index: cython.int = seat_after(table, glance.index, step)
        other: Seat = table.seats + index
        genbutsu += count_bits(held & other.discarded)
        if held & other.discarded and not other.riichi:
            covered += DEALER_COVER if index == table.dealer else COVER
    amount(listing, near, 3, genbutsu / 6.0)
    amount(listing, near, 3, covered)


def list_safety(listing: Listing, glance: cython.pointer[Glance], after: After) -> cython.void:
    """The tiles that it could fold with, and those that it must throw to go on."""
    step: cython.int
    least = cython.declare(cython.float[3], [2, 2, 2])  # the smallest losses, in order
    safe_tiles: cython.int = 0
    spare_loss: cython.float = 0
    held_loss: cython.float = 0
    kinds: uint64_t = 0 if after.seat.riichi else after.shape.held
    free: cython.bint = kinds != 0
    while kinds:
        kind: cython.int = lowest_bit(kinds)
        kinds &= kinds - 1
        risky: cython.bint = kind != after.discard
        loss: cython.float = risky * glance.loss[kind] / USUAL_LOSS
        if risky * glance.danger[kind] < NEXT_TO_SAFE:
            safe_tiles += count_kind(after.seat.hand, kind)
        held_loss += loss
        spare_loss += loss * (after.shape.spare >> kind & 1)
        for step in range(3):
            least[step], loss = min(least[step], loss), max(least[step], loss)
    near: cython.int = min(after.nearness, 2)
    count_of(listing, near, 3, safe_tiles if free and glance.alarm > 1 else -1, 6)
    for step in range(3):
        amount(listing, near, 3, free * least[step])
    amount(listing, after.nearness, NEARNESSES, spare_loss / max(1, count_bits(after.shape.spare)))
    amount(listing, near, 3, held_loss / max(1, count_bits(after.shape.held)))

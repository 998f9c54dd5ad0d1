"""The odds of a hand: a sum over every regular complete hand that it could become.

Each of those counts for the product, over the tiles that it still needs, of their live copies times
a small chance. So 35m counts for 4 copies of 4m, and a little more for all that a 2m or a 6m would
open. That sees what effective tiles cannot: improvements, lone tiles, and the yaku and dora ahead.

The sum splits by suit, and within a suit it goes rank by rank, so it takes under a microsecond.
It is no true chance, since the complete hands overlap. The net learns what to make of it.
"""

from typing import TYPE_CHECKING, Any

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.tingpai._kernel.play.state import EAST
from cython.cimports.tingpai._kernel.searching.lanes import (
    add_one_of_eight,
    add_products_of_eight,
    scale_eight,
)
from cython.cimports.tingpai._kernel.shapes.tiles import (
    KINDS,
    Tiles,
    bit,
    count_kind,
    lowest_bit,
    reds_of,
)
from cython.cimports.tingpai._kernel.table_model.learned.afterstate import After, yakuhai_of
from cython.cimports.tingpai._kernel.table_model.learned.completions import (
    BY_CALLS,
    CHANTA,
    FOR_VALUE,
    HONOUR_SUIT,
    NO_YAKUHAI,
    PATIENTLY,
    PLANS,
    REMEMBERED_SUITS,
    TANYAO,
    TOITOI,
    Completions,
    Plans,
    RememberedSuit,
    Stock,
)
from cython.cimports.tingpai._kernel.table_model.learned.glance import Glance

from tingpai._kernel.table_model.walk import MIX

# These only shape the net's inputs, so they need be no more than plausible.
COPY_CHANCE = cython.declare(cython.float, 0.022)
PATIENCE = cython.declare(cython.float, 2)
CHI_HASTE = cython.declare(cython.float, 1.6)  # how much sooner a tile comes, if it can be called
PON_HASTE = cython.declare(cython.float, 3.5)
WITHOUT_PINFU = cython.declare(cython.float, 0.65)

# A *block* is the copies of one kind that go to a pair or a triplet: 0, 2 or 3. A kind's *sort* is
# its rank from 0, or one of these.
GUEST_SORT = cython.declare(cython.int, 9)
YAKUHAI_SORT = cython.declare(cython.int, 10)
BLOCK_FACTORS = cython.declare(Plans[528])  # see `factor_place`
EVERY_PLAN = cython.declare(Plans, Plans([1, 1, 1, 1, 1, 1, 1, 1]))


@cython.final
@cython.cclass
class SuitMemo:
    """The completions of the last suits that were counted."""

    if TYPE_CHECKING:  # the C fields are declared in completions.pxd

        def __getattr__(self, name: str) -> Any: ...


def factor_place(
    sort: cython.int, starting: cython.int, block: cython.int, needed: cython.int
) -> cython.pointer[Plans]:
    return BLOCK_FACTORS + ((sort * 3 + starting) * 4 + block) * 4 + needed


@cython.cfunc
def block_factor(
    plan: cython.int, sort: cython.int, starting: cython.int, block: cython.int, needed: cython.int
) -> cython.float:
    factor: cython.float = COPY_CHANCE**needed
    if plan == PATIENTLY:
        factor *= PATIENCE**needed
    if plan == FOR_VALUE:
        factor *= 2 if starting == 2 or (block == 3 and sort == YAKUHAI_SORT) else 1
        factor *= WITHOUT_PINFU if block == 3 or (block and sort == YAKUHAI_SORT) else 1
    if plan >= BY_CALLS and needed:
        factor *= PON_HASTE if block == 3 else 1 if block else CHI_HASTE
    simple: cython.bint = 0 < sort < 8
    outer_run: cython.bint = sort in (0, 6)
    ruled_out: cython.bint = (
        (plan == NO_YAKUHAI and block == 3 and sort == YAKUHAI_SORT)
        or (plan == TANYAO and ((block and not simple) or (starting and outer_run)))
        or (plan == TOITOI and starting)
        or (plan == CHANTA and ((block and simple) or (starting and not outer_run)))
    )
    return 0 if ruled_out else factor


def _fill_block_factors() -> None:
    sort: cython.int
    starting: cython.int
    block: cython.int
    needed: cython.int
    plan: cython.int
    for sort in range(YAKUHAI_SORT + 1):
        for starting in range(3):
            for block in range(4):
                for needed in range(4):
                    for plan in range(PLANS):
                        factor: cython.float = block_factor(plan, sort, starting, block, needed)
                        factor_place(sort, starting, block, needed).odds[plan] = factor


_fill_block_factors()


def read_stock(
    glance: cython.pointer[Glance], after: After, kind: cython.int, stock: cython.pointer[Stock]
) -> cython.void:
    used: cython.int
    live: cython.int = count_kind(glance.unseen, kind)
    stock.held = count_kind(after.seat.hand, kind)
    stock.most = stock.held + min(live, 2)
    stock.sort = kind % 9 if kind < EAST else GUEST_SORT + (yakuhai_of(after) >> kind & 1)
    red: cython.int = 1 << kind // 9 if stock.sort == 4 else 0
    for used in range(stock.most + 1):
        needed: cython.int = max(0, used - stock.held)
        choices: cython.float = 1 if not needed else live if needed == 1 else live * (live - 1) // 2
        han: cython.float = 1 << used if glance.dora[kind] else 1
        if used and red & reds_of(after.seat.hand):
            han *= 2
        elif needed and red & glance.unseen_reds:
            han += han * needed / live
        scale_eight(stock.uses[used].odds, choices, EVERY_PLAN.odds)
        add_one_of_eight(stock.uses[used].odds, FOR_VALUE, choices * (han - 1))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def add_blocks(
    total: cython.pointer[Completions],
    so_far: cython.pointer[Completions],
    factor: Plans,
    sets: cython.int,
    pair: cython.bint,
) -> cython.void:
    """Add each part of `so_far`, with so many more sets and perhaps the pair."""
    part: cython.int
    for part in range(5 - sets):
        grown: cython.pointer[Plans] = total.parts + part + sets
        add_products_of_eight(grown[5 * pair].odds, factor.odds, so_far.parts[part].odds)
        if not pair:
            add_products_of_eight(grown[5].odds, factor.odds, so_far.parts[part + 5].odds)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def factor_of(
    stock: cython.pointer[Stock], starting: cython.int, runs: cython.int, block: cython.int
) -> Plans:
    """For one use of a kind: in so many runs, of which some start with it, and in a block."""
    factor = cython.declare(Plans)
    plain: cython.pointer[Plans] = factor_place(
        stock.sort, starting, block, max(0, runs + block - stock.held)
    )
    memset(factor.odds, 0, cython.sizeof(Plans))
    add_products_of_eight(factor.odds, plain.odds, stock.uses[runs + block].odds)
    return factor


def use_kind(
    stock: cython.pointer[Stock],
    states: cython.int,
    before: cython.pointer[Completions],
    beyond: cython.pointer[Completions],
) -> cython.int:
    """Go on from each of the `states`, which has a bit for each, and return those reached. Hands
    that need three copies of a kind are left out, and so are those that need two and a run."""
    starting: cython.int
    reached: cython.int = 0
    most_runs: cython.int = min(stock.held + 1, stock.most)
    while states:
        state: cython.int = lowest_bit(states)
        states &= states - 1
        going_on: cython.int = state // 3 + state % 3
        for starting in range(min(2 if stock.sort < 7 else 0, most_runs - going_on) + 1):
            runs: cython.int = going_on + starting
            following: cython.int = 3 * (state % 3) + starting
            total: cython.pointer[Completions] = beyond + following
            if not reached >> following & 1:
                memset(total, 0, cython.sizeof(Completions))
                reached |= 1 << following
            room: cython.int = (most_runs if runs else stock.most) - runs
            add_blocks(total, before + state, factor_of(stock, starting, runs, 0), starting, False)
            if room >= 2:
                pair: Plans = factor_of(stock, starting, runs, 2)
                add_blocks(total, before + state, pair, starting, True)
            if room >= 3:
                triplet: Plans = factor_of(stock, starting, runs, 3)
                add_blocks(total, before + state, triplet, starting + 1, False)
    return reached


def count_completions(
    glance: cython.pointer[Glance],
    after: After,
    suit: cython.int,
    found: cython.pointer[Completions],
) -> cython.void:
    """Between two ranks, a *state* is the runs left open: 3 * those that need one more tile, plus
    those that need two."""
    both = cython.declare(Completions[18])  # by state: before the rank and beyond it, by turns
    stock = cython.declare(Stock)
    kind: cython.int
    before: cython.pointer[Completions] = both
    beyond: cython.pointer[Completions] = both + 9
    memset(before, 0, cython.sizeof(Completions))
    before.parts[0] = EVERY_PLAN
    states: cython.int = 1
    for kind in range(9 * suit, min(9 * suit + 9, KINDS)):
        read_stock(glance, after, kind, cython.address(stock))
        states = use_kind(cython.address(stock), states, before, beyond)
        before, beyond = beyond, before
    found[0] = before[0]


def completions_of(
    glance: cython.pointer[Glance], after: After, suit: cython.int, memo: SuitMemo
) -> cython.pointer[Completions]:
    """A move changes one suit, so the others are remembered. Each suit has its own places."""
    hand: Tiles = after.seat.hand
    shift: cython.int = 27 * (suit % 2)
    held: uint64_t = (hand.low if suit < 2 else hand.high) >> shift & bit(27) - 1
    live: uint64_t = (glance.unseen.low if suit < 2 else glance.unseen.high) >> shift & bit(27) - 1
    tiles: uint64_t = held << 27 | live
    reds: uint64_t = (reds_of(hand) >> suit & 1) + 2 * (glance.unseen_reds >> suit & 1)
    han: uint64_t = glance.dora_kinds >> 9 * suit & 511 | reds << 9 | bit(11)
    han |= yakuhai_of(after) if suit == HONOUR_SUIT else 0
    place: uint64_t = (tiles + han) * MIX >> 40
    known: cython.pointer[RememberedSuit] = memo.suits + (4 * place + suit) % REMEMBERED_SUITS
    if known.tiles != tiles or known.han != han:
        known.tiles, known.han = tiles, han
        count_completions(glance, after, suit, cython.address(known.completions))
    return cython.address(known.completions)


def join_suits(
    first: cython.pointer[Completions],
    second: cython.pointer[Completions],
    both: cython.pointer[Completions],
) -> cython.void:
    sets: cython.int
    memset(both, 0, cython.sizeof(Completions))
    for sets in range(5):
        add_blocks(both, first, second.parts[sets], sets, False)
        add_blocks(both, first, second.parts[5 + sets], sets, True)


def whole_hands(
    first: cython.pointer[Completions], second: cython.pointer[Completions], sets: cython.int
) -> Plans:
    """The odds that the two make so many sets and the pair between them."""
    total = cython.declare(Plans)
    part: cython.int
    memset(cython.address(total), 0, cython.sizeof(Plans))
    for part in range(sets + 1):
        rest: cython.pointer[Plans] = second.parts + sets - part
        add_products_of_eight(total.odds, first.parts[part].odds, rest[5].odds)
        add_products_of_eight(total.odds, first.parts[part + 5].odds, rest[0].odds)
    return total


def odds_by_plan(
    glance: cython.pointer[Glance],
    after: After,
    memo: SuitMemo,
    suits: cython.pointer[cython.pointer[Completions]],
) -> Plans:
    """Of the concealed tiles, whatever the melds rule out. It also fills in the four `suits`."""
    halves = cython.declare(Completions[2])
    suit: cython.int
    for suit in range(4):
        suits[suit] = completions_of(glance, after, suit, memo)
    join_suits(suits[0], suits[1], halves)
    join_suits(suits[2], suits[3], halves + 1)
    return whole_hands(halves, halves + 1, after.frame.sets)

"""What the net is told of a hand's odds by each plan: see completions.py."""

import cython
from cython.cimports.libc.math import log2f, sqrtf
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.tingpai._kernel.scoring.yaku import Context
from cython.cimports.tingpai._kernel.shapes.shape import orphan_kinds
from cython.cimports.tingpai._kernel.table_model.learned.afterstate import (
    FOOTINGS,
    NEARNESSES,
    STAGES,
    After,
    yakuhai_of,
)
from cython.cimports.tingpai._kernel.table_model.learned.completions import (
    BY_CALLS,
    BY_DRAWS,
    CHANTA,
    FOR_VALUE,
    HONOUR_SUIT,
    NO_YAKUHAI,
    PATIENTLY,
    TANYAO,
    TOITOI,
    Completions,
    Plans,
    SuitMemo,
    odds_by_plan,
    whole_hands,
)
from cython.cimports.tingpai._kernel.table_model.learned.glance import Glance
from cython.cimports.tingpai._kernel.table_model.learned.listing import Listing, amount, level_of

from tingpai._kernel.scoring.yaku import HONOURS, RANK, SUIT

NO_ODDS = cython.declare(cython.float, 1e-12)  # keeps a dead hand's logarithms finite
HALVINGS_A_STEP = cython.declare(cython.float, 2.2)  # of the odds, for a usual step from a win
NEGLIGIBLE = cython.declare(cython.float, 0.05)  # the root of a share


def list_share(
    listing: Listing, after: After, odds: cython.float, out_of: cython.float
) -> cython.float:
    """A yaku's share of the odds; and its root, since a small share of a big hand still counts."""
    root: cython.float = max(0, sqrtf(max(odds, 0) / out_of) - NEGLIGIBLE)
    amount(listing, after.footing, FOOTINGS, root)
    amount(listing, after.stage, STAGES, root * root)
    return odds


def list_flushes(
    listing: Listing,
    after: After,
    suits: cython.pointer[cython.pointer[Completions]],
    by_calls: cython.float,
) -> cython.float:
    """Returns the odds of a flush, with honours or without."""
    suit: cython.int
    half: cython.float = 0
    full: cython.float = 0
    melded: uint64_t = after.seat.context.meld_kinds
    for suit in range(3):
        if not melded & ~(SUIT << 9 * suit | HONOURS):
            half += whole_hands(suits[suit], suits[HONOUR_SUIT], after.frame.sets).odds[BY_CALLS]
        if not melded & ~(SUIT << 9 * suit):
            full += suits[suit].parts[5 + after.frame.sets].odds[BY_CALLS]
    list_share(listing, after, full, by_calls)
    return list_share(listing, after, min(half, by_calls), by_calls)


def list_speed(
    listing: Listing, glance: cython.pointer[Glance], after: After, plans: cython.pointer[Plans]
) -> cython.void:
    """The odds in all, and beside those of a usual hand as far; then the other ways to count."""
    distance: cython.int = after.shape.distance
    by_draws: cython.float = plans.odds[BY_DRAWS] + NO_ODDS
    halvings: cython.float = -log2f(by_draws) - distance * log2f(glance.per_copy)
    width: cython.float = HALVINGS_A_STEP * distance - halvings
    level_of(listing, after.seat.context.closed, 2, max(halvings, 0) / 2.5, 8)
    level_of(listing, after.footing, FOOTINGS, max(width + 4, 0) / 2, 4)
    patiently: cython.float = log2f((plans.odds[PATIENTLY] + NO_ODDS) / by_draws)
    amount(listing, after.nearness, NEARNESSES, patiently - distance)
    han: cython.float = log2f((plans.odds[FOR_VALUE] + NO_ODDS) / by_draws)
    level_of(listing, after.stage, STAGES, max(han + 1.5, 0) / 1.5, 4)
    by_calls: cython.float = log2f((plans.odds[BY_CALLS] + NO_ODDS) / by_draws)
    amount(listing, after.stage, STAGES, by_calls - distance)


def list_plans(
    listing: Listing, glance: cython.pointer[Glance], after: After, memo: SuitMemo
) -> cython.void:
    suits = cython.declare(cython.pointer[Completions][4])
    plans: Plans = odds_by_plan(glance, after, memo, suits)
    list_speed(listing, glance, after, cython.address(plans))
    context: cython.pointer[Context] = cython.address(after.seat.context)
    by_calls: cython.float = plans.odds[BY_CALLS] + NO_ODDS
    has_yakuhai: cython.bint = context.meld_kinds & yakuhai_of(after) != 0
    simples: cython.bint = not context.meld_kinds & orphan_kinds()
    simples &= context.closed or context.open_tanyao
    outside: cython.bint = not (
        context.melds.runs & RANK * 0b0111110 or context.melds.triplets & ~orphan_kinds()
    )
    with_yaku: cython.float = NO_ODDS
    yakuhai: cython.float = by_calls - (0 if has_yakuhai else plans.odds[NO_YAKUHAI])
    with_yaku += list_share(listing, after, yakuhai, by_calls)
    with_yaku += list_share(listing, after, simples * plans.odds[TANYAO], by_calls)
    with_yaku += list_share(listing, after, (not context.melds.runs) * plans.odds[TOITOI], by_calls)
    with_yaku += list_share(listing, after, outside * plans.odds[CHANTA], by_calls)
    with_yaku += list_flushes(listing, after, suits, by_calls)
    level_of(listing, after.stage, STAGES, max(log2f(by_calls / max(with_yaku, NO_ODDS)), 0) / 2, 4)

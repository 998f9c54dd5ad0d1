"""A hand's odds, against a sum over every complete hand, written out one by one."""

import random
from collections import Counter
from itertools import combinations_with_replacement
from math import comb, prod

import pytest
from support import NAMES

import tingpai
from tingpai._play.kernel_codes import NO_TILE, PASS
from tingpai._table_model.reading.profile import profile_for
from tingpai._table_model.weighing import Weigher

RUNS = [(kind, kind + 1, kind + 2) for kind in range(27) if kind % 9 < 7]
TRIPLETS = [(kind,) * 3 for kind in range(34)]
ORPHANS = {0, 8, 9, 17, 18, 26, *range(27, 34)}
YAKUHAI = {27, 28, 31, 32, 33}  # for South, in the East round


def complete_hands(held, live):
    """Two sets and a pair, with the copies needed of each kind."""
    for sets in combinations_with_replacement(RUNS + TRIPLETS, 2):
        in_runs = {kind for it in sets if it in RUNS for kind in it}
        blocks = [it[0] for it in sets if it in TRIPLETS]
        for pair in set(range(34)) - set(blocks):
            used = Counter([*sets[0], *sets[1], pair, pair])
            needed = used - held
            if all(n <= min(live[kind], 1 if kind in in_runs else 2) for kind, n in needed.items()):
                yield sets, pair, used, needed


def odds_by_plan(sets, pair, used, needed, live, dora):
    triplets = {it[0] for it in sets if it in TRIPLETS}
    plain = prod(comb(live[kind], n) * 0.022**n for kind, n in needed.items())
    han = used[dora] + len(triplets & YAKUHAI) + (sets[0] == sets[1])
    calling = plain * prod(3.5 if it in triplets else 1 if it == pair else 1.6 for it in needed)
    return [
        plain,
        plain * 2 ** needed.total(),
        plain * 2**han * 0.65 ** (len(triplets) + (pair in YAKUHAI)),
        calling,
        calling * (not triplets & YAKUHAI),
        calling * (not used.keys() & ORPHANS),
        calling * (len(triplets) == 2),
        calling * (pair in ORPHANS and all(ORPHANS & set(it) for it in sets)),
    ]


@pytest.mark.parametrize("seed", range(8))
def test_the_odds_are_the_sum_over_complete_hands(seed):
    rng, melded = random.Random(seed), Counter([29] * 3 + [30] * 3)
    near = [*range(9 * (seed % 3), 9 * (seed % 3) + 9), *rng.sample(range(27), 3), 28, 31]
    indicator, *tiles = rng.sample([kind for kind in set(near) - {28, 31} for _ in range(4)], 11)
    tiles = rng.sample([*tiles, 28, 31, 31], 13)
    held, dora = Counter(tiles[:7]), indicator // 9 * 9 + (indicator + 1) % 9
    live = [4 - melded[kind] - [indicator, *tiles].count(kind) for kind in range(34)]
    position = tingpai.Position(
        "".join(NAMES[kind] for kind in tiles[:7]) + "[333z][444z]",
        visible="".join(NAMES[kind] for kind in tiles[7:]),
        dora_indicators=NAMES[indicator],
        seat_wind="S",
        red_fives=False,
    )
    found = Weigher(position, profile_for(None, 4)).adviser.odds((PASS, NO_TILE, b""))
    each = [odds_by_plan(*it, live, dora) for it in complete_hands(held, live)]
    assert found == pytest.approx([sum(plan) for plan in zip(*each, strict=True)], rel=1e-4)

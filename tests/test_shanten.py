"""Shanten and effective tiles against xiangting and mahjong."""

import random
from itertools import product

import numpy as np
import pytest
from mahjong.shanten import Shanten
from support import NAMES, ORPHANS, changed, effective_of, shanten_of, shuffled_set, tally

import tingpai

SIZES = [size for size in range(1, 15) if size % 3]


def one_suit_hands(first, kinds):
    for ranks in product(range(5), repeat=kinds):
        if sum(ranks) in SIZES:
            yield [0] * first + list(ranks) + [0] * (34 - first - kinds)


def random_hands(seed, number, players=4):
    """Of every size, from the whole set and from small ones that are rich in quads and orphans."""
    rng = random.Random(seed)
    for _ in range(number):
        kinds = rng.choice(
            [range(34), range(34), ORPHANS, range(9, 27), rng.sample(range(8, 34), 5)]
        )
        yield tally(shuffled_set(rng, players, kinds)[: rng.choice([*SIZES, 13, 13, 14, 14])])


def check_effective(counts, players):
    for row in tingpai.ukeire(counts, players=players, red_fives=False).candidates:
        rest = counts if row.discard is None else changed(counts, row.discard.kind, -1)
        kinds = effective_of(rest, players)
        assert row.shanten == shanten_of(rest, players)
        assert row.effective == {NAMES[k]: 4 - counts[k] for k in kinds if counts[k] < 4}
        assert row.dead == tuple(NAMES[k] for k in kinds if counts[k] == 4)
        assert sum(row.effective.values()) == row.K


@pytest.mark.parametrize(("first", "kinds"), [(0, 9), (27, 7)], ids=["numbers", "honours"])
def test_every_one_suit_hand(first, kinds):
    hands = list(one_suit_hands(first, kinds))
    found = tingpai.shanten_batch(hands)
    assert found.tolist() == [shanten_of(hand) for hand in hands]
    for hand in hands:
        if sum(hand) % 3 == 1:
            assert list(tingpai.ukeire(hand).best.effective) == [
                NAMES[k] for k in effective_of(hand)
            ]
    if kinds == 9:
        sizes = np.sum(hands, axis=1)
        assert np.sum((sizes == 14) & (found == -1)) == 13_277
        assert np.sum((sizes == 13) & (found == 0)) == 40_196


@pytest.mark.parametrize("players", [4, 3])
def test_random_hands(players):
    for counts in random_hands(players, 6000, players):
        assert tingpai.shanten(counts, players) == shanten_of(counts, players)
        check_effective(counts, players)


def test_a_sample_against_mahjong():
    rng = random.Random(1)
    for _ in range(2000):
        counts = tally(shuffled_set(rng)[: rng.choice((13, 14))])
        assert tingpai.shanten(counts) == Shanten.calculate_shanten(counts)


@pytest.mark.parametrize(
    ("hand", "forms"),
    [
        ("123m456p789s1122z", ("regular",)),
        ("1133m5577p2299s1z", ("seven_pairs",)),
        ("19m19p19s1234567z", ("thirteen_orphans",)),
        ("112233m445566p7z", ("regular", "seven_pairs")),
    ],
)
def test_forms(hand, forms):
    assert tingpai.analyze(hand, draws=0).forms == forms


def test_every_way_to_give_counts():
    counts = tally([0, 1, 2, 12, 13, 14, 24, 25, 26, 27, 27, 28, 30])
    spellings = [bytes(counts), tuple(counts), np.array(counts), list(np.array(counts))]
    assert [tingpai.shanten(hand) for hand in [*spellings, tingpai.Hand(counts)]] == [1] * 5


@pytest.mark.parametrize(
    "hand",
    [
        [0] * 34,
        [1] * 34,
        [1] * 13,
        [5] + [0] * 33,
        [-1, 2] + [0] * 32,
        [257] + [0] * 33,
        [1.0] + [0] * 33,
        None,
        7,
    ],
)
def test_bad_counts(hand):
    with pytest.raises(tingpai.TingpaiError):
        tingpai.shanten(hand)


@pytest.mark.parametrize("players", [4, 3])
def test_ukeire_batch(players):
    rng = random.Random(5)
    walls = [shuffled_set(rng, players) for _ in range(300)]
    hands = [tally(wall[: rng.choice((14, 14, 8, 2))]) for wall in walls]
    visible = [tally(wall[20:60]) for wall in walls]
    batch = tingpai.ukeire_batch(hands, visible, players)
    for row, kind in product(range(300), range(34)):
        hand, found = hands[row], np.flatnonzero(batch.effective[row, kind]).tolist()
        if not hand[kind]:
            assert (batch.shanten[row, kind], batch.K[row, kind], found) == (127, 0, [])
            continue
        rest = changed(hand, kind, -1)
        live = {k: 4 - hand[k] - visible[row][k] for k in effective_of(rest, players)}
        assert batch.shanten[row, kind] == shanten_of(rest, players)
        assert found == [k for k in live if live[k]]
        assert batch.K[row, kind] == sum(live.values())


def test_batches_name_the_bad_row():
    good = tally(list(range(14)))
    with pytest.raises(tingpai.PositionError, match=r"row 1.*15 tiles"):
        tingpai.shanten_batch([good, changed(good, 0, 1)])
    with pytest.raises(tingpai.PositionError, match=r"row 1.*1m is 257"):
        tingpai.shanten_batch([good, changed(good, 0, 256)])
    with pytest.raises(tingpai.PositionError, match=r"row 0.*no discard"):
        tingpai.ukeire_batch([changed(good, 0, -1)])
    with pytest.raises(tingpai.PositionError, match="more 1m"):
        tingpai.ukeire_batch([good], [4] + [0] * 33)
    with pytest.raises(tingpai.TingpaiError, match="integers"):
        tingpai.shanten_batch(np.array([good], dtype=float))
    assert tingpai.shanten_batch(np.zeros((0, 34), int)).shape == (0,)

"""Shanten, effective tiles and start-up, beside other libraries."""

import random
import sys
from argparse import Namespace

import numpy as np
import riichienv
import xiangting
from mahjong.shanten import Shanten
from support import NAMES, shuffled_set, tally

import tingpai
from benchmarks.common import best_times, measure, report, scaled

FOUR = xiangting.PlayerCount.FOUR


def xiangting_table(hand: list[int]) -> list[tuple[int, int, dict[str, int], int]]:
    rows = []
    for kind in range(34):
        if hand[kind]:
            hand[kind] -= 1
            distance, mask = xiangting.calculate_necessary_tiles(hand, FOUR)
            hand[kind] += 1
            live = {NAMES[k]: 4 - hand[k] for k in range(34) if mask >> k & 1 and hand[k] < 4}
            rows.append((kind, distance - 1, live, sum(live.values())))
    return rows


def counts(options: Namespace) -> None:
    rng = random.Random(1)
    hands = [tally(shuffled_set(rng)[:14]) for _ in range(scaled(options, 20_000))]
    ids = [[4 * kind + n for kind in range(34) for n in range(hand[kind])] for hand in hands]
    array, few = np.array(hands, dtype=np.uint8), hands[: len(hands) // 10]
    shanten, ukeire = tingpai.shanten, tingpai.ukeire
    theirs = xiangting.calculate_replacement_number
    times = best_times(
        {
            "tingpai.shanten": lambda: [shanten(hand) for hand in hands],
            "xiangting": lambda: [theirs(hand, FOUR) for hand in hands],
            "riichienv": lambda: [riichienv.calculate_shanten(tiles) for tiles in ids],
            "mahjong": lambda: [Shanten.calculate_shanten(hand) for hand in hands],
            "tingpai.shanten_batch": lambda: tingpai.shanten_batch(array),
        }
    )
    for name, seconds in times.items():
        report(f"{name}: {1e6 * seconds / len(hands):.3f} us, {times['xiangting'] / seconds:.2f}x")
    times = best_times(
        {
            "table on xiangting": lambda: sum(row[3] for it in few for row in xiangting_table(it)),
            "tingpai.ukeire": lambda: sum(row.K for it in few for row in ukeire(it).candidates),
            "tingpai.ukeire_batch": lambda: tingpai.ukeire_batch(array[: len(few)]),
        }
    )
    for name, seconds in times.items():
        ratio = times["table on xiangting"] / seconds
        report(f"{name}: {1e6 * seconds / len(few):.2f} us, {ratio:.1f}x")


def startup(options: Namespace) -> None:
    commands = [
        [sys.executable, "-m", "tingpai", "222567m34p33667s1z", "--strategy", "direct"],
        [sys.executable, "-c", "import typer, rich.console, rich.table"],
    ]
    runs = [[measure(command) for command in commands] for _ in range(scaled(options, 15))]
    (ours, memory), (imports, _) = (min(found) for found in zip(*runs, strict=True))
    report(f"command {ours:.3f} s, {memory:.0f} MB; imports {imports:.3f} s; {ours / imports:.2f}x")

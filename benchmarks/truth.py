"""Whether the figures hold up: against shuffled pools, the reference peer's play, and mahjong."""

import random
from argparse import Namespace
from math import hypot, sqrt
from statistics import mean
from typing import Any

from support import NAMES, dealt_to, tally, text_of
from winning import both_scores, winning_hand

import tingpai
from benchmarks.common import in_parallel, positions, report, scaled
from tingpai._analysis.analyze import read_request
from tingpai._analysis.study import Study
from tingpai._kernel import playout

TRIALS = 1_000_000
PEER_ERROR = 0.0004


def _played(hand: str) -> tuple[float, float]:
    """`simulate`'s win rate and claim for the default search, without its other two goals."""
    study = Study(*read_request(hand, {"draws": 18, "score": False}))
    best = study.candidates[0]
    return playout.play(*study.enter("win", best), TRIALS, 1)[0] / TRIALS, best.win or 0.0


def strength(options: Namespace) -> None:
    rows = positions(options, 0, 1, 2, 3)
    results = in_parallel(options, _played, [row["hand"] for row in rows])
    for shanten in "0123":
        group = [
            (row, *found)
            for row, found in zip(rows, results, strict=True)
            if row["shanten"] == shanten
        ]
        leads = [
            (rate - float(row["peer_achieves_1"]))
            / hypot(PEER_ERROR, sqrt(rate * (1 - rate) / TRIALS))
            for row, rate, _ in group
        ]
        line = f"{shanten}-shanten: wins {mean(rate for _, rate, _ in group):.2%}"
        for column in ("peer_achieves_1", "peer_achieves_2")[: 2 if shanten in "01" else 1]:
            line += f", {column} {mean(float(row[column]) for row, _, _ in group):.2%}"
        gaps = [100 * abs(claim - rate) for _, rate, claim in group]
        report(
            f"{line}; worst lead {min(leads):+.1f} errors; "
            f"gap mean {mean(gaps):.3f}, most {max(gaps):.2f}"
        )
    report(f"mean gap {100 * mean(abs(claim - rate) for rate, claim in results):.3f} points")


def _gaps(case: tuple[str, int]) -> list[float]:
    label, seed = case
    rng = random.Random(seed)
    held = dealt_to(rng, seed % 3, size=11 if label == "open" else 14)
    table: dict[str, Any] = (
        {"strategy": "direct"} if label == "direct" else {"detours": 2 - seed % 3 // 2}
    )
    if label == "open":
        low = next(k for k in rng.sample(range(7), 7) if max(held[k : k + 3]) < 3)
        table["melds"] = "".join(NAMES[low : low + 3])
    if label == "small wall":
        unseen = [kind for kind in range(34) for _ in range(4 - held[kind])]
        table |= {"wall": text_of(tally(rng.sample(unseen, 30))), "draws": 12}
    else:
        table["dora_indicators"] = NAMES[held.index(0, 9)]
    run = tingpai.simulate(held, trials=TRIALS // 2, seed=seed, **table)
    points = abs(run.claimed_score - run.score) / max(run.score, 1)
    return [
        100 * gap
        for gap in (abs(run.claimed_tenpai - run.tenpai), abs(run.claimed - run.win), points)
    ]


def accuracy(options: Namespace) -> None:
    for label in ("direct", "closed", "open", "small wall"):
        found = in_parallel(options, _gaps, [(label, seed) for seed in range(scaled(options, 12))])
        tenpai, win, points = (
            f"{mean(gaps):.2f} (most {max(gaps):.2f})" for gaps in zip(*found, strict=True)
        )
        report(f"{label}: mean gap in tenpai {tenpai}, win {win} points; in score {points} %")


def _disagreements(seed: int) -> int:
    rng = random.Random(seed)
    scores = (both_scores(*winning_hand(rng)) for _ in range(10_000))
    return sum(ours != theirs for ours, theirs, _ in scores)


def scorer(options: Namespace) -> None:
    found = in_parallel(options, _disagreements, range(100, 100 + scaled(options, 100)))
    report(f"{sum(found)} of {10_000 * len(found):,} winning hands differ from mahjong")

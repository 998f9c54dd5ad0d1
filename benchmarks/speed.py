"""The time and memory of searches."""

import random
import resource
import sys
import time
from argparse import Namespace
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from typing import Any

from support import dealt_to, reference, shanten_of, shuffled_set, tally, text_of

import tingpai
from benchmarks.common import (
    cpu_time,
    indicator_for,
    measure,
    percentile,
    positions,
    report,
    scaled,
)


def score_cost(options: Namespace) -> None:
    searches = [
        ({"strategy": "direct", "draws": 18}, (0, 1, 2, 3, 4, 5)),
        ({"detours": 1, "draws": 18}, (0, 1, 2, 3)),
        ({"strategy": "optimal", "draws": 3}, (0, 1, 2)),
    ]
    for search, shantens in searches:
        medians = []
        for shanten in shantens:
            ratios = []
            for row in positions(options, shanten):
                table: Any = {**search, "dora_indicators": indicator_for(row["hand"])}
                runs = [
                    [
                        cpu_time(tingpai.analyze, row["hand"], score=on, **table)
                        for on in (True, False)
                    ]
                    for _ in range(3)
                ]
                scored, plain = map(min, zip(*runs, strict=True))
                ratios.append(scored / plain)
            medians.append(f"{shanten}-shanten {median(ratios):.2f}x")
        report(f"{search}: {', '.join(medians)}")


def deep(options: Namespace) -> None:
    for draws in (4, 5):
        times, error = [], 0.0
        cases = [case for case in reference("deep.jsonl") if case["draws"] == draws]
        for case in cases[: scaled(options, len(cases))]:
            start = time.process_time()
            found = tingpai.analyze(
                case["hand"],
                visible=case.get("visible"),
                draws=draws,
                strategy="optimal",
                score=False,
            )
            times.append(time.process_time() - start)
            for row in case["candidates"]:
                ours = found.candidate(row["discard"])
                error = max(error, abs(ours.win - row["win"]), abs(ours.tenpai - row["tenpai"]))
        span = f"median {median(times):.2f} s, most {max(times):.2f} s"
        report(f"{draws} draws, {len(times)} hands: {span}, largest error {error:.0e}")


def _hands_by_shanten(count: int) -> dict[int, list[str]]:
    rng, found = random.Random(1), {shanten: list[str]() for shanten in range(7)}
    for shanten in range(3):
        found[shanten] = [text_of(dealt_to(rng, shanten)) for _ in range(count)]
    while any(len(hands) < count for hands in found.values()):
        counts = tally(shuffled_set(rng)[:14])
        if len(hands := found[max(0, shanten_of(counts))]) < count:
            hands.append(text_of(counts))
    return found


def effort(options: Namespace) -> None:
    report("median/90%/most, and the detours+upgrades used")
    hands = _hands_by_shanten(scaled(options, 30))
    for name in ("quick", "normal"):
        slowest = (0.0, "")
        for shanten, group in hands.items():
            times, used = [], Counter[str]()
            for hand in group:
                start = time.process_time()
                found = tingpai.analyze(hand, effort=name, dora_indicators=indicator_for(hand))
                times.append(time.process_time() - start)
                used[_plan_of(found)] += 1
                slowest = max(slowest, (times[-1], hand))
            spread = [f"{1e3 * percentile(times, share):.0f}" for share in (0.5, 0.9, 1)]
            report(f"{name}, {shanten}-shanten: {'/'.join(spread)} ms; {dict(used)}")
        flags = "--effort", name, "--dora-indicators", indicator_for(slowest[1])
        peak = measure([sys.executable, "-m", "tingpai", slowest[1], *flags])[1]
        report(f"{name}: the slowest hand peaks at {peak:.0f} MB")


def _plan_of(found: tingpai.Analysis) -> str:
    model, gaps = found.model, any(row.win is None for row in found.candidates)
    plan = "counts" if model.strategy == "counts" else f"{model.detours}+{model.upgrades}"
    return plan + " with gaps" * gaps


def deep_gap(options: Namespace) -> None:
    """How much `normal` leaves: its win chance beside `deep`'s, and what its choice gives up."""
    for shanten, hands in _hands_by_shanten(scaled(options, 3)).items():
        for hand in hands:
            normal, start, cpu = (
                tingpai.analyze(hand, score=False),
                time.time(),
                time.process_time(),
            )
            found = tingpai.analyze(hand, score=False, effort="deep")
            seconds, cpu = time.time() - start, time.process_time() - cpu
            lost = found.best.win - found.candidate(normal.best.discard).win
            wins = ", ".join(f"{it.best.win:.2%} ({_plan_of(it)})" for it in (normal, found))
            took = f"{seconds:.1f} s on {cpu / seconds:.2f} cores"
            report(f"{shanten}-shanten {hand}: {wins}; choice loses {lost:.2%}; {took}")
    report(f"peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


def _resident() -> float:
    with open("/proc/self/statm", encoding="ascii") as file:
        return int(file.read().split()[1]) * resource.getpagesize() / 2**20


def threads(options: Namespace) -> None:
    hands = [row["hand"] for row in positions(options, 2)] * 4

    def timed(count: int) -> float:
        start = time.perf_counter()
        with ThreadPoolExecutor(count) as pool:
            list(pool.map(lambda hand: tingpai.analyze(hand, detours=1), hands))
        return time.perf_counter() - start

    one, two = map(min, zip(*([timed(1), timed(2)] for _ in range(5)), strict=True))
    report(f"two threads: {one / two:.2f}x")
    near, calls, marks = (
        [row["hand"] for row in positions(options, 1, 2)],
        scaled(options, 100_000),
        [],
    )
    for call in range(calls):
        search: Any = {"strategy": "direct"} if call % 99 else {"effort": "quick"}
        tingpai.analyze(near[call % len(near)], **search).to_dict()
        if call in (calls // 10, calls - 1):
            marks.append(f"{_resident():.1f} MB after {call + 1:,} calls")
    report(", ".join(marks))

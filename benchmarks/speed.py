"""The time and memory of searches."""

import random
import resource
import shlex
import subprocess
import sys
import time
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from typing import Any

from support import NAMES, counts_of, dealt_to, reference, shanten_of, shuffled_set, tally, text_of

import tingpai
from benchmarks.common import cpu_time, measure, percentile, positions, report, scaled

# A label, the detours (0 is `direct`), whether points are worked out, and the shanten classes.
WORK = [
    ("direct", 0, False, (0, 1, 2, 3, 4, 5)),
    ("1 detour", 1, False, (0, 1, 2, 3, 4)),
    ("1 detour with points", 1, True, (0, 1, 2, 3)),
]


def indicator_for(hand: str) -> str:
    """A tile that makes one of the hand's number tiles dora, and is not all held."""
    held = counts_of(hand)
    return next(NAMES[k - 1] for k in range(27) if held[k] and k % 9 and held[k - 1] < 4)


def analyze(hand: str, detours: int, points: bool) -> dict[str, Any]:
    search: dict[str, Any] = {"detours": detours} if detours else {"strategy": "direct"}
    search["dora_indicators"] = indicator_for(hand) if points else None
    return tingpai.analyze(hand, draws=18, score=points, **search).to_dict()


def peer(options: Namespace) -> None:
    if not options.peer:
        report("skipped: no --peer command")
        return
    for label, detours, points, shantens in WORK:
        for shanten in shantens:
            pipes: Any = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            with subprocess.Popen(shlex.split(options.peer), **pipes) as process:
                hands = [row["hand"] for row in positions(options, shanten)]
                rounds = 7 if shanten + 2 * detours < 5 else 2 if shanten + detours < 5 else 1
                runs = [_side_by_side(process, hands, detours, points) for _ in range(rounds)]
            rows = [list(map(min, zip(*found, strict=True))) for found in zip(*runs, strict=True)]
            ours, theirs = (median(row[column] for row in rows) for column in (0, 1))
            ratios = [row[1] / row[0] for row in rows]
            line = f"{label}, {shanten}-shanten: {1e3 * ours:.3g} ms against {1e3 * theirs:.4g}; "
            line += f"median {median(ratios):.2f}x, least {min(ratios):.2f}x"
            if detours and shanten == 4:
                flags = "--draws", "18", "--detours", "1", "--no-score", "--json"
                peak = max(measure([sys.executable, "-m", "tingpai", h, *flags])[1] for h in hands)
                line += f"; peak {peak:.0f} MB against {max(row[2] for row in rows):.0f}"
            report(line)


def _side_by_side(process: Any, hands: list[str], detours: int, points: bool) -> list[list[float]]:
    """For each hand: our seconds, and the peer's seconds and megabytes."""
    theirs = []
    for hand in hands:
        print(
            hand,
            18,
            detours,
            indicator_for(hand) if points else "-",
            file=process.stdin,
            flush=True,
        )
        theirs.append(list(map(float, process.stdout.readline().split()[:2])))
    ours = [cpu_time(analyze, hand, detours, points) for hand in hands]
    return [[own, *other] for own, other in zip(ours, theirs, strict=True)]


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
    for name, count in (("quick", None), ("normal", None), ("deep", 1)):
        slowest = (0.0, "")
        for shanten, group in hands.items():
            times, used = [], set()
            for hand in group[:count] if name != "deep" or shanten % 2 else ():
                start = time.process_time()
                model = tingpai.analyze(
                    hand, effort=name, dora_indicators=indicator_for(hand)
                ).model
                times.append(time.process_time() - start)
                used.add(
                    "counts" if model.strategy == "counts" else f"{model.detours}+{model.upgrades}"
                )
                slowest = max(slowest, (times[-1], hand))
            if times:
                spread = [f"{1e3 * percentile(times, share):.0f}" for share in (0.5, 0.9, 1)]
                report(f"{name}, {shanten}-shanten: {'/'.join(spread)} ms; {sorted(used)}")
        flags = "--effort", name, "--dora-indicators", indicator_for(slowest[1])
        peak = measure([sys.executable, "-m", "tingpai", slowest[1], *flags])[1]
        report(f"{name}: the slowest hand peaks at {peak:.0f} MB")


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

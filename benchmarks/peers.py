"""Our searches side by side with other engines, and with an earlier tingpai."""

import json
import shlex
import subprocess
import sys
import time
from argparse import Namespace
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from support import counts_of, reference

import tingpai
from benchmarks.common import (
    best_times,
    cpu_time,
    indicator_for,
    measure,
    positions,
    report,
    scaled,
)
from benchmarks.opponents import decisions_in

# A label, the detours (0 is `direct`), whether points are worked out, and the shanten classes.
WORK = [
    ("direct", 0, False, (0, 1, 2, 3, 4, 5)),
    ("1 detour", 1, False, (0, 1, 2, 3, 4)),
    ("1 detour with points", 1, True, (0, 1, 2, 3)),
]
HERE = Path(tingpai.__file__).parents[1]
PIPES: Any = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
# Run in a checkout, it answers each line of [function, position, keywords] with the CPU seconds,
# those by the clock, and the best win chance.
TIMER = """
import json, sys, time, tingpai
for line in sys.stdin:
    name, table, keywords = json.loads(line)
    position, start, clock = tingpai.Position(**table), time.process_time(), time.perf_counter()
    win = getattr(tingpai, name)(position, **keywords).best.win
    print(time.process_time() - start, time.perf_counter() - clock, win, flush=True)
"""


def _ask(process: Any, *words: object) -> list[float]:
    print(*words, file=process.stdin, flush=True)
    return list(map(float, process.stdout.readline().split()))


def _our_calls(hand: str, detours: int, points: bool) -> dict[str, Any]:
    search: dict[str, Any] = {"detours": detours} if detours else {"strategy": "direct"}
    search["dora_indicators"] = indicator_for(hand) if points else None
    analyze = partial(tingpai.analyze, hand, draws=18, score=points, **search)
    return {"result": lambda: analyze().best, "JSON": lambda: analyze().to_dict()}


def _compared(rows: list[dict[str, float]]) -> str:
    """Each row has one hand's seconds: the peer's, and those of our two calls."""
    parts = [f"peer {1e3 * median(row['peer'] for row in rows):.3g} ms"]
    for name in ("result", "JSON"):
        ratios = [row["peer"] / row[name] for row in rows]
        ours = 1e3 * median(row[name] for row in rows)
        parts.append(f"{name} {ours:.3g} ms, {median(ratios):.2f}x (least {min(ratios):.2f}x)")
    return "; ".join(parts)


def peer(options: Namespace) -> None:
    if not options.peer:
        report("skipped: no --peer command")
        return
    for label, detours, points, shantens in WORK:
        for shanten in shantens:
            hands = [row["hand"] for row in positions(options, shanten)]
            rounds = 7 if shanten + 2 * detours < 5 else 2 if shanten + detours < 5 else 1
            with subprocess.Popen(shlex.split(options.peer), **PIPES) as process:
                rows = [_best_of(rounds, process, hand, detours, points) for hand in hands]
            line = f"{label}, {shanten}-shanten: {_compared(rows)}"
            if detours and shanten == 4:
                flags = "--draws", "18", "--detours", "1", "--no-score", "--json"
                peak = max(measure([sys.executable, "-m", "tingpai", h, *flags])[1] for h in hands)
                line += f"; peak {peak:.0f} MB against {max(row['MB'] for row in rows):.0f}"
            report(line)


def _best_of(rounds: int, process: Any, hand: str, detours: int, points: bool) -> dict[str, float]:
    """Each engine has its rounds in a row, so that both are warm."""
    question = hand, 18, detours, indicator_for(hand) if points else "-"
    seconds, megabytes, *_ = min(_ask(process, *question) for _ in range(rounds))
    row = {"peer": seconds, "MB": megabytes}
    for name, call in _our_calls(hand, detours, points).items():
        row[name] = min(cpu_time(call) for _ in range(rounds))
    return row


def jansou(options: Namespace) -> None:
    if not find_spec("jansou_native"):
        report("skipped: jansou-native is not installed")
        return
    from jansou.analysis.ev import discard_outlooks

    theirs = partial(discard_outlooks, num_melds=0, max_draws=18, beam=None, max_distance=None)
    for shanten in range(1, 5):
        rows = [
            best_times(
                {"peer": partial(theirs, list(counts_of(hand))), **_our_calls(hand, 0, False)}
            )
            for hand in (row["hand"] for row in positions(options, shanten))
        ]
        report(f"direct, {shanten}-shanten: {_compared(rows)}")


def _against(folder: Path, label: str, calls: list[Any], rounds: int) -> None:
    command = [sys.executable, "-c", TIMER]
    with (
        subprocess.Popen(command, cwd=folder, **PIPES) as old,
        subprocess.Popen(command, cwd=HERE, **PIPES) as new,
    ):
        runs = [
            [[_ask(process, call) for process in (old, new)] for _ in range(rounds)]
            for call in map(json.dumps, calls)
        ]
    before, now = np.min(runs, axis=1).transpose(1, 2, 0)
    cpu, clock = np.median(before[:2] / now[:2], axis=1)
    apart = 100 * abs(now[2] - before[2]).max()
    report(
        f"{label}: median {median(now[1]):.3g} s against {median(before[1]):.3g}; {clock:.2f}x by "
        f"the clock, {cpu:.2f}x in CPU; wins at most {apart:.2f} apart"
    )


def _review_seconds(folder: Path, log: Path) -> float:
    command = [sys.executable, "-m", "tingpai", "review", str(log), "--seat", "0", "--json"]
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def defaults(options: Namespace) -> None:
    """What a user waits for, against an earlier checkout."""
    if not options.earlier:
        report("skipped: no --earlier folder")
        return
    for shanten in range(3):
        hands = [row["hand"] for row in positions(options, shanten)]
        calls = [
            ("analyze", {"hand": it, "dora_indicators": indicator_for(it)}, {}) for it in hands
        ]
        _against(options.earlier, f"analyze, {shanten}-shanten", calls, rounds=1)
    logs = sorted(options.logs.resolve().iterdir())[: scaled(options, 8)] if options.logs else []
    pairs = [[_review_seconds(it, log) for it in (options.earlier, HERE)] for log in logs]
    if pairs:
        before, now = np.array(pairs).T
        report(f"review --json: median {median(now):.1f} s; {median(before / now):.2f}x")


def earlier(options: Namespace) -> None:
    """Whether a change has made any search slower."""
    if not options.earlier:
        report("skipped: no --earlier folder")
        return
    for label, detours, points, shantens in WORK:
        search = {"detours": detours, "score": points, "draws": 18}
        hands = [row["hand"] for row in positions(options, *shantens[:4])]
        calls = [("analyze", {"hand": hand}, search) for hand in hands]
        _against(options.earlier, label, calls, rounds=3)
    search = {"draws": 4, "strategy": "optimal", "score": False}
    cases = [case for case in reference("deep.jsonl") if case["draws"] == 4]
    calls = [
        ("analyze", {"hand": it["hand"], "visible": it.get("visible")}, search) for it in cases
    ]
    _against(options.earlier, "optimal, 4 draws", calls, rounds=2)
    tables = [position.to_dict() for position in decisions_in(options)] if options.logs else []
    for effort in ("quick", "normal") if tables else ():
        calls = [("advise", table, {"effort": effort}) for table in tables]
        _against(options.earlier, f"advise, {effort}, {len(calls)} positions", calls, rounds=2)

"""Timing, positions and printing."""

import csv
import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from typing import Any

from support import FIXTURES, NAMES, counts_of


def positions(options: Namespace, *shantens: int) -> list[dict[str, str]]:
    with open(FIXTURES / "reference" / "positions.tsv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    groups = [[row for row in rows if int(row["shanten"]) == shanten] for shanten in shantens]
    return [row for group in groups for row in group[: scaled(options, len(group))]]


def indicator_for(hand: str) -> str:
    """A tile that makes one of the hand's number tiles dora, and is not all held."""
    held = counts_of(hand)
    return next(NAMES[k - 1] for k in range(27) if held[k] and k % 9 and held[k - 1] < 4)


def scaled(options: Namespace, count: int) -> int:
    return max(1, round(count * options.scale))


def cpu_time(work: Callable[..., object], *arguments: Any, **keywords: Any) -> float:
    start = time.process_time()
    work(*arguments, **keywords)
    return time.process_time() - start


def best_times(contenders: dict[str, Callable[[], object]], rounds: int = 7) -> dict[str, float]:
    """Take turns, so that a slow spell of the machine falls on all alike."""
    times = [{name: cpu_time(work) for name, work in contenders.items()} for _ in range(rounds)]
    return {name: min(found[name] for found in times) for name in contenders}


def measure(command: list[str]) -> tuple[float, float]:
    """The seconds and peak megabytes of a command. Needs Linux, whose peak a child inherits: so
    the command is started by a small process in between."""
    relay = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    out = subprocess.run(
        [sys.executable, "-c", relay, *command], check=True, stdout=subprocess.PIPE
    )
    seconds, kilobytes = map(float, out.stdout.split())
    return seconds, kilobytes / 1024


def in_parallel(
    options: Namespace, work: Callable[[Any], Any], items: Iterable[Any], chunk: int = 1
) -> list[Any]:
    with ProcessPoolExecutor(options.jobs) as pool:
        return list(pool.map(work, items, chunksize=chunk))


def percentile(values: Iterable[float], share: float) -> float:
    ordered = sorted(values)
    return ordered[min(len(ordered) - 1, int(share * len(ordered)))]


def report(line: str) -> None:
    print(line, flush=True)

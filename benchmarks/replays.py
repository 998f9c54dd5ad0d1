"""Reading logs beside jansou, and reviewing one game or many."""

import gzip
import io
import sys
import tarfile
import tempfile
import zipfile
from argparse import Namespace
from collections.abc import Iterable
from itertools import product
from pathlib import Path
from statistics import median

from hosting import generate
from jansou.io.mjlog import parse_mjlog
from jansou.io.replay import replay_paifu
from writers import as_mjai

import tingpai
from benchmarks.common import best_times, measure, report, scaled

REVIEW = [sys.executable, "-m", "tingpai", "review", "--seat", "0", "--json", "--objective=score"]


def _jansou(path: Path) -> int:
    return sum(1 for _ in replay_paifu(parse_mjlog(path)))


def _both_read(path: Path) -> bool:
    try:
        return bool(_jansou(path))
    except Exception:
        return False


def reading(options: Namespace) -> None:
    if not options.logs:
        report("skipped: no --logs folder")
        return
    paths = [path for path in sorted(options.logs.rglob("*")) if _both_read(path)]
    times = best_times(
        {
            "ours": lambda: [sum(1 for _ in tingpai.replay.read(path)) for path in paths],
            "theirs": lambda: list(map(_jansou, paths)),
        },
        rounds=2,
    )
    ratio = times["theirs"] / times["ours"]
    report(f"{len(paths)} logs: {times['ours']:.2f} s against {times['theirs']:.2f}; {ratio:.1f}x")
    full = [path for path in paths if any(d.name[:2] == "S4" for d in tingpai.replay.read(path))]
    seconds = [measure([*REVIEW, str(path)])[0] for path in full[: scaled(options, 5)]]
    span = f"median {median(seconds):.1f} s, most {max(seconds):.1f} s"
    report(f"one seat of {len(seconds)} full games: {span}")


def corpus(options: Namespace) -> None:
    games = [as_mjai(generate("4p-red-east", seed, calling=0.1)[0]) for seed in range(20)]
    for count in (scaled(options, 100), scaled(options, 1000)):
        with tempfile.TemporaryDirectory() as folder:
            for number in range(count):
                Path(folder, f"{number}.jsonl").write_text(games[number % 20], encoding="utf-8")
            seconds, memory = measure(
                [*REVIEW, folder, "--effort", "quick", "--jobs", str(options.jobs)]
            )
        report(f"{count} games: {seconds / count:.3f} s each, largest process {memory:.0f} MB")


def _pack(path: Path, logs: Iterable[bytes]) -> None:
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w") as archive:
            for number, log in enumerate(logs):
                archive.writestr(f"{number}.mjson", gzip.compress(log, 1))
        return
    with tarfile.open(path, "w:gz", compresslevel=1) as tar:
        for number, log in enumerate(logs):
            entry = tarfile.TarInfo(f"{number}.mjson")
            entry.size = len(log)
            tar.addfile(entry, io.BytesIO(log))


def archives(options: Namespace) -> None:
    games = [as_mjai(generate("4p-red-single", seed)[0]).encode() for seed in range(50)]
    reader = "import sys, tingpai; sum(1 for _ in tingpai.replay.read(sys.argv[1]))"
    for name, count in product(("a.zip", "a.tar.gz"), (1000, 10_000)):
        with tempfile.TemporaryDirectory() as folder:
            path, size = Path(folder, name), scaled(options, count)
            _pack(path, (games[number % 50] for number in range(size)))
            seconds, memory = measure([sys.executable, "-c", reader, str(path)])
        report(f"{name}, {size} games: {1e3 * seconds / size:.1f} ms each, {memory:.0f} MB")

"""Review many games: in this process, in several, or on a Dask cluster."""

import json
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tingpai._errors import TingpaiError
from tingpai.replay._formats import load
from tingpai.replay._review import Request, review

# A file, and its review's JSON form or why there is none.
Finished = tuple[str, dict[str, Any] | str]


def list_files(paths: Iterable[str], leave_out: Path | None) -> list[str]:
    """The paths, each once, with folders opened at every depth. Hidden files are passed over."""
    found: dict[str, str] = {}
    for path in paths:
        inside = [
            str(file)
            for file in sorted(Path(path).rglob("*") if os.path.isdir(path) else ())
            if file.is_file() and not any(part[0] == "." for part in file.relative_to(path).parts)
        ]
        for file in inside if os.path.isdir(path) else [path]:
            found.setdefault(os.path.realpath(file), file)
    found.pop(os.path.realpath(leave_out) if leave_out else "", None)
    return list(found.values())


def resume(output: Path, request: Request) -> set[str]:
    """The real paths of the games that `output` holds. A half-written last line is cut off."""
    done, whole = set[str](), 0
    if not output.is_file():
        return done
    with output.open("r+b") as stream:
        for number, line in enumerate(stream, 1):
            if not line.endswith(b"\n") and b'{"schema": 1, "file": '.startswith(line[:22]):
                stream.truncate(whole)
                break
            try:
                game = json.loads(line)
                path, settings = game["path"], game["settings"]
            except (ValueError, KeyError, TypeError):
                raise TingpaiError(
                    f"{output}, line {number}, is not from a review of many games; name a new file"
                ) from None
            if settings != vars(request):
                raise TingpaiError(f"{output} was begun with {settings}; use those, or a new file")
            done.add(path)
            whole += len(line)
    return done


def _review_game(file: str, data: bytes, request: Request) -> dict[str, Any] | str:
    try:
        return review(file, data, request).to_dict()
    except TingpaiError as error:
        return str(error)


def _serve_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""

    def watch() -> None:
        parent = multiprocessing.parent_process()
        if parent:
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _processes(jobs: int) -> Iterator[tuple[Executor, int]]:
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _serve_parent)
    try:
        yield pool, 2 * jobs
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for worker in multiprocessing.active_children():
            worker.terminate()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ImportError:
        raise TingpaiError(
            '--scheduler needs Dask; in the checkout, run: pip install ".[dask]"'
        ) from None
    try:
        client: Any = Client(address, timeout=15)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise TingpaiError(f"cannot reach the scheduler at {address}: {error}") from None
    with client:
        yield client.get_executor(pure=False), max(8, 2 * sum(client.nthreads().values()))


def _collect(running: deque[tuple[str, Future[Any]]], in_order: bool) -> Finished:
    if not in_order:
        wait([future for _, future in running], return_when=FIRST_COMPLETED)
    entry = next(entry for entry in running if in_order or entry[1].done())
    running.remove(entry)
    try:
        return entry[0], entry[1].result()
    except Exception as error:
        return entry[0], f"its worker failed: {error!r}"


def review_many(
    files: Iterable[str], request: Request, jobs: int, scheduler: str | None, in_order: bool
) -> Iterator[Finished]:
    """Only a few games are in hand at a time. Workers are sent bytes: they need no shared disk."""
    if jobs == 1 and not scheduler:
        for file in files:
            try:
                yield file, _review_game(file, load(file), request)
            except TingpaiError as error:
                yield file, str(error)
        return
    running: deque[tuple[str, Future[Any]]] = deque()
    with _cluster(scheduler) if scheduler else _processes(jobs) as (executor, window):
        for file in files:
            try:
                running.append((file, executor.submit(_review_game, file, load(file), request)))
            except (TingpaiError, BrokenExecutor) as error:
                yield file, str(error)
            if len(running) >= window:
                yield _collect(running, in_order)
        while running:
            yield _collect(running, in_order)

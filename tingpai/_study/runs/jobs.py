"""Do many jobs: in this process, in several, or on a Dask cluster."""

import logging
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from tingpai._basics.errors import TingpaiError
from tingpai._basics.messages import say

Label = TypeVar("Label")
Work = Callable[[], Any]  # it must pickle, as a partial of a module's function does
MOST_JOBS = 256
_MOST_ON_WINDOWS = 61  # what ProcessPoolExecutor allows there


class _Crew(NamedTuple):
    submit: Callable[[Work], "Future[Any]"]
    window: int  # the jobs to keep in hand
    check: Callable[[], None]  # raises if no more can be done


def _attempt(work: Work) -> Any:
    try:
        return work()
    except TingpaiError as error:
        return error


def serve_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""

    def watch() -> None:
        parent = multiprocessing.parent_process()
        if parent:
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def process_count(jobs: int) -> int:
    return min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs


@contextmanager
def _processes(jobs: int) -> Iterator[_Crew]:
    count, not_ours = process_count(jobs), set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), serve_parent)

    def submit(work: Work) -> Future[Any]:
        try:
            return pool.submit(_attempt, work)
        except RuntimeError:
            raise TingpaiError(say("worker_killed")) from None

    try:
        yield _Crew(submit, 2 * count, lambda: None)
    finally:
        for worker in set(multiprocessing.active_children()) - not_ours:
            worker.terminate()
        # Without waiting, the pool's own thread would race with Python's exit to close its pipes.
        pool.shutdown(wait=True)


class _Sealed:
    """Work that is done by unpickling it. Dask's scheduler opens whatever it passes on, and so
    would need tingpai; to it, this and its result are only bytes."""

    def __init__(self, work: Work) -> None:
        self.work = work

    def __reduce__(self) -> tuple[Any, ...]:
        return _attempt, (self.work,)


@contextmanager
def _cluster(address: str) -> Iterator[_Crew]:
    try:
        from distributed import Client
    except ImportError:
        raise TingpaiError(say("needs_dask")) from None
    logging.disable()  # Dask logs tracebacks of the failures that are reported here
    try:
        client: Any = Client(address, timeout=15)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise TingpaiError(say("no_scheduler", address=address, error=error)) from None
    executor = client.get_executor(pure=False)

    def check() -> None:
        if client.status != "running":
            raise TingpaiError(say("scheduler_lost", address=address))

    def submit(work: Work) -> Future[Any]:
        try:
            return executor.submit(pickle.loads, pickle.dumps(_Sealed(work)))  # type: ignore[no-any-return]
        finally:
            check()

    with client:
        yield _Crew(submit, max(8, 2 * sum(client.nthreads().values())), check)


def _collect(
    crew: _Crew, running: deque[tuple[Label, "Future[Any]"]], in_order: bool
) -> tuple[Label, Any]:
    awaited = [running[0][1]] if in_order else [future for _, future in running]
    while not any(future.done() for future in awaited):
        wait(awaited, timeout=1, return_when=FIRST_COMPLETED)
        crew.check()
    label, future = entry = next(entry for entry in running if entry[1].done())
    running.remove(entry)
    try:
        return label, future.result()
    except Exception as error:
        crew.check()
        return label, TingpaiError(say("worker_failed", error=error))


def run_all(
    work: Iterable[tuple[Label, Work | TingpaiError]],
    jobs: int = 1,
    scheduler: str | None = None,
    in_order: bool = True,
    most_in_hand: int = sys.maxsize,
) -> Iterator[tuple[Label, Any]]:
    """Each label with its work's result, or its TingpaiError. Few jobs are in hand at a time."""
    if jobs == 1 and not scheduler:
        for label, job in work:
            yield label, job if isinstance(job, TingpaiError) else _attempt(job)
        return
    running: deque[tuple[Label, Future[Any]]] = deque()
    with _cluster(scheduler) if scheduler else _processes(jobs) as crew:
        for label, job in work:
            if isinstance(job, TingpaiError):
                yield label, job
                continue
            running.append((label, crew.submit(job)))
            if len(running) >= min(crew.window, most_in_hand):
                yield _collect(crew, running, in_order)
        while running:
            yield _collect(crew, running, in_order)

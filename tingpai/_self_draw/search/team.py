"""Fill one search's memo on every core.

The first draws are shared out among helper searches, which all write to that memo. A hand's values
do not depend on who found them, and work that two did at once is counted once. So the search ends
as it would have alone, with the same figures, and the same work spent to within a thousandth.
"""

import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from threading import Event

from tingpai._kernel.self_draw.search import Search

_MOST_THREADS = 16  # there are only some hundreds of first draws to share out
_TICK = 0.05  # seconds between reports of progress

Task = tuple[int, int, int]  # a discard, its level, and a draw


def core_count() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_THREADS)


def _work_through(helper: Search, tasks: deque[Task]) -> None:
    """Until none is left, or the helper has used up its share. What it had finished is kept."""
    while True:
        try:
            task = tasks.popleft()
        except IndexError:
            return
        if not helper.look_ahead(*task):
            tasks.appendleft(task)
            return


def prepare_together(
    search: Search,
    starts: list[tuple[int, int]],
    threads: int,
    watcher: Callable[[int], None] | None,
) -> None:
    """Solve what follows each (discard, level), unless the search reaches its limits first."""
    tasks, cancelled = deque(search.first_steps(starts)), Event()

    def check(_: int) -> None:
        if cancelled.is_set():
            raise CancelledError

    # The memo cannot grow while it is lent, so the work goes in rounds.
    while tasks and threads > 1 and (helpers := search.lend(threads, check)):
        before = search.spent
        try:
            with ThreadPoolExecutor(threads) as pool:
                try:
                    running = [pool.submit(_work_through, helper, tasks) for helper in helpers]
                    while wait(running, _TICK).not_done:
                        if watcher:
                            watcher(search.work + sum(helper.work for helper in helpers))
                finally:
                    cancelled.set()
        finally:
            search.take_back()
        cancelled.clear()
        for finished in running:
            finished.result()
        if search.spent == before:  # too little is left to finish even one hand
            return

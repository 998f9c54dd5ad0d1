"""What bounds a search, whatever it is about: its memory, its work, and Ctrl-C.

A unit of work is about one look at one hand. A search that must stop sets `stopped` and unwinds;
what it returns from then on means nothing.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.tingpai._kernel.memo import close_arena, close_memo, memo_bytes

POLL_EVERY = cython.declare(cython.longlong, 200_000)  # units of work: a few milliseconds


@cython.cclass
class Limited:
    if TYPE_CHECKING:  # the C fields are declared in the .pxd files

        def __getattr__(self, name: str) -> Any: ...

    def __init__(self) -> None:
        self.work = 0
        self.error: BaseException | None = None

    def __dealloc__(self) -> None:
        close_memo(cython.address(self.memo))
        close_arena(cython.address(self.arena))

    def allow(self, work: int, memory: int, watcher: Callable[[int], None] | None) -> None:
        """Let the next calls do so much more work, within so many bytes in all.

        `watcher` is told the work done every few milliseconds, and may raise to stop the search.
        """
        self.work_limit = self.work - self.horizon_work + work
        self.byte_limit = memory
        self.watcher = watcher
        self.next_poll = self.work + min(POLL_EVERY, work)
        self.stopped = False

    @property
    def spent(self) -> int:
        """The work that limits count."""
        return self.work - self.horizon_work  # type: ignore[no-any-return]

    def finished(self) -> bool:
        """Whether the last calls kept within their limits. Raises what interrupted them."""
        error, self.error = self.error, None
        if error is not None:
            raise error
        return not self.stopped

    def halt(self) -> cython.void:
        self.stopped = True

    def must_stop(self) -> cython.bint:
        if self.work >= self.next_poll and not self.stopped:
            work_left: cython.longlong = self.work_limit - (self.work - self.horizon_work)
            self.next_poll = self.work + min(POLL_EVERY, work_left)
            # A table that grows is there three times over for a moment.
            used: cython.size_t = 3 * memo_bytes(cython.address(self.memo)) + self.arena.total
            self.stopped = work_left <= 0 or used > self.byte_limit
            with cython.gil:
                self.poll()
        return self.stopped

    def poll(self) -> cython.void:
        try:
            PyErr_CheckSignals()
            if self.watcher is not None:
                self.watcher(self.work)
        except BaseException as error:
            self.error = error
            self.stopped = True

"""Run the page's searches: a few at a time, with progress, and only while they are wanted."""

import asyncio
import json
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context

from starlette.exceptions import HTTPException
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from tingpai._basics.errors import TingpaiError
from tingpai._basics.messages import say
from tingpai._ways_in.page.failures import Abandoned, failure
from tingpai._ways_in.page.form import Answer

RUNNING, WAITING = 2, 6
Report = Callable[..., None]


class Searches:
    """A few searches at a time, off the event loop. One that loses its reader stops."""

    def __init__(self, closing: threading.Event) -> None:
        self.closing = closing
        self.threads = ThreadPoolExecutor(RUNNING)
        self.open = 0

    def respond(self, work: Callable[[Report], Answer]) -> Response:
        """Stream JSON lines: any progress, and then the answer."""
        if self.open >= RUNNING + WAITING:
            raise HTTPException(429, say("busy"))
        abandoned, latest = threading.Event(), list[object]()

        def report(*progress: object) -> None:
            if abandoned.is_set() or self.closing.is_set():
                raise Abandoned
            latest[:] = progress

        def run() -> Answer:
            try:
                report()
                return work(report)
            except TingpaiError as error:
                return failure(error)
            except Abandoned:
                return failure(TingpaiError(say("server_stopped")))

        # The place is taken here, before another request can be let in, and held until it is done.
        self.open += 1
        job = self.threads.submit(copy_context().run, run)  # the context holds the language
        answer = asyncio.wrap_future(job)
        answer.add_done_callback(self._release)

        def abandon() -> None:
            abandoned.set()
            job.cancel()  # one that is still waiting gives up its place at once

        return _Watched(_lines(answer, latest), abandon)

    def _release(self, _: object) -> None:
        self.open -= 1


async def _lines(answer: "asyncio.Future[Answer]", latest: list[object]) -> AsyncIterator[str]:
    while not (await asyncio.wait([answer], timeout=0.15))[0]:
        yield json.dumps({"progress": latest}) + "\n"
    yield json.dumps(answer.result()) + "\n"


class _Watched(StreamingResponse):
    """JSON lines that say when they are no longer read, even if they never began."""

    def __init__(self, lines: AsyncIterator[str], ended: Callable[[], None]) -> None:
        super().__init__(lines, media_type="application/x-ndjson")
        self.ended = ended

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self.ended()

"""Serve the page to this machine only."""

import asyncio
import json
import socket
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.resources import files
from types import FrameType
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from tingpai._errors import TingpaiError
from tingpai._messages import say
from tingpai._render.html import study_page, styles
from tingpai._web import answers
from tingpai._web.form import Form
from tingpai._web.practice import practice

DEFAULT_PORT = 8734
LARGEST_FORM, LARGEST_UPLOAD = 20_000, 8 << 20
RUNNING, WAITING = 2, 6  # searches
_FILES = ("app.js", "tiles.js", "app.css")
_TYPES = {"js": "text/javascript", "css": "text/css"}
_SEARCHES = {
    "odds": answers.odds,
    "routes": answers.routes,
    "compare": answers.compare,
    "practice": practice,
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "X-Content-Type-SearchKeywords": "nosniff",
    "Cache-Control": "no-cache",
}
Report = Callable[..., None]


class _Abandoned(Exception):
    """The page no longer wants this answer."""


def _failure(error: TingpaiError) -> answers.Answer:
    return {"error": str(error), "field": error.field or ""}


class Searches:
    """A few searches at a time, off the event loop. One that loses its reader stops."""

    def __init__(self, closing: threading.Event) -> None:
        self.closing = closing
        self.threads = ThreadPoolExecutor(RUNNING)
        self.open = 0

    def respond(self, work: Callable[[Report], answers.Answer]) -> Response:
        """Stream JSON lines: any progress, and then the answer."""
        if self.open >= RUNNING + WAITING:
            raise HTTPException(429, "too many searches at once; try again in a moment")
        abandoned, latest = threading.Event(), list[int]()

        def report(*progress: int) -> None:
            if abandoned.is_set() or self.closing.is_set():
                raise _Abandoned
            latest[:] = progress

        def run() -> answers.Answer:
            try:
                report()
                return work(report)
            except TingpaiError as error:
                return _failure(error)
            except _Abandoned:
                return _failure(TingpaiError(say("server_stopped")))

        # The place is taken here, before another request can be let in, and held until it is done.
        self.open += 1
        answer = asyncio.get_running_loop().run_in_executor(self.threads, run)
        answer.add_done_callback(self._release)
        return _Watched(_lines(answer, latest), abandoned)

    def _release(self, _: object) -> None:
        self.open -= 1


async def _lines(answer: "asyncio.Future[answers.Answer]", latest: list[int]) -> AsyncIterator[str]:
    while not (await asyncio.wait([answer], timeout=0.15))[0]:
        yield json.dumps({"progress": latest}) + "\n"
    yield json.dumps(answer.result()) + "\n"


class _Watched(StreamingResponse):
    """JSON lines that say when they are no longer read, even if they never began."""

    def __init__(self, lines: AsyncIterator[str], ended: threading.Event) -> None:
        super().__init__(lines, media_type="application/x-ndjson")
        self.ended = ended

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self.ended.set()


async def _body(request: Request, largest: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > largest:
            raise HTTPException(413, f"that is larger than the limit of {largest:,} bytes")
    return bytes(body)


async def _form(request: Request) -> Form:
    with suppress(ValueError, RecursionError):
        form = json.loads(await _body(request, LARGEST_FORM))
        if isinstance(form, dict) and all(isinstance(value, str) for value in form.values()):
            return form
    raise HTTPException(400, "the request is not a JSON object of texts")


async def _file(request: Request) -> Response:
    asked = request.path_params.get("name", "")
    if not asked:
        return Response(study_page(), media_type="text/html", headers=_HEADERS)
    if asked == "style.css":
        return Response(styles(), media_type="text/css", headers=_HEADERS)
    if asked not in _FILES:
        raise HTTPException(404, "there is no such page")
    content = files("tingpai._web").joinpath(asked).read_bytes()
    return Response(content, media_type=_TYPES[asked.rpartition(".")[2]], headers=_HEADERS)


async def _api(request: Request) -> Response:
    name, searches = request.path_params["name"], request.app.state.searches
    response: Response
    if name == "review":
        data, choice = await _body(request, LARGEST_UPLOAD), dict(request.query_params)
        response = searches.respond(lambda report: answers.replay(data, choice, report))
    elif name in _SEARCHES:
        form = await _form(request)
        response = searches.respond(lambda report: _SEARCHES[name](form, report))
    elif name == "counts":
        try:
            response = JSONResponse(answers.counts(await _form(request)))
        except TingpaiError as error:
            response = JSONResponse(_failure(error))
    else:
        raise HTTPException(404, "there is no such route")
    return response


async def _refusal(request: Request, error: Any) -> Response:
    return JSONResponse({"error": error.detail, "field": ""}, error.status_code)


async def _nobody_listens(request: Request, error: Any) -> Response:
    return Response(status_code=400)


def make_app(port: int, closing: threading.Event) -> ASGIApp:
    routes = [
        Route("/", _file),
        Route("/{name}", _file),
        Route("/api/{name}", _api, methods=["POST"]),
    ]
    app = Starlette(
        routes=routes,
        exception_handlers={HTTPException: _refusal, ClientDisconnect: _nobody_listens},
    )
    app.state.searches = Searches(closing)
    hosts = {name + f":{port}" * (port != 80) for name in ("127.0.0.1", "localhost")}

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        # Another site must not reach this server, by its own name or from its own page.
        headers = Headers(scope=scope)
        host = headers.get("host")
        own = host in hosts and headers.get("origin", f"http://{host}") == f"http://{host}"
        refusal = JSONResponse({"error": "only the local page may ask", "field": ""}, 403)
        try:
            await (app if own else refusal)(scope, receive, send)
        except asyncio.CancelledError:
            if not closing.is_set():  # an upload cut off by Ctrl-C is no fault
                raise

    return guarded


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", DEFAULT_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        raise TingpaiError(say("port_busy", port=port, strerror=error.strerror)) from None


class _Server(uvicorn.Server):
    """Ctrl-C stops the searches too, so that their requests end by themselves."""

    def __init__(self, config: uvicorn.Config, closing: threading.Event) -> None:
        super().__init__(config)
        self.closing = closing

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.closing.set()
        super().handle_exit(sig, frame)


def run(port: int | None, open_page: bool) -> None:
    with _listen(port) as listener:
        port = listener.getsockname()[1]
        address = f"http://127.0.0.1:{port}/"
        print(f"Serving at {address} (Ctrl-C stops it)", flush=True)
        if open_page:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        closing = threading.Event()
        config = uvicorn.Config(
            make_app(port or 0, closing),
            log_level="warning",
            lifespan="off",
            ws="none",
            timeout_graceful_shutdown=1,
        )
        with suppress(KeyboardInterrupt):
            _Server(config, closing).run([listener])

"""Serve the page to this machine only."""

import asyncio
import json
import socket
import threading
import webbrowser
from contextlib import suppress
from functools import partial
from importlib.resources import files
from types import FrameType
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from tingpai._basics.errors import TingpaiError
from tingpai._basics.language import LANGUAGES, speaking, tr
from tingpai._basics.messages import say, worded
from tingpai._ways_in.page import answers
from tingpai._ways_in.page.form import Form
from tingpai._ways_in.page.routes import ON_FORMS, ON_UPLOADS
from tingpai._ways_in.page.searches import Searches
from tingpai._ways_in.page.workers import Workers
from tingpai._ways_out.html.pages import study_page, styles

DEFAULT_PORT = 8734
LARGEST_FORM, LARGEST_UPLOAD = 20_000, 8 << 20
_FILES = {
    file.name: file
    for package in ("tingpai._ways_out.html", "tingpai._ways_in.page")
    for file in files(package).joinpath("static").iterdir()
}
_TYPES = {"js": "text/javascript", "css": "text/css"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


async def _body(request: Request, largest: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > largest:
            raise HTTPException(413, say("upload_too_large", largest=largest))
    return bytes(body)


async def _form(request: Request) -> Form:
    with suppress(ValueError, RecursionError):
        form = json.loads(await _body(request, LARGEST_FORM))
        if isinstance(form, dict) and all(isinstance(value, str) for value in form.values()):
            return form
    raise HTTPException(400, say("bad_request"))


async def _file(request: Request) -> Response:
    asked = request.path_params.get("name", "")
    if not asked:
        return Response(study_page(), media_type="text/html", headers=_HEADERS)
    if asked == "style.css":
        return Response(styles(), media_type="text/css", headers=_HEADERS)
    if asked not in _FILES:
        raise HTTPException(404, say("no_such_route"))
    kind = _TYPES.get(asked.rpartition(".")[2])
    return Response(_FILES[asked].read_bytes(), media_type=kind, headers=_HEADERS)


async def _api(request: Request) -> Response:
    name = request.path_params["name"]
    searches: Searches = request.app.state.searches
    if name in ON_UPLOADS:
        data, choice = await _body(request, LARGEST_UPLOAD), dict(request.query_params)
        work = partial(ON_UPLOADS[name], data, choice)
        return searches.respond(partial(request.app.state.workers.answer, work))
    if name in ON_FORMS:
        form = await _form(request)
        return searches.respond(lambda report: ON_FORMS[name](form, report))
    if name != "counts":
        raise HTTPException(404, say("no_such_route"))
    return JSONResponse(answers.counts(await _form(request)))


def _language_of(request: Request) -> str:
    """The address's; or for the page itself, the first of the browser's that we speak."""
    wanted = [request.query_params.get("lang", "")]
    if request.url.path == "/":
        wanted += [it.strip()[:2] for it in request.headers.get("accept-language", "").split(",")]
    return next((code for code in wanted if code in LANGUAGES), "en")


async def _refusal(request: Request, error: Any) -> Response:
    return JSONResponse({"error": worded(error.detail), "field": ""}, error.status_code)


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
    app.state.searches, app.state.workers = Searches(closing), Workers()
    hosts = {name + f":{port}" * (port != 80) for name in ("127.0.0.1", "localhost")}

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        # Another site must not reach this server, by its own name or from its own page.
        request = Request(scope)
        headers = request.headers
        host = headers.get("host")
        own = host in hosts and headers.get("origin", f"http://{host}") == f"http://{host}"
        refusal = JSONResponse({"error": say("foreign_request"), "field": ""}, 403)
        try:
            with speaking(_language_of(request) if own else "en"):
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
        print(tr("Serving at {address} (Ctrl-C stops it)", address=address), flush=True)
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

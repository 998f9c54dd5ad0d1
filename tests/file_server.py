"""A plain file server for the built site, which it keeps in a subfolder."""

import os
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

SITE = os.environ.get("TINGPAI_SITE")
holds_requests = pytest.mark.skipif(bool(SITE), reason="the site sends no requests to hold back")
_SUBFOLDER = "/some/folder"


class _Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        inside = path.startswith(f"{_SUBFOLDER}/")
        return super().translate_path(path.removeprefix(_SUBFOLDER) if inside else "/nothing")

    def copyfile(self, source, outputfile):
        self.server.open.wait(None if self.path.endswith(".zip") else 0)
        self.server.sent += outputfile.write(source.read())

    def log_message(self, *_):
        pass


@contextmanager
def serving_files(folder):
    """The server counts the bytes `sent`, and holds the engine back while `open` is clear."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder)) as server:
        server.sent, server.open = 0, threading.Event()
        server.open.set()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server, f"http://127.0.0.1:{server.server_port}{_SUBFOLDER}/"
        finally:
            server.open.set()
            server.shutdown()

"""From a file's bytes to events: undo gzip and encodings, and tell the format by its content."""

import gzip
import io
import json
import os
import re
import zlib
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from tingpai._errors import LimitError, ReplayError
from tingpai._messages import say
from tingpai._table.events import Event
from tingpai._text import decode
from tingpai.replay import _majsoul, _mjai, _mjlog, _tenhou6

LARGEST = 32 << 20
FilePath = str | os.PathLike[str]
_JSON_URL = re.compile(r"#json=([^\r\n]*)")
_LINK = re.compile(
    r"\s*(?:\[InternetShortcut\]\s*URL=|[^\s<{\[]{0,40}\s?)(?:https?:/|\w*\.?tenhou\.net/)"
)
_SPACE = re.compile(r"[\s\ufeff]*")
_HOW_TO_SAVE = say("only_a_link")


def _within_limit(data: bytes) -> bytes:
    if len(data) > LARGEST:
        raise LimitError(say("log_too_large", largest=LARGEST >> 20))
    return data


def load(path: FilePath) -> bytes:
    """A file's bytes. A tenhou.net/6 URL holds its game, so it may stand for a file."""
    if not isinstance(path, str | os.PathLike):
        raise ReplayError(say("not_a_path", name=type(path).__name__))
    name = os.fspath(path)
    if (_LINK.match(name) or "#json=" in name) and not os.path.exists(name):
        return name.encode(errors="replace")
    try:
        with open(name, "rb") as file:
            return _within_limit(file.read(LARGEST + 1))
    except OSError as error:
        raise ReplayError(say("cannot_read", name=name, strerror=error.strerror)) from None


def _unzipped(data: bytes) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        return _within_limit(gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST + 1))
    except (OSError, EOFError, zlib.error) as error:
        raise ReplayError(say("damaged_gzip", error=error)) from None


def _documents(text: str) -> list[Any]:
    """Every JSON value in the text, however they are spread over lines."""
    decoder, found, place = json.JSONDecoder(), [], 0
    while (place := _SPACE.match(text, place).end()) < len(text):  # type: ignore[union-attr]
        try:
            value, place = decoder.raw_decode(text, place)
        except json.JSONDecodeError as error:
            raise ReplayError(say("bad_json_line", lineno=error.lineno, msg=error.msg)) from None
        except (RecursionError, ValueError):
            raise ReplayError(say("json_too_deep")) from None
        found.append(value)
    return found


def events_of(data: bytes) -> Iterator[Event]:
    text = decode(_unzipped(_within_limit(data))).strip()
    if text.startswith("<") and ("<mjloggm" in text or "<INIT " in text):
        return _mjlog.events(text)
    if not text.startswith(("{", "[{", "[\n", "[\r", "[ ", "[]")):
        urls = [unquote(found.rpartition("&ts=")[0] or found) for found in _JSON_URL.findall(text)]
        if not urls and _LINK.match(text):
            raise ReplayError(_HOW_TO_SAVE)
        text = "\n".join(urls)
    documents = _documents(text)
    items = [
        item for value in documents for item in (value if isinstance(value, list) else [value])
    ]
    first = items[0] if items and isinstance(items[0], dict) else {}
    if "type" in first:
        return _mjai.events(items)
    if first.keys() & {"mjslog", "data", "actions", "records"}:
        return (event for game in items for event in _majsoul.events(game))
    if "log" in first:
        return _tenhou6.events(items)
    raise ReplayError(say("not_a_log"))

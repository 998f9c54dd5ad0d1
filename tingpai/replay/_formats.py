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
from tingpai._text import decode
from tingpai.replay import _majsoul, _mjai, _mjlog, _tenhou6
from tingpai.replay._events import Event

LARGEST = 32 << 20
FilePath = str | os.PathLike[str]
_JSON_URL = re.compile(r"#json=([^\r\n]*)")
_LINK = re.compile(
    r"\s*(?:\[InternetShortcut\]\s*URL=|[^\s<{\[]{0,40}\s?)(?:https?:/|\w*\.?tenhou\.net/)"
)
_SPACE = re.compile(r"[\s\ufeff]*")
_HOW_TO_SAVE = (
    "this is a link to a replay, and tingpai never downloads. Save the game first: on Tenhou as an "
    "mjlog file, or from tenhou.net/6 as JSON; on Mahjong Soul with a log exporter"
)


def _within_limit(data: bytes) -> bytes:
    if len(data) > LARGEST:
        raise LimitError(f"the log is larger than {LARGEST >> 20} MB; give one game to a file")
    return data


def load(path: FilePath) -> bytes:
    """A file's bytes. A tenhou.net/6 URL holds its game, so it may stand for a file."""
    if not isinstance(path, str | os.PathLike):
        raise ReplayError(f"give a log's path, not a {type(path).__name__}")
    name = os.fspath(path)
    if (_LINK.match(name) or "#json=" in name) and not os.path.exists(name):
        return name.encode(errors="replace")
    try:
        with open(name, "rb") as file:
            return _within_limit(file.read(LARGEST + 1))
    except OSError as error:
        raise ReplayError(f"cannot read {name}: {error.strerror}") from None


def _unzipped(data: bytes) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        return _within_limit(gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST + 1))
    except (OSError, EOFError, zlib.error) as error:
        raise ReplayError(f"the gzip data is damaged: {error}") from None


def _documents(text: str) -> list[Any]:
    """Every JSON value in the text, however they are spread over lines."""
    decoder, found, place = json.JSONDecoder(), [], 0
    while (place := _SPACE.match(text, place).end()) < len(text):  # type: ignore[union-attr]
        try:
            value, place = decoder.raw_decode(text, place)
        except json.JSONDecodeError as error:
            raise ReplayError(f"line {error.lineno} is not valid JSON: {error.msg}") from None
        except (RecursionError, ValueError):
            raise ReplayError("the JSON is nested too deeply, or has a huge number") from None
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
    raise ReplayError("this is not a Tenhou mjlog, tenhou.net/6, mjai or Mahjong Soul JSON log")

"""From a log's bytes to events: tell the format by its content."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import unquote

from tingpai._errors import ReplayError
from tingpai._messages import Message, say
from tingpai._table.events import Event
from tingpai._text import decode
from tingpai.replay import _majiang, _majsoul, _mjai, _mjlog, _tenhou6

LINK = re.compile(
    r"\s*(?:\[InternetShortcut\]\s*URL=|[^\s<{\[]{0,40}\s?)(?:https?:/|\w*\.?tenhou\.net/)"
)
_JSON_URL = re.compile(r"#json=([^\r\n]*)")
_SPACE = re.compile(r"[\s\ufeff]*")
Warn = Callable[[Message], None]


def _documents(text: str, warn: Warn) -> list[Any]:
    """Every JSON value in the text, however they are spread over lines."""
    decoder, found, place = json.JSONDecoder(), [], 0
    while (place := _SPACE.match(text, place).end()) < len(text):  # type: ignore[union-attr]
        try:
            value, place = decoder.raw_decode(text, place)
        except json.JSONDecodeError as error:
            # An mjai log is written as it is played, so a crash leaves half a last line.
            if "\n" not in text[place:] and '"start_kyoku"' in text[:place]:
                warn(say("cut_mid_line", lineno=error.lineno))
                break
            raise ReplayError(say("bad_json_line", lineno=error.lineno, msg=error.msg)) from None
        except (RecursionError, ValueError):
            raise ReplayError(say("json_too_deep")) from None
        found.append(value)
    return found


def _json_events(items: list[Any]) -> Iterator[Event]:
    first = items[0] if items and isinstance(items[0], dict) else {}
    if "mjai_log" in first:  # mjai-reviewer's report
        logs = [item.get("mjai_log") if isinstance(item, dict) else None for item in items]
        return _mjai.events(
            [it for log in logs for it in (log if isinstance(log, list) else [log])]
        )
    if (
        isinstance(first.get("data"), dict) and "handRecord" in first["data"]
    ) or "handRecord" in first:
        raise ReplayError(say("riichi_city"))
    if _majsoul.is_record(first):
        return _majsoul.events({"records": items})
    if "type" in first:
        return _mjai.events(items)
    if first.keys() & {"mjslog", "data", "actions", "records"}:
        return (event for game in items for event in _majsoul.events(game))
    if "log" in first and first.keys() & {"qijia", "player"}:
        return (event for game in items for event in _majiang.events(game))
    if "log" in first:
        return _tenhou6.events(items)
    if "review" in first or "decisions" in first:
        raise ReplayError(say("only_a_review"))
    raise ReplayError(say("not_a_log"))


def events_of(data: bytes, warn: Warn) -> Iterator[Event]:
    if b".lq.GameDetailRecords" in data[:2000] and not data.lstrip(
        b"\xef\xbb\xbf \r\n\t"
    ).startswith((b"{", b"[")):
        raise ReplayError(say("soul_binary"))
    text = decode(data).strip()
    if text.startswith("<") and ("<mjloggm" in text or "<INIT " in text):
        return _mjlog.events(text)
    if not text.startswith(("{", "[{", "[[", "[\n", "[\r", "[ ", "[]")):
        urls = [unquote(found.rpartition("&ts=")[0] or found) for found in _JSON_URL.findall(text)]
        if not urls and LINK.match(text):
            raise ReplayError(say("only_a_link"))
        if not urls and text[:15].lower().startswith(("<!doctype html", "<html")):
            raise ReplayError(say("web_page"))
        text = "\n".join(urls)
    items = _documents(text, warn)
    for _ in range(2):  # a list of events or games, or a list of such lists
        items = [
            item for value in items for item in (value if isinstance(value, list) else [value])
        ]
    return _json_events(items)

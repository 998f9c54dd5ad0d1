"""From a log's bytes to events: tell the format by its content."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any
from urllib.parse import unquote

from tingpai._basics.errors import ReplayError
from tingpai._basics.messages import Message, say
from tingpai._basics.text import decode
from tingpai._logs.formats import majiang, majsoul, mjai, mjlog, tenhou6
from tingpai._play.events import Event

LINK = re.compile(
    r"\s*+(?:\[InternetShortcut\]\s*+URL=|[^\s<{\[]{0,40}\s?)(?:https?:/|\w{0,63}\.?tenhou\.net/)"
)
_JSON_URL = re.compile(r"#json=([^\r\n]+)")
_LONGEST_URL = 1_000_000
_SPACE = re.compile(r"[\s\ufeff]*")
_OPENS_WITH_OBJECT = re.compile(r"[\[\],\s\ufeff]*+\{")
# Each list or object takes some 100 bytes once parsed. Logs spend 13 characters or more on each.
_FEW_BRACKETS, _CHARACTERS_PER_BRACKET = 50_000, 10
_LISTS_PER_OBJECT = 1000  # tenhou.net/6 has the most, some 20 for each round of a game
_MJX_KEYS = {"publicObservation", "public_observation", "hiddenState", "hidden_state"}
Warn = Callable[[Message], None]
Reader = Callable[[list[Any]], Iterator[Event]]


def _check_outline(text: str) -> None:
    """Refuse what cannot be a log before parsing, which takes many times the text's memory."""
    lists, objects = text.count("["), text.count("{")
    characters = len(text) - sum(map(text.count, " \t\r\n"))
    most = min(characters // _CHARACTERS_PER_BRACKET, objects * _LISTS_PER_OBJECT)
    if lists + objects > _FEW_BRACKETS + most:
        raise ReplayError(say("only_brackets"))
    if not _OPENS_WITH_OBJECT.match(text):
        raise ReplayError(say("not_a_log"))


def _documents(text: str, warn: Warn) -> Iterator[Any]:
    """Every JSON value in the text, however they are spread over lines."""
    decoder, place = json.JSONDecoder(), 0
    while (place := _SPACE.match(text, place).end()) < len(text):  # type: ignore[union-attr]
        try:
            value, place = decoder.raw_decode(text, place)
        except json.JSONDecodeError as error:
            # An mjai log is written as it is played, so a crash leaves half a last line.
            if "\n" not in text[place:] and '"start_kyoku"' in text[:place]:
                warn(say("cut_mid_line", lineno=error.lineno))
                break
            raise ReplayError(
                say("bad_json_line", lineno=error.lineno, colno=error.colno)
            ) from None
        except (RecursionError, ValueError):
            raise ReplayError(say("json_too_deep")) from None
        yield value


def _flat(values: Iterable[Any]) -> Iterator[Any]:
    return (item for value in values for item in (value if isinstance(value, list) else [value]))


def _report_events(reports: list[Any]) -> Iterator[Event]:
    """mjai-reviewer's report holds the game."""
    logs = [item.get("mjai_log") if isinstance(item, dict) else None for item in reports]
    return mjai.events(list(_flat(logs)))


def _reader_for(first: dict[str, Any]) -> Reader:
    if "mjai_log" in first:
        return _report_events
    if (
        isinstance(first.get("data"), dict) and "handRecord" in first["data"]
    ) or "handRecord" in first:
        raise ReplayError(say("riichi_city"))
    if first.keys() & _MJX_KEYS:
        raise ReplayError(say("mjx"))
    if majsoul.is_record(first):
        return lambda records: majsoul.events({"records": records})
    if "type" in first:
        return mjai.events
    if first.keys() & {"mjslog", "data", "actions", "records"}:
        return lambda games: chain.from_iterable(map(majsoul.events, games))
    if "log" in first and first.keys() & {"qijia", "player"}:
        return lambda games: chain.from_iterable(map(majiang.events, games))
    if "log" in first:
        return tenhou6.events
    if "review" in first or "decisions" in first:
        raise ReplayError(say("only_a_review"))
    raise ReplayError(say("not_a_log"))


def _json_events(text: str, warn: Warn) -> Iterator[Event]:
    _check_outline(text)
    items = _flat(_flat(_documents(text, warn)))  # a list of events or games, or a list of those
    first = next(items, None)
    read = _reader_for(first if isinstance(first, dict) else {})
    objects = [first]
    for item in items:
        objects.append(item)
        if not isinstance(item, dict):
            break  # the reader stops at it, and says what it should have been
    return read(objects)


def _json_in_url(fragment: str) -> str:
    if len(fragment) > _LONGEST_URL:
        raise ReplayError(say("line_too_long", longest=_LONGEST_URL))
    return unquote(fragment.rpartition("&ts=")[0] or fragment)


def events_of(data: bytes, warn: Warn) -> Iterator[Event]:
    if b".lq.GameDetailRecords" in data[:2000] and not data.lstrip(
        b"\xef\xbb\xbf \r\n\t"
    ).startswith((b"{", b"[")):
        raise ReplayError(say("soul_binary"))
    text = decode(data).strip()
    if text.startswith("<") and ("<mjloggm" in text or "<INIT " in text):
        if text.rfind("<") > text.rfind(">"):
            warn(say("cut_mid_tag"))
        return mjlog.events(text)
    if not text.startswith(("{", "[{", "[[", "[\n", "[\r", "[ ", "[]")):
        urls = [_json_in_url(found[1]) for found in _JSON_URL.finditer(text)]
        if not urls and LINK.match(text):
            raise ReplayError(say("only_a_link"))
        if not urls and text[:15].lower().startswith(("<!doctype html", "<html")):
            raise ReplayError(say("web_page"))
        text = "\n".join(urls)
    return _json_events(text, warn)

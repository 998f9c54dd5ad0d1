"""mjai events, in the dialects of logs and of live hosts."""

from collections.abc import Iterator
from typing import Any

from tingpai._checks import quote
from tingpai._errors import ReplayError
from tingpai._tiles import EAST
from tingpai.replay._events import Act, Deal, Event, Start, code_of, integer, names_of, reading

_WITH_TILE = {"dahai": "discard", "kakan": "add_kan"}
_SEAT_ONLY = {"reach": "declare", "nukidora": "north", "kita": "north"}
_ENDINGS = {"hora": "win", "ryukyoku": "exhaust"}


def _hand(names: list[Any]) -> list[int] | None:
    return None if "?" in names else [code_of(name) for name in names]


def _deal(event: dict[str, Any]) -> Deal:
    # The oldest dialect deals by later `haipai` events.
    hands = [_hand(names) for names in event["tehais"] if names] if "tehais" in event else []
    return Deal(
        hands,
        integer(event["oya"], "oya"),
        code_of(event["dora_marker"]),
        code_of(event["bakaze"]) - EAST if "bakaze" in event else None,
        integer(event["honba"], "honba") if "honba" in event else None,
        [integer(score, "a score") for score in event.get("scores") or ()] or None,
    )


def _translate(event: dict[str, Any], kind: str) -> Event | None:
    if kind == "start_game":
        red_fives = event.get("aka_flag")
        return Start(names_of(event.get("names")), None if red_fives is None else bool(red_fives))
    if kind == "start_kyoku":
        return _deal(event)
    if kind == "dora":
        return Act("reveal", 0, code_of(event["dora_marker"]))
    if kind in _ENDINGS:
        return Act(_ENDINGS[kind])
    if kind not in (
        "tsumo",
        "chi",
        "pon",
        "daiminkan",
        "ankan",
        "haipai",
        *_WITH_TILE,
        *_SEAT_ONLY,
    ):
        return None
    seat = integer(event["actor"], "actor")
    if kind == "tsumo":
        return Act("draw", seat, None if event["pai"] == "?" else code_of(event["pai"]))
    if kind in _WITH_TILE:
        return Act(_WITH_TILE[kind], seat, code_of(event["pai"]))
    if kind in _SEAT_ONLY:
        return Act(_SEAT_ONLY[kind], seat)
    if kind == "haipai":
        return Act("show_hand", seat, None, tuple(_hand(event["pais"]) or ()))
    consumed = tuple(map(code_of, event["consumed"]))
    if kind == "ankan":
        return Act("conceal_kan", seat, consumed[0], consumed)
    # `target` is ignored: some converters get it wrong, and only the last discard can be called.
    return Act("call", seat, code_of(event["pai"]), consumed)


def translate(event: object) -> Event | None:
    """The common form of one mjai event; None for those that change nothing on the table."""
    if not isinstance(event, dict) or not isinstance(event.get("type"), str):
        raise ReplayError(f'an mjai event is an object with a "type", not {quote(event)}')
    with reading(f"the event {quote(event['type'], 20)}"):
        return _translate(event, event["type"])


def events(listed: list[Any]) -> Iterator[Event]:
    return filter(None, map(translate, listed))

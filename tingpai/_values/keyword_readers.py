"""Reading each keyword of a position into a value."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from tingpai._basics.checks import quote, switch, whole_number
from tingpai._basics.errors import PositionError, TingpaiError, blame
from tingpai._basics.messages import say
from tingpai._values.hand import read_melds
from tingpai._values.keywords import POSITION_FIELDS
from tingpai._values.notation import read_tile, read_tiles
from tingpai._values.opponent import read_opponent
from tingpai._values.presets import read_preset
from tingpai._values.rounds import read_length, read_round
from tingpai._values.rules import Rules, check_in_game
from tingpai._values.tiles import (
    DORA_OF,
    EAST,
    KIND_OF,
    NORTH,
    TILES,
    Tile,
    in_order,
    spell,
)

_MOST_POINTS = 10**9


def _read_wind(name: str, value: object) -> str:
    words = {"east": "E", "south": "S", "west": "W", "north": "N"}
    spelling = {**words, **{letter.lower(): letter for letter in "ESWN"}}
    try:
        kind = read_tile(spelling.get(str(value).lower(), value), name).kind
    except TingpaiError:
        kind = 0
    if not EAST <= kind <= NORTH:
        raise PositionError(say("not_a_wind", field=name, value=quote(value)))
    return "ESWN"[kind - EAST]


def _read_scores(name: str, value: Any) -> tuple[int, ...]:
    scores = value
    if isinstance(value, str) and re.fullmatch(r"[\s\[,]*(-?\d{1,9}([\s,\]]+|$)){3,4}", value):
        scores = map(int, re.findall(r"-?\d+", value))
    elif isinstance(value, str | bytes | dict) or not isinstance(value, Iterable):
        raise PositionError(say("not_scores", value=quote(value)))
    return tuple([whole_number(name, score, -_MOST_POINTS, _MOST_POINTS) for score in scores])


def _read_order(name: str, value: object) -> str:
    if not isinstance(value, str) or not re.fullmatch("[mral]{0,160}", value.strip()):
        raise PositionError(say("not_an_order", value=quote(value)))
    return value.strip()


def _read_number(name: str, value: object) -> int:
    return whole_number(name, value, 3 * (name == "players"), POSITION_FIELDS[name].most)


_READERS: dict[str, Callable[[str, Any], Any]] = {
    "melds": lambda name, value: tuple(read_melds(value)),
    "river": lambda name, value: read_tiles(value, name, "_*-"),
    "tiles": lambda name, value: in_order(read_tiles(value, name).codes),
    "tile": lambda name, value: read_tile(value, name),
    "dora": lambda name, value: read_tiles(value, name).codes,
    "number": _read_number,
    "switch": switch,
    "wind": _read_wind,
    "round": read_round,
    "length": read_length,
    "opponent": read_opponent,
    "order": _read_order,
    "scores": _read_scores,
    "preset": lambda name, value: read_preset(value),
}


def read_keywords(given: dict[str, Any]) -> dict[str, Any]:
    """Each keyword as a value, checked by itself."""
    values = {}
    for name, value in given.items():
        if name not in POSITION_FIELDS:
            raise TingpaiError(
                say("unknown_keyword", name=quote(name), known=", ".join(POSITION_FIELDS))
            )
        try:
            values[name] = _READERS[POSITION_FIELDS[name].kind](name, value)
        except TingpaiError as error:
            raise blame(error, name) from None
    return values


def indicators_from(shown: list[int], dora: list[int], rules: Rules) -> tuple[Tile, ...]:
    """The indicators, from their own codes or those of the dora."""
    check_in_game(dora, rules, "dora")
    derived = [DORA_OF[rules.players].index(KIND_OF[code]) for code in dora]
    if shown and derived and sorted(derived) != sorted(KIND_OF[code] for code in shown):
        raise PositionError(
            say(
                "dora_clash",
                field="dora",
                dora=spell(in_order(dora)),
                derived=spell(in_order(derived)),
                shown=spell(in_order(shown)),
            )
        )
    if (count := len(shown or derived)) > 5:
        raise PositionError(
            say("many_indicators", count=count, field="dora_indicators" if shown else "dora")
        )
    return tuple([TILES[code] for code in shown or derived])

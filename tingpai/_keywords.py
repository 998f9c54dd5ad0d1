"""The keywords that describe a table, and reading each into a value."""

from dataclasses import dataclass
from typing import Any, TypedDict

from tingpai._checks import quote, switch, whole_number
from tingpai._errors import PositionError, TingpaiError
from tingpai._hand import MeldInput
from tingpai._notation import TileInput, read_tile, read_tiles
from tingpai._tiles import (
    DORA_OF,
    EAST,
    FULL_SET,
    KIND_OF,
    KINDS,
    NAMES,
    NORTH,
    TILES,
    Tile,
    in_order,
    spell,
)

MOST_DRAWS = 30
LIVE_WALL = {4: 70, 3: 55}


class Table(TypedDict, total=False):
    """The keywords that describe a position. None leaves one at its default."""

    melds: MeldInput | None
    river: TileInput | None
    norths: int | None
    riichi: bool | None
    forbidden: TileInput | None
    visible: TileInput | None
    dora_indicators: TileInput | None
    dora: TileInput | None
    wall: TileInput | None
    draws: int | None
    turn: int | None
    tiles_left: int | None
    round_wind: str | None
    seat_wind: str | None
    players: int | None
    red_fives: bool | None
    open_tanyao: bool | None
    tsumo_loss: bool | None


KEYWORDS = tuple(Table.__annotations__)


@dataclass(frozen=True)
class Rules:
    """The rules that vary between tables. The defaults are Tenhou's."""

    players: int = 4
    red_fives: bool = True
    open_tanyao: bool = True
    tsumo_loss: bool = True


TENHOU = Rules()
_SWITCHES = ("red_fives", "open_tanyao", "tsumo_loss")


def check_in_game(codes: list[int], rules: Rules) -> None:
    for code in codes:
        if not FULL_SET[rules.players][KIND_OF[code]]:
            raise PositionError(f"there is no {NAMES[code]} with three players: 2m-8m are left out")
        if code >= KINDS and not rules.red_fives:
            raise PositionError(f"{NAMES[code]} is a red five, but red_fives is off")


def _read_wind(name: str, value: object) -> str:
    words = {"east": "E", "south": "S", "west": "W", "north": "N"}
    spelling = {**words, **{letter.lower(): letter for letter in "ESWN"}}
    try:
        kind = read_tile(spelling.get(str(value).lower(), value), name).kind
    except TingpaiError:
        kind = 0
    if not EAST <= kind <= NORTH:
        raise PositionError(f"{name} must be E, S, W, N or 1z-4z, not {quote(value)}")
    return "ESWN"[kind - EAST]


def _read_indicators(given: dict[str, Any], rules: Rules) -> tuple[Tile, ...]:
    codes = read_tiles(given.get("dora_indicators", ()), "dora_indicators").codes
    dora = read_tiles(given.get("dora", ()), "dora").codes
    check_in_game(dora, rules)
    derived = [DORA_OF[rules.players].index(KIND_OF[code]) for code in dora]
    if codes and derived and sorted(derived) != sorted(KIND_OF[code] for code in codes):
        raise PositionError(
            f"dora {spell(in_order(dora))} has the indicators {spell(in_order(derived))}, but "
            f"dora_indicators is {spell(in_order(codes))}; give one of the two"
        )
    if len(codes or derived) > 5:
        raise PositionError(f"there are {len(codes or derived)} dora indicators; the most is 5")
    return tuple([TILES[code] for code in codes or derived])


def read_table(given: dict[str, Any]) -> dict[str, Any]:
    """The fields of a Position, each checked by itself or against the rules."""
    for key in given.keys() - KEYWORDS:
        raise TingpaiError(f"unknown keyword {quote(key)}; a position has {', '.join(KEYWORDS)}")
    players = whole_number("players", given["players"], 3, 4) if "players" in given else 4
    stated = {key: switch(key, given[key]) for key in given.keys() & _SWITCHES}
    rules = Rules(players, **stated) if stated or players == 3 else TENHOU
    fields: dict[str, Any] = {"rules": rules}
    limits = {"norths": 4, "draws": MOST_DRAWS, "turn": 40, "tiles_left": LIVE_WALL[players]}
    for key, value in given.items():
        if key in limits:
            fields[key] = whole_number(key, value, 0, limits[key])
        elif key in ("visible", "forbidden", "wall"):
            fields[key] = in_order(read_tiles(value, key).codes)
        elif key in ("round_wind", "seat_wind"):
            fields[key] = _read_wind(key, value)
        elif key == "riichi":
            fields[key] = switch(key, value)
        elif key == "river":
            river = read_tiles(value, key, "-")
            fields.update(
                river=tuple([TILES[code] for code in river.codes]), _called=(*river.called,)
            )
    if "dora" in given or "dora_indicators" in given:
        fields["dora_indicators"] = _read_indicators(given, rules)
    if players == 3 and fields.get("seat_wind") == "N":
        raise PositionError("there is no North seat with three players")
    if players == 4 and fields.get("norths"):
        raise PositionError("norths are extracted only with three players; add players=3")
    return fields

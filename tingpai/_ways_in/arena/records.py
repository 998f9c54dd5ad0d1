"""The games that an earlier run of the arena left in its file."""

from collections.abc import Iterator
from typing import Any

from tingpai._basics.checks import quote, whole_number
from tingpai._basics.errors import TingpaiError
from tingpai._basics.messages import say
from tingpai._logs.formats.fields import integer, reading
from tingpai._play.game_end import final_points
from tingpai._study.runs.ledger import Ledger
from tingpai._ways_in.arena.match import MOST_GAMES, OWN_TABLE, RIICHIENV, Match

_OPENING = b'{"schema": 1, "arena": '
_ONCE_A_ROUND = ("wins", "tsumo", "deal_ins", "calls", "riichi", "draws")


def _count(fields: dict[str, Any], key: str, least: int = 0, most: int = 10**9) -> int:
    """Tools that rewrite JSON may spell a whole number as `1.0`."""
    return whole_number(key, integer(fields[key], key), least, most)


def _read_seat(seat: dict[str, Any], players: int) -> dict[str, Any]:
    rounds = _count(seat, "rounds")
    return {
        "player": seat["player"],
        "fault": seat["fault"],
        "place": _count(seat, "place", 1, players),
        "score": _count(seat, "score", -(10**9)),
        "rounds": rounds,
        **{key: _count(seat, key, most=rounds) for key in _ONCE_A_ROUND},
        "win_points": _count(seat, "win_points") if seat["wins"] else 0,
        "missed_wins": _count(seat, "missed_wins"),
    }


def _read_game(record: dict[str, Any], match: Match) -> dict[str, Any]:
    """All that the summary takes from a record."""
    if record["settings"] != match.settings():
        raise TingpaiError(say("mixed_settings", settings=quote(record["settings"], 200)))
    number, seats = _count(record, "arena", most=MOST_GAMES), record["seats"]
    wall, names = number // match.rotations, [seat["player"] for seat in seats]
    if names != match.seating(number):
        raise TingpaiError(say("other_seating", names=quote(names)))
    points = final_points([_count(seat, "score", -(10**9)) for seat in seats], match.rules)
    return {
        "arena": number,
        "wall": _count(record, "wall", wall, wall),
        "seats": [
            _read_seat(seat, len(seats)) | {"points": it}
            for seat, it in zip(seats, points, strict=True)
        ],
    }


def host_of(ledger: Ledger) -> str | None:
    """The host of the games in a file, if it has any."""
    for _, record in ledger.records(_OPENING):
        settings = record.get("settings") if isinstance(record, dict) else None
        return OWN_TABLE if isinstance(settings, dict) and "host" in settings else RIICHIENV
    return None


def games_kept(ledger: Ledger, match: Match) -> Iterator[dict[str, Any]]:
    for place, (number, record) in enumerate(ledger.records(_OPENING)):
        if not isinstance(record, dict) or "settings" not in record:
            raise TingpaiError(say("foreign_arena_line", path=ledger.path, number=number))
        if place == 0 and record["settings"] != match.settings():
            raise TingpaiError(say("other_settings", path=ledger.path, settings=record["settings"]))
        with reading(say("arena_line", path=ledger.path, number=number)):
            game = _read_game(record, match)
        yield game

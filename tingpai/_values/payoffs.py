"""Payoffs: what each final place is worth. docs/placings.md lists them, with their sources."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from math import isfinite
from numbers import Real
from typing import TypeGuard

from tingpai._basics.checks import quote
from tingpai._basics.errors import TingpaiError, blame
from tingpai._basics.messages import say
from tingpai._values.presets import base_of, preset_of
from tingpai._values.rules import Rules

PayoffInput = str | Iterable[float] | None
POINTS, UMA, USUAL = "points", "uma", "usual"
_USUAL = {"tenhou": "tenhou-houou-7", "majsoul": "majsoul-jade-master1"}  # else the uma
SOME_PAYOFFS = (POINTS, UMA, "tenhou-tokujou-4", *_USUAL.values(), "majsoul-gold-expert1")
PAYOFF_HELP = (
    "What each final place is worth: points, uma, a rank like tenhou-houou-7 or "
    "majsoul-jade-master1, or numbers like 90,45,0,-135."
)
_LARGEST = 10**6

# In a South game, by room: first and second of four players, and first of three. An East game pays
# two thirds.
_TENHOU_ROOMS = {
    "ippan": (30, 15, 45),
    "joukyuu": (60, 15, 75),
    "tokujou": (75, 30, 105),
    "houou": (90, 45, 135),
}
# The same, by room and length.
_MAJSOUL_ROOMS = {
    "bronze": {"south": (20, 10, 30), "east": (10, 5, 15)},
    "silver": {"south": (40, 20, 60), "east": (20, 10, 30)},
    "gold": {"south": (80, 40, 105), "east": (40, 20, 55)},
    "jade": {"south": (110, 55, 160), "east": (55, 30, 75)},
    "throne": {"south": (120, 60, 240), "east": (60, 30, 120)},
}
_MAJSOUL_RANKS = [f"{it}{n}" for it in ("adept", "expert", "master", "saint") for n in (1, 2, 3)]
_MAJSOUL_LAST = {  # by players and length, for each of those ranks
    (4, "south"): (20, 40, 60, 80, 100, 120, 165, 180, 195, 210, 225, 240),
    (4, "east"): (10, 20, 30, 40, 50, 60, 80, 90, 100, 110, 120, 130),
    (3, "south"): (20, 40, 60, 80, 100, 120, 165, 190, 215, 240, 265, 290),
    (3, "east"): (10, 20, 30, 40, 50, 60, 80, 95, 110, 125, 140, 160),
}
_NAME = re.compile(
    rf"{POINTS}|{UMA}|{USUAL}|tenhou-({'|'.join(_TENHOU_ROOMS)})-([1-9]|10)"
    rf"|majsoul-({'|'.join(_MAJSOUL_ROOMS)})-({'|'.join(_MAJSOUL_RANKS)})"
)


@dataclass(frozen=True)
class Payoff:
    """A game is worth its place's figure, and `per_point` for each point above `zero_score`."""

    name: str
    by_place: tuple[float, ...]
    per_point: float = 0
    zero_score: int = 0

    def worth(self, places: Iterable[float], score: float) -> float:
        by_place = sum(chance * it for chance, it in zip(places, self.by_place, strict=False))
        return by_place + self.per_point * (score - self.zero_score)


def counts_places(payoff: Payoff | None) -> TypeGuard[Payoff]:
    return payoff is not None and payoff.name != POINTS


def _numbers_in(given: object) -> list[float]:
    """None at all, unless it is a few numbers of a usual size."""
    try:
        if isinstance(given, str):
            return [float(it) for it in re.split(r"[\s,/]+", given[:200].strip("[]() "))]
        listed = [it for _, it in zip(range(5), given, strict=False)]  # type: ignore[call-overload]
    except (TypeError, ValueError):
        return []
    plain = all(isinstance(it, Real) and not isinstance(it, bool) for it in listed)
    return listed if plain and not isinstance(given, bytes | dict | set) else []


def read_payoff(given: object) -> str:
    """The spelling of a payoff: its name, or its numbers with commas between."""
    if isinstance(given, str):
        given = unicodedata.normalize("NFKC", given[:200]).replace("−", "-").strip().lower()
        if _NAME.fullmatch(given):
            return given
    numbers = _numbers_in(given)
    if len(numbers) not in (3, 4) or not all(
        abs(it) <= _LARGEST and isfinite(it) for it in numbers
    ):
        raise blame(TingpaiError(say("unknown_payoff", value=quote(given))), "payoff")
    if numbers != sorted(numbers, reverse=True) or numbers[0] == numbers[-1]:
        raise blame(TingpaiError(say("payoff_rises", value=quote(given))), "payoff")
    return ",".join(f"{float(it):.12g}" for it in numbers)


def stated_payoff(given: object) -> str | None:
    """None, or an empty field, leaves the choice to the tool."""
    return None if given is None or given == "" else read_payoff(given)


def _uma(rules: Rules) -> Payoff:
    """With the oka, in thousands."""
    preset, players = preset_of(rules.preset), rules.players
    returned = preset.for_players("return_points", players)
    oka = players * (returned - preset.for_players("starting_points", players)) / 1000
    first, *others = preset.for_players("uma", players)
    return Payoff(UMA, (first + oka, *others), 1 / 1000, returned)


def _rank_points(spelling: str, players: int, length: str) -> Payoff:
    site, room, rank = spelling.split("-")
    if site == "tenhou":
        first, second, first_of_three = _TENHOU_ROOMS[room]
        last = -15 * (int(rank) + 2)
        south = (first, second, 0, last) if players == 4 else (first_of_three, 0, last)
        return Payoff(spelling, tuple([it if length == "south" else it * 2 // 3 for it in south]))
    first, second, first_of_three = _MAJSOUL_ROOMS[room][length]
    last = -_MAJSOUL_LAST[players, length][_MAJSOUL_RANKS.index(rank)]
    bonuses = (first, second, 0, last) if players == 4 else (first_of_three, 0, last)
    uma = _uma(Rules(players, preset="majsoul"))
    by_place = tuple([sum(it) for it in zip(bonuses, uma.by_place, strict=True)])
    return Payoff(spelling, by_place, uma.per_point, uma.zero_score)


def payoff_of(spelling: str, rules: Rules, length: str) -> Payoff:
    """A read payoff, at a table."""
    if spelling == USUAL:
        spelling = _USUAL.get(base_of(rules.preset), UMA)
    if spelling == POINTS:
        return Payoff(POINTS, (0,) * rules.players, 1)
    if spelling == UMA:
        return _uma(rules)
    if spelling.startswith(("tenhou", "majsoul")):
        return _rank_points(spelling, rules.players, length)
    by_place = tuple(map(float, spelling.split(",")))
    if len(by_place) != rules.players:
        error = TingpaiError(say("payoff_count", count=len(by_place), players=rules.players))
        raise blame(error, "payoff")
    return Payoff(spelling, by_place)

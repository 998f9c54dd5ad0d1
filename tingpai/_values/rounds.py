"""Which round a game is in, and how long the game is."""

import re
import unicodedata

from tingpai._basics.checks import one_of, quote
from tingpai._basics.errors import PositionError
from tingpai._basics.messages import say

WINDS_OF = {"east": 1, "south": 2}  # by length
_WIND_WORDS = {"E": "east|e|東|东", "S": "south|s|南", "W": "west|w|西", "N": "north|n|北"}
_NUMBERS = str.maketrans("一二三四", "1234")
_LENGTH_WORDS = {"half": "south", "hanchan": "south", "tonpuusen": "east"}


def read_round(name: str, value: object) -> str:
    """As `S4`. It may be typed as `South 4` or `南4局`."""
    text = unicodedata.normalize("NFKC", value[:20]) if isinstance(value, str) else ""
    for wind, words in _WIND_WORDS.items():
        if found := re.fullmatch(rf"\s*(?:{words}) ?([1-4])局?\s*", text.translate(_NUMBERS), re.I):
            return wind + found[1]
    raise PositionError(say("not_a_round", field=name, value=quote(value)))


def read_length(name: str, value: object) -> str:
    """The arena's `half` is a South game too."""
    text = value.strip().lower() if isinstance(value, str) else ""
    return one_of(name, _LENGTH_WORDS.get(text, text or value), tuple(WINDS_OF))


def rounds_before(name: str, players: int) -> int:
    """0 for East 1. Repeats do not count."""
    return "ESWN".index(name[0]) * players + int(name[1]) - 1


def is_last_round(name: str, length: str, players: int) -> bool:
    """All last, or a round of the extension."""
    return rounds_before(name, players) >= WINDS_OF[length] * players - 1

"""Reading the plain values that all log formats have."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import Any

from tingpai._basics.checks import quote
from tingpai._basics.errors import ReplayError, TingpaiError
from tingpai._basics.messages import Message, say
from tingpai._play.events import Points, Stated
from tingpai._values.tiles import CODE_OF

_LARGEST_COUNT = 999
_WHOLE_NUMBER = re.compile(r"\s*+([-+]?\d{1,9}+)(?:\.0*+)?\s*+")
# A real Tenhou log has `ratingc` too, so only the room tells that one is from Mahjong Soul.
_SOUL_ROOM = re.compile(
    "[銅铜銀银金玉座][の之]?[間间]|友人[戦戰战場场]|大[会會][戦戰战]|比[賽赛][場场]"
    "|(bronze|silver|gold|jade|throne) room|^3? ?(friendly|tournament)",
    re.I,
)


def code_of(name: object) -> int:
    if not isinstance(name, str) or name not in CODE_OF:
        raise ReplayError(say("log_tile", name=quote(name)))
    return CODE_OF[name]


def integer(value: object, what: str) -> int:
    if type(value) is float and value.is_integer():
        value = int(value)
    elif type(value) is str and (whole := _WHOLE_NUMBER.fullmatch(value)):
        value = int(whole[1])
    if type(value) is not int or abs(value) > 10**9:
        raise ReplayError(say("log_number", what=what, value=quote(value)))
    return value


def names_of(values: object) -> tuple[str, ...]:
    return tuple(str(name or "")[:100] for name in values[:4]) if isinstance(values, list) else ()


def points_of(values: Any, what: str) -> Points | None:
    """A number for each seat, or None where the log gives none."""
    if not values:
        return None
    if not isinstance(values, list) or len(values) not in (3, 4):
        raise ReplayError(say("log_points", what=what, value=quote(values)))
    return tuple([integer(value, what) for value in values])


def count_of(value: object, what: str) -> int | None:
    """A seat or a count that a log may leave out."""
    if value is None:
        return None
    count = integer(value, what)
    if not 0 <= count <= _LARGEST_COUNT:
        raise ReplayError(
            say("not_in_range", field=what, least=0, most=_LARGEST_COUNT, value=quote(value))
        )
    return count


def setting_of(value: object, what: str) -> int:
    """A rule's number. Some writers have true and false for 1 and 0, or null for off."""
    return int(bool(value)) if value is None or isinstance(value, bool) else integer(value, what)


def stated_win(read: Callable[[], Stated]) -> Stated:
    """These details are only shown, so a game is not refused for a fault in them."""
    with suppress(TingpaiError), reading(say("the_game")):
        found = read()
        if len(found.ura) <= 5 and len(found.hand) <= 14:
            return found._replace(han=count_of(found.han, "han"), fu=count_of(found.fu, "fu"))
    return Stated()


def date_of(seconds: Any) -> str | None:
    with suppress(OSError, OverflowError, TypeError, ValueError):
        return datetime.fromtimestamp(seconds, UTC).isoformat()
    return None


def date_in_id(game_id: object) -> str | None:
    """Tenhou's ids begin with the day and hour in Japan, like 2019081518gm-00a9."""
    found = re.match(r"(20\d\d)(\d\d)(\d\d)(\d\d)gm-", str(game_id)[:20])
    return "{}-{}-{}T{}:00+09:00".format(*found.groups()) if found else None


def text_of(value: object) -> str | None:
    return value[:100] if isinstance(value, str) and value else None


def winds_in(room: str | None) -> int | None:
    """The length of game that a room's name gives, like 鳳南喰赤 or Gold Room East."""
    for winds, words in ((2, "南|半[荘庄莊]|south"), (1, "[東东]|east")):
        if re.search(words, room or "", re.I):
            return winds
    return None


def preset_in(room: str | None) -> str | None:
    """The preset that a room's name gives, like 玉の間南喰赤 or Gold Room East."""
    return "majsoul" if _SOUL_ROOM.search(room or "") else None


@contextmanager
def reading(where: Message) -> Iterator[None]:
    """Say where a log is wrong. Data of the wrong shape fails in plain Python ways."""
    try:
        yield
    except TingpaiError as error:
        raise ReplayError(say("at", where=where, cause=error.args[0])) from None
    except KeyError as error:
        raise ReplayError(say("missing_key", where=where, key=quote(error.args[0]))) from None
    except (AttributeError, IndexError, RecursionError, TypeError, ValueError):
        raise ReplayError(say("malformed", where=where)) from None

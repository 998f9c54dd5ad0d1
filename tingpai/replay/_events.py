"""The one event stream that every reader yields. Tiles are codes; None is a hidden tile."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tingpai._checks import quote
from tingpai._errors import ReplayError, TingpaiError
from tingpai._tiles import CODE_OF


class Start(NamedTuple):
    """A game begins. A rule that is None stays as it is."""

    names: tuple[str, ...] = ()
    red_fives: bool | None = None
    open_tanyao: bool | None = None


class Deal(NamedTuple):
    """A round begins. The wind (0 for East) and honba are worked out where a log omits them."""

    hands: list[list[int] | None]
    dealer: int
    indicator: int
    wind: int | None = None
    honba: int | None = None
    scores: list[int] | None = None


class Act(NamedTuple):
    """`type` is `win`, `exhaust`, or the name of the method of the table that handles it."""

    type: str
    seat: int = 0
    tile: int | None = None
    consumed: tuple[int, ...] = ()


class Scores(NamedTuple):
    """The scores as they now stand."""

    scores: list[int]


Event = Start | Deal | Act | Scores


def code_of(name: object) -> int:
    if not isinstance(name, str) or name not in CODE_OF:
        raise ReplayError(f"{quote(name)} is not a tile")
    return CODE_OF[name]


def integer(value: object, what: str) -> int:
    if type(value) is float and value.is_integer():
        value = int(value)
    if type(value) is not int or abs(value) > 10**9:
        raise ReplayError(f"{what} is {quote(value)}, not a whole number")
    return value


def names_of(values: object) -> tuple[str, ...]:
    return tuple(str(name or "")[:100] for name in values[:4]) if isinstance(values, list) else ()


@contextmanager
def reading(where: str) -> Iterator[None]:
    """Say where a log is wrong. Data of the wrong shape fails in plain Python ways."""
    try:
        yield
    except TingpaiError as error:
        raise ReplayError(f"{where}: {error}") from None
    except KeyError as error:
        raise ReplayError(f"{where}: {quote(error.args[0])} is missing") from None
    except (AttributeError, IndexError, RecursionError, TypeError, ValueError) as error:
        raise ReplayError(f"{where} is malformed: {str(error)[:100]}") from None

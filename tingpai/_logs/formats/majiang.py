"""The paipu of kobalab's Majiang. Within a round it counts seats from the dealer."""

import re
from collections.abc import Iterator
from typing import Any

from tingpai._basics.checks import quote
from tingpai._basics.errors import ReplayError
from tingpai._basics.messages import say
from tingpai._logs.formats.fields import (
    code_of,
    count_of,
    integer,
    names_of,
    points_of,
    reading,
    stated_win,
    text_of,
)
from tingpai._play.events import Act, Deal, Event, NoWinner, Scores, Start, Stated, Win

Fields = dict[str, Any]
_SOURCE_MARKS = "+=-"
_LONGEST_TILES = 100


def _codes(text: str) -> list[int]:
    """Tiles written suit first, like m055+."""
    if len(text) > _LONGEST_TILES:
        raise ReplayError(say("log_tile", name=quote(text)))
    runs = re.findall(r"([mpsz])([^mpsz]*)", text)
    return [code_of(sign + suit) for suit, run in runs for sign in run if sign not in "+=-_*"]


def _tile(text: str) -> int:
    codes = _codes(text)
    if len(codes) != 1:
        raise ReplayError(say("log_tile", name=quote(text)))
    return codes[0]


def _by_seat(values: list[Any], dealer: int) -> list[Any]:
    return values[-dealer:] + values[:-dealer]


def _deal(fields: Fields, dealer: int) -> Deal:
    return Deal(
        [_codes(hand) or None for hand in _by_seat(fields["shoupai"], dealer)],
        dealer,
        _tile(fields["baopai"]),
        integer(fields["zhuangfeng"], "zhuangfeng"),
        integer(fields["changbang"], "changbang"),
        points_of(_by_seat(fields.get("defen") or [], dealer), "defen"),
        count_of(fields.get("lizhibang"), "lizhibang"),
        integer(fields["jushu"], "jushu"),
    )


def _meld(kind: str, seat: int, text: str) -> Act:
    codes = _codes(text)
    mark = next((place for place, sign in enumerate(text) if sign in _SOURCE_MARKS), None)
    if kind == "fulou" and mark:
        called = codes.pop(mark - 2)  # the mark follows the called tile
        return Act("call", seat, called, tuple(codes))
    return (
        Act("add_kan", seat, codes[-1]) if mark else Act("conceal_kan", seat, codes[0], (*codes,))
    )


def _stated(fields: Fields) -> Stated:
    han = 13 * integer(fields.get("damanguan") or 0, "damanguan") or fields.get("fanshu")
    return Stated(han, fields.get("fu"), tuple(map(_tile, fields.get("fubaopai") or ())))


def _step(kind: str, fields: Fields, dealer: int) -> Iterator[Event]:
    seat = (dealer + integer(fields.get("l", 0), "l")) % 4
    payments = points_of(_by_seat(fields.get("fenpei") or [], dealer), "fenpei")
    if kind in ("zimo", "gangzimo"):
        yield Act("draw", seat, _tile(fields["p"]) if fields["p"] else None)
    elif kind == "dapai":
        if "*" in fields["p"]:
            yield Act("declare", seat)
        yield Act("discard", seat, _tile(fields["p"]), (), "_" in fields["p"])
    elif kind in ("fulou", "gang"):
        yield _meld(kind, seat, fields["m"])
    elif kind == "kaigang":
        yield Act("reveal", 0, _tile(fields["baopai"]))
    elif kind == "hule":
        yield Win(seat, payments, stated_win(lambda: _stated(fields)))
    elif kind == "pingju":
        shown = tuple(map(bool, _by_seat(fields.get("shoupai") or [], dealer)))
        yield NoWinner(payments, shown, str(fields.get("name")).startswith("三家和"))


def events(game: Fields) -> Iterator[Event]:
    with reading(say("the_game")):
        rounds, first_dealer = list(game["log"]), integer(game.get("qijia", 0), "qijia")
        start = Start(names_of(game.get("player")), room=text_of(game.get("title")))
    yield start
    for count, steps in enumerate(rounds, 1):
        with reading(say("the_round", count=count)):
            dealer = (first_dealer + integer(steps[0]["qipai"]["jushu"], "jushu")) % 4
            found: list[Event] = [_deal(steps[0]["qipai"], dealer)]
            for step in steps[1:]:
                found += [it for kind, fields in step.items() for it in _step(kind, fields, dealer)]
        yield from found
    if game.get("rank"):  # it is filled in as the game ends
        with reading(say("the_game")):
            final = points_of(game.get("defen"), "defen")
        yield Scores(final, final=True)

"""Tenhou's mjlog. Its flat tags are scanned, not parsed as XML: logs are often cut short."""

import re
from collections.abc import Callable, Iterator
from html import unescape
from urllib.parse import unquote

from tingpai._basics.errors import ReplayError
from tingpai._basics.messages import say
from tingpai._logs.formats.fields import (
    count_of,
    integer,
    points_of,
    reading,
    stated_win,
)
from tingpai._play.events import Act, Deal, Event, NoWinner, Points, Scores, Start, Stated, Win
from tingpai._values.tiles import code_of_id

_TAGS_READ = r"[TUVWDEFG](?=\d)|mjloggm|GO|UN|INIT|N|DORA|REACH|AGARI|RYUUKYOKU"
_TAG = re.compile(rf"<({_TAGS_READ})(?![A-Za-z])([\d.]*+)([^<>]*+)>")
_LONGEST_TAG = 10_000
_ATTRIBUTE = re.compile(r"""(?<!\w)(\w++)\s*+=\s*+(["'])(.*?)\2""", re.S)
_STICK_LAID = re.compile(r"""step=["']2""")
_TURNS = {tag: ("draw", seat) for seat, tag in enumerate("TUVW")} | {
    tag: ("discard", seat) for seat, tag in enumerate("DEFG")
}
# Bits of the game's type.
_NO_RED_FIVES, _NO_OPEN_TANYAO, _SOUTH, _THREE_PLAYERS = 0x02, 0x04, 0x08, 0x10
_EXPERT, _FAST, _ADVANCED = 0x20, 0x40, 0x80
_HUNDREDS = 100
_HANDS = ("hai0", "hai1", "hai2", "hai3")
_LONGEST_LIST = 100
# Four pairs are about points. A game with chips has four more, about those.
_FIRST_OF_PAIRS, _SECOND_OF_PAIRS = slice(0, 8, 2), slice(1, 8, 2)


def _room(bits: int) -> str:
    """As Tenhou writes it, like 鳳南喰赤."""
    rank = "般上特鳳"[bool(bits & _ADVANCED) + 2 * bool(bits & _EXPERT)]
    rules = "喰" * (not bits & _NO_OPEN_TANYAO) + "赤" * (not bits & _NO_RED_FIVES)
    length = "南" if bits & _SOUTH else "東"
    return "三" * bool(bits & _THREE_PLAYERS) + rank + length + rules + "速" * bool(bits & _FAST)


def _numbers(fields: dict[str, str], key: str) -> list[int]:
    return [integer(text, key) for text in fields[key].split(",", _LONGEST_LIST)]


def _points(fields: dict[str, str], key: str, places: slice) -> Points | None:
    """Some of a list of numbers, which are in hundreds."""
    listed = fields[key].split(",", _LONGEST_LIST)[places] if fields.get(key) else []
    return points_of([_HUNDREDS * integer(text, key) for text in listed], key)


def _stated(fields: dict[str, str], code: Callable[[int], int]) -> Stated:
    """`yaku` has each one's number and then its han, and `ten` begins with the fu."""
    han = (
        13 * len(_numbers(fields, "yakuman"))
        if "yakuman" in fields
        else sum(_numbers(fields, "yaku")[1::2])
    )
    ura = _numbers(fields, "doraHaiUra") if "doraHaiUra" in fields else []
    return Stated(han, _numbers(fields, "ten")[0], tuple(map(code, ura)))


def _ending(tag: str, fields: dict[str, str], code: Callable[[int], int]) -> Iterator[Event]:
    payments = _points(fields, "sc", _SECOND_OF_PAIRS)  # each seat's score, then its change
    if tag == "AGARI":
        winner = integer(fields["who"], "who") if "who" in fields else None
        yield Win(winner, payments, stated_win(lambda: _stated(fields, code)))
    else:
        shown = tuple(f"hai{seat}" in fields for seat in range(4))
        yield NoWinner(payments, shown if payments else None, fields.get("type") == "ron3")
    if final := _points(fields, "owari", _FIRST_OF_PAIRS):
        yield Scores(final, final=True)


class _Game:
    def __init__(self, tells_sticks: bool) -> None:
        self.tells_sticks = tells_sticks
        self.rules = 0
        self.winds: int | None = None
        self.names: tuple[str, ...] = ()
        self.started = False

    def code(self, tile: int) -> int:
        if not 0 <= tile < 136:
            raise ReplayError(say("no_tile_id", tile=tile))
        return code_of_id(tile, not self.rules & _NO_RED_FIVES)

    def call(self, seat: int, bits: int) -> Act:
        if bits & 0x04:
            run, called = divmod(bits >> 10, 3)
            lowest = run // 7 * 9 + run % 7
            tiles = [4 * (lowest + n) + (bits >> 3 + 2 * n & 3) for n in range(3)]
        elif bits & 0x18:
            kind, called = divmod(bits >> 9, 3)
            fourth = 4 * kind + (bits >> 5 & 3)
            if not bits & 0x08:
                return Act("add_kan", seat, self.code(fourth))
            tiles = [tile for tile in range(4 * kind, 4 * kind + 4) if tile != fourth]
        elif bits & 0x20:
            return Act("north", seat)
        else:
            tiles, called = [(bits >> 10 << 2) + n for n in range(4)], bits >> 8 & 3
            if not bits & 3:
                return Act("conceal_kan", seat, self.code(tiles[1]))
        taken = self.code(tiles.pop(called))
        return Act("call", seat, taken, tuple(map(self.code, tiles)))

    def deal(self, fields: dict[str, str]) -> Deal:
        number, honba, *others, indicator = _numbers(fields, "seed")
        dealt = [_numbers(fields, key) for key in _HANDS if fields.get(key)]
        return Deal(
            [list(map(self.code, hand)) for hand in dealt],
            integer(fields["oya"], "oya"),
            self.code(indicator),
            number // 4,
            honba,
            _points(fields, "ten", slice(4)),
            count_of(others[0], "seed") if others else None,
        )

    def events(self, tag: str, fields: dict[str, str]) -> Iterator[Event]:
        if tag == "mjloggm":
            self.rules, self.names, self.started = 0, (), False
            self.winds = None
        elif tag == "GO":
            self.rules, self.names, self.started = integer(fields["type"], "type"), (), False
            self.winds = 2 if self.rules & _SOUTH else 1
        elif tag == "UN" and not self.names:  # a later one is a player reconnecting
            self.names = tuple(unquote(unescape(fields.get(f"n{n}", "")))[:100] for n in range(4))
        elif tag == "INIT":
            if not self.started:
                self.started = True
                rules = not self.rules & _NO_RED_FIVES, not self.rules & _NO_OPEN_TANYAO
                yield Start(
                    self.names,
                    *rules,
                    room=_room(self.rules),
                    winds=self.winds,
                    tells_sticks=self.tells_sticks,
                )
            yield self.deal(fields)
        elif tag == "N":
            yield self.call(integer(fields["who"], "who"), integer(fields["m"], "m"))
        elif tag == "DORA":
            yield Act("reveal", 0, self.code(integer(fields["hai"], "hai")))
        elif tag == "REACH":
            step = "declare" if integer(fields["step"], "step") == 1 else "accept"
            yield Act(step, integer(fields["who"], "who"))
        elif tag in ("AGARI", "RYUUKYOKU"):
            yield from _ending(tag, fields, self.code)


def events(text: str) -> Iterator[Event]:
    game, drawn = _Game(bool(_STICK_LAID.search(text))), None
    for tag, number, rest in map(re.Match.groups, _TAG.finditer(text)):
        if number and tag in _TURNS:
            (kind, seat), tile = _TURNS[tag], integer(number, tag)
            # Each copy has its own number, so one like the drawn tile is still a cut from the hand.
            yield Act(kind, seat, game.code(tile), (), tile == drawn)
            drawn = tile if kind == "draw" else None
        else:
            with reading(say("the_tag", tag=tag)):
                if len(rest) > _LONGEST_TAG:
                    raise ReplayError(say("line_too_long", longest=_LONGEST_TAG))
                found = list(game.events(tag, {k: v for k, _, v in _ATTRIBUTE.findall(rest)}))
            yield from found

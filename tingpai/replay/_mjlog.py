"""Tenhou's mjlog. Its flat tags are scanned, not parsed as XML: logs are often cut short."""

import re
from collections.abc import Iterator
from html import unescape
from urllib.parse import unquote

from tingpai._errors import ReplayError
from tingpai._tiles import code_of_id
from tingpai.replay._events import Act, Deal, Event, Start, reading

_TAG = re.compile(r"<([A-Za-z]++)(\d{0,9})([^<>]*+)>")
_ATTRIBUTE = re.compile(r"""(?<!\w)(\w++)\s*+=\s*+(["'])(.*?)\2""", re.S)
_TURNS = {tag: ("draw", seat) for seat, tag in enumerate("TUVW")} | {
    tag: ("discard", seat) for seat, tag in enumerate("DEFG")
}
_NO_RED_FIVES, _NO_OPEN_TANYAO = 0x02, 0x04


class _Game:
    def __init__(self) -> None:
        self.rules = 0
        self.names: tuple[str, ...] = ()
        self.started = False

    def code(self, tile: int | str) -> int:
        if not 0 <= int(tile) < 136:
            raise ReplayError(f"there is no tile {tile}")
        return code_of_id(int(tile), not self.rules & _NO_RED_FIVES)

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
        number, honba, *_, indicator = map(int, fields["seed"].split(","))
        dealt = [fields.get(f"hai{seat}", "") for seat in range(4)]
        return Deal(
            [[self.code(tile) for tile in hand.split(",")] for hand in dealt if hand],
            int(fields["oya"]),
            self.code(indicator),
            number // 4,
            honba,
        )

    def events(self, tag: str, fields: dict[str, str]) -> Iterator[Event]:
        if tag == "GO":
            self.rules, self.names, self.started = int(fields["type"]), (), False
        elif tag == "UN" and not self.names:  # a later one is a player reconnecting
            self.names = tuple(unquote(unescape(fields.get(f"n{n}", "")))[:100] for n in range(4))
        elif tag == "INIT":
            if not self.started:
                self.started = True
                yield Start(
                    self.names, not self.rules & _NO_RED_FIVES, not self.rules & _NO_OPEN_TANYAO
                )
            yield self.deal(fields)
        elif tag == "N":
            yield self.call(int(fields["who"]), int(fields["m"]))
        elif tag == "DORA":
            yield Act("reveal", 0, self.code(fields["hai"]))
        elif tag == "REACH" and fields["step"] == "1":
            yield Act("declare", int(fields["who"]))
        elif tag in ("AGARI", "RYUUKYOKU"):
            yield Act("win" if tag == "AGARI" else "exhaust")


def events(text: str) -> Iterator[Event]:
    game = _Game()
    for tag, number, rest in _TAG.findall(text):
        if number and tag in _TURNS:
            kind, seat = _TURNS[tag]
            yield Act(kind, seat, game.code(number))
        else:
            with reading(f"the tag {tag[:20]}"):
                found = list(game.events(tag, {k: v for k, _, v in _ATTRIBUTE.findall(rest)}))
            yield from found

"""Melds and hands: a player's own tiles, checked once."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from tingpai._basics.checks import quote, whole_number
from tingpai._basics.errors import NotationError, PositionError
from tingpai._basics.messages import Message, say
from tingpai._kernel.shapes import counting
from tingpai._kernel.shapes.spelling import read_plain_hand, spell_counts
from tingpai._values import notation
from tingpai._values.tiles import (
    CODE_OF,
    FIVES,
    KIND_OF,
    KINDS,
    NAMES,
    TILES,
    Tile,
    codes_of,
    expand,
    in_order,
    spell,
    tally,
)

_TALLY_LIMIT = 137  # a count must fit a byte, and so many tiles always include a fifth copy


def check_copies(codes: list[int], where: Message, field: str) -> None:
    """Refuse a fifth copy of a kind, or a second red five of a suit."""
    counts = [0] * len(NAMES)
    for code in codes:
        counts[KIND_OF[code]] += 1
        if counts[KIND_OF[code]] > 4:
            raise PositionError(
                say("fifth_copy", tile=NAMES[KIND_OF[code]], where=where, field=field)
            )
        if code >= KINDS:
            counts[code] += 1
            if counts[code] > 1:
                raise PositionError(say("second_red", tile=NAMES[code], where=where, field=field))


@dataclass(frozen=True, init=False, repr=False)
class Meld:
    """A chi, pon or kan: `Meld("345p")`, or `Meld("(1111z)")` for a concealed kan."""

    tiles: tuple[Tile, ...]
    concealed: bool

    def __init__(self, text: str) -> None:
        melds = read_melds(text)
        if len(melds) != 1:
            raise NotationError(say("not_one_meld", text=quote(text)))
        self.__dict__.update(melds[0].__dict__)

    @classmethod
    def _of(cls, codes: Iterable[int], concealed: bool = False) -> Self:
        meld = object.__new__(cls)
        meld.__dict__.update(tiles=in_order(codes), concealed=concealed)
        kinds = [tile.kind for tile in meld.tiles]
        low = kinds[0] if kinds else 0
        run = kinds == [low, low + 1, low + 2] and low < 27 and low % 9 < 7
        if not (run or kinds in ([low] * 3, [low] * 4)):
            raise PositionError(say("not_a_meld", meld=quote(str(meld))))
        if concealed and len(kinds) != 4:
            raise PositionError(say("not_concealed_kan", meld=meld))
        return meld

    @property
    def type(self) -> str:
        """`chi`, `pon` or `kan`."""
        if len(self.tiles) == 4:
            return "kan"
        return "pon" if self.tiles[0].kind == self.tiles[1].kind else "chi"

    def __str__(self) -> str:
        return f"({spell(self.tiles)})" if self.concealed else f"[{spell(self.tiles)}]"

    def __repr__(self) -> str:
        return f"Meld({str(self)!r})"


MeldInput = str | Meld | Iterable[str | Meld]


def _split_melds(text: str) -> list[Meld]:
    spelled = notation.read(text, "meld", "[(")
    melds = [Meld._of(codes, concealed) for codes, concealed in spelled.melds]
    if len(spelled.codes) > 4 and not melds and len(words := text.replace(",", " ").split()) > 1:
        return [meld for word in words for meld in _split_melds(word)]
    return [Meld._of(spelled.codes), *melds] if spelled.codes else melds


def read_melds(value: object) -> list[Meld]:
    items = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    melds = []
    for item in items:
        if not isinstance(item, str | Meld):
            raise NotationError(say("meld_type", item=quote(item)))
        melds += [item] if isinstance(item, Meld) else _split_melds(item)
    return melds


def _read_counts(value: Any) -> list[int]:
    try:
        counts = value.tolist() if hasattr(value, "tolist") else list(value)
    except TypeError:
        counts = None
    if not isinstance(counts, list) or isinstance(value, dict):
        raise NotationError(say("not_a_hand", value=quote(value)))
    if counts and all(isinstance(item, str) for item in counts):
        return notation.read_tiles(counts, "hand").codes
    if len(counts) != KINDS:
        raise NotationError(say("not_34_counts", count=len(counts)))
    checked = [whole_number(f"the count of {NAMES[k]}", n, 0, 4) for k, n in enumerate(counts)]
    return expand(bytes(checked), 0)


@dataclass(frozen=True, init=False, repr=False)
class Hand:
    """Concealed tiles and melds, from text in any notation, a list of tiles, or 34 counts."""

    counts: bytes
    """The concealed tiles as 34 counts, red fives included."""
    melds: tuple[Meld, ...]
    drawn: Tile | None
    """The tile marked with `+`, if any."""
    _reds: int

    def __init__(self, tiles: "HandInput", melds: MeldInput = ()) -> None:
        if type(tiles) is str and not melds and (plain := read_plain_hand(tiles)):
            self.__dict__.update(counts=plain[0], melds=(), drawn=None, _reds=plain[1])
            return
        if type(tiles) in (list, bytes) and not melds and counting.shanten(tiles, 4) >= -1:
            self.__dict__.update(counts=bytes(tiles), melds=(), drawn=None, _reds=0)  # type: ignore[arg-type]
            return
        extra = read_melds(melds) if melds != () else []
        if isinstance(tiles, Hand):
            self._fill(codes_of(tiles.tiles), [*tiles.melds, *extra], tiles.drawn)
        elif isinstance(tiles, str):
            spelled = notation.read(tiles, "hand", "[(+")
            inline = [Meld._of(codes, concealed) for codes, concealed in spelled.melds]
            drawn = None if spelled.drawn is None else TILES[spelled.drawn]
            self._fill(spelled.codes, inline + extra, drawn)
        else:
            self._fill(_read_counts(tiles), extra, None)

    @classmethod
    def _of(cls, codes: list[int], melds: Iterable[Meld] = (), drawn: Tile | None = None) -> Self:
        hand = object.__new__(cls)
        hand._fill(codes, list(melds), drawn)
        return hand

    def _fill(self, codes: list[int], melds: list[Meld], drawn: Tile | None) -> None:
        size = len(codes)
        if size == 0:
            raise PositionError(say("empty_hand"))
        counts, reds = tally(codes[:_TALLY_LIMIT])
        if melds or reds or max(counts) > 4:
            melded = [CODE_OF[tile] for meld in melds for tile in meld.tiles]
            check_copies(codes + melded, say("in_hand"), "hand")
        if size > 14 or size % 3 == 0:
            raise PositionError(say("hand_size", size=size))
        if melds and size // 3 + len(melds) != 4:
            raise PositionError(say("meld_count", size=size, value=4 - size // 3, count=len(melds)))
        if drawn and size % 3 == 1:
            raise PositionError(say("not_drawn_yet", size=size, drawn=drawn))
        self.__dict__.update(counts=counts, melds=tuple(melds), drawn=drawn, _reds=reds)

    @cached_property
    def tiles(self) -> tuple[Tile, ...]:
        """The concealed tiles, sorted."""
        return tuple([TILES[code] for code in expand(self.counts, self._reds)])

    @property
    def _mpsz(self) -> str:
        return spell_counts(self.counts, self._reds)

    def _typed(self) -> str:
        """The concealed tiles as text that keeps the drawn tile."""
        if self.drawn is None:
            return self._mpsz
        rest = list(self.tiles)
        rest.remove(self.drawn)
        return f"{spell(rest)}+{self.drawn}"

    def __len__(self) -> int:
        """The number of concealed tiles."""
        return sum(self.counts)

    def __str__(self) -> str:
        return self._mpsz + "".join(map(str, self.melds))

    def __repr__(self) -> str:
        return f"Hand({self._typed() + ''.join(map(str, self.melds))!r})"


HandInput = str | Hand | Iterable[int] | Iterable[str]


def with_implied_reds(hand: Hand) -> Hand:
    """Where the player holds all four fives of a suit and none is written red, one is."""
    if not hand.melds and 4 not in hand.counts[4:23:9]:
        return hand
    groups = [expand(hand.counts, hand._reds), *(codes_of(meld.tiles) for meld in hand.melds)]
    implied = [five for five in FIVES if sum(group.count(five) for group in groups) == 4]
    if not implied:
        return hand
    for five in implied:
        group = next(group for group in reversed(groups) if five in group)
        group[group.index(five)] = KINDS + FIVES.index(five)
    melds = [Meld._of(new, old.concealed) for new, old in zip(groups[1:], hand.melds, strict=True)]
    return Hand._of(groups[0], melds, hand.drawn)

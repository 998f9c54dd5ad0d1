"""Tiles, and how they are written.

A *kind* is 0-33 in the order 1m-9m, 1p-9p, 1s-9s, 1z-7z. A *code* is a kind, or 34-36 for the red
five of each suit. *Counts* are 34 bytes, reds included; *reds* is one bit for each suit.
"""

from collections.abc import Iterable
from itertools import groupby
from operator import mul
from typing import Any, NoReturn, TypeVar

from tingpai._basics.checks import quote
from tingpai._basics.errors import NotationError
from tingpai._basics.messages import say
from tingpai._kernel.scoring.rules import dora_of

KINDS = 34
FIVES = (4, 13, 22)
EAST, NORTH = 27, 30
ORPHANS = (0, 8, 9, 17, 18, 26, *range(EAST, KINDS))  # terminals and honours
NAMES = (*[f"{rank}{suit}" for suit in "mpsz" for rank in range(1, 10)][:KINDS], "0m", "0p", "0s")
KIND_OF = (*range(KINDS), *FIVES)
MJAI_NAMES = (*NAMES[:27], *"ESWNPFC", "5mr", "5pr", "5sr")
CODE_OF = {name: code for names in (NAMES, MJAI_NAMES) for code, name in enumerate(names)}
# Tile order: a red five stands just before the plain ones.
ORDER = tuple(2 * KIND_OF[code] + (code < KINDS) for code in range(len(NAMES)))
_KIND_BYTES = [bytes([kind]) for kind in range(KINDS)]
FULL_SET = {4: bytes([4] * KINDS), 3: bytes([4] + [0] * 7 + [4] * 26)}
ALL_REDS = {4: 0b111, 3: 0b110}
# For each indicator's kind, the kind that it makes dora.
DORA_OF = {players: bytes(dora_of(kind, players) for kind in range(KINDS)) for players in (3, 4)}


class Tile(str):
    """One tile. It is its own mpsz name, so `Tile("5pr") == "0p"`."""

    __slots__ = ()

    def __new__(cls, name: str) -> "Tile":
        """`name` is in mpsz (`0p`, `1z`) or mjai (`5pr`, `E`) spelling."""
        if not isinstance(name, str) or name not in CODE_OF:
            raise NotationError(say("not_a_tile", name=quote(name)))
        return TILES[CODE_OF[name]]

    @property
    def kind(self) -> int:
        """The tile's place in a 34-tile array."""
        return KIND_OF[CODE_OF[self]]

    @property
    def red(self) -> bool:
        return self[0] == "0"

    @property
    def mjai(self) -> str:
        return MJAI_NAMES[CODE_OF[self]]


TILES = tuple(str.__new__(Tile, name) for name in NAMES)
_Value = TypeVar("_Value")


class _ReadOnly(dict[str, _Value]):
    __slots__ = ()

    def _refuse(self, *args: Any, **keywords: Any) -> NoReturn:
        raise TypeError("results are read-only; copy with dict(...) first")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)


class ByKind(_ReadOnly[Any]):
    """A read-only dict with a value for every kind. Any name of a tile finds its kind."""

    __slots__ = ()

    def __missing__(self, name: str) -> Any:
        return self[NAMES[KIND_OF[CODE_OF[name]]]]


class TileCounts(_ReadOnly[int]):
    """A read-only dict from tile names to copies. Its `str` is the names in compact mpsz."""

    __slots__ = ()

    def __str__(self) -> str:
        return spell(self)


def spell(tiles: Iterable[str], gap: str = "") -> str:
    """Compact mpsz, in the order given."""
    runs = groupby(tiles, key=lambda name: name[1])
    return gap.join(["".join([name[0] for name in run]) + suit for suit, run in runs])


def in_order(codes: Iterable[int]) -> tuple[Tile, ...]:
    return tuple([TILES[code] for code in sorted(codes, key=ORDER.__getitem__)])


def codes_of(tiles: Iterable[str]) -> list[int]:
    return [CODE_OF[tile] for tile in tiles]


def mask_of(tiles: Iterable[Tile]) -> int:
    """A bit for each kind among them."""
    return sum({1 << tile.kind for tile in tiles})


def kinds_in(mask: int) -> tuple[Tile, ...]:
    return tuple([TILES[kind] for kind in range(KINDS) if mask >> kind & 1]) if mask else ()


def tally(codes: Iterable[int]) -> tuple[bytes, int]:
    """Counts and reds of tiles already known to be possible."""
    counts, reds = bytearray(KINDS), 0
    for code in codes:
        counts[KIND_OF[code]] += 1
        if code >= KINDS:
            reds |= 1 << code - KINDS
    return bytes(counts), reds


def expand(counts: bytes, reds: int) -> list[int]:
    """The codes of counts and reds, in tile order."""
    codes = list(b"".join(map(mul, _KIND_BYTES, counts)))
    for suit, five in enumerate(FIVES if reds else ()):
        if reds >> suit & 1:
            codes[codes.index(five)] = KINDS + suit
    return codes


def code_of_id(tile_id: int, red_fives: bool) -> int:
    """The code of one of the 136 tiles, numbered as on Tenhou."""
    return KINDS + tile_id // 36 if red_fives and tile_id in (16, 52, 88) else tile_id // 4

"""Shanten and effective tiles, with no search."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Unpack

from tingpai._kernel.shapes import counting
from tingpai._kernel.shapes.discards import Discards, widest_first
from tingpai._values.hand import Hand
from tingpai._values.json_form import assemble
from tingpai._values.keywords import PositionKeywords
from tingpai._values.position import Position, PositionInput, as_position
from tingpai._values.position_facts import discard_mask, pool_of, pool_size
from tingpai._values.tiles import NAMES, TILES, Tile, TileCounts

_FORM_NAMES = ("regular", "seven_pairs", "thirteen_orphans")
FORMS = tuple(
    tuple(name for place, name in enumerate(_FORM_NAMES) if mask >> place & 1) for mask in range(8)
)
_ANY_DISCARD = (1 << len(NAMES)) - 1
_quick_shanten = counting.shanten


class Discard(NamedTuple):
    """The counts that one discard leaves. Use the fields by name: more may be added."""

    discard: Tile | None
    """None for a hand that is waiting to draw."""
    shanten: int
    effective: TileCounts
    """The kinds that lower shanten and have a live copy, with their copies."""
    K: int
    dead: tuple[str, ...]
    """The kinds that would lower shanten, but have no live copy."""
    furiten: bool
    forms: tuple[str, ...]
    """The forms that give the shanten: `regular`, `seven_pairs`, `thirteen_orphans`."""

    def to_dict(self) -> dict[str, Any]:
        listed = {"effective": dict(self.effective), "dead": [*self.dead], "forms": [*self.forms]}
        return {**self._asdict(), **listed, "discard": self.discard and str(self.discard)}


_LABELS = (TILES, NAMES, FORMS, TileCounts, Discard)


@dataclass(frozen=True, repr=False)
class Ukeire:
    """Every legal discard, by shanten, then K, then tile order."""

    position: Position
    candidates: tuple[Discard, ...]

    @property
    def shanten(self) -> int:
        return counting.shanten(self.position.hand.counts, self.position.rules.players)

    @property
    def N(self) -> int:
        return pool_size(self.position)

    @property
    def best(self) -> Discard:
        return self.candidates[0]

    def to_dict(self) -> dict[str, Any]:
        return {
            "schema": 1,
            "hand": self.position.hand._mpsz,
            "shanten": self.shanten,
            "N": self.N,
            "candidates": [candidate.to_dict() for candidate in self.candidates],
        }

    def __repr__(self) -> str:
        best = f"best={self.best.discard!r} K={self.best.K}"
        return f"<Ukeire {self.position.hand} shanten={self.shanten} {best}>"


def discards_of(position: Position) -> Discards:
    """The legal discards in tile order."""
    hand = position.hand
    legal = discard_mask(position) if position.riichi or position.forbidden else _ANY_DISCARD
    river = sum({1 << tile.kind for tile in position.river}) if position.river else 0
    pool, players = pool_of(position), position.rules.players
    return Discards(hand.counts, hand._reds, legal, pool, river, players, _LABELS)


def count_discards(position: Position) -> list[Discard]:
    return discards_of(position).rows()


def count_any(counts: bytes, reds: int, pool: bytes, players: int) -> list[Discard]:
    """`count_discards` for a hand met along a route."""
    return Discards(counts, reds, _ANY_DISCARD, pool, 0, players, _LABELS).rows()


def shanten(hand: PositionInput, players: int | None = None) -> int:
    """Tiles missing from the nearest complete hand, less one: 0 is tenpai and -1 is complete.

    `hand` is text, a Hand, a Position or 34 counts. `players` is 4 unless the Position says 3.
    """
    found = _quick_shanten(hand, 4 if players is None else players)
    if found >= -1:
        return found
    if players is None and not isinstance(hand, Position):
        return _quick_shanten(Hand(hand).counts, 4)
    position = Position(hand, players=players)
    return _quick_shanten(position.hand.counts, position.rules.players)


def ukeire(hand: PositionInput, **table: Unpack[PositionKeywords]) -> Ukeire:
    """Shanten and live effective tiles for every legal discard."""
    position = as_position(hand, table)
    candidates = widest_first(count_discards(position))
    return assemble(Ukeire, {"position": position, "candidates": candidates})

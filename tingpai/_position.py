"""A position: a hand and everything else that its player can see."""

import re
from dataclasses import dataclass, field
from typing import Any, Unpack

from tingpai._errors import PositionError
from tingpai._hand import Hand, HandInput, Meld, check_copies
from tingpai._kernel import counting
from tingpai._keywords import KEYWORDS, TENHOU, Rules, Table, check_in_game, read_table
from tingpai._tiles import (
    ALL_REDS,
    CODE_OF,
    DORA_OF,
    FIVES,
    FULL_SET,
    KIND_OF,
    KINDS,
    NAMES,
    NORTH,
    TILES,
    Tile,
    codes_of,
    expand,
    spell,
    tally,
)

_FULL_HORIZON = 18
_NO_TILES = {"draws", "turn", "tiles_left", "round_wind", "seat_wind"}
_PLACES = {key: place for place, key in enumerate(KEYWORDS)}
_COPIES_LEFT = bytes([4, 3, 2, 1]).ljust(256, b"\0")


# A keyword given beside a Position also replaces those that would overrule or contradict it.
_REPLACES = {
    "turn": ("draws", "tiles_left"),
    "tiles_left": ("draws",),
    "dora": ("dora_indicators",),
    "dora_indicators": ("dora",),
}


def overlay(defaults: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    replaced = {old for key in given for old in _REPLACES.get(key, ())}
    return {key: value for key, value in defaults.items() if key not in replaced} | given


@dataclass(frozen=True, init=False, repr=False)
class Position:
    """A hand with its table keywords, checked once. It can stand for both in any call.

    `Position(position, draws=3)` is a changed copy.
    """

    hand: Hand
    river: tuple[Tile, ...] = ()
    norths: int = 0
    riichi: bool = False
    forbidden: tuple[Tile, ...] = ()
    visible: tuple[Tile, ...] = ()
    dora_indicators: tuple[Tile, ...] = ()
    wall: tuple[Tile, ...] | None = None
    draws: int | None = None
    """As given. The horizon that follows from it is in a result's `model`."""
    turn: int | None = None
    tiles_left: int | None = None
    round_wind: str = "E"
    seat_wind: str = "S"
    rules: Rules = TENHOU
    _called: tuple[int, ...] = ()  # places in the river
    _unseen: bytes = b""
    _pool: bytes = b""
    _pool_reds: int = 0
    # Set by a tracker: the discard on offer, which `visible` already includes.
    _offer: Tile | None = field(default=None, compare=False)

    def __init__(self, hand: "HandInput | Position", **table: Unpack[Table]) -> None:
        given: dict[str, Any] = {key: value for key, value in table.items() if value is not None}
        if isinstance(hand, Position):
            kept = hand.to_dict()
            if "visible" not in given and hand._offer:
                self.__dict__["_offer"] = hand._offer
            hand, given = kept.pop("hand"), overlay(kept, given)
        assert not isinstance(hand, Position)
        fields = self.__dict__
        melds = given.get("melds", ())
        own = fields["hand"] = hand if isinstance(hand, Hand) and not melds else Hand(hand, melds)
        if given:
            fields.update(read_table(given))
        if given.keys() <= _NO_TILES and not own.melds and 4 not in own.counts[4:23:9]:
            # A hand with nothing else in view is the common case in a bot's inner loop.
            fields["_unseen"] = fields["_pool"] = own.counts.translate(_COPIES_LEFT)
            fields["_pool_reds"] = 7 ^ own._reds
        else:
            self._count_tiles()
            self._check_state()

    @classmethod
    def _of(cls, hand: Hand, **fields: Any) -> "Position":
        """From fields that are already values, as a tracker has them."""
        position = object.__new__(cls)
        position.__dict__.update(fields, hand=hand)
        position._count_tiles()
        position._check_state()
        return position

    @property
    def melds(self) -> tuple[Meld, ...]:
        return self.hand.melds

    @property
    def dora(self) -> tuple[Tile, ...]:
        following = DORA_OF[self.rules.players]
        return tuple([TILES[following[tile.kind]] for tile in self.dora_indicators])

    @property
    def _closed(self) -> bool:
        return not self.hand.melds or all(meld.concealed for meld in self.melds)

    @property
    def _may_declare(self) -> bool:
        """Riichi needs a draw of one's own still to come."""
        wall_allows = self.tiles_left is None or self.tiles_left >= self.rules.players
        return self._closed and not self.riichi and wall_allows and self._horizon > 0

    @property
    def _shape_only(self) -> bool:
        """A short hand whose finished sets are not named."""
        return not self.melds and len(self.hand) < 13

    @property
    def _must_discard(self) -> bool:
        return len(self.hand) % 3 == 2

    @property
    def _horizon(self) -> int:
        if self.draws is not None:
            return self.draws
        if self.tiles_left is not None:
            return min(self.tiles_left // self.rules.players, sum(self._pool))
        turn = len(self.river) + self._must_discard if self.turn is None else self.turn
        return max(0, min(_FULL_HORIZON - turn, sum(self._pool)))

    def _exposed(self) -> list[int]:
        return [CODE_OF[tile] for meld in self.melds for tile in meld.tiles] + [NORTH] * self.norths

    def _seen_elsewhere(self) -> list[int]:
        """A called river tile is counted with its meld, which is among the visible tiles."""
        seen, unmatched = codes_of(self.visible + self.dora_indicators), list(self.visible)
        for place, tile in enumerate(self.river):
            if place in self._called and tile in unmatched:
                unmatched.remove(tile)
            else:
                seen.append(CODE_OF[tile])
        return seen

    def _count_tiles(self) -> None:
        players = self.rules.players
        if self.rules.red_fives:
            self.__dict__["hand"] = _with_implied_reds(self.hand)
        seen = expand(self.hand.counts, self.hand._reds) + self._exposed() + self._seen_elsewhere()
        wall = codes_of(self.wall or ())
        check_copies(seen, "the hand and the tiles in view together")
        if wall:
            check_copies(seen + wall, "the hand, the tiles in view and the wall together")
        check_in_game(seen + wall + codes_of(self.forbidden), self.rules)
        counts, reds = tally(seen)
        unseen = bytes(
            [full - count for full, count in zip(FULL_SET[players], counts, strict=True)]
        )
        pool, pool_reds = (unseen, 0) if self.wall is None else tally(wall)
        for suit, five in enumerate(FIVES if self.rules.red_fives else ()):
            # If the red five is not in view, it is in any pool that holds all the unseen fives.
            if pool[five] and pool[five] == unseen[five] and not reds >> suit & 1:
                pool_reds |= 1 << suit & ALL_REDS[players]
        self.__dict__.update(_unseen=unseen, _pool=pool, _pool_reds=pool_reds)

    def _check_state(self) -> None:
        if self.draws is not None and self.draws > sum(self._pool):
            raise PositionError(f"draws is {self.draws}, but the pool has {sum(self._pool)} tiles")
        if self.rules.players == 3 and any(meld.type == "chi" for meld in self.melds):
            raise PositionError("there is no chi with three players")
        if self.riichi:
            if not self._closed:
                raise PositionError("a hand with an open meld cannot be in riichi")
            if counting.shanten(self.hand.counts, self.rules.players) > 0:
                raise PositionError("a hand in riichi must be tenpai")
        if self._must_discard and not any(
            self._legal_discards() >> CODE_OF[tile] & 1 for tile in self.hand.tiles
        ):
            cause = "keeps the hand in riichi tenpai" if self.riichi else "is left by forbidden"
            raise PositionError(f"no legal discard {cause}")

    def _legal_discards(self) -> int:
        """A mask of tile codes; it may include tiles that are not held."""
        legal = (1 << len(NAMES)) - 1
        if self.forbidden:
            barred = {tile.kind for tile in self.forbidden}
            legal = sum(1 << code for code, kind in enumerate(KIND_OF) if kind not in barred)
        if self.riichi and self._must_discard:
            choices = {self.hand.drawn} if self.hand.drawn else set(self.hand.tiles)
            legal &= sum(1 << CODE_OF[tile] for tile in choices if self._keeps_tenpai(tile))
        return legal

    def _keeps_tenpai(self, discard: Tile) -> bool:
        counts = bytearray(self.hand.counts)
        counts[discard.kind] -= 1
        return counting.shanten(bytes(counts), self.rules.players) == 0

    def _spelled_river(self) -> str:
        ends = [0, *(place + 1 for place in self._called), len(self.river)]
        return "-".join(spell(self.river[ends[i] : ends[i + 1]]) for i in range(len(ends) - 1))

    def to_dict(self) -> dict[str, Any]:
        """The hand and the keywords not at their defaults: `Position(**p.to_dict()) == p`."""
        found: dict[str, Any] = {"hand": self.hand._typed()}
        if self.melds:
            found["melds"] = [str(meld) for meld in self.melds]
        for key in sorted(self.__dict__.keys() & _PLACES, key=_PLACES.__getitem__):
            if (value := self.__dict__[key]) != getattr(Position, key):
                found[key] = spell(value) if isinstance(value, tuple) else value
        if self.river:
            found["river"] = self._spelled_river()
        if self.rules is not TENHOU:
            defaults = vars(TENHOU)
            found |= {key: rule for key, rule in vars(self.rules).items() if rule != defaults[key]}
        return found

    def __repr__(self) -> str:
        keywords = self.to_dict()
        parts = [
            repr(keywords.pop("hand")),
            *(f"{key}={value!r}" for key, value in keywords.items()),
        ]
        return f"Position({', '.join(parts)})"


PositionInput = HandInput | Position


def as_position(hand: PositionInput, table: Table) -> Position:
    return hand if isinstance(hand, Position) and not table else Position(hand, **table)


def command_line(position: Position, **options: Any) -> str:
    """A `tingpai analyze` command that means exactly this position."""
    keywords = position.to_dict() | options
    words = ["tingpai", "analyze", keywords.pop("hand")]
    for key, value in keywords.items():
        flag = key.replace("_", "-")
        if isinstance(value, bool):
            words.append(f"--{flag}" if value else f"--no-{flag}")
        else:
            words += [f"--{flag}", "".join(value) if isinstance(value, list) else str(value)]
    # Double quotes also work in Windows shells, and tile notation has nothing that they expand.
    return " ".join(word if re.fullmatch(r"[\w+-]+", word) else f'"{word}"' for word in words)


def _with_implied_reds(hand: Hand) -> Hand:
    """Where the player holds all four fives of a suit and none is written red, one is."""
    groups = [expand(hand.counts, hand._reds), *(codes_of(meld.tiles) for meld in hand.melds)]
    implied = [five for five in FIVES if sum(group.count(five) for group in groups) == 4]
    if not implied:
        return hand
    for five in implied:
        group = next(group for group in reversed(groups) if five in group)
        group[group.index(five)] = KINDS + FIVES.index(five)
    melds = [Meld._of(new, old.concealed) for new, old in zip(groups[1:], hand.melds, strict=True)]
    return Hand._of(groups[0], melds, hand.drawn)

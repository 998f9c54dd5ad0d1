"""A position: a hand and everything else that its player can see."""

from dataclasses import dataclass, field
from typing import Any, TypedDict, Unpack

from tingpai._checks import quote, switch, whole_number
from tingpai._errors import PositionError, TingpaiError
from tingpai._hand import Hand, HandInput, Meld, MeldInput, check_copies
from tingpai._kernel import counting
from tingpai._notation import TileInput, read_tile, read_tiles
from tingpai._tiles import (
    ALL_REDS,
    CODE_OF,
    DORA_OF,
    EAST,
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
    in_order,
    spell,
    tally,
)

MOST_DRAWS = 30
LIVE_WALL = {4: 70, 3: 55}
_FULL_HORIZON = 18
_COPIES_LEFT = bytes([4, 3, 2, 1]).ljust(256, b"\0")


class Table(TypedDict, total=False):
    """The keywords that describe a position. None leaves one at its default."""

    melds: MeldInput | None
    river: TileInput | None
    norths: int | None
    riichi: bool | None
    forbidden: TileInput | None
    visible: TileInput | None
    dora_indicators: TileInput | None
    dora: TileInput | None
    wall: TileInput | None
    draws: int | None
    turn: int | None
    tiles_left: int | None
    round_wind: str | None
    seat_wind: str | None
    players: int | None
    red_fives: bool | None
    open_tanyao: bool | None
    tsumo_loss: bool | None


KEYWORDS = tuple(Table.__annotations__)
# A keyword given beside a Position also replaces those that would overrule or contradict it.
_REPLACES = {
    "turn": ("draws", "tiles_left"),
    "tiles_left": ("draws",),
    "dora": ("dora_indicators",),
}


@dataclass(frozen=True)
class Rules:
    """The rules that vary between tables. The defaults are Tenhou's."""

    players: int = 4
    red_fives: bool = True
    open_tanyao: bool = True
    tsumo_loss: bool = True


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
    rules: Rules = Rules()
    _called: tuple[int, ...] = ()  # places in the river
    _unseen: bytes = b""
    _pool: bytes = b""
    _pool_reds: int = 0
    # Set by a tracker: the discard on offer, which `visible` already includes.
    _offer: Tile | None = field(default=None, compare=False)

    def __init__(self, hand: "HandInput | Position", **table: Unpack[Table]) -> None:
        given: dict[str, Any] = {key: value for key, value in table.items() if value is not None}
        if isinstance(hand, Position):
            replaced = {old for key in given for old in _REPLACES.get(key, ())}
            kept = {key: value for key, value in hand.to_dict().items() if key not in replaced}
            if "visible" not in given and hand._offer:
                self.__dict__["_offer"] = hand._offer
            hand, given = kept.pop("hand"), kept | given
        assert not isinstance(hand, Position)
        fields = self.__dict__
        melds = given.get("melds", ())
        own = fields["hand"] = hand if isinstance(hand, Hand) and not melds else Hand(hand, melds)
        if given or own.melds or 4 in own.counts[4:23:9]:
            fields.update(_read_table(given))
            self._count_tiles()
            self._check_state()
        else:
            # A bare hand is the common case in a bot's inner loop.
            fields["_unseen"] = fields["_pool"] = own.counts.translate(_COPIES_LEFT)
            fields["_pool_reds"] = 7 ^ own._reds

    @property
    def melds(self) -> tuple[Meld, ...]:
        return self.hand.melds

    @property
    def dora(self) -> tuple[Tile, ...]:
        following = DORA_OF[self.rules.players]
        return tuple([TILES[following[tile.kind]] for tile in self.dora_indicators])

    @property
    def _closed(self) -> bool:
        return all(meld.concealed for meld in self.melds)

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
        _check_in_game(seen + wall + codes_of(self.forbidden), self.rules)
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
        if len(self.__dict__) == 4:  # a bare hand
            return found
        if self.melds:
            found["melds"] = [str(meld) for meld in self.melds]
        for key in KEYWORDS:
            if key in self.__dict__ and (value := self.__dict__[key]) != getattr(Position, key):
                found[key] = spell(value) if isinstance(value, tuple) else value
        if self.river:
            found["river"] = self._spelled_river()
        defaults = vars(Position.rules)
        return found | {
            key: value for key, value in vars(self.rules).items() if value != defaults[key]
        }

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


def _check_in_game(codes: list[int], rules: Rules) -> None:
    for code in codes:
        if not FULL_SET[rules.players][KIND_OF[code]]:
            raise PositionError(f"there is no {NAMES[code]} with three players: 2m-8m are left out")
        if code >= KINDS and not rules.red_fives:
            raise PositionError(f"{NAMES[code]} is a red five, but red_fives is off")


def _read_wind(name: str, value: object) -> str:
    words = {"east": "E", "south": "S", "west": "W", "north": "N"}
    spelling = {**words, **{letter.lower(): letter for letter in "ESWN"}}
    try:
        kind = read_tile(spelling.get(str(value).lower(), value), name).kind
    except TingpaiError:
        kind = 0
    if not EAST <= kind <= NORTH:
        raise PositionError(f"{name} must be E, S, W, N or 1z-4z, not {quote(value)}")
    return "ESWN"[kind - EAST]


def _read_indicators(given: dict[str, Any], rules: Rules) -> tuple[Tile, ...]:
    codes = read_tiles(given.get("dora_indicators", ()), "dora_indicators").codes
    dora = read_tiles(given.get("dora", ()), "dora").codes
    _check_in_game(dora, rules)
    derived = [DORA_OF[rules.players].index(KIND_OF[code]) for code in dora]
    if codes and derived and sorted(derived) != sorted(KIND_OF[code] for code in codes):
        raise PositionError(
            f"dora {spell(in_order(dora))} has the indicators {spell(in_order(derived))}, but "
            f"dora_indicators is {spell(in_order(codes))}; give one of the two"
        )
    if len(codes or derived) > 5:
        raise PositionError(f"there are {len(codes or derived)} dora indicators; the most is 5")
    return tuple([TILES[code] for code in codes or derived])


def _read_table(given: dict[str, Any]) -> dict[str, Any]:
    """The fields of a Position, each checked by itself or against the rules."""
    for key in given.keys() - set(KEYWORDS):
        raise TingpaiError(f"unknown keyword {quote(key)}; a position has {', '.join(KEYWORDS)}")
    players = whole_number("players", given.get("players", 4), 3, 4)
    switches = ("red_fives", "open_tanyao", "tsumo_loss")
    rules = Rules(players, *(switch(key, given.get(key, True)) for key in switches))
    fields: dict[str, Any] = {"rules": rules}
    limits = {"norths": 4, "draws": MOST_DRAWS, "turn": 40, "tiles_left": LIVE_WALL[players]}
    for key, value in given.items():
        if key in limits:
            fields[key] = whole_number(key, value, 0, limits[key])
        elif key in ("visible", "forbidden", "wall"):
            fields[key] = in_order(read_tiles(value, key).codes)
        elif key in ("round_wind", "seat_wind"):
            fields[key] = _read_wind(key, value)
        elif key == "riichi":
            fields[key] = switch(key, value)
        elif key == "river":
            river = read_tiles(value, key, "-")
            fields.update(
                river=tuple([TILES[code] for code in river.codes]), _called=(*river.called,)
            )
    if "dora" in given or "dora_indicators" in given:
        fields["dora_indicators"] = _read_indicators(given, rules)
    if players == 3 and fields.get("seat_wind") == "N":
        raise PositionError("there is no North seat with three players")
    if players == 4 and fields.get("norths"):
        raise PositionError("norths are extracted only with three players; add players=3")
    return fields

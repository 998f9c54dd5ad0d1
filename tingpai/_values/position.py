"""A position: a hand and everything else that its player can see.

Only the `position` modules touch its private members; their functions speak for them.
"""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any, Unpack

from tingpai._basics.errors import TingpaiError, blame
from tingpai._values.hand import Hand, HandInput, Meld
from tingpai._values.keyword_readers import indicators_from, read_keywords
from tingpai._values.keywords import POSITION_FIELDS, PositionKeywords
from tingpai._values.opponent import PLACES, Opponent, spell_river
from tingpai._values.order import infer_order
from tingpai._values.position_checks import check_discards, check_rules, check_state
from tingpai._values.position_facts import dealer_of
from tingpai._values.position_tiles import count_tiles, laid_out, seat_opponents, set_pool
from tingpai._values.rules import TENHOU, Rules, rules_of
from tingpai._values.tiles import (
    DORA_OF,
    KINDS,
    TILES,
    Tile,
    spell,
)

_SIMPLE = {"draws", "turn", "tiles_left", "round_wind", "seat_wind", "dora_indicators"}
_COPIES_LEFT = bytes([4, 3, 2, 1]).ljust(256, b"\0")
_RULES = tuple(vars(TENHOU))
# A keyword given beside a Position also replaces those that would overrule it.
_REPLACES = {"turn": ("draws", "tiles_left"), "tiles_left": ("draws",)}
_REPLACES |= {"riichi": ("double_riichi",)}
_REPLACES |= dict.fromkeys(("visible", *PLACES[4]), ("on_offer",))


@dataclass(frozen=True, init=False, repr=False)
class Position:
    """A hand with its table keywords, checked once. It can stand for both in any call.

    >>> position = Position("222567m34p33667s1z", left="1z9m5s*", turn=4)
    >>> position.opponents[2].riichi_at, position.visible
    (2, ('9m', '5s', '1z'))
    >>> Position(position, draws=3).draws  # a changed copy
    3
    """

    hand: Hand
    river: tuple[Tile, ...] = ()
    norths: int = 0
    riichi: bool = False
    forbidden: tuple[Tile, ...] = ()
    visible: tuple[Tile, ...] = ()
    """All that the others have laid out: the opponents' tiles, and any more that were given."""
    dora_indicators: tuple[Tile, ...] = ()
    wall: tuple[Tile, ...] | None = None
    draws: int | None = None
    """As given. The horizon that follows from it is in a result's `model`."""
    turn: int | None = None
    tiles_left: int | None = None
    round_wind: str = "E"
    seat_wind: str = "S"
    rules: Rules = TENHOU
    opponents: tuple[Opponent, ...] = ()
    """Right, across and left; or none, if nothing was said of any."""
    order: str = ""
    """Who made each discard: `m` for the player, `r`, `a` or `l`. Empty where it is not known."""
    on_offer: Tile | None = None
    """The discard just made, which `visible` already includes."""
    passed_win: bool = False
    rinshan: bool = False
    scores: tuple[int, ...] | None = None
    honba: int = 0
    sticks: int = 0
    double_riichi: bool = False
    round: str | None = None
    """Like `S4`."""
    length: str = "south"
    _called: tuple[int, ...] = ()  # places in the river
    _unseen: bytes = b""
    _pool: bytes = b""
    _pool_reds: int = 0

    def __init__(self, hand: "HandInput | Position", **table: Unpack[PositionKeywords]) -> None:
        fields, values = self.__dict__, {}
        if table:
            values = read_keywords({key: it for key, it in table.items() if it is not None})
        if isinstance(hand, Position):
            fields.update(hand.__dict__)
            if "melds" in values:
                fields["hand"] = _read_hand(hand.hand._typed(), values["melds"])
        else:
            own = fields["hand"] = _read_hand(hand, values.get("melds", ()))
            if values.keys() <= _SIMPLE and not own.melds and self._take_simply(values):
                return
        self._take(values, hand if isinstance(hand, Position) else None)

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        if offer := self.__dict__.pop("_offer", None):  # its name in release 1
            self.__dict__["on_offer"] = offer

    @property
    def melds(self) -> tuple[Meld, ...]:
        return self.hand.melds

    @property
    def dora(self) -> tuple[Tile, ...]:
        following = DORA_OF[self.rules.players]
        return tuple([TILES[following[tile.kind]] for tile in self.dora_indicators])

    def _take_simply(self, values: dict[str, Any]) -> bool:
        """A hand with at most an indicator in view is the common case in a bot's inner loop. False,
        if there is anything to check or to infer: a fifth copy, or which five is red."""
        seen, shown = self.hand.counts, values.get("dora_indicators", ())
        if shown:
            kind = shown[0]
            if len(shown) > 1 or kind >= KINDS or seen[kind] == 4:
                return False
            seen = seen[:kind] + bytes([seen[kind] + 1]) + seen[kind + 1 :]
        if 4 in seen[4:23:9]:
            return False
        unseen = seen.translate(_COPIES_LEFT)
        self.__dict__.update(values, _unseen=unseen, _pool=unseen, _pool_reds=7 ^ self.hand._reds)
        self.__dict__["dora_indicators"] = (TILES[shown[0]],) if shown else ()
        return True

    def _take(self, values: dict[str, Any], old: "Position | None") -> None:
        """Lay read keywords over the fields, and check the whole."""
        fields = self.__dict__
        if "round" in values:
            values.setdefault("round_wind", values["round"][0])
        elif values.get("round_wind", self.round_wind) != self.round_wind:
            fields.pop("round", None)
        for overruling in (name for key in values for name in _REPLACES.get(key, ())):
            fields.pop(overruling, None)
        fields.update({key: value for key, value in values.items() if key in _PLAIN})
        if "preset" in values:
            fields["rules"] = rules_of(values["preset"], self.rules.players)
        if stated := {key: values[key] for key in _RULES if key in values}:
            fields["rules"] = replace(self.rules, **stated)
        if river := values.get("river"):
            fields["river"] = tuple([TILES[code] for code in river.codes])
            fields["_called"] = tuple(river.marked["-"])
            fields["riichi"] = self.riichi or bool(river.marked["*"])
        if values.get("double_riichi"):
            fields["riichi"] = True
        if "dora" in values or "dora_indicators" in values:
            given = values.get("dora_indicators", []), values.get("dora", [])
            fields["dora_indicators"] = indicators_from(*given, self.rules)
        check_rules(self)
        others = seat_opponents(self, values, old)
        if "order" not in values and (old is None or old._rivers() != self._rivers()):
            fields["order"] = self._inferred_order()
        count_tiles(self, others)
        check_state(self)

    def _rivers(self) -> tuple[Any, ...]:
        return self.river, self._called, self.melds, self.seat_wind, self.opponents

    def _inferred_order(self) -> str:
        own = Opponent("", self.river, melds=self.melds, called=self._called)
        return infer_order([own, *self.opponents], dealer_of(self)) if self.opponents else ""

    def to_dict(self) -> dict[str, Any]:
        """The hand and the keywords not at their defaults: `Position(**p.to_dict()) == p`."""
        stated = self.__dict__.keys() & _PLAIN
        found = {
            key: _spelled(value) for key in stated if (value := self.__dict__[key]) != _PLAIN[key]
        }
        if self.melds:
            found["melds"] = [str(meld) for meld in self.melds]
        if self.river:
            found["river"] = spell_river(self.river, self._called)
        for key in ("visible", "dora_indicators"):
            found |= {key: spell(tiles)} if (tiles := getattr(self, key)) else {}
        if self.opponents:
            found |= {it.place: str(it) for it in self.opponents}
            found.pop("order", None)
            found |= {"order": self.order} if self.order != self._inferred_order() else {}
        if self.rules is not TENHOU:
            defaults = vars(rules_of(self.rules.preset)) | {"preset": TENHOU.preset}
            found |= {key: rule for key, rule in vars(self.rules).items() if rule != defaults[key]}
        return {"hand": self.hand._typed(), **dict(sorted(found.items(), key=_place_of))}

    def __repr__(self) -> str:
        keywords = brief_keywords(self)
        parts = [
            repr(keywords.pop("hand")),
            *(f"{key}={value!r}" for key, value in keywords.items()),
        ]
        return f"Position({', '.join(parts)})"


PositionInput = HandInput | Position
# The keywords that are fields just as they are read, with their defaults.
_PLAIN = {
    name: getattr(Position, name)
    for name in POSITION_FIELDS.keys() & Position.__annotations__
    if name not in ("river", "visible", "dora_indicators")
}
_PLACES = {name: place for place, name in enumerate(POSITION_FIELDS)}


def _place_of(item: tuple[str, Any]) -> int:
    return _PLACES[item[0]]


def _spelled(value: Any) -> Any:
    if isinstance(value, tuple):
        return list(value) if value and isinstance(value[0], int) else spell(value)
    return str(value) if isinstance(value, Tile) else value


def _read_hand(hand: HandInput, melds: tuple[Meld, ...]) -> Hand:
    try:
        return hand if isinstance(hand, Hand) and not melds else Hand(hand, melds)
    except TingpaiError as error:
        raise blame(error, "hand") from None


def as_position(hand: PositionInput, table: PositionKeywords) -> Position:
    return hand if isinstance(hand, Position) and not table else Position(hand, **table)


def seen_at_table(
    hand: Hand, called: tuple[int, ...], seen: tuple[bytes, int], fields: dict[str, Any]
) -> Position:
    """From a table, which has already checked its tiles and counted those that are `seen`."""
    position = object.__new__(Position)
    position.__dict__.update(fields, hand=hand, _called=called)
    set_pool(position, *seen)
    check_discards(position)
    return position


def changed(position: Position, **fields: Any) -> Position:
    """A copy with other values in some fields, counted and checked afresh."""
    other = object.__new__(Position)
    other.__dict__.update(position.__dict__, **fields)
    if other._rivers() != position._rivers() and "order" not in fields:
        other.__dict__["order"] = other._inferred_order()
    count_tiles(other, list((Counter(other.visible) - laid_out(other)).elements()))
    check_state(other)
    return other


def with_melded_hand(
    position: Position, hand: Hand, forbidden: tuple[Tile, ...], north: bool = False
) -> Position:
    """For searching after a call, kan or north: tiles have only moved, so the pool stands."""
    other = object.__new__(Position)
    other.__dict__.update(position.__dict__, hand=hand, forbidden=forbidden)
    other.__dict__["norths"] = position.norths + north
    return other


def brief_keywords(position: Position) -> dict[str, Any]:
    """`to_dict`, without a `visible` that only repeats the opponents."""
    keywords = position.to_dict()
    if position.opponents and Counter(position.visible) == laid_out(position):
        keywords.pop("visible", None)
    return keywords

"""The calls and kans that the rules allow, and the positions that they lead to."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any, NamedTuple

from tingpai._analysis.counts import count_any
from tingpai._hand import Hand, Meld
from tingpai._keywords import MOST_DRAWS
from tingpai._position import Position
from tingpai._tiles import CODE_OF, TILES, Tile, codes_of, tally


class Melding(NamedTuple):
    meld: Meld
    consumed: tuple[Tile, ...]
    hand: Hand
    """The hand afterwards."""
    forbidden: tuple[Tile, ...] = ()


def swap_bans(called: Tile, consumed: tuple[Tile, ...]) -> tuple[Tile, ...]:
    """The discards barred after a chi or pon: the called kind, and the run's other end."""
    kinds = [called.kind]
    low, high = sorted(tile.kind for tile in consumed)
    if high == low + 1:
        other = high + 1 if called.kind < low else low - 1
        if other >= 0 and other // 9 == low // 9:
            kinds.append(other)
    return tuple(TILES[kind] for kind in sorted(kinds))


def _melded(
    hand: Hand, consumed: tuple[Tile, ...], meld: Meld, replaces: Meld | None = None
) -> Hand:
    codes = codes_of(hand.tiles)
    for tile in consumed:
        codes.remove(CODE_OF[tile])
    if not hand.melds and len(hand) < 13:  # a short hand does not name its finished sets
        return Hand._of(codes)
    return Hand._of(codes, [*(old for old in hand.melds if old is not replaces), meld])


def _groups(hand: Hand, offer: Tile, chi: bool) -> Iterator[tuple[Tile, ...]]:
    """Each distinct choice of held tiles that makes a meld with the offer."""
    kind = offer.kind
    near = [tile for tile in hand.tiles if abs(tile.kind - kind) <= 2 and tile[1] == offer[1]]
    for pair in dict.fromkeys(combinations(near, 2)):
        low, middle, high = sorted([kind, pair[0].kind, pair[1].kind])
        if low == high or (chi and kind < 27 and middle == low + 1 == high - 1):
            yield pair
    if hand.counts[kind] == 3:
        yield tuple(tile for tile in near if tile.kind == kind)


def list_calls(hand: Hand, offer: Tile, chi: bool) -> Iterator[Melding]:
    """Every chi (if `chi`), pon and open kan on a discard, for a hand that waits to draw."""
    for consumed in _groups(hand, offer, chi):
        meld = Meld._of(codes_of((*consumed, offer)))
        after = _melded(hand, consumed, meld)
        barred = swap_bans(offer, consumed) if len(consumed) == 2 else ()
        if any(TILES[tile.kind] not in barred for tile in after.tiles):
            yield Melding(meld, consumed, after, barred)


def legal_calls(position: Position, offer: Tile, source: str) -> Iterator[Melding]:
    """Nothing can be called in riichi or on the last discard, and chi only from the left."""
    if not position.riichi and position.tiles_left != 0:
        chi = source == "left" and position.rules.players == 4
        for call in list_calls(position.hand, offer, chi):
            if call.meld.type != "kan" or _kan_left(position):
                yield call


def _kan_left(position: Position) -> bool:
    """There are four kans at most, and each has turned an indicator."""
    return len(position.dora_indicators) < 5


def _waits(counts: bytes, players: int) -> set[str]:
    row = count_any(counts, 0, bytes(len(counts)), players)[0]
    return set(row.dead) if row.shanten == 0 else set()


def _keeps_waits(position: Position, after: Hand, kind: int) -> bool:
    """In riichi, only a kan of the drawn tile that leaves the waits as they were is allowed."""
    drawn, players = position.hand.drawn, position.rules.players
    if drawn is None or drawn.kind != kind:
        return False
    before = codes_of(position.hand.tiles)
    before.remove(CODE_OF[drawn])
    return _waits(tally(before)[0], players) == _waits(after.counts, players)


def list_kans(position: Position) -> Iterator[Melding]:
    """Every concealed and added kan on the player's own turn."""
    hand = position.hand
    if not (4 in hand.counts or hand.melds) or not position._must_discard:
        return
    if position.forbidden or position.tiles_left == 0 or position._shape_only:
        return
    if not _kan_left(position):
        return
    pons = {meld.tiles[0].kind: meld for meld in hand.melds if meld.type == "pon"}
    for kind, count in enumerate(hand.counts):
        if count == 4 or (count and kind in pons):
            pon = pons.get(kind)
            consumed = tuple(tile for tile in hand.tiles if tile.kind == kind)
            meld = Meld._of(codes_of(consumed + (pon.tiles if pon else ())), concealed=not pon)
            after = _melded(hand, consumed, meld, pon)
            if not position.riichi or _keeps_waits(position, after, kind):
                yield Melding(meld, consumed, after)


def with_hand(position: Position, hand: Hand, draws: int, **changes: Any) -> Position:
    """The same table with another hand, and as many of `draws` as the limits allow."""
    table = position.to_dict()
    for key in ("hand", "melds", "forbidden", "turn", "tiles_left", "draws"):
        table.pop(key, None)
    if position.tiles_left is not None and position.tiles_left < position.rules.players:
        table["tiles_left"] = position.tiles_left  # too late for riichi
    moved = Position(hand, **table | changes)
    return Position(moved, draws=max(0, min(draws, MOST_DRAWS, sum(moved._pool))))


def draws_after_kan(position: Position, draws: int) -> int:
    """A kan brings a replacement draw, and shortens the live wall by one."""
    if position.draws is None and position.tiles_left is not None:
        return 1 + (position.tiles_left - 1) // position.rules.players
    return draws + 1

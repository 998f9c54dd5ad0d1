"""Set a compiled table up as a position shows it. The player is seat 0."""

from collections.abc import Sequence
from itertools import chain
from operator import sub
from typing import NamedTuple

from tingpai._kernel.play.simulator import Simulator
from tingpai._kernel.play.table import CompiledTable
from tingpai._kernel.shapes import counting
from tingpai._play.kernel_codes import DISCARD, NO_TILE, RIICHI, WIN, kernel_melds, rule_set
from tingpai._play.rivers import River, opponents_of, rivers_of
from tingpai._values.opponent import PLACES, Opponent
from tingpai._values.order import LETTERS
from tingpai._values.position import Position
from tingpai._values.position_facts import (
    called_places,
    dealer_of,
    exposed_codes,
    horizon_of,
    is_short,
    must_discard,
    sticks_now_and_next,
    tiles_left_of,
    unseen_of,
)
from tingpai._values.rules import LIVE_WALL
from tingpai._values.tiles import (
    ALL_REDS,
    CODE_OF,
    FULL_SET,
    KINDS,
    NORTH,
    ORPHANS,
    Tile,
    codes_of,
    expand,
    mask_of,
    tally,
)

_DRAWS_AFTER_FIRST = 17
_NO_HAND = bytes(KINDS), 0
_EVERY_KIND = (1 << KINDS) - 1


class Offer(NamedTuple):
    tile: Tile
    source: str
    kind: int = DISCARD
    """The kernel's type of move: a kan or a north may be offered too."""


def may_be_first_turn(position: Position) -> bool:
    """Nothing shows that the player has had a turn, or that a call has broken the go-around."""
    players, left = position.rules.players, position.tiles_left
    if position.river or position.melds or position.norths or position.rinshan or position.riichi:
        return False
    if any(it.melds or it.norths or len(it.river) > 1 for it in position.opponents):
        return False
    if position.draws is None and left is not None:
        return left >= LIVE_WALL[players] - players
    return horizon_of(position) >= _DRAWS_AFTER_FIRST and len(position.visible) < players


def _is_interrupted(position: Position) -> bool:
    """Once the player has discarded, only whole rivers show that others may have a first turn."""
    if position.river and position.order:
        by_others = any(it.melds or it.norths for it in position.opponents)
        return by_others or bool(position.melds or position.norths)
    return not may_be_first_turn(position)


def _reds_shown(position: Position) -> int:
    in_view = codes_of([*position.river, *position.visible, *position.dora_indicators])
    return tally([code for code in (*in_view, *exposed_codes(position)) if code >= KINDS])[1]


def seat_of(position: Position, place: str) -> int:
    return 1 + PLACES[position.rules.players].index(place)


def _exposed(opponent: Opponent) -> tuple[bytes, int]:
    melded = [CODE_OF[tile] for meld in opponent.melds for tile in meld.tiles]
    return tally(melded + [NORTH] * opponent.norths)


def _load(table: CompiledTable, position: Position, offer: Offer | None, sticks: int) -> None:
    """All that decides the player's own moves."""
    hand, players = position.hand, position.rules.players
    wind, left = "ESWN".index(position.round_wind), position.tiles_left
    table.set_counters(wind * players, dealer_of(position), position.honba, sticks, position.scores)
    melds = [*position.melds, *(meld for it in position.opponents for meld in it.melds)]
    kans = max(sum(meld.type == "kan" for meld in melds), len(position.dora_indicators) - 1)
    shown = bytes(map(sub, map(sub, FULL_SET[players], unseen_of(position)), hand.counts))
    table.set_public(
        (shown, _reds_shown(position)),
        bytes(codes_of(position.dora_indicators)),
        tiles_left_of(position) if left is None else left,
        kans,
        _is_interrupted(position),
    )
    own = tally(codes_of(hand.tiles)), kernel_melds(position.melds), tally(exposed_codes(position))
    table.set_seat(0, *own, position.norths)
    nagashi = _could_be_nagashi(position, position.river, called_places(position))
    passed = _EVERY_KIND * position.passed_win
    table.set_river(0, River(bytes(codes_of(position.river)), -1, -1, passed, 0), nagashi)
    table.set_riichi(0, position.riichi + position.double_riichi, position.riichi, False)
    if offer:
        table.set_offer(seat_of(position, offer.source), offer.kind, CODE_OF[offer.tile])
    else:
        drawn = CODE_OF[hand.drawn] if hand.drawn else NO_TILE
        table.set_turn(0, drawn, mask_of(position.forbidden), position.rinshan)


def _could_be_nagashi(position: Position, river: Sequence[Tile], called: Sequence[int]) -> bool:
    """Only where the rivers are whole: one that was not typed is no nagashi."""
    return bool(position.order) and not called and all(tile.kind in ORPHANS for tile in river)


def table_of(position: Position, offer: Offer | None = None) -> CompiledTable:
    """For asking what the player may do. The other hands stay unknown."""
    table = CompiledTable(rule_set(position.rules))
    _load(table, position, offer, position.sticks)
    for seat, it in enumerate(position.opponents, 1):
        if it.melds:
            table.set_seat(seat, _NO_HAND, kernel_melds(it.melds), _exposed(it), it.norths)
    return table


def _calls_around(position: Position, seat: int, place: int) -> tuple[bool, bool]:
    """Whether a discard was called before one of a seat's discards, and whether any from it on."""
    called = [called_places(position), *(it.called for it in position.opponents)]
    made, found, reached = [0] * len(called), [False, False], False
    for turn in map(LETTERS[position.rules.players].index, position.order):
        reached = reached or (turn, made[turn]) == (seat, place)
        found[reached] |= made[turn] in called[turn]
        made[turn] += 1
    return found[0], found[1]


def is_double_riichi_of(position: Position, seat: int) -> bool:
    """Whether an opponent declared with its first discard, before any call."""
    first = position.opponents[seat - 1].riichi_at == 0 and bool(position.order)
    return first and not _calls_around(position, seat, 0)[0]


def _load_opponents(
    table: CompiledTable, position: Position, hands: Sequence[Sequence[Tile]], offer: Offer | None
) -> None:
    rivers = rivers_of(position, last_passed=not (offer and any(hands)))
    seated = zip(opponents_of(position), rivers[1:], hands, strict=True)
    for seat, (it, river, hand) in enumerate(seated, 1):
        table.set_seat(seat, tally(codes_of(hand)), kernel_melds(it.melds), _exposed(it), it.norths)
        table.set_river(seat, river, _could_be_nagashi(position, it.river, it.called))
        if it.riichi_at is not None:
            fresh = it.riichi_at == len(it.river) - 1
            ippatsu = fresh and not _calls_around(position, seat, it.riichi_at)[1]
            on_offer = fresh and offer is not None and offer[:2] == (it.river[-1], it.place)
            table.set_riichi(seat, 1 + is_double_riichi_of(position, seat), not on_offer, ippatsu)


def whole_table(
    position: Position, offer: Offer | None = None, sticks: int | None = None
) -> CompiledTable:
    """With the opponents' rivers too, for reading them."""
    table = CompiledTable(rule_set(position.rules))
    _load(table, position, offer, position.sticks if sticks is None else sticks)
    _load_opponents(table, position, [()] * (position.rules.players - 1), offer)
    return table


def _check_sizes(position: Position, hands: Sequence[Sequence[Tile]]) -> None:
    """The kernel trusts the size of each hand."""
    opponents = opponents_of(position)
    if is_short(position):
        raise ValueError("a short hand cannot be played on")
    if len(hands) != len(opponents):
        raise ValueError(f"the opponents have {len(opponents)} hands, not {len(hands)}")
    for it, hand in zip(opponents, hands, strict=True):
        if len(hand) != (size := 13 - 3 * len(it.melds)):
            raise ValueError(f"{it.place} holds {size} tiles, not {len(hand)}")


def hidden_tiles(position: Position, hands: Sequence[Sequence[Tile]]) -> bytes:
    """The unseen tiles that are in no hand."""
    counts, placed = bytearray(unseen_of(position)), _reds_shown(position)
    placed |= tally(codes_of(position.hand.tiles))[1]
    reds = ALL_REDS[position.rules.players] * position.rules.red_fives & ~placed
    for tile in chain(*hands):
        red = tile.red << tile.kind // 9
        if not counts[tile.kind] or red & ~reds:
            raise ValueError(f"the hands hold too many copies of {tile}")
        counts[tile.kind] -= 1
        reds ^= red
    left = sum(1 << suit for suit in range(3) if counts[4 + 9 * suit])
    return bytes(expand(bytes(counts), reds & left))


def _check_riichi(position: Position, hands: Sequence[Sequence[Tile]]) -> None:
    players = position.rules.players
    for it, hand in zip(opponents_of(position), hands, strict=True):
        if it.riichi_at is not None and not counting.waits(tally(codes_of(hand))[0], players):
            raise ValueError(f"{it.place} is in riichi, and its hand is not tenpai")


def _last_discard(position: Position) -> tuple[int, int]:
    """Its seat and its code. Where the order is not known, it is taken to be the player's."""
    seat = LETTERS[position.rules.players].index(position.order[-1]) if position.order else 0
    river = position.opponents[seat - 1].river if seat else position.river
    return seat, CODE_OF[river[-1]] if river else 0


def simulator_at(
    position: Position,
    hands: Sequence[Sequence[Tile]],
    players: tuple[object, ...],
    seed: int,
    source: str = "left",
) -> Simulator:
    """A round that goes on from a position, with these concealed tiles for the opponents, in turn
    order, and the rest shuffled. `source` made the position's `on_offer`, if it has one. A
    position that waits goes on with the draw after its last discard.

    A position does not show its own ippatsu, who is under pao, or the furiten of an opponent who
    let a north or an added tile go by, so the round has none of them.
    """
    _check_sizes(position, hands)
    hidden = hidden_tiles(position, hands)
    _check_riichi(position, hands)
    offer = Offer(position.on_offer, source) if position.on_offer else None
    sticks, next_sticks = sticks_now_and_next(position, position.on_offer, source)
    if offer and next_sticks > sticks:
        offer = offer._replace(kind=RIICHI)
    table = Simulator(rule_set(position.rules), 0)
    table.prepare_game(seed, players, False)
    _load(table, position, offer, sticks)
    _load_opponents(table, position, hands, offer)
    waiting = not (offer or must_discard(position))
    if waiting:
        seat, tile = _last_discard(position)
        table.set_offer(seat, DISCARD, tile)
    elif not (offer or position.hand.drawn) and table.moves_of(0)[0][0] == WIN:
        raise ValueError("a winning hand must say which tile it drew")
    table.resume(hidden, waiting)
    return table

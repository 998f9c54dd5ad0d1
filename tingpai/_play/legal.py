"""What the rules allow a position. The kernel's play/legal.py decides, as in a simulation."""

from typing import NamedTuple

from tingpai._kernel.play.table import CompiledTable, MoveFields, may_declare_now
from tingpai._kernel.scoring.payments import stick_points
from tingpai._play.kernel_codes import (
    ADDED_KAN,
    CONCEALED_KAN,
    DISCARD,
    EXTRACT_NORTH,
    MOVE_NAMES,
    NO_TILE,
    RIICHI,
    rule_set,
)
from tingpai._play.loading import Offer, may_be_first_turn, table_of
from tingpai._play.melding import Melding, called_meld, own_kan
from tingpai._play.state import Table
from tingpai._play.views import place_of, position_of
from tingpai._values.hand import Hand
from tingpai._values.opponent import PLACES
from tingpai._values.order import LETTERS
from tingpai._values.position import Position
from tingpai._values.position_facts import horizon_of, is_closed, is_short, must_discard
from tingpai._values.rules import LIVE_WALL, Rules
from tingpai._values.tiles import CODE_OF, KINDS, TILES, Tile, codes_of, in_order, tally

_OFFERS = {
    "discard": DISCARD,
    "add_kan": ADDED_KAN,
    "conceal_kan": CONCEALED_KAN,
    "north": EXTRACT_NORTH,
}


class Move(NamedTuple):
    type: str
    """`discard`, `riichi`, `chi`, `pon`, `kan`, `north`, `win`, `pass` or `abort`."""
    tile: Tile | None = None
    """The one discarded, called or won on."""
    melding: Melding | None = None


def move_from(hand: Hand, fields: MoveFields) -> Move:
    """One of the kernel's moves, for the hand that would make it."""
    kind, code, given = fields
    tile = None if code == NO_TILE else TILES[code]
    if kind in (CONCEALED_KAN, ADDED_KAN):
        return Move("kan", None, own_kan(hand, in_order(given)))
    if tile and given and kind not in (DISCARD, RIICHI, EXTRACT_NORTH):
        return Move(MOVE_NAMES[kind], tile, called_meld(hand, tile, in_order(given)))
    return Move(MOVE_NAMES[kind], tile)


def _moves(position: Position, offer: Offer | None = None) -> list[Move]:
    return [move_from(position.hand, it) for it in table_of(position, offer).moves_of(0)]


def moves_on_turn(position: Position) -> list[Move]:
    return _moves(position)


def moves_on_offer(position: Position, offer: Tile, source: str) -> list[Move]:
    return _moves(position, Offer(offer, source))


def moves_at(table: Table, index: int) -> list[Move]:
    """What a seat may do now; nothing, if it has no choice to make."""
    if not table.playing:
        return []
    offer, position = table.offer, position_of(table, index)
    if table.holding and table.turn == index:
        moves = _moves(position)
        if table.seats[index].declaring:
            return [Move("discard", it.tile) for it in moves if it.type == "riichi"]
        return moves
    if offer is None or offer.seat == index:
        return []
    source = place_of(table, offer.seat, index)
    moves = _moves(position, Offer(TILES[offer.tile or 0], source, _OFFERS[offer.type]))
    return moves if len(moves) > 1 else []


def legal_calls(position: Position, offer: Tile, source: str) -> list[Melding]:
    return [it.melding for it in moves_on_offer(position, offer, source) if it.melding]


def legal_kans(position: Position) -> list[Melding]:
    """Every concealed and added kan on the player's own turn."""
    hand = position.hand
    if not (4 in hand.counts or hand.melds) or not must_discard(position) or is_short(position):
        return []
    return [it.melding for it in moves_on_turn(position) if it.melding]


def later_calls(hand: Hand, offer: Tile, rules: Rules) -> list[Melding]:
    """Those of a waiting hand, on a discard from the left at some later turn."""
    table, nothing = CompiledTable(rule_set(rules)), (bytes(KINDS), 0)
    table.set_public(nothing, b"", LIVE_WALL[rules.players], 0, True)
    table.set_seat(0, tally(codes_of(hand.tiles)), [], nothing, 0)
    table.set_offer(rules.players - 1, DISCARD, CODE_OF[offer])
    moves = [move_from(hand, it) for it in table.moves_of(0)]
    return [it.melding for it in moves if it.melding]


def may_ron(position: Position, tile: Tile) -> bool:
    return moves_on_offer(position, tile, "left")[0].type == "win"


def may_tsumo(position: Position) -> bool:
    return any(it.type == "win" for it in moves_on_turn(position))


def may_declare(position: Position) -> bool:
    """Whether riichi is open to the hand once it is tenpai."""
    if position.riichi or not is_closed(position):
        return False
    left = position.rules.players * horizon_of(position) + 1
    left = left if position.tiles_left is None else min(left, position.tiles_left)
    score = position.scores[0] if position.scores else stick_points(1)
    return may_declare_now(rule_set(position.rules), left, score)


def is_furiten(position: Position) -> bool:
    """Of a hand that waits to draw: by its own river, or by a winning tile that it let go by."""
    return table_of(position).is_furiten(0)


def is_stated_first_turn(position: Position) -> bool:
    """A hand that is typed with no turn is not taken to have the luck of a first one."""
    stated = position.draws is None and (position.turn, position.tiles_left) != (None, None)
    return stated and may_be_first_turn(position)


def is_double_riichi(position: Position) -> bool:
    """Whether its riichi is, or would now be, a double one."""
    return position.double_riichi or (must_discard(position) and is_stated_first_turn(position))


def shows_offer(position: Position, offer: Tile, source: str) -> bool:
    """Whether a discard on offer is already among the position's tiles."""
    if position.on_offer:
        return position.on_offer == offer
    return any(
        it.place == source and it.river[-1:] == (offer,) and len(it.river) - 1 not in it.called
        for it in position.opponents
    )


def source_of(position: Position, offer: Tile, stated: str) -> str:
    """Who made a discard: as the position shows, where it is on offer there."""
    if position.on_offer != offer:
        return stated
    places = dict(
        zip(LETTERS[position.rules.players][1:], PLACES[position.rules.players], strict=True)
    )
    able = [it.place for it in position.opponents if it.river[-1:] == (offer,)]
    if places.get(position.order[-1:]) in able:
        return places[position.order[-1]]
    return able[0] if able and stated not in able else stated

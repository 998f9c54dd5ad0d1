"""Moves as the mjai actions that a host expects."""

from typing import Any, NamedTuple

from tingpai._basics.checks import whole_number
from tingpai._play.legal import Move
from tingpai._play.loading import seat_of
from tingpai._play.state import Table
from tingpai._values.position import Position
from tingpai._values.position_facts import dealer_of
from tingpai._values.tiles import TILES, Tile

Answer = dict[str, Any]
NORTHS = ("kita", "nukidora")
_TOLD_APART_BY_TILE = ("dahai", "chi", "pon", "kakan")


class Speaker(NamedTuple):
    """What an answer says, apart from its move."""

    seat: int
    target: int
    """The seat whose tile is on offer; or else its own."""
    drawn: Tile | None
    north: str = "kita"
    """The host's word for extracting one."""


def spelled(move: Move, speaker: Speaker) -> Answer:
    seat, tile = speaker.seat, move.tile or speaker.drawn
    if move.type == "pass":
        return {"type": "none"}
    if move.type == "riichi":
        return {"type": "reach", "actor": seat}
    if move.type == "abort":
        return {"type": "ryukyoku", "actor": seat, "reason": "kyushukyuhai"}
    if move.melding:
        return _meld_action(move, seat, speaker.target)
    if move.type == "north":
        return {"type": speaker.north, "actor": seat, "pai": "N"}
    named = {"pai": tile.mjai} if tile else {}
    if move.type == "discard":
        return {"type": "dahai", "actor": seat, **named, "tsumogiri": tile == speaker.drawn}
    return {"type": "hora", "actor": seat, "target": speaker.target, **named}


def as_action(move: Move, table: Table, seat: int, north: str = "kita") -> Answer:
    drawn = None if table.drawn is None else TILES[table.drawn]
    if not (move.tile or move.melding or drawn):  # a dealer who was dealt 14 tiles has drawn none
        move = move._replace(tile=TILES[(table.seats[seat].hand or [0])[-1]])
    return spelled(move, Speaker(seat, table.offer.seat if table.offer else seat, drawn, north))


def speaker_at(position: Position, source: str | None, seat: int | None = None) -> Speaker:
    """Without a `seat`, seats count from the first dealer, as mjai's do."""
    players = position.rules.players
    if seat is None:
        seat = (int((position.round or "E1")[1]) - 1 - dealer_of(position)) % players
    seat = whole_number("seat", seat, 0, players - 1)
    target = (seat + seat_of(position, source)) % players if source else seat
    return Speaker(seat, target, position.hand.drawn)


def _meld_action(move: Move, seat: int, target: int) -> Answer:
    assert move.melding
    meld, consumed = move.melding.meld, [tile.mjai for tile in move.melding.consumed]
    if move.tile:
        kind = "daiminkan" if move.type == "kan" else move.type
        called = {"target": target, "pai": move.tile.mjai, "consumed": consumed}
        return {"type": kind, "actor": seat, **called}
    if meld.concealed:
        return {"type": "ankan", "actor": seat, "consumed": consumed}
    pon = [tile.mjai for tile in meld.tiles]
    pon.remove(consumed[0])
    return {"type": "kakan", "actor": seat, "pai": consumed[0], "consumed": pon}


def is_same_move(action: Answer, offer: Answer) -> bool:
    """Whether an action is one that a host lists. Hosts leave out fields that go without saying."""
    kind, consumed = action.get("type"), action.get("consumed", [])
    if kind != offer["type"] and not (kind in NORTHS and offer["type"] in NORTHS):
        return False
    if kind in _TOLD_APART_BY_TILE and "pai" in offer and action.get("pai") != offer["pai"]:
        return False
    return isinstance(consumed, list) and (
        "consumed" not in offer or sorted(map(str, consumed)) == sorted(offer["consumed"])
    )

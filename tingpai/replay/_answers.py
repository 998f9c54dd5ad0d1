"""Moves as the mjai actions that a host expects."""

from typing import Any

from tingpai._table.legal import Move
from tingpai._table.state import Table
from tingpai._tiles import CODE_OF, TILES

Action = dict[str, Any]
_PLAIN = {"pass": "none", "riichi": "reach", "abort": "ryukyoku"}


def as_action(move: Move, table: Table, seat: int, north: str = "kita") -> Action:
    """`north` is the host's word for extracting one."""
    if move.type in _PLAIN:
        return {"type": _PLAIN[move.type]} | ({} if move.type == "pass" else {"actor": seat})
    target = table.offer.seat if table.offer else seat
    if move.melding:
        return _meld_action(move, seat, target)
    # A dealer who was dealt 14 tiles has drawn none.
    tile = move.tile or TILES[(table.seats[seat].hand or [0])[-1]]
    if move.type == "discard":
        as_drawn = CODE_OF[tile] == table.drawn
        return {"type": "dahai", "actor": seat, "pai": tile.mjai, "tsumogiri": as_drawn}
    if move.type == "north":
        return {"type": north, "actor": seat, "pai": tile.mjai}
    return {"type": "hora", "actor": seat, "target": target, "pai": tile.mjai}


def _meld_action(move: Move, seat: int, target: int) -> Action:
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

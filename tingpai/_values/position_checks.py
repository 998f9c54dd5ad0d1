"""Refuse a position whose parts cannot occur together. position_tiles.py checks the tiles."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from tingpai._basics.checks import whole_number
from tingpai._basics.errors import PositionError
from tingpai._basics.messages import say
from tingpai._kernel.shapes import counting
from tingpai._values.opponent import refuse
from tingpai._values.order import LETTERS
from tingpai._values.position_facts import (
    discard_mask,
    is_closed,
    must_discard,
)
from tingpai._values.rules import LIVE_WALL
from tingpai._values.tiles import (
    CODE_OF,
)

if TYPE_CHECKING:
    from tingpai._values.position import Position


def check_rules(position: Position) -> None:
    players = position.rules.players
    if position.tiles_left is not None:
        whole_number("tiles_left", position.tiles_left, 0, LIVE_WALL[players])
    if players == 3 and position.seat_wind == "N":
        raise PositionError(say("no_north_seat", field="seat_wind"))
    if position.round and int(position.round[1]) > players:
        raise PositionError(say("no_fourth_round", field="round", round=position.round))
    if position.round and position.round[0] != position.round_wind:
        wind = position.round_wind
        raise PositionError(say("round_clash", field="round", round=position.round, wind=wind))
    if players == 4 and position.norths:
        raise PositionError(say("norths_with_four", field="norths"))
    if position.scores is not None and len(position.scores) != players:
        raise PositionError(
            say("score_count", field="scores", count=len(position.scores), players=players)
        )


def _check_opponents(position: Position) -> None:
    kans = sum(meld.type == "kan" for meld in position.melds)
    for it in position.opponents:
        if it.norths and position.rules.players == 4:
            refuse(it.place, say("opponent_north"))
        for meld in it.melds:
            kans += meld.type == "kan"
            if meld.type == "chi" and position.rules.players == 3:
                refuse(it.place, say("opponent_chi", meld=meld))
            if kans > 4:
                refuse(it.place, say("opponent_fifth_kan", meld=meld))
    rivers = [position.river, *(it.river for it in position.opponents)]
    lengths = dict(zip(LETTERS[position.rules.players], map(len, rivers), strict=False))
    if position.order and Counter(position.order) != +Counter(lengths):
        raise PositionError(say("order_misfit", field="order"))


def check_state(position: Position) -> None:
    if position.draws is not None and position.draws > sum(position._pool):
        raise PositionError(
            say("draws_past_pool", field="draws", draws=position.draws, size=sum(position._pool))
        )
    if position.rules.players == 3 and any(meld.type == "chi" for meld in position.melds):
        raise PositionError(say("chi_with_three", field="melds"))
    if position.on_offer and position.on_offer not in position.visible:
        raise PositionError(say("offer_unseen", on_offer=position.on_offer, field="on_offer"))
    if position.opponents or position.order:
        _check_opponents(position)
    check_discards(position)


def check_discards(position: Position) -> None:
    if position.riichi and not is_closed(position):
        raise PositionError(say("open_riichi", field="riichi"))
    if position.riichi and counting.shanten(position.hand.counts, position.rules.players) > 0:
        raise PositionError(say("noten_riichi", field="riichi"))
    if (position.riichi or position.forbidden) and must_discard(position):
        legal = discard_mask(position)
        if any(legal >> CODE_OF[tile] & 1 for tile in position.hand.tiles):
            return
        if position.riichi:
            raise PositionError(say("riichi_discard", field="riichi"))
        raise PositionError(say("all_forbidden", field="forbidden"))

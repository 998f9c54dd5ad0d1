"""Weigh each legal move: by the learned value, joined with the search where that reaches, and then
by the danger of its own tile."""

from functools import cached_property, partial
from typing import NamedTuple

from tingpai._kernel.play.table import MoveFields
from tingpai._kernel.table_model.constants import (
    GIVEN_UP,
    NEARLY_SAFEST,
    SEARCH_SHARE,
    THREATENING,
)
from tingpai._kernel.table_model.learned.advising import Adviser
from tingpai._kernel.table_model.learned.net import JOINED_LANES
from tingpai._play.kernel_codes import NO_TILE, PASS
from tingpai._play.legal import Move, aborts_for_kans, may_declare, move_from
from tingpai._play.loading import Offer, whole_table
from tingpai._table_model.effort import efforts_for
from tingpai._table_model.endings import aborting, winning
from tingpai._table_model.reading.danger import mean_cost
from tingpai._table_model.reading.profile import Profile
from tingpai._table_model.reading.readings import combined, read_opponents
from tingpai._table_model.results import Action, Parts
from tingpai._table_model.searching import Lanes, Searched, Watcher, search_discards
from tingpai._table_model.weights import shipped_net
from tingpai._ukeire.counts import Discard, count_discards
from tingpai._values.hand import Hand
from tingpai._values.json_form import assemble
from tingpai._values.position import Position, with_melded_hand
from tingpai._values.position_facts import (
    must_discard,
    pool_reds,
    sticks_now_and_next,
    tiles_left_of,
)
from tingpai._values.tiles import NORTH, TILES, Tile, codes_of, kinds_in

_PASSING: MoveFields = PASS, NO_TILE, b""
_SEARCHED = "discard", "riichi", "pass"
_NET, _TSUMO, _RON, _WON, _OTHERS = JOINED_LANES
_FEW_WINS = 0.001  # too small a chance to take a mean over


class Weighed(NamedTuple):
    """A move that does not end the round."""

    move: Move
    fields: MoveFields
    row: Discard
    """Its discard, if it has one, and the hand that it leaves."""
    lanes: Lanes


def _joined(it: Weighed, searched: Lanes) -> Weighed:
    pairs = zip(it.lanes, searched, strict=True)
    lanes = [own + SEARCH_SHARE * (other - own) for own, other in pairs]
    if it.row.shanten > 0:
        return it._replace(lanes=lanes)
    # The search knows exactly how a tenpai can win, and what it is paid, under any rules. So only
    # the chance of a win is joined.
    wins, searched_wins = lanes[_TSUMO] + lanes[_RON], searched[_TSUMO] + searched[_RON]
    scale = wins / searched_wins if searched_wins > _FEW_WINS else 1
    # A dama's ron is bounded by its yaku, so the net may lower that but not raise it.
    lanes[_RON] = searched[_RON] * (min(scale, 1) if it.move.type == "discard" else scale)
    lanes[_TSUMO] = scale * searched_wins - lanes[_RON]
    return _with_more_won(it._replace(lanes=lanes), scale * searched[_WON] - lanes[_WON])


def _with_more_won(it: Weighed, points: float) -> Weighed:
    lanes, points = it.lanes.copy(), max(points, -it.lanes[_WON])
    lanes[_NET] += points
    lanes[_WON] += points
    return it._replace(lanes=lanes)


def _without_tsumo_loss(lanes: Lanes, dealer: bool) -> Lanes:
    """Two players share the empty seat's payment. The net sees too little of that rule to learn its
    full size, which is known: a mangan tsumo goes from 2,000/4,000 to 3,000/5,000, and the dealer's
    from 4,000 to 6,000 all."""
    more_won, more_paid = (1 / 2, 1 / 4) if dealer else (1 / 3, 1 / 2)
    won = more_won * lanes[_WON] * lanes[_TSUMO] / max(lanes[_TSUMO] + lanes[_RON], _FEW_WINS)
    paid = more_paid * lanes[_OTHERS]
    gains = {_NET: won + paid, _WON: won, _OTHERS: paid}
    return [value + gains.get(lane, 0) for lane, value in enumerate(lanes)]


def _next_calls(adviser: Adviser, it: Weighed) -> dict[str, tuple[Tile, ...]]:
    discard = codes_of([it.row.discard])[0] if it.move.melding and it.row.discard else NO_TILE
    chis, pons = adviser.next_calls(it.fields, discard)
    return {"chi": kinds_in(chis), "pon": kinds_in(pons)}


class Weigher:
    """Weighs the moves of one position, which share a reading of the opponents."""

    def __init__(
        self, position: Position, profile: Profile, offer: Tile | None = None, source: str = "left"
    ) -> None:
        self.position, self.profile, self.offer = position, profile, offer
        self.sticks, self.next_sticks = sticks_now_and_next(position, offer, source)
        self.table = whole_table(position, Offer(offer, source) if offer else None)
        self.readings = read_opponents(position, profile, self.table)
        self.danger, self.loss = combined(self.readings)
        self.rows = count_discards(position)
        self.shanten = min(row.shanten for row in self.rows)
        self.adviser = Adviser(shipped_net(), self.table, tiles_left_of(position), self.next_sticks)
        others = [(it.reader, it.tenpai, mean_cost(it)) for it in self.readings]
        self.adviser.take_reading(others, self.danger, self.loss, pool_reds(position))

    def rank(self, effort: str, watcher: Watcher | None = None) -> tuple[Action, ...]:
        """Every legal action, best first."""
        actions, weighed = self.learned()
        if searched := self.searched(effort, watcher):
            weighed = self._join(weighed, searched)
        actions += map(self._action, weighed)
        # Like the net and the search, the advice always takes a win.
        actions.sort(key=lambda it: (it.type != "win", -round(it.net, 2), it.shanten, -it.K))
        return tuple(actions)

    def learned(self) -> tuple[list[Action], list[Weighed]]:
        """The actions that end the round, and the other moves as the net alone values them."""
        position, endings, weighed = self.position, [], []
        choosing = self.offer or must_discard(position)
        for fields in self.table.moves_of(0) if choosing else [_PASSING]:
            move = move_from(position.hand, fields)
            if move.type == "win":
                tiles = [move.tile] if move.tile else position.hand.tiles
                wins = [winning(position, tile, bool(self.offer), self.sticks) for tile in tiles]
                endings.append(min(wins, key=lambda it: it.net))
            elif move.type == "abort":
                endings.append(aborting(self.shanten))
            elif move.type != "riichi" or may_declare(position):
                discard, lanes = self.adviser.weigh(fields)
                if position.rules.players == 3 and not position.rules.tsumo_loss:
                    lanes = _without_tsumo_loss(lanes, position.seat_wind == "E")
                weighed.append(Weighed(move, fields, self._row_after(move, discard), lanes))
        return endings, weighed

    def searched(self, effort: str, watcher: Watcher | None = None) -> Searched:
        """Calls are left to the net, which knows better what an open hand comes to."""
        if self.offer or not efforts_for(effort, self.shanten) or aborts_for_kans(self.position):
            return {}
        shared = self.profile, self.readings, self.next_sticks
        return search_discards(self.position, self.rows, *shared, effort, watcher)

    def _row_after(self, move: Move, discard: int) -> Discard:
        position, rows, tile = self.position, self.rows, move.tile
        if move.melding:
            after = with_melded_hand(position, move.melding.hand, move.melding.forbidden)
            rows, tile = count_discards(after), None if discard == NO_TILE else TILES[discard]
        elif move.type == "north":
            codes = codes_of(position.hand.tiles)
            codes.remove(NORTH)
            after = with_melded_hand(position, Hand._of(codes, position.melds), (), north=True)
            rows, tile = count_discards(after), None
        return next(row for row in rows if row.discard == tile)

    def _join(self, weighed: list[Weighed], searched: Searched) -> list[Weighed]:
        """A kan or a north is not searched. So that it still compares, its wins gain or lose as
        many points as the net's best searched move does."""
        plain = [it for it in weighed if it.move.type in _SEARCHED]
        joined = [_joined(it, searched[it.row.discard][it.move.type == "riichi"]) for it in plain]
        best = max(range(len(plain)), key=lambda at: plain[at].lanes[_NET])
        gain = joined[best].lanes[_NET] - plain[best].lanes[_NET]
        return joined + [
            _with_more_won(it, gain) for it in weighed if it.move.type not in _SEARCHED
        ]

    @cached_property
    def _dangers(self) -> tuple[float, float]:
        """The least and the most, among the tiles that may go."""
        tiles = [row.discard for row in self.rows if row.discard] or self.position.hand.tiles
        dangers = [self.danger[tile.kind] for tile in tiles]
        return min(dangers), max(dangers)

    def _stance(self, it: Weighed, win: float) -> str:
        least, most = self._dangers
        if it.move.type not in ("discard", "pass") or self.position.riichi or most < THREATENING:
            return "push"
        safe = not it.row.discard or self.danger[it.row.discard.kind] <= least + NEARLY_SAFEST
        goes_back = it.row.shanten > self.shanten
        return "fold" if safe and (goes_back or win < GIVEN_UP) else "push"

    def _action(self, it: Weighed) -> Action:
        move, row = it.move, it.row
        robbable = move.type == "north" or (move.melding and len(move.melding.consumed) == 1)
        risked = TILES[it.fields[1]] if robbable else row.discard
        danger, loss = (self.danger[risked.kind], self.loss[risked.kind]) if risked else (0.0, 0.0)
        net, tsumo, ron, deal_in, won, dealt, others, drawn = [(1 - danger) * x for x in it.lanes]
        stance = self._stance(it, tsumo + ron)
        fields = {
            "type": move.type,
            "discard": row.discard,
            "meld": move.melding and move.melding.meld,
            "shanten": row.shanten,
            "K": row.K,
            "danger": danger,
            "stance": stance,
            "win": min(tsumo + ron, 1.0),
            "tsumo": min(tsumo, 1.0),
            "ron": min(ron, 1.0),
            "deal_in": min(danger + max(deal_in, 0.0), 1.0),
            "net": net - loss,
            "parts": Parts(won, dealt - loss, others, drawn, net - won - dealt - others - drawn),
        }
        if stance == "push" and row.shanten > 0:
            fields["_later"] = partial(_next_calls, self.adviser, it)
        return assemble(Action, fields)

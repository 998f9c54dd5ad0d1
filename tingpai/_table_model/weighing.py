"""Weigh each legal move: by the learned value, joined with the search where that reaches, and then
by the danger of its own tile."""

from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from tingpai._kernel.play.table import MoveFields
from tingpai._kernel.table_model.constants import (
    GIVEN_UP,
    NEARLY_SAFEST,
    THREATENING,
)
from tingpai._kernel.table_model.folding import folded
from tingpai._kernel.table_model.learned.advising import Adviser
from tingpai._kernel.table_model.learned.next_draw import after_next_draw
from tingpai._kernel.table_model.opposition import Forecast
from tingpai._play.kernel_codes import NO_TILE, PASS
from tingpai._play.legal import Move, may_declare, move_from
from tingpai._play.loading import Offer, seat_of, whole_table
from tingpai._table_model.effort import efforts_for, look_for
from tingpai._table_model.endings import aborting, luck_of_win, mean_prize, winning
from tingpai._table_model.joining import (
    Weighed,
    as_fold,
    join,
    with_known_prize,
    with_north_first,
    without_tsumo_loss,
)
from tingpai._table_model.looking_ahead import looking_ahead
from tingpai._table_model.opposition import forecast_of
from tingpai._table_model.placings.placing import Finish, Placing, ends_game, mean_place
from tingpai._table_model.placings.scoreboards import game_of, knows_its_game
from tingpai._table_model.reading.danger import mean_cost
from tingpai._table_model.reading.profile import Profile
from tingpai._table_model.reading.readings import combined, read_opponents
from tingpai._table_model.results import Action, Parts
from tingpai._table_model.searching import Lanes, Searched, Watcher, search_discards
from tingpai._table_model.weights import shipped_net
from tingpai._ukeire.counts import Discard, count_discards
from tingpai._values.hand import Hand
from tingpai._values.json_form import assemble
from tingpai._values.payoffs import Payoff, counts_places
from tingpai._values.position import Position, with_melded_hand
from tingpai._values.position_facts import (
    must_discard,
    pool_reds,
    stick_due,
    sticks_now_and_next,
    tiles_left_of,
)
from tingpai._values.tiles import CODE_OF, NORTH, TILES, Tile, codes_of, kinds_in, tally

_PASSING: MoveFields = PASS, NO_TILE, b""


def _next_calls(adviser: Adviser, it: Weighed) -> dict[str, tuple[Tile, ...]]:
    chis, pons = adviser.next_calls(it.fields, it.discard_after_call)
    return {"chi": kinds_in(chis), "pon": kinds_in(pons)}


class Weigher:
    """Weighs the moves of one position, which share a reading of the opponents."""

    def __init__(
        self,
        position: Position,
        profile: Profile,
        offer: Tile | None = None,
        source: str = "left",
        payoff: Payoff | None = None,
    ) -> None:
        self.position, self.profile, self.offer, self.source = position, profile, offer, source
        self.sticks, self.next_sticks = sticks_now_and_next(position, offer, source)
        self.table = whole_table(position, Offer(offer, source) if offer else None)
        self.readings = read_opponents(position, profile, self.table)
        self.danger, self.loss = combined(self.readings)
        self.rows = count_discards(position)
        self._row_by_discard = {row.discard: row for row in self.rows}
        self.shanten = min(row.shanten for row in self.rows)
        self.adviser = Adviser(shipped_net(), self.table, tiles_left_of(position), self.next_sticks)
        others = [(it.reader, it.tenpai, mean_cost(it)) for it in self.readings]
        self.adviser.take_reading(others, self.danger, self.loss, pool_reds(position))
        self.payoff, self.placing, self._win_ends_game = payoff, None, False
        if payoff and (counts_places(payoff) or knows_its_game(position)):
            due = stick_due(position, offer, source)
            self.placing = Placing(game_of(position, due), payoff, self.adviser, due)

    def rank(self, effort: str, watcher: Watcher | None = None) -> tuple[Action, ...]:
        """Every legal action, best first."""
        actions, weighed = self.learned()
        if searched := self.searched(effort, watcher):
            weighed = join(weighed, searched)
        elif look := look_for(effort, self.shanten, any(it.riichi for it in self.readings)):
            weighed = looking_ahead(weighed, self._follow, look)
        one_north = self.position.rules.players == 3 and self.position.hand.counts[NORTH] == 1
        if one_north and self.shanten > 0 and self._dangers[1] < THREATENING:
            weighed = with_north_first(weighed)
        actions += map(self._action, weighed)
        actions.sort(key=lambda it: (-round(it.net, 2), it.shanten, -it.K))
        if counts_places(self.payoff):
            actions.sort(key=lambda it: -round(it.worth or 0, 6))
        best = actions[0]
        actions.sort(key=lambda it: it.type != "win" or self._declines(it, best))
        return tuple(actions)

    def _declines(self, win: Action, best: Action) -> bool:
        """Self-play always takes a win, and so knows little of letting one go. The advice does that
        only where the win would end the game, in a worse place than it may yet reach."""
        if not (self._win_ends_game and win.places and best.places):
            return False
        return mean_place(best.places) < mean_place(win.places)

    def _by_payoff(self, finish: Finish | None, net: float) -> dict[str, Any]:
        if self.placing and finish:
            return self.placing.figures(finish, net)
        return {"worth": net} if self.payoff else {}

    def _winning(self, move: Move) -> Action:
        """Where the winning tile is not known, the least that any would be paid."""
        position, ron = self.position, bool(self.offer)
        tiles = [move.tile] if move.tile else position.hand.tiles
        wins = {tile: winning(position, tile, ron, self.sticks) for tile in tiles}
        tile, finish = min(wins, key=lambda it: wins[it].net), None
        if self.placing:
            loser = seat_of(position, self.source) if ron else None
            finish = self.placing.after_winning(
                CODE_OF[tile], loser, luck_of_win(position, tile, ron)
            )
            self._win_ends_game = ends_game(finish) and counts_places(self.payoff)
        return replace(wins[tile], **self._by_payoff(finish, wins[tile].net))

    def learned(self) -> tuple[list[Action], list[Weighed]]:
        """The actions that end the round, and the other moves as the net alone values them."""
        position, endings, weighed = self.position, [], []
        choosing = self.offer or must_discard(position)
        for fields in self.table.moves_of(0) if choosing else [_PASSING]:
            move = move_from(position.hand, fields)
            if move.type == "win":
                endings.append(self._winning(move))
            elif move.type == "abort":
                finish = self.placing.after_aborting() if self.placing else None
                endings.append(replace(aborting(self.shanten), **self._by_payoff(finish, 0.0)))
            elif move.type != "riichi" or may_declare(position):
                weighed.append(self._weighed(move, fields))
        return endings, weighed

    def _weighed(self, move: Move, fields: MoveFields) -> Weighed:
        discard, learned = self.adviser.weigh(fields)
        row = self._row_after(move, discard)
        robbable = move.type == "north" or (move.melding and len(move.melding.consumed) == 1)
        risked = TILES[fields[1]] if robbable else row.discard
        danger, loss = (self.danger[risked.kind], self.loss[risked.kind]) if risked else (0.0, 0.0)
        it = Weighed(move, fields, row, self._by_rules(learned), risked, danger, loss)
        if move.melding and row.discard and row.shanten == 0:
            after = with_melded_hand(self.position, move.melding.hand, move.melding.forbidden)
            return with_known_prize(it, mean_prize(after, row))
        return it

    def _by_rules(self, lanes: Lanes) -> Lanes:
        rules = self.position.rules
        if rules.players == 4 or rules.tsumo_loss:
            return lanes
        return without_tsumo_loss(lanes, self.position.seat_wind == "E")

    def _follow(self, tiles: bytes, followed: int) -> list[Lanes]:
        return list(map(self._by_rules, after_next_draw(self.adviser, tiles, followed)))

    def searched(self, effort: str, watcher: Watcher | None = None) -> Searched:
        """Calls are left to the net, which knows better what an open hand comes to."""
        efforts = efforts_for(effort, self.shanten)
        if self.offer or not efforts or self.table.aborts_for_kans():
            return {}
        shared = self.position, self.rows, self._forecast, self.readings
        return search_discards(*shared, efforts, watcher)

    def _row_after(self, move: Move, discard: int) -> Discard:
        position = self.position
        if move.melding:
            after = with_melded_hand(position, move.melding.hand, move.melding.forbidden)
            rows, tile = count_discards(after), None if discard == NO_TILE else TILES[discard]
        elif move.type == "north":
            codes = codes_of(position.hand.tiles)
            codes.remove(NORTH)
            after = with_melded_hand(position, Hand._of(codes, position.melds), (), north=True)
            rows, tile = count_discards(after), None
        else:
            return self._row_by_discard[move.tile]
        return next(row for row in rows if row.discard == tile)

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
        given_up = not win or (win < GIVEN_UP and it.row.shanten > 0)  # a tenpai may yet be paid
        return "fold" if safe and (goes_back or given_up) else "push"

    @cached_property
    def _forecast(self) -> Forecast:
        return forecast_of(self.position, self.profile, self.readings, self.next_sticks)

    def _figures(self, it: Weighed) -> dict[str, Any]:
        finish = self.placing.after_move(it, self.readings) if self.placing else None
        return self._by_payoff(finish, it.net)

    def _placed(self, it: Weighed) -> tuple[dict[str, Any], bool]:
        """A move's places and worth, and whether those are of folding from then on. Its lanes are
        of play for points, which pushes hands that a leader should give up."""
        playing_on = self._figures(it)
        free = it.move.type in ("discard", "pass") and not self.position.riichi
        if not (free and counts_places(self.payoff) and self._dangers[1] >= THREATENING):
            return playing_on, False
        held = tally(codes_of(self.position.hand.tiles))
        lanes = folded(self._forecast, held, CODE_OF[it.risked] if it.risked else NO_TILE)
        folding = self._figures(as_fold(it, lanes))
        folds = folding["worth"] > playing_on["worth"]
        return folding if folds else playing_on, folds

    def _action(self, it: Weighed) -> Action:
        move, row, danger, loss = it.move, it.row, it.danger, it.loss
        net, tsumo, ron, deal_in, won, dealt, others, drawn = [(1 - danger) * x for x in it.lanes]
        by_payoff, folds = self._placed(it)
        stance = self._stance(it, 0 if folds else tsumo + ron)
        fields: dict[str, Any] = {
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
        fields |= by_payoff | {"_dispute": it.dispute}
        if stance == "push" and row.shanten > 0:
            fields["_later"] = partial(_next_calls, self.adviser, it)
        return assemble(Action, fields)

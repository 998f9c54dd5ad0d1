"""From a move's chances and points to its final places.

The table model gives the chances of tsumo, ron and dealing in, and each part's points. Those are
shared out here among exact endings: who wins, from whom, and for how much, or who is tenpai at a
draw. Any points that the sharing misses are valued as a point is at the present scores. So where
places follow points evenly, this ranks moves as their net does.
"""

from typing import TYPE_CHECKING, Any

import cython
from cython.cimports.libc.math import expf
from cython.cimports.tingpai._kernel.play.state import NOBODY, RIICHI, Seat, Table
from cython.cimports.tingpai._kernel.play.winning import dora_in_win, yaku_of_hand
from cython.cimports.tingpai._kernel.scoring.payments import YAKUMAN, honba_points, stick_points
from cython.cimports.tingpai._kernel.scoring.yaku import Value, with_luck
from cython.cimports.tingpai._kernel.table_model.expectation import (
    DEAL_IN,
    DRAWN,
    NET,
    RON,
    TSUMO,
    WON,
    Expectation,
)
from cython.cimports.tingpai._kernel.table_model.learned.advising import Adviser, move_with
from cython.cimports.tingpai._kernel.table_model.learned.afterstate import (
    After,
    Afterstate,
    make_afterstate,
)
from cython.cimports.tingpai._kernel.table_model.learned.glance import Glance, Menace
from cython.cimports.tingpai._kernel.table_model.placings.placer import Contender
from cython.cimports.tingpai._kernel.table_model.placings.scoreboard import (
    CHANGE,
    ENDS,
    Finish,
    Scoreboard,
    add_finish,
    no_finish,
)
from cython.cimports.tingpai._kernel.table_model.placings.sizes import (
    Sizes,
    add_lucky_sizes,
    add_size,
    sizes_around,
    sizes_of_waits,
)

from tingpai._kernel.play.table import MoveFields
from tingpai._kernel.table_model.constants import (
    CLOSED_SPREAD,
    HIDDEN_SPREAD,
    HIDDEN_YAKUMAN,
    NOTEN_HAZARD,
    OPEN_SPREAD,
    OTHERS_TSUMO_SHARE,
    STEP_SPREAD,
    TENPAI_BY_DRAW,
    TENPAI_HAZARD,
)

TOO_RARE = cython.declare(cython.float, 1e-4)  # a chance that is not worth following


def chance_of_draw(own: cython.float, others_hazard: cython.float) -> cython.float:
    """`own` is the chance that the player wins or deals in. That races with the others' wins, and
    the wall runs out if neither comes."""
    least: cython.float = 0
    most: cython.float = 12
    for _ in range(20):
        hazard: cython.float = (least + most) / 2
        both: cython.float = hazard + others_hazard
        if hazard / both * (1 - expf(-both)) < own:
            least = hazard
        else:
            most = hazard
    return min(expf(-most - others_hazard), max(1 - own, 0))


@cython.final
@cython.cclass
class Placer:
    if TYPE_CHECKING:  # the C fields are declared in placer.pxd

        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, value: Any) -> None: ...

    def __init__(self, adviser: Adviser, board: Scoreboard, worths: list[float]) -> None:
        """`worths` are the payoff's, for each lane of a Finish."""
        self.adviser, self.board, self.players = adviser, board, board.start.rules.players
        self.worths.lane = worths
        self.slope = board.per_point()
        self.read_contenders()
        self.weigh_others_wins()
        self.weigh_draws()

    def basic_costing(self, seat: cython.int, cost: cython.float) -> cython.float:
        """The basic points of a seat's ron that costs so much with its honba."""
        table: Table = cython.address(self.board.start)
        return (cost - honba_points(table.honba, self.players)) / (6 if seat == table.dealer else 4)

    def read_contenders(self) -> cython.void:
        seat: cython.int
        glance: cython.pointer[Glance] = cython.address(self.adviser.glance)
        draws: cython.float = (glance.table.tiles_left + 1.0) / self.players
        usual: cython.float = self.board.net.usual_basic * self.board.scale
        feeding: cython.float = 0
        for seat in range(1, self.players):
            menace: cython.pointer[Menace] = glance.others + seat - 1
            other: cython.pointer[Contender] = self.contenders + seat
            now: cython.float = menace.tenpai * TENPAI_HAZARD[self.players - 3]
            later: cython.float = (1 - menace.tenpai) * NOTEN_HAZARD[self.players - 3]
            basic: cython.float = now * self.basic_costing(seat, menace.cost) + later * usual
            other.sizes = sizes_around(basic / (now + later), HIDDEN_SPREAD)
            add_size(cython.address(other.sizes), YAKUMAN, HIDDEN_YAKUMAN)
            other.share = draws * (now + later)
            other.feeds = 1 + menace.tenpai  # a tenpai does not fold
            other.tenpai = menace.tenpai + (1 - menace.tenpai) * TENPAI_BY_DRAW * min(draws / 8, 1)
            self.others_hazard += other.share
            feeding += other.feeds
        for seat in range(1, self.players):
            self.contenders[seat].share /= self.others_hazard
            self.contenders[seat].feeds /= feeding

    def after_sizes(
        self, winner: cython.int, loser: cython.int, sizes: cython.pointer[Sizes]
    ) -> Finish:
        place: cython.int
        total: Finish = no_finish()
        for place in range(sizes.count):
            finish: Finish = self.board.after_win(winner, loser, sizes.basics[place])
            add_finish(cython.address(total), sizes.weights[place] / sizes.total, finish)
        return total

    def weigh_others_wins(self) -> cython.void:
        winner: cython.int
        loser: cython.int
        by_tsumo: cython.float = OTHERS_TSUMO_SHARE[self.players - 3]
        for winner in range(1, self.players):
            share: cython.float = self.contenders[winner].share
            sizes: cython.pointer[Sizes] = cython.address(self.contenders[winner].sizes)
            add_finish(cython.address(self.dealt), share, self.after_sizes(winner, 0, sizes))
            for loser in range(1, self.players):
                way: cython.float = (1 - by_tsumo) / (self.players - 2)
                way = by_tsumo if loser == winner else way
                finish: Finish = self.after_sizes(
                    winner, NOBODY if loser == winner else loser, sizes
                )
                add_finish(cython.address(self.by_others), share * way, finish)

    def weigh_draws(self) -> cython.void:
        tenpai: cython.int
        seat: cython.int
        for tenpai in range(1 << self.players):
            chance: cython.float = 1
            for seat in range(1, self.players):
                own: cython.float = self.contenders[seat].tenpai
                chance *= own if tenpai >> seat & 1 else 1 - own
            finish: Finish = self.board.finish_of(self.board.settle_draw(tenpai))
            add_finish(self.drawn + (tenpai & 1), chance, finish)

    def worth_of(self, finish: Finish) -> cython.float:
        lane: cython.int
        worth: cython.float = 0
        for lane in range(8):
            worth += self.worths.lane[lane] * finish.lane[lane]
        return worth

    def after_own_win(self, loser: cython.int, sizes: cython.pointer[Sizes]) -> Finish:
        """A win that would end the game in a worse place than playing on will be let go. Its points
        still count, since the move's net has them."""
        place: cython.int
        lane: cython.int
        total: Finish = no_finish()
        for place in range(sizes.count):
            if sizes.weights[place] < TOO_RARE * sizes.total:
                continue
            finish: Finish = self.board.after_win(0, loser, sizes.basics[place])
            if finish.lane[ENDS] and self.worth_of(finish) < self.worth_of(self.by_others):
                for lane in range(CHANGE):
                    finish.lane[lane] = self.by_others.lane[lane]
            add_finish(cython.address(total), sizes.weights[place] / sizes.total, finish)
        return total

    def add_own_wins(
        self, total: cython.pointer[Finish], after: After, lanes: cython.pointer[Expectation]
    ) -> cython.void:
        seat: cython.int
        glance: cython.pointer[Glance] = cython.address(self.adviser.glance)
        points: cython.float = lanes.lane[WON] / max(lanes.lane[TSUMO] + lanes.lane[RON], 1e-9)
        spread: cython.float = CLOSED_SPREAD if after.seat.context.closed else OPEN_SPREAD
        spread += STEP_SPREAD * min(after.shape.distance - 1, 3)
        unknown: Sizes = sizes_around(points / (6 if glance.table.dealer == 0 else 4), spread)
        sizes: Sizes = sizes_of_waits(glance, after, False)
        sizes = sizes if sizes.count else unknown
        add_finish(total, lanes.lane[TSUMO], self.after_own_win(NOBODY, cython.address(sizes)))
        sizes = sizes_of_waits(glance, after, True)
        sizes = sizes if sizes.count else unknown
        for seat in range(1, self.players):
            chance: cython.float = lanes.lane[RON] * self.contenders[seat].feeds
            add_finish(total, chance, self.after_own_win(seat, cython.address(sizes)))

    def add_the_rest(
        self, total: cython.pointer[Finish], after: After, lanes: cython.pointer[Expectation]
    ) -> cython.void:
        """The player is tenpai at a draw as often as its points from draws say."""
        own: cython.float = lanes.lane[TSUMO] + lanes.lane[RON] + lanes.lane[DEAL_IN]
        draw: cython.float = chance_of_draw(own, self.others_hazard)
        noten_pays: cython.float = self.drawn[0].lane[CHANGE]
        tenpai: cython.float = lanes.lane[DRAWN] - draw * noten_pays
        tenpai /= self.drawn[1].lane[CHANGE] - noten_pays
        tenpai = draw if after.seat.riichi else max(0, min(tenpai, draw))
        add_finish(total, lanes.lane[DEAL_IN], self.dealt)
        add_finish(total, tenpai, self.drawn[1])
        add_finish(total, draw - tenpai, self.drawn[0])
        add_finish(total, max(1 - own - draw, 0), self.by_others)

    def after_move(self, fields: MoveFields, discard: cython.int, given: list[float]) -> Any:
        """A Finish's lanes, from those `given` for a move whose tile has not dealt in. A riichi is
        for a Placer whose board has the stick laid."""
        after = cython.declare(Afterstate)
        lanes = cython.declare(Expectation)
        lanes.lane = given
        glance: cython.pointer[Glance] = cython.address(self.adviser.glance)
        make_afterstate(glance, move_with(fields), discard, cython.address(after))
        if after.aborts:
            return self.board.after_abort().lane
        total: Finish = no_finish()
        self.add_own_wins(cython.address(total), cython.address(after), cython.address(lanes))
        self.add_the_rest(cython.address(total), cython.address(after), cython.address(lanes))
        net: cython.float = lanes.lane[NET] + stick_points(fields[0] == RIICHI)
        add_finish(cython.address(total), net - total.lane[CHANGE], self.slope)
        return total.lane

    def after_dealing_in(self, seat: cython.int, cost: cython.float) -> Any:
        sizes: Sizes = sizes_around(self.basic_costing(seat, cost), HIDDEN_SPREAD)
        add_size(cython.address(sizes), YAKUMAN, HIDDEN_YAKUMAN)
        return self.after_sizes(seat, 0, cython.address(sizes)).lane

    def after_aborting(self) -> Any:
        return self.board.after_abort().lane

    def after_winning(self, tile: cython.int, loser: cython.int, luck: tuple[int, int]) -> Any:
        """Of a win that is at hand. `luck` is the yakuman and the han of its moment."""
        sizes = cython.declare(Sizes)
        table: Table = cython.address(self.adviser.table)
        seat: Seat = table.seats
        value: Value = yaku_of_hand(seat, tile, loser != NOBODY)
        value = with_luck(cython.address(seat.context), value, Value(luck[0], luck[1], 0))
        value.han += dora_in_win(table, seat, tile, loser != NOBODY)
        ura: cython.int = max(table.indicators, 1) if seat.riichi and table.rules.ura else 0
        sizes.count, sizes.total = 0, 0
        add_lucky_sizes(cython.address(sizes), cython.address(table.rules), value, 1, ura, 0)
        return self.after_sizes(0, loser, cython.address(sizes)).lane

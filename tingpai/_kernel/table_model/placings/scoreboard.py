"""A game as it stands during a round, and where each ending of that round leaves it.

The payments, the dealer's repeat and the end of the game are play's own. The player is seat 0.
"""

from typing import TYPE_CHECKING, Any

import cython
from cython.cimports.libc.string import memset
from cython.cimports.tingpai._kernel.play.rounds import advance_round, clear_round
from cython.cimports.tingpai._kernel.play.settling import end_round, pay_hand, pay_honba
from cython.cimports.tingpai._kernel.play.state import (
    BY_WIN,
    EXHAUSTIVE_DRAW,
    NINE_TERMINALS,
    NOBODY,
    Outcome,
    Table,
)
from cython.cimports.tingpai._kernel.play.table import CompiledTable
from cython.cimports.tingpai._kernel.scoring.payments import stick_points, tenpai_payment
from cython.cimports.tingpai._kernel.searching.lanes import add_eight
from cython.cimports.tingpai._kernel.shapes.tiles import count_bits
from cython.cimports.tingpai._kernel.table_model.placings.places import (
    STANDING_SIGNS,
    PlaceNet,
    deals_left,
    final_places,
    guess_places,
    note_standing,
)
from cython.cimports.tingpai._kernel.table_model.placings.scoreboard import (
    CHANGE,
    ENDS,
    KEPT_WINS,
    LATER,
    Finish,
    KeptWins,
)

# The points either way over which the worth of one is taken: enough to step over a single payment.
SLOPE_POINTS = cython.declare(cython.int, 3000)
FINISH_LANES = CHANGE, LATER, ENDS  # for Python, which cannot see a C enum


def no_finish() -> Finish:
    finish = cython.declare(Finish)
    memset(cython.address(finish), 0, cython.sizeof(Finish))
    return finish


def add_finish(total: cython.pointer[Finish], chance: cython.float, finish: Finish) -> cython.void:
    add_eight(total.lane, chance, finish.lane)


def collect_table(table: Table, winner: cython.int, loser: cython.int) -> cython.void:
    """Add the honba and the sticks to a win's payments."""
    pay_honba(table, winner, loser, table.outcome.payments)
    table.outcome.payments[winner] += stick_points(table.sticks)
    table.sticks = 0


@cython.final
@cython.cclass
class Scoreboard:
    """It has scratch space, but holds the GIL, so threads may share one."""

    if TYPE_CHECKING:  # the C fields are declared in scoreboard.pxd

        def __getattr__(self, name: str) -> Any: ...

    def __init__(
        self, net: PlaceNet, source: CompiledTable, scale: float, ties_split: bool
    ) -> None:
        """`source` has had its counters set. `scale` is as in `note_standing`."""
        self.net, self.start, self.scale, self.ties_split = net, source.state, scale, ties_split
        clear_round(cython.address(self.start))
        self.scratch = self.start

    def afresh(self) -> Table:
        """The scratch table, as the game stands."""
        index: cython.int
        table: Table = cython.address(self.scratch)
        table.round, table.dealer = self.start.round, self.start.dealer
        table.honba, table.sticks = self.start.honba, self.start.sticks
        memset(cython.address(table.outcome), 0, cython.sizeof(Outcome))
        for index in range(table.rules.players):
            table.seats[index].score = self.start.seats[index].score
        return table

    def settle_hand(self, winner: cython.int, loser: cython.int, basic: cython.int) -> Table:
        table: Table = self.afresh()
        pay_hand(table, winner, loser, basic, table.outcome.payments)
        table.outcome.values[winner] = table.outcome.payments[winner]
        collect_table(table, winner, loser)
        end_round(table, BY_WIN)
        return table

    def settle_draw(self, tenpai: cython.int) -> Table:
        """`tenpai` has a bit for each seat."""
        index: cython.int
        table: Table = self.afresh()
        for index in range(table.rules.players):
            table.outcome.tenpai[index] = tenpai >> index & 1
            table.outcome.payments[index] = tenpai_payment(
                tenpai >> index & 1, count_bits(tenpai), table.rules.players
            )
        end_round(table, EXHAUSTIVE_DRAW)
        return table

    def finish_of(self, ended: Table) -> Finish:
        index: cython.int
        players: cython.int = ended.rules.players
        finish: Finish = no_finish()
        score: cython.int = ended.seats[0].score
        finish.lane[CHANGE] = score - self.start.seats[0].score
        if not advance_round(ended):
            final_places(ended, 0, self.ties_split, finish.lane)
            finish.lane[LATER], finish.lane[ENDS] = ended.seats[0].score - score, 1
            return finish
        guess_places(cython.address(self.net.layers), ended, 0, self.scale, finish.lane)
        deals: cython.float = deals_left(ended, 0)
        for index in range(1, players):
            deals -= deals_left(ended, index) / (players - 1.0)
        finish.lane[LATER] = deals * self.net.dealer_gain * self.scale
        finish.lane[LATER] += stick_points(ended.sticks) // players
        return finish

    def after_win(self, winner: cython.int, loser: cython.int, basic: cython.int) -> Finish:
        place: cython.int
        kept: cython.pointer[KeptWins] = self.kept + 4 * winner + (winner if loser < 0 else loser)
        for place in range(kept.count):
            if kept.basics[place] == basic:
                return kept.finishes[place]
        finish: Finish = self.finish_of(self.settle_hand(winner, loser, basic))
        if kept.count < KEPT_WINS:
            kept.basics[kept.count], kept.finishes[kept.count] = basic, finish
            kept.count += 1
        return finish

    def after_abort(self) -> Finish:
        table: Table = self.afresh()
        end_round(table, NINE_TERMINALS)
        return self.finish_of(table)

    def per_point(self) -> Finish:
        """What one more point does to the player's places, if the others pay for it alike."""
        sign: cython.int
        index: cython.int
        slope: Finish = no_finish()
        finish: Finish = no_finish()
        for sign in range(-1, 2, 2):
            table: Table = self.afresh()
            table.seats[0].score = max(0, table.seats[0].score + sign * SLOPE_POINTS)
            for index in range(1, table.rules.players):
                table.seats[index].score -= sign * SLOPE_POINTS // (table.rules.players - 1)
            guess_places(cython.address(self.net.layers), table, 0, self.scale, finish.lane)
            add_finish(cython.address(slope), 0.5 * sign / SLOPE_POINTS, finish)
        slope.lane[CHANGE] = 1
        return slope

    def slope(self) -> list[float]:
        """`per_point`, by place."""
        finish: Finish = self.per_point()
        return [finish.lane[place] for place in range(self.start.rules.players)]

    def signs(self, index: cython.int) -> list[float]:
        signs = cython.declare(cython.float[STANDING_SIGNS])
        note_standing(cython.address(self.start), index, self.scale, signs)
        return list(signs)

    def places(self, index: cython.int, over: bool) -> list[float]:
        """A seat's, from the start of the round; or as they stand, if the game is `over`."""
        places = cython.declare(cython.float[4])
        table: Table = self.afresh()
        if over:
            final_places(table, index, self.ties_split, places)
        else:
            guess_places(cython.address(self.net.layers), table, index, self.scale, places)
        return [places[place] for place in range(table.rules.players)]

    def place_after(self, index: cython.int, ending: tuple[int, ...]) -> tuple[int, bool]:
        """A seat's place from 1, and whether the game is over, after the win (winner, loser, basic
        points) or the draw (tenpai,). A self-draw's loser is the winner. A shared place counts."""
        places = cython.declare(cython.float[4])
        table: Table
        if len(ending) == 1:
            table = self.settle_draw(ending[0])
        else:
            loser: cython.int = NOBODY if ending[0] == ending[1] else ending[1]
            table = self.settle_hand(ending[0], loser, ending[2])
        final_places(table, index, self.ties_split, places)
        place: cython.int = 0
        while not places[place]:
            place += 1
        return place + 1, not advance_round(table)

"""Each action's final places, and what a payoff makes of them."""

from functools import cached_property, lru_cache
from typing import Any

from tingpai._kernel.table_model.learned.advising import Adviser
from tingpai._kernel.table_model.placings.placer import Placer
from tingpai._kernel.table_model.placings.scoreboard import FINISH_LANES
from tingpai._table_model.joining import Weighed
from tingpai._table_model.placings.scoreboards import Game, scoreboard_of, starting_points
from tingpai._table_model.reading.readings import Reading
from tingpai._table_model.results import Action
from tingpai._values.payoffs import Payoff, counts_places
from tingpai._values.position import Position
from tingpai._values.rules import Rules

Finish = list[float]  # the lanes of the kernel's
_CHANGE, _LATER, _ENDS = FINISH_LANES
_NOBODY = -1
# How often a deal-in is taken to cost one more place than its spread of sizes says. That spread is
# a guess, and without this a far leader would deal in on purpose, for a gain too small to be known.
_DOUBT = 0.02


def _worth_of_a_point(game: Game, payoff: Payoff) -> float:
    return payoff.worth(scoreboard_of(game).slope(), payoff.zero_score + 1)


@lru_cache(32)
def points_per_worth(payoff: Payoff, rules: Rules, length: str) -> float:
    """The points that bring one unit of worth at the start of a game, as a mean over the seats."""
    players, start = rules.players, (starting_points(rules),) * rules.players
    games = [Game(rules, length, "E1", dealer, 0, 0, start) for dealer in range(players)]
    return players / sum(_worth_of_a_point(game, payoff) for game in games)


def points_ahead(first: Action, second: Action, payoff: Payoff | None, position: Position) -> float:
    """In net; or, by places, as the points that would bring as much worth at a game's start."""
    if not counts_places(payoff) or first.worth is None or second.worth is None:
        return first.net - second.net
    return (first.worth - second.worth) * points_per_worth(payoff, position.rules, position.length)


class Placing:
    """For the moves of one position."""

    def __init__(self, game: Game, payoff: Payoff, adviser: Adviser, due: int | None) -> None:
        """`due` is the seat whose riichi tile is on offer, and which has yet to lay its stick."""
        self.game, self.payoff, self.adviser = game, payoff, adviser
        self.going_on = game if due is None else game.with_stick_of(due)
        self._dealt: dict[tuple[int, float], Finish] = {}

    def _placer_at(self, game: Game) -> Placer:
        worths = [*self.payoff.by_place, 0, 0, 0, 0, 0][:8]
        worths[_CHANGE] = worths[_LATER] = self.payoff.per_point
        return Placer(self.adviser, scoreboard_of(game), worths)

    @cached_property
    def _plain(self) -> Placer:
        return self._placer_at(self.going_on)

    @cached_property
    def _declared(self) -> Placer:
        return self._placer_at(self.going_on.with_stick_of(0))

    @property
    def stakes(self) -> float:
        """What a point is worth here, over its worth at the start of a game."""
        rate = points_per_worth(self.payoff, self.game.rules, self.game.length)
        return max(0.0, rate * _worth_of_a_point(self.game, self.payoff))

    def after_move(self, move: Weighed, readings: list[Reading]) -> Finish:
        """With the danger of the tile that it risks, by whom that would deal in to."""
        placer = self._declared if move.move.type == "riichi" else self._plain
        finish: Finish = placer.after_move(move.fields, move.discard_after_call, move.lanes)
        risked = move.risked
        for seat, it in enumerate(readings, 1):
            if risked and (chance := it.tenpai * it.waits[risked.kind]):
                dealt = self._after_dealing_in(seat, it.costs[risked.kind])
                finish = [a + chance * (b - a) for a, b in zip(finish, dealt, strict=True)]
        return finish

    def _after_dealing_in(self, seat: int, cost: float) -> Finish:
        if (seat, cost) not in self._dealt:
            finish = self._plain.after_dealing_in(seat, cost)
            for place in reversed(range(self.game.rules.players - 1)):
                finish[place + 1] += _DOUBT * finish[place]
                finish[place] *= 1 - _DOUBT
            self._dealt[seat, cost] = finish
        return self._dealt[seat, cost]

    def after_aborting(self) -> Finish:
        return list(self._plain.after_aborting())

    def after_winning(self, code: int, loser: int | None, luck: tuple[int, int]) -> Finish:
        placer = self._placer_at(self.game)
        return list(placer.after_winning(code, _NOBODY if loser is None else loser, luck))

    def figures(self, finish: Finish, net: float) -> dict[str, Any]:
        """An Action's `places` and `worth`."""
        chances = [max(it, 0.0) for it in finish[: self.game.rules.players]]
        total = sum(chances)
        places = tuple([it / total for it in chances])
        if not counts_places(self.payoff):
            return {"places": places, "worth": net}
        score = self.game.scores[0] + net + finish[_LATER]
        return {"places": places, "worth": self.payoff.worth(places, score)}


def mean_place(places: tuple[float, ...]) -> float:
    return sum(place * chance for place, chance in enumerate(places, 1))


def ends_game(finish: Finish) -> bool:
    """More often than not."""
    return bool(finish[_ENDS] > 0.5)

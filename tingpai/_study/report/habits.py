"""Habits: the mistakes of one sort that a player makes in game after game."""

from collections import Counter, defaultdict
from math import inf
from typing import NamedTuple

from tingpai._basics.intervals import Ratio
from tingpai._study.reasons.value import is_yakuhai
from tingpai._study.review.rating import SeatVerdicts
from tingpai._study.review.verdicts import Verdict
from tingpai._table_model.results import Action
from tingpai._values.position_facts import dealer_of

HABITS = (
    *("pushes_far_at_dealer", "pushes_far", "pushes_near", "ignores_quiet_hands", "folds_badly"),
    *("folds_tenpai", "folds_early", "stays_dama", "declares_rashly"),
    *("calls_too_much", "passes_yakuhai", "passes_calls", "misjudges_kans"),
    *("goes_back", "keeps_narrow_shapes", "throws_value", "ignores_places"),
)
# A habit is named only with so many mistakes, in so many games, and if even the low end of its
# interval costs so many points a round.
_FEWEST_MISTAKES, _FEWEST_GAMES, _LEAST_COST = 5, 3, 5


class Habit(NamedTuple):
    name: str
    mistakes: int
    games: int
    """Those in which it showed."""
    cost: float
    """In points a round, over all the games."""
    interval: list[float]


def _of_pushing(verdict: Verdict, played: Action) -> str:
    position = verdict.position
    declared = [at for at, it in enumerate(position.opponents, 1) if it.riichi_at is not None]
    if not declared:
        return "ignores_quiet_hands"
    if played.shanten > min(it.shanten for it in (played, verdict.best)):
        return "folds_badly"
    if played.shanten < 2:
        return "pushes_near"
    return "pushes_far_at_dealer" if dealer_of(position) in declared else "pushes_far"


def _of_calling(verdict: Verdict, played: Action) -> str:
    best = verdict.best
    if {best.type, played.type} & {"kan", "north"}:
        return "misjudges_kans"
    if played.meld:
        return "calls_too_much"
    yakuhai = best.meld and is_yakuhai(verdict.position, best.meld.tiles[0])
    return "passes_yakuhai" if yakuhai else "passes_calls"


def habit_of(verdict: Verdict) -> str:
    """Of a mistake."""
    best, played = verdict.best, verdict.played or verdict.best
    match verdict.kind:
        case "push":
            return _of_pushing(verdict, played)
        case "call":
            return _of_calling(verdict, played)
        case "fold":
            return "folds_early" if best.shanten else "folds_tenpai"
        case "riichi":
            return "stays_dama" if best.type == "riichi" else "declares_rashly"
        case "shape":
            return "goes_back" if played.shanten > best.shanten else "keeps_narrow_shapes"
    return "throws_value" if verdict.kind == "value" else "ignores_places"


class Habits:
    """Only sums are kept. Each game is one sample, since its mistakes go together."""

    def __init__(self) -> None:
        self._mistakes, self._games = Counter[str](), Counter[str]()
        self._costs = defaultdict[str, Ratio](Ratio)

    def add(self, seat: SeatVerdicts) -> None:
        found = [(habit_of(it), it.loss) for it in seat.mistakes]
        self._mistakes.update(name for name, _ in found)
        self._games.update({name for name, _ in found})
        for habit in HABITS:
            self._costs[habit].add(sum(loss for name, loss in found if name == habit), seat.rounds)

    def named(self) -> list[Habit]:
        """Those that the games support, the costliest first."""
        found = []
        for name, mistakes in self._mistakes.items():
            cost, span = self._costs[name].estimate(0, inf)
            common = mistakes >= _FEWEST_MISTAKES and self._games[name] >= _FEWEST_GAMES
            if common and cost and span and span[0] >= _LEAST_COST:
                found.append(Habit(name, mistakes, self._games[name], cost, span))
        return sorted(found, key=lambda it: -it.cost)

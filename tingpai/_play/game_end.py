"""Whether a game is over by its rules, for logs that do not say; and how it then stands."""

from collections.abc import Sequence
from statistics import fmean

from tingpai._kernel.play.table import game_is_over
from tingpai._play.events import Deal, Event, NoWinner, Points
from tingpai._play.kernel_codes import rule_set
from tingpai._play.outcome import Outcome
from tingpai._play.state import Table
from tingpai._play.views import outcome_of
from tingpai._values.payoffs import UMA, payoff_of
from tingpai._values.presets import preset_of
from tingpai._values.rules import Rules


def ranked_seats(table: Table, scores: Sequence[int]) -> list[int]:
    """The seats from first to last. A tie goes to the seat that was nearer to dealing first."""
    players, first_dealer = len(scores), table.dealer - table.number
    return sorted(range(players), key=lambda it: (-scores[it], (it - first_dealer) % players))


def _aborted(table: Table, outcome: Outcome) -> bool:
    ending = table.endings[0]
    cut_short = isinstance(ending, NoWinner) and (ending.triple_ron or table.tiles_left > 0)
    return cut_short and not any(outcome.payments or ())


def _deal_passes(table: Table, outcome: Outcome) -> bool:
    """False too where the log does not show whether the dealer was tenpai."""
    if outcome.winners:
        return table.dealer not in outcome.winners
    return outcome.tenpai is not None and not outcome.tenpai[table.dealer]


def is_over(table: Table) -> bool:
    """Whether the round that has just ended was certainly the last."""
    outcome, players = outcome_of(table), len(table.seats)
    scores = [seat.score for seat in table.seats if seat.score is not None]
    if outcome is None or len(scores) < players:
        return False
    standing = {
        "round": table.wind * players + table.number,
        "dealer": table.dealer,
        "dealer_stays": not _deal_passes(table, outcome),
        "aborted": _aborted(table, outcome),
        "scores": [*scores, 0][:4],
    }
    return game_is_over(rule_set(table.rules), table.winds, standing)


class GameEnd:
    """Follows a table through one game, to say how it finished."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._other_rules = False  # play went on where its preset would have stopped

    def watch(self, event: Event) -> None:
        """Before the table takes it."""
        if isinstance(event, Deal):
            self._other_rules = self._other_rules or is_over(self.table)

    def scores(self) -> Points | None:
        """None, unless the game is over and they are known."""
        table = self.table
        if not (table.endings and (table.finished or (is_over(table) and not self._other_rules))):
            return None
        scores = table.final_scores or tuple(
            [it.score for it in table.seats if it.score is not None]
        )
        return scores if len(scores) == len(table.seats) else None

    def places(self) -> tuple[int, ...] | None:
        """By seat, from 1."""
        if not (scores := self.scores()):
            return None
        ranked = ranked_seats(self.table, scores)
        return tuple([ranked.index(seat) + 1 for seat in range(len(scores))])


def final_points(scores: Sequence[int], rules: Rules) -> list[float]:
    """In thousands, with uma and oka, for seats in order from the first dealer."""
    preset, players = preset_of(rules.preset), len(scores)
    uma = payoff_of(UMA, rules, "south")
    ranked = sorted(range(players), key=lambda seat: -scores[seat])
    points = []
    for seat, score in enumerate(scores):
        tied = [it for it in ranked if scores[it] == score] if preset.ties_split else [seat]
        points.append(
            (score - uma.zero_score) / 1000 + fmean(uma.by_place[ranked.index(it)] for it in tied)
        )
    return points

"""Count what each seat did in a game. There is no search."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from tingpai._basics.errors import TingpaiError
from tingpai._kernel.scoring.payments import stick_points
from tingpai._logs.decisions import located
from tingpai._play.events import Deal, Event
from tingpai._play.game_end import GameEnd, ranked_seats
from tingpai._play.outcome import Outcome
from tingpai._play.state import Table
from tingpai._play.views import deal_in_of, outcome_of

Tally = dict[str, int]


class Conduct(NamedTuple):
    """What a seat did in a round."""

    called: bool
    riichi: bool
    stick_laid: bool


def _add_amount(tally: Counter[str], name: str, points: int) -> None:
    """The count and the squares go with the sum, for its mean and that mean's interval."""
    tally[f"{name}_count"] += 1
    tally[name] += points
    tally[f"{name}_squares"] += points * points


def add_round(
    tallies: list[Counter[str]], conducts: list[Conduct], outcome: Outcome, deal_in: int | None
) -> None:
    values = dict(zip(outcome.winners, outcome.values, strict=True))
    for number, (seat, tally) in enumerate(zip(conducts, tallies, strict=False)):
        won = number in values
        tally["rounds"] += 1
        tally["wins"] += won
        tally["tsumo"] += won and outcome.loser is None
        tally["deal_ins"] += number == outcome.loser
        tally["calls"] += seat.called
        tally["riichi"] += seat.riichi
        tally["draws"] += not values
        if outcome.tenpai:
            tally["exhaustive_draws"] += 1
            tally["tenpai"] += outcome.tenpai[number]
        if outcome.payments:
            _add_amount(tally, "net", outcome.payments[number] - stick_points(seat.stick_laid))
        if value := values.get(number):
            _add_amount(tally, "win_points", value)
        if number == outcome.loser and deal_in:
            _add_amount(tally, "deal_in_points", deal_in)


def add_places(tallies: list[Counter[str]], first_to_last: list[int]) -> None:
    for place, seat in enumerate(first_to_last, 1):
        tallies[seat][f"place_{place}"] = 1
        _add_amount(tallies[seat], "place", place)


def _add_round(table: Table, tallies: list[Counter[str]]) -> None:
    if outcome := outcome_of(table):
        conducts = [
            Conduct(not all(meld.concealed for meld in it.melds), it.riichi, it.stick_laid)
            for it in table.seats
        ]
        add_round(tallies, conducts, outcome, deal_in_of(table, outcome))


def tally_game(events: Iterable[Event]) -> list[Tally]:
    """By seat: its rounds, in how many it won, dealt in, called and so on, and its place."""
    table, tallies = Table(), [Counter[str]() for _ in range(4)]
    end = GameEnd(table)
    try:
        for event in events:
            if isinstance(event, Deal):
                _add_round(table, tallies)
            end.watch(event)
            table.apply(event)
    except TingpaiError as error:
        raise located(error, table) from None
    _add_round(table, tallies)
    if scores := end.scores():
        add_places(tallies, ranked_seats(table, scores))
    return [dict(tally) for tally in tallies[: len(table.seats)]]

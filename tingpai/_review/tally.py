"""Count what each seat did in a game. There is no search."""

from collections import Counter
from collections.abc import Iterable

from tingpai._table.events import Deal, Event
from tingpai._table.state import Table
from tingpai._table.views import outcome_of


def _add_round(table: Table, tallies: list[Counter[str]]) -> None:
    outcome = outcome_of(table)
    if outcome is None:
        return
    values = dict(zip(outcome.winners, outcome.values, strict=True))
    for number, (seat, tally) in enumerate(zip(table.seats, tallies, strict=False)):
        won = number in values
        tally.update(
            rounds=1,
            wins=int(won),
            tsumo=int(won and outcome.loser is None),
            deal_ins=int(number == outcome.loser),
            calls=int(any(not meld.concealed for meld in seat.melds)),
            riichi=int(seat.riichi),
            draws=int(not values),
            win_points=values.get(number) or 0,
        )


def tally_game(events: Iterable[Event]) -> list[dict[str, int]]:
    """By seat: its rounds, and in how many it won, dealt in, called and so on."""
    table, tallies = Table(), [Counter[str]() for _ in range(4)]
    for event in events:
        if isinstance(event, Deal):
            _add_round(table, tallies)
        table.apply(event)
    _add_round(table, tallies)
    return [dict(tally) for tally in tallies[: len(table.seats)]]

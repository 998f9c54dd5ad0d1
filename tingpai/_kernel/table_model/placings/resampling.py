"""Whole games, put together from the endings of single rounds of self-play.

A round takes milliseconds to play, and its ending hardly depends on the scores. So a few thousand
rounds can make millions of games, from any standing and under any rules for the game's end.
"""

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.tingpai._kernel.play.rounds import advance_round
from cython.cimports.tingpai._kernel.play.settling import end_round
from cython.cimports.tingpai._kernel.play.state import BY_WIN, NOBODY, Ending, Table, seat_after
from cython.cimports.tingpai._kernel.shapes.shuffling import random_below
from cython.cimports.tingpai._kernel.table_model.placings.places import final_places
from cython.cimports.tingpai._kernel.table_model.placings.scoreboard import (
    Scoreboard,
    collect_table,
)

# One round with no honba or sticks before it, as whole numbers. Seats count from the dealer.
RoundEnd = cython.struct(
    ending=cython.int,
    winner=cython.int,  # the first
    loser=cython.int,
    dealer_stays=cython.int,
    sticks=cython.int,  # that it leaves on the table
    changes=cython.int[4],
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def end_as(table: Table, played: cython.pointer[RoundEnd]) -> cython.void:
    step: cython.int
    for step in range(table.rules.players):
        index: cython.int = seat_after(table, table.dealer, step)
        table.outcome.payments[index] = played.changes[step]
        table.outcome.tenpai[index] = played.dealer_stays
    if played.ending == BY_WIN:
        loser: cython.int = seat_after(table, table.dealer, played.loser)
        winner: cython.int = seat_after(table, table.dealer, played.winner)
        collect_table(table, winner, NOBODY if played.loser == NOBODY else loser)
    table.sticks += played.sticks
    end_round(table, cython.cast(Ending, played.ending))


def resampled_places(
    board: Scoreboard, rounds: cython.int[::1], games: cython.int, seed: uint64_t
) -> list[list[float]]:
    """Each seat's share of each place, in so many games. `rounds` holds RoundEnds."""
    places = cython.declare(cython.float[4])
    totals = cython.declare(cython.double[16], [0] * 16)
    index: cython.int
    place: cython.int
    players: cython.int = board.start.rules.players
    first: cython.pointer[RoundEnd] = cython.cast(
        cython.pointer[RoundEnd], cython.address(rounds[0])
    )
    count: cython.int = rounds.shape[0] * cython.sizeof(cython.int) // cython.sizeof(RoundEnd)
    for _ in range(games):
        table: Table = board.afresh()
        going_on: cython.bint = True
        while going_on:
            end_as(table, first + random_below(cython.address(seed), count))
            going_on = advance_round(table)
        for index in range(players):
            final_places(table, index, False, places)
            for place in range(players):
                totals[4 * index + place] += places[place] / games
    return [[totals[4 * index + place] for place in range(players)] for index in range(players)]

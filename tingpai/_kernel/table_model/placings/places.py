"""A seat's chance of each final place: from the start of a round, or at the end of the game."""

from typing import TYPE_CHECKING, Any

import cython
from cython.cimports.libc.math import expf, sinf, sqrtf
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.tingpai._kernel.play.state import Table, seat_after
from cython.cimports.tingpai._kernel.table_model.learned.net import sum_last_rows, sum_second_rows
from cython.cimports.tingpai._kernel.table_model.placings.places import (
    PLACE_UNITS,
    SEAT_SIGNS,
    STANDING_SIGNS,
    PlaceLayers,
)

from tingpai._kernel.table_model.learned.net import EVERY_ROW

# Points are divided by these, which brings the usual ones near 1.
SWING = cython.declare(cython.float, 7000)  # about what one round does to a gap
NEAR_GAP = cython.declare(cython.float, 3000)
RIGHT_ANGLE = cython.declare(cython.float, 1.5707964)
LEAST_CHANCE = cython.declare(cython.float, 1e-6)  # until the game ends, no place is ruled out
PLACE_SHAPES = ((STANDING_SIGNS, PLACE_UNITS), (PLACE_UNITS, PLACE_UNITS), (PLACE_UNITS, 8))


@cython.final
@cython.cclass
class PlaceNet:
    if TYPE_CHECKING:  # the C fields are declared in places.pxd

        def __getattr__(self, name: str) -> Any: ...

    def __init__(self, weights: cython.float[::1], dealer_gain: float, usual_basic: float) -> None:
        if weights.shape[0] * cython.sizeof(cython.float) != cython.sizeof(PlaceLayers):
            raise ValueError("these are not the weights of this net")
        memcpy(cython.address(self.layers), cython.address(weights[0]), cython.sizeof(PlaceLayers))
        self.dealer_gain, self.usual_basic = dealer_gain, usual_basic


def rounds_after(table: Table) -> cython.int:
    """Those due after this one, without repeats. It is negative in an extension."""
    return table.winds * table.rules.players - 1 - table.round


def deals_left(table: Table, index: cython.int) -> cython.int:
    """How often a seat is still due to be the dealer, this round included."""
    players: cython.int = table.rules.players
    wait: cython.int = (index - table.dealer + players) % players
    return (max(rounds_after(table), 0) - wait + players) // players


def within(value: cython.float, most: cython.float) -> cython.float:
    return max(-most, min(value, most))


def note_standing(
    table: Table, index: cython.int, scale: cython.float, signs: cython.p_float
) -> cython.void:
    """The net's inputs: SEAT_SIGNS for each seat from `index` on, and then those of the game.
    `scale` is the size of hands under these rules, beside those that the net learned from."""
    step: cython.int
    after: cython.int = rounds_after(table)
    haste: cython.float = 1 / sqrtf(max(after, 0) + 1)
    memset(signs, 0, STANDING_SIGNS * cython.sizeof(cython.float))
    for step in range(table.rules.players):
        seat: cython.int = seat_after(table, index, step)
        score: cython.float = table.seats[seat].score
        gap: cython.float = (score - table.seats[index].score) / scale
        past_goal: cython.float = (score - table.rules.goal) / scale
        own: cython.p_float = signs + SEAT_SIGNS * step
        own[0] = within(gap / SWING * haste, 8)
        own[1] = within(gap / NEAR_GAP, 2) * (after <= 0)
        own[2] = table.rules.extension * within(past_goal / SWING, 2) * haste * haste
        own[3] = table.rules.bust * 2 * expf(-max(score, 0) / scale / SWING)
        own[4] = seat == table.dealer
        own[5] = deals_left(table, seat) * haste
        own[6] = (seat == seat_after(table, table.dealer, max(after, 0))) * haste
    game: cython.p_float = signs + 4 * SEAT_SIGNS
    game[0], game[1], game[2], game[3] = haste, after == 0, after == 1, after < 0
    game[4] = after <= -table.rules.players
    game[5], game[6] = min(table.honba, 10) / 5.0 * haste, min(table.sticks, 8) / 2.0 * haste
    game[7], game[8] = table.rules.extension, table.rules.bust
    game[9] = table.rules.last_dealer_stops


def squash(units: cython.p_float) -> cython.void:
    """By tanh, which is quicker written out."""
    unit: cython.int
    for unit in range(PLACE_UNITS):
        units[unit] = 1 - 2 / (1 + expf(2 * within(units[unit], 20)))


def guess_places(
    layers: cython.pointer[PlaceLayers],
    table: Table,
    index: cython.int,
    scale: cython.float,
    places: cython.p_float,
) -> cython.void:
    """The net gives the chance of each place or a better one, as the angle whose sine squared it
    is. A small chance is then as finely learned as its samples allow."""
    signs = cython.declare(cython.float[STANDING_SIGNS])
    first = cython.declare(cython.float[PLACE_UNITS])
    second = cython.declare(cython.float[PLACE_UNITS])
    angles = cython.declare(cython.float[8])
    place: cython.int
    note_standing(table, index, scale, signs)
    sum_second_rows(first, layers.first_bias, layers.first, EVERY_ROW, signs, STANDING_SIGNS)
    squash(first)
    sum_second_rows(second, layers.second_bias, layers.second, EVERY_ROW, first, PLACE_UNITS)
    squash(second)
    sum_last_rows(angles, layers.last_bias, layers.last, EVERY_ROW, second, PLACE_UNITS)
    better: cython.float = 0
    for place in range(table.rules.players - 1):
        sine: cython.float = sinf(max(0, min(angles[place], RIGHT_ANGLE)))
        places[place] = max(sine * sine - better, LEAST_CHANCE)
        better += places[place]
    places[table.rules.players - 1] = max(1 - better, LEAST_CHANCE)


def final_places(
    table: Table, index: cython.int, ties_split: cython.bint, places: cython.p_float
) -> cython.void:
    """A tie is shared, or else goes to the seat that was nearer to dealing first."""
    step: cython.int
    players: cython.int = table.rules.players
    ahead: cython.int = 0
    sharing: cython.int = 0
    earlier: cython.bint = True
    for step in range(players):
        other: cython.int = seat_after(table, table.dealer, players - table.round % players + step)
        lead: cython.int = table.seats[other].score - table.seats[index].score
        earlier &= other != index
        ahead += lead > 0 or (lead == 0 and earlier and not ties_split)
        sharing += lead == 0 and (ties_split or other == index)
    for step in range(players):
        places[step] = 1.0 / sharing if ahead <= step < ahead + sharing else 0

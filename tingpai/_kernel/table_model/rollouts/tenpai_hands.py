"""Tenpai hands for an opponent, whose waits come at the rates that the reading gives.

Some hundreds of hands are grown, and then weighted. The weights are scaled, kind after kind, until
the share that waits on each is the reading's, and so is the mean cost. That is iterative
proportional fitting: of all weights that match, it finds those nearest to even.
"""

import cython
from cython.cimports.libc.math import expf, logf
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.tingpai._kernel.play.legal import waits_of
from cython.cimports.tingpai._kernel.play.state import Seat, Table, frame_of
from cython.cimports.tingpai._kernel.scoring.payments import ron_points
from cython.cimports.tingpai._kernel.shapes.tiles import Tiles, bit, count_bits, lowest_bit
from cython.cimports.tingpai._kernel.table_model.rollouts.draw_luck import expected_basic
from cython.cimports.tingpai._kernel.table_model.rollouts.growing import (
    Grower,
    Heap,
    chance_below_one,
    grow_to_tenpai,
)
from cython.cimports.tingpai._kernel.table_model.rollouts.tenpai_hands import (
    NO_RON,
    Suspect,
    TenpaiHand,
)

FITTING_ROUNDS = cython.declare(cython.int, 10)
GROWINGS_EACH = cython.declare(cython.int, 6)  # the tries, for each hand that is wanted
# One step scales a weight by no more than this, since a rare wait may have few hands to carry it.
LARGEST_SCALING = cython.declare(cython.float, 2.5)


def note_hand(grower: cython.pointer[Grower], hand: cython.pointer[TenpaiHand]) -> cython.bint:
    """False, if it would have won on a tile that it has let go by."""
    table: Table = grower.table
    seat: Seat = grower.seat
    waits: uint64_t = waits_of(frame_of(table, seat.hand), seat.hand)
    points: cython.float = 0
    hand.tiles, hand.marks, hand.weight, hand.log_points = seat.hand, 0, 1, 0
    kinds: uint64_t = 0 if waits & seat.discarded else waits
    while kinds:
        kind: cython.int = lowest_bit(kinds)
        kinds &= kinds - 1
        basic: cython.int = expected_basic(table, seat, kind, True)
        hand.marks |= bit(kind) if basic else 0
        points += ron_points(basic, seat == table.seats + table.dealer)
    if not hand.marks:
        hand.marks = bit(NO_RON)
        return waits != 0
    hand.log_points = logf(points / count_bits(hand.marks))
    return not waits & seat.passed


def match_share(suspect: cython.pointer[Suspect], mark: cython.int) -> cython.void:
    place: cython.int
    sums = cython.declare(cython.float[2], [0, 0])  # of the weights without the mark, and with it
    for place in range(suspect.count):
        sums[suspect.hands[place].marks >> mark & 1] += suspect.hands[place].weight
    if not (sums[0] and sums[1]):
        return
    share: cython.float = min(suspect.shares[mark], 0.99)
    scaling: cython.float = share / (1 - share) * sums[0] / sums[1]
    scaling = min(max(scaling, 1 / LARGEST_SCALING), LARGEST_SCALING)
    total: cython.float = sums[0] + scaling * sums[1]
    for place in range(suspect.count):
        has_mark: cython.bint = suspect.hands[place].marks >> mark & 1
        suspect.hands[place].weight *= (scaling if has_mark else 1) / total


def match_cost(suspect: cython.pointer[Suspect]) -> cython.void:
    """Tilt the weights by a power of each hand's points, which spread by about a factor of two."""
    place: cython.int
    hand: cython.pointer[TenpaiHand]
    weights: cython.float = 0
    points: cython.float = 0
    for place in range(suspect.count):
        hand = suspect.hands + place
        if hand.log_points:
            weights += hand.weight * count_bits(hand.marks)
            points += hand.weight * count_bits(hand.marks) * expf(hand.log_points)
    if not (points and suspect.cost > 0):
        return
    log_mean: cython.float = logf(points / weights)
    power: cython.float = min(max(logf(suspect.cost) - log_mean, -0.2), 0.2)
    for place in range(suspect.count):
        hand = suspect.hands + place
        hand.weight *= expf(power * (hand.log_points - log_mean)) if hand.log_points else 1


def gather_hands(
    suspect: cython.pointer[Suspect],
    grower: cython.pointer[Grower],
    heap: cython.pointer[Heap],
    wanted: cython.int,
) -> cython.void:
    """In the end each weight is the sum up to it, for `pick_hand`."""
    place: cython.int
    mark: cython.int
    suspect.count = 0
    for _ in range(GROWINGS_EACH * wanted):
        if suspect.count < wanted and grow_to_tenpai(grower, heap):
            suspect.count += note_hand(grower, suspect.hands + suspect.count)
    for _ in range(FITTING_ROUNDS):
        match_cost(suspect)
        for mark in range(NO_RON + 1):
            match_share(suspect, mark)
    for place in range(1, suspect.count):
        suspect.hands[place].weight += suspect.hands[place - 1].weight


def pick_hand(suspect: cython.pointer[Suspect], random: cython.pointer[uint64_t]) -> Tiles:
    place: cython.int = 0
    mark: cython.float = chance_below_one(random) * suspect.hands[suspect.count - 1].weight
    while place < suspect.count - 1 and suspect.hands[place].weight <= mark:
        place += 1
    return suspect.hands[place].tiles

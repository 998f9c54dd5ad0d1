"""How big a win may be. Places turn on single payments, so a mean is not enough."""

import cython
from cython.cimports.libc.math import expf
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.tingpai._kernel.play.state import Seat, Table
from cython.cimports.tingpai._kernel.scoring.payments import basic_points
from cython.cimports.tingpai._kernel.scoring.rules import Rules
from cython.cimports.tingpai._kernel.scoring.yaku import Value, judge
from cython.cimports.tingpai._kernel.shapes.tiles import (
    bit,
    count_kind,
    fives_of,
    lowest_bit,
    plus,
)
from cython.cimports.tingpai._kernel.table_model.learned.afterstate import After
from cython.cimports.tingpai._kernel.table_model.learned.glance import Glance
from cython.cimports.tingpai._kernel.table_model.placings.sizes import MOST_SIZES, RUNGS, Sizes

from tingpai._kernel.table_model.constants import IPPATSU_SHARE, URA_HAN

# The common sizes, in basic points; and the han at which each gives way to the next, where 40 fu
# count as 0.4 han more than 30.
RUNG_BASICS = cython.declare(
    cython.int[RUNGS], [240, 320, 480, 640, 960, 1280, 2000, 3000, 4000, 6000]
)
RUNG_TOPS = cython.declare(cython.float[RUNGS], [1.2, 1.7, 2.2, 2.7, 3.2, 3.7, 5.7, 7.7, 10.7, 99])
LOGISTIC_DEVIATION = cython.declare(cython.float, 1.81)


def add_size(sizes: cython.pointer[Sizes], basic: cython.int, weight: cython.float) -> cython.void:
    place: cython.int = 0
    while place < sizes.count and sizes.basics[place] != basic:
        place += 1
    if weight <= 0 or place == MOST_SIZES:
        return
    if place == sizes.count:
        sizes.basics[place], sizes.weights[place] = basic, 0
        sizes.count += 1
    sizes.weights[place] += weight
    sizes.total += weight


def spread_about(
    han: cython.float, spread: cython.float, sizes: cython.pointer[Sizes]
) -> cython.float:
    """Weigh the rungs by a bell curve of han, and return their mean."""
    rung: cython.int
    below: cython.float = 0
    mean: cython.float = 0
    sizes.count, sizes.total = RUNGS, 1
    for rung in range(RUNGS):
        up_to: cython.float = 1 / (1 + expf((han - RUNG_TOPS[rung]) * LOGISTIC_DEVIATION / spread))
        sizes.basics[rung], sizes.weights[rung] = RUNG_BASICS[rung], up_to - below
        mean += RUNG_BASICS[rung] * (up_to - below)
        below = up_to
    return mean


def sizes_around(basic: cython.float, spread: cython.float) -> Sizes:
    """For a hand of which only the mean is known. `spread` is the deviation of its han."""
    sizes = cython.declare(Sizes)
    least: cython.float = -2
    most: cython.float = 14
    for _ in range(12):
        han: cython.float = (least + most) / 2
        if spread_about(han, spread, cython.address(sizes)) < basic:
            least = han
        else:
            most = han
    return sizes


def add_lucky_sizes(
    sizes: cython.pointer[Sizes],
    rules: cython.pointer[Rules],
    value: Value,
    weight: cython.float,
    ura: cython.int,
    ippatsu: cython.float,
) -> cython.void:
    """A known hand, with the chance of ippatsu and so many ura indicators to come."""
    han: cython.int
    more: Value = value
    if ippatsu:
        more.han += 1
        add_lucky_sizes(sizes, rules, more, weight * ippatsu, ura, 0)
        add_lucky_sizes(sizes, rules, value, weight * (1 - ippatsu), ura, 0)
    elif ura:
        for han in range(4):
            more.han = value.han + han
            add_lucky_sizes(sizes, rules, more, weight * URA_HAN[han], ura - 1, 0)
    else:
        add_size(sizes, basic_points(rules, value), weight)


def sizes_of_waits(glance: cython.pointer[Glance], after: After, ron: cython.bint) -> Sizes:
    """Of a hand as it waits now. None, if it is not tenpai or cannot win in that way."""
    sizes = cython.declare(Sizes)
    table: Table = glance.table
    seat: Seat = cython.address(after.seat)
    rules: cython.pointer[Rules] = cython.address(table.rules)
    ura: cython.int = max(table.indicators, 1) if seat.riichi and rules.ura else 0
    ippatsu: cython.float = IPPATSU_SHARE * seat.ippatsu
    kinds: uint64_t = after.shape.helps if after.shape.distance == 1 else 0
    sizes.count, sizes.total = 0, 0
    while kinds:
        kind: cython.int = lowest_bit(kinds)
        kinds &= kinds - 1
        held: uint64_t = after.shape.held | bit(kind)
        value: Value = judge(cython.address(seat.context), plus(seat.hand, kind), held, kind, ron)
        value.han += seat.riichi
        copies: cython.int = count_kind(glance.unseen, kind) if value.han or value.yakuman else 0
        reds: cython.int = copies > 0 and fives_of(glance.unseen_reds) & bit(kind) != 0
        value.han += after.dora + glance.dora[kind]
        add_lucky_sizes(cython.address(sizes), rules, value, copies - reds, ura, ippatsu)
        value.han += 1
        add_lucky_sizes(cython.address(sizes), rules, value, reds, ura, ippatsu)
    return sizes

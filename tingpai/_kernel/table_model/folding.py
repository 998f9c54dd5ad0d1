"""The expectation of giving up: the held tiles go from the safest up, until the round ends.

A tile's *exposure* is its danger as a multiple of an unseen tile's.
"""

import cython
from cython.cimports.libc.math import powf
from cython.cimports.tingpai._kernel.shapes.tiles import (
    KINDS,
    NO_TILE,
    Tiles,
    count_kind,
    minus,
    pack,
)
from cython.cimports.tingpai._kernel.table_model.expectation import Expectation
from cython.cimports.tingpai._kernel.table_model.go_arounds import (
    THREATS,
    Course,
    Stage,
    at_draw,
    others_act,
    past_discard,
)
from cython.cimports.tingpai._kernel.table_model.opposition import Forecast

from tingpai._kernel.table_model.constants import (
    DRAWN_SINCE,
    KEPT,
    MADE_SAFE,
    SPARED,
    TYPICAL_RISE,
    TYPICAL_SAFEST,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def list_exposures(exposure: cython.p_float, hand: Tiles, listed: cython.p_float) -> cython.void:
    """The danger of each held tile in the order that a fold throws them. A second copy is free."""
    kinds = cython.declare(cython.int[14])
    each = cython.declare(cython.float[14])  # danger by the copy, least first
    held: cython.int = 0
    count: cython.int = 0
    kind: cython.int
    place: cython.int
    for kind in range(KINDS):
        if count_kind(hand, kind):
            danger: cython.float = exposure[kind] / count_kind(hand, kind)
            place = held
            while place and each[place - 1] > danger:
                kinds[place], each[place] = kinds[place - 1], each[place - 1]
                place -= 1
            kinds[place], each[place] = kind, danger
            held += 1
    for place in range(held):
        for kind in range(count_kind(hand, kinds[place])):
            listed[count] = 0 if kind else exposure[kinds[place]]
            count += 1
    for kind in range(count, 40):
        listed[kind] = DRAWN_SINCE


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def age_exposures(listed: cython.p_float, turns: cython.int, aged: cython.p_float) -> cython.void:
    """What to expect of the list after so many turns of playing on."""
    kept: cython.float = powf(KEPT, turns)
    place: cython.int
    for place in range(20):
        typical: cython.float = min(1.0, TYPICAL_SAFEST + TYPICAL_RISE * place)
        aged[place] = kept * listed[place] + (1 - kept) * typical


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def fold_exposures(
    listed: cython.p_float, spare: cython.float, turns: cython.int, found: cython.p_float
) -> cython.void:
    """The mean danger of each discard of a fold, which starts with `spare` more safe tiles."""
    used = cython.declare(cython.float[24])  # the chance that so many tiles have been needed
    turn: cython.int
    count: cython.int
    whole: cython.int = cython.cast(cython.int, spare)
    used[0] = 1
    for turn in range(turns):
        found[turn] = used[turn + 1] = 0
        for count in range(turn, -1, -1):
            place: cython.int = count - whole
            found[turn] += (
                (1 - SPARED)
                * used[count]
                * (
                    (listed[place] * (1 + whole - spare) if place >= 0 else 0)
                    + (listed[place - 1] * (spare - whole) if place > 0 else 0)
                )
            )
            used[count + 1] += (1 - SPARED) * used[count]
            used[count] *= SPARED


def fold_values(
    course: cython.pointer[Course], hand: Tiles, values: cython.pointer[Expectation]
) -> cython.void:
    """The expectation of folding `hand` from each own turn on, its discard included."""
    listed = cython.declare(cython.float[40])
    aged = cython.declare(cython.float[20])
    exposures = cython.declare(cython.float[20])
    turns = cython.declare(Expectation[2])
    threat: cython.int
    start: cython.int
    left: cython.int
    for threat in range(THREATS - 1, -1, -1):
        list_exposures(course.exposure[threat], hand, listed)
        values[threat] = at_draw(course, 0, threat, False)
        for start in range(1, course.draws + 1):
            age_exposures(listed, course.draws - start, aged)
            fold_exposures(aged, MADE_SAFE * (course.draws - start), start, exposures)
            turns[threat] = values[threat]
            for left in range(1, start + 1):
                if not threat:
                    turns[1] = values[THREATS * (left - 1) + 1]
                after: Expectation = others_act(
                    cython.address(course.stages[0][threat][left - 1]), turns, threat
                )
                stage: cython.pointer[Stage] = cython.address(course.stages[0][threat][left])
                risk: cython.float = min(0.5, stage.risk * exposures[start - left])
                turns[threat] = past_discard(stage, cython.address(after), 1, risk)
            values[THREATS * start + threat] = turns[threat]


def folded(forecast: Forecast, hand: tuple[bytes, int], discard: cython.int) -> list[float]:
    """The lanes of folding for good, once a discard has passed. `hand` is counts and reds."""
    values = cython.declare(Expectation[40])
    course: cython.pointer[Course] = cython.address(forecast.course)
    held: Tiles = pack(hand[0], hand[1])
    fold_values(course, held if discard == NO_TILE else minus(held, discard), values)
    stage: cython.pointer[Stage] = cython.address(course.stages[0][0][course.draws])
    expected: Expectation = others_act(stage, values + THREATS * course.draws, 0)
    return list(expected.lane)

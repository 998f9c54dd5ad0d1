"""Follow a far hand's leading discards through every next draw, with the learned value at the end.

To cut A now and B after the draw leaves the same hand as B and then A. So each such pair is weighed
once, and only the danger of the later tile tells the two apart.
"""

import cython
from cython.cimports.tingpai._kernel.play.state import DISCARD, Seat, SeatState, move_of
from cython.cimports.tingpai._kernel.shapes.tiles import (
    KINDS,
    NO_TILE,
    Tiles,
    bit,
    cheapest,
    count_kind,
    kind_of,
    minus,
    plus,
)
from cython.cimports.tingpai._kernel.table_model.expectation import (
    Expectation,
    add,
    better,
    nothing,
)
from cython.cimports.tingpai._kernel.table_model.learned.advising import Adviser
from cython.cimports.tingpai._kernel.table_model.learned.options import with_danger


@cython.cfunc
def after_discard(adviser: Adviser, tile: cython.int) -> Expectation:
    return adviser.weigh_after(move_of(DISCARD, tile), NO_TILE).kept


@cython.cfunc
def after_both(
    adviser: Adviser, first: cython.int, drawn: cython.int, second: cython.int
) -> Expectation:
    """The hand that is left by a discard, a draw and another discard."""
    seat: Seat = adviser.table.seats
    before: SeatState = seat[0]
    unseen: Tiles = adviser.glance.unseen
    seat.hand, adviser.glance.unseen = plus(minus(seat.hand, first), drawn), minus(unseen, drawn)
    seat.discarded |= bit(kind_of(first))
    if second == first:
        second = cheapest(seat.hand, kind_of(first))
    value: Expectation = after_discard(adviser, second)
    seat[0], adviser.glance.unseen = before, unseen
    return value


@cython.cfunc
def keep_better(
    adviser: Adviser, best: cython.pointer[Expectation], kept: Expectation, cut: cython.int
) -> cython.void:
    value: Expectation = with_danger(cython.address(adviser.glance), kept, kind_of(cut))
    best[0] = better(best, cython.address(value))[0]


def after_next_draw(adviser: Adviser, tiles: bytes, followed: cython.int) -> list[list[float]]:
    """The mean lanes of cutting each of the first so many `tiles` now; and after the draw, the best
    of the others or the drawn tile. No draw may bring the hand to tenpai."""
    unchanged = cython.declare(Expectation[14])
    best = cython.declare(Expectation[14])
    means = cython.declare(Expectation[14])
    now: cython.int
    later: cython.int
    drawn: cython.int
    for now in range(followed):
        unchanged[now], means[now] = after_discard(adviser, tiles[now]), nothing()
    for drawn in range(KINDS):
        copies: cython.int = count_kind(adviser.glance.unseen, drawn)
        if not copies:
            continue
        for now in range(followed):
            best[now] = with_danger(cython.address(adviser.glance), unchanged[now], drawn)
        for now in range(followed):
            alone: cython.bint = count_kind(adviser.table.seats[0].hand, kind_of(tiles[now])) == 1
            for later in range(now + alone, len(tiles)):
                kept: Expectation = after_both(adviser, tiles[now], drawn, tiles[later])
                keep_better(adviser, best + now, kept, tiles[later])
                if later < followed:
                    keep_better(adviser, best + later, kept, tiles[now])
        for now in range(followed):
            add(means + now, copies * adviser.glance.per_copy / 100, best + now)
    return [means[now].lane for now in range(followed)]

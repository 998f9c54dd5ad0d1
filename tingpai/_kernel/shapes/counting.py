"""Shanten and waits for Python, one hand at a time; and effective tiles for whole arrays."""

import cython
from cython.cimports.cpython.list import PyList_GET_ITEM
from cython.cimports.libc.stdint import int8_t, int16_t, uint8_t, uint64_t
from cython.cimports.tingpai._kernel.shapes.counting import Counts, Rows
from cython.cimports.tingpai._kernel.shapes.shape import Frame, Shape, distance_of, read_shape
from cython.cimports.tingpai._kernel.shapes.tiles import (
    KINDS,
    Tiles,
    eight_counts,
    lowest_bit,
    minus,
    pack,
    size_if_possible,
)

INVALID = -2
_SMALL = [0, 1, 2, 3, 4]  # kept alive, so that their addresses stay theirs
SMALL = cython.declare(cython.size_t[5])
for _count in _SMALL:
    SMALL[_count] = id(_count)


def frame_for(counts: Counts, players: cython.int) -> Frame:
    """The frame of a concealed hand; `sets` is negative if the counts are no such hand."""
    size: cython.int = size_if_possible(counts)
    valid: cython.bint = size <= 14 and size % 3 != 0
    if players == 3 and eight_counts(counts) >> 8:  # 2m-8m
        valid = False
    return Frame(size // 3 if valid else -1, players == 3)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def checked_shanten(counts: Counts, players: cython.int) -> cython.int:
    frame: Frame = frame_for(counts, players)
    return -2 if frame.sets < 0 else distance_of(frame, pack(counts, 0)) - 1


def shanten(hand: object, players: object) -> int:
    """The shanten of a list or bytes of 34 counts. INVALID for anything else, without a reason."""
    counts = cython.declare(uint8_t[34])
    usual: cython.bint = True
    kind: cython.int
    if players != 4 and players != 3:
        return INVALID
    if type(hand) is bytes and len(hand) == KINDS:
        return checked_shanten(cython.cast(bytes, hand), players)  # type: ignore[no-any-return]
    if type(hand) is not list or len(hand) != KINDS:
        return INVALID
    for kind in range(KINDS):
        item: cython.size_t = cython.cast(cython.size_t, PyList_GET_ITEM(hand, kind))
        # CPython keeps its small integers in one array. The guess from that is then checked, and
        # any other item is left to the slower path.
        count: cython.int = (
            (item > SMALL[0]) + (item > SMALL[1]) + (item > SMALL[2]) + (item > SMALL[3])
        )
        usual &= item == SMALL[count]
        counts[kind] = count
    if not usual:
        return INVALID
    return checked_shanten(counts, players)  # type: ignore[no-any-return]


def shanten_and_forms(hand: bytes, players: cython.int) -> tuple[int, int]:
    shape = cython.declare(Shape)
    read_shape(frame_for(hand, players), pack(hand, 0), cython.address(shape))
    return shape.distance - 1, shape.forms


def waits(hand: bytes, players: cython.int) -> int:
    """The mask of kinds that complete a hand waiting to draw; 0 unless it is tenpai."""
    shape = cython.declare(Shape)
    read_shape(frame_for(hand, players), pack(hand, 0), cython.address(shape))
    return shape.helps if shape.distance == 1 else 0


def shanten_batch(hands: Rows, players: cython.int, out: int8_t[::1]) -> int:
    """Fill `out`. Return the first row that is no hand, or -1."""
    row: cython.Py_ssize_t
    bad: cython.Py_ssize_t = -1
    with cython.nogil:
        for row in range(hands.shape[0]):
            out[row] = checked_shanten(cython.address(hands[row, 0]), players)
            if out[row] == -2:
                bad = row
                break
    return bad  # type: ignore[no-any-return]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def fill_discard(
    frame: Frame, hand: Tiles, held: Counts, seen: Counts, effective: cython.pointer[uint8_t]
) -> tuple[cython.int, cython.int]:
    shape = cython.declare(Shape)
    read_shape(frame, hand, cython.address(shape))
    total: cython.int = 0
    helps: uint64_t = shape.helps
    while helps:
        kind: cython.int = lowest_bit(helps)
        helps &= helps - 1
        copies: cython.int = 4 - held[kind] - seen[kind]
        effective[kind] = copies > 0
        total += copies
    return shape.distance - 1, total


def ukeire_batch(
    hands: Rows,
    visible: Rows,
    players: cython.int,
    shantens: int8_t[:, ::1],
    effective: uint8_t[:, :, ::1],
    totals: int16_t[:, ::1],
) -> None:
    """Fill the entries of held kinds. The rows are valid hands about to discard."""
    row: cython.Py_ssize_t
    kind: cython.int
    with cython.nogil:
        for row in range(hands.shape[0]):
            held: Counts = cython.address(hands[row, 0])
            frame: Frame = frame_for(held, players)
            tiles: Tiles = pack(held, 0)
            for kind in range(KINDS):
                if held[kind]:
                    shantens[row, kind], totals[row, kind] = fill_discard(
                        frame,
                        minus(tiles, kind),
                        held,
                        cython.address(visible[row, 0]),
                        cython.address(effective[row, kind, 0]),
                    )

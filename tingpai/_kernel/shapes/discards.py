"""What each discard of a hand leaves: its shanten and its effective tiles."""

from typing import TYPE_CHECKING, Any

import cython
from cython.cimports.cpython.dict import PyDict_SetItem
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.tingpai._kernel.shapes.counting import Counts, frame_for
from cython.cimports.tingpai._kernel.shapes.shape import Frame, Shape, read_shape
from cython.cimports.tingpai._kernel.shapes.tiles import (
    KINDS,
    NO_TILE,
    Tiles,
    bit,
    count_tile,
    fives_of,
    has_gap,
    kind_of,
    lowest_bit,
    minus,
    pack,
)

NEW_TUPLE = cython.declare(object, tuple.__new__)


@cython.final
@cython.cclass
class Discards:
    """The held tiles in the mask `legal`, in tile order; or one NO_TILE, if the hand waits to draw.

    Making their rows takes far longer than counting, so that is left until they are asked for.
    `labels` has the objects for them: tiles by code, names by kind, forms by mask, and the types of
    dict and row.
    """

    if TYPE_CHECKING:  # the C fields are declared in discards.pxd

        def __getattr__(self, name: str) -> Any: ...

    def __init__(
        self,
        counts: bytes,
        reds: cython.int,
        legal: uint64_t,
        pool: bytes,
        river: uint64_t,
        players: cython.int,
        labels: tuple[Any, ...],
    ) -> None:
        kind: cython.int
        frame: Frame = frame_for(counts, players)
        hand: Tiles = pack(counts, reds)
        self.pool, self.river, self.labels = pool, river, labels
        self.codes: list[int] = []
        self.shantens: list[int] = []
        if has_gap(hand, 3 * frame.sets + 2):
            self.add(frame, hand, NO_TILE)
            return
        for kind in range(KINDS):
            red: cython.int = KINDS + kind // 9
            if fives_of(reds) >> kind & 1 and legal >> red & 1:
                self.add(frame, minus(hand, red), red)
            if count_tile(hand, kind) and legal >> kind & 1:
                self.add(frame, minus(hand, kind), kind)

    def add(self, frame: Frame, kept: Tiles, discard: cython.int) -> Any:
        shape: cython.pointer[Shape] = self.shapes + len(self.codes)
        read_shape(frame, kept, shape)
        self.codes.append(discard)
        self.shantens.append(shape.distance - 1)

    def count(self, kinds: uint64_t) -> tuple[Any, ...]:
        """The live kinds with their copies, the sum of those, and the dead kinds."""
        names: tuple[str, ...] = self.labels[1]
        pool: Counts = self.pool
        live = self.labels[3]()
        dead: tuple[str, ...] = ()
        total: cython.int = 0
        while kinds:
            kind: cython.int = lowest_bit(kinds)
            kinds &= kinds - 1
            if pool[kind]:
                PyDict_SetItem(live, names[kind], pool[kind])
                total += pool[kind]
            else:
                dead += (names[kind],)
        return live, total, dead

    def row_with(self, place: cython.Py_ssize_t, counted: tuple[Any, ...]) -> Any:
        tiles, _, forms, _, row_type = self.labels
        live, total, dead = counted
        shape: cython.pointer[Shape] = self.shapes + place
        discard: cython.int = self.codes[place]
        river: uint64_t = self.river | (0 if discard == NO_TILE else bit(kind_of(discard)))
        furiten: cython.bint = shape.distance == 1 and shape.helps & river != 0
        tile = None if discard == NO_TILE else tiles[discard]
        fields = tile, shape.distance - 1, live, total, dead, furiten, forms[shape.forms]
        return NEW_TUPLE(row_type, fields)

    def row(self, place: cython.Py_ssize_t) -> Any:
        """The discard, shanten, live effective tiles, K, dead ones, furiten and forms."""
        if not 0 <= place < len(self.codes):
            raise IndexError(place)
        return self.row_with(place, self.count(self.shapes[place].helps))

    def rows(self) -> list[Any]:
        """Rows with the same effective tiles share their objects, which are read-only."""
        place: cython.Py_ssize_t
        rows: list[Any] = []
        counted: list[Any] = []
        for place in range(len(self.codes)):
            first: cython.Py_ssize_t = 0
            while self.shapes[first].helps != self.shapes[place].helps:
                first += 1
            counted.append(
                counted[first] if first < place else self.count(self.shapes[place].helps)
            )
            rows.append(self.row_with(place, counted[place]))
        return rows


def widest_first(rows: list[Any]) -> tuple[Any, ...]:
    """Rows by shanten, then K, and else in their own order."""
    keys = cython.declare(cython.int[16])
    count: cython.int = len(rows)
    place: cython.int
    for place in range(count):
        row: tuple[Any, ...] = cython.cast(tuple, rows[place])
        key: cython.int = 256 * cython.cast(cython.int, row[1]) - cython.cast(cython.int, row[3])
        while place and keys[place - 1] > key:
            keys[place], rows[place] = keys[place - 1], rows[place - 1]
            place -= 1
        keys[place], rows[place] = key, row
    return tuple(rows)

"""One look at the table: the unseen tiles, the dora, and the danger of each held tile."""

from typing import TYPE_CHECKING, Any

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.tingpai._kernel.play.state import (
    CODE_BITS,
    DORA_SLOTS,
    Seat,
    Table,
    dead_tile,
    seat_after,
)
from cython.cimports.tingpai._kernel.scoring.payments import honba_points, stick_points
from cython.cimports.tingpai._kernel.scoring.rules import dora_of
from cython.cimports.tingpai._kernel.shapes.shape import Frame, copies_among, game_kinds, only_kinds
from cython.cimports.tingpai._kernel.shapes.tiles import (
    Tiles,
    bit,
    held_kinds,
    kind_of,
    lowest_bit,
    reds_of,
    size_of,
    together,
    without,
    without_reds,
)
from cython.cimports.tingpai._kernel.table_model.learned.glance import Glance, Menace
from cython.cimports.tingpai._kernel.table_model.reading import Reader

from tingpai._kernel.scoring.yaku import RANK
from tingpai._kernel.table_model.constants import EARLY

# An opponent less likely than this to be tenpai is taken to be harmless, which halves the reading.
HARMLESS = cython.declare(cython.float, 0.01)
ALL_WAYS = cython.declare(cython.float, 500)  # about a Reader's total, with nothing in view
USUAL_COPIES = cython.declare(cython.float, 4)  # a `live_share` over this is usually near 1


@cython.final
@cython.cclass
class Lookout:
    """Reads the opponents by a profile. It has scratch space, so a thread needs its own."""

    if TYPE_CHECKING:  # the C fields are declared in glance.pxd

        def __getattr__(self, name: str) -> Any: ...

    def __init__(self, sections: list[Any], cost_scale: float) -> None:
        self.reader, self.cost_scale = Reader.__new__(Reader), cost_scale
        for section, weights in enumerate(sections):
            for place, weight in enumerate(weights):
                self.weights[section][place] = weight

    def look(self, table: Table, index: cython.int, glance: cython.pointer[Glance]) -> cython.void:
        step: cython.int
        begin_glance(table, index, glance)
        for step in range(1, table.rules.players):
            self.read_other(glance, step)
        raise_alarm(glance)

    def read_other(self, glance: cython.pointer[Glance], step: cython.int) -> cython.void:
        costs = cython.declare(cython.float[2], [0, 0])  # by whether the tile is dora
        table: Table = glance.table
        index: cython.int = seat_after(table, glance.index, step)
        other: Seat = table.seats + index
        menace: cython.pointer[Menace] = glance.others + step - 1
        wall: cython.double = 70 if table.rules.players == 4 else 55
        honba: cython.int = honba_points(table.honba, table.rules.players)
        self.reader.observe(table, glance.index, index, 1 - table.tiles_left / wall)
        certain: cython.bint = other.riichi or other.context.meld_count == 4
        menace.tenpai = 1 if certain else self.reader.tenpai_chance(self.weights[0])
        if menace.tenpai < HARMLESS:
            return
        self.reader.count_ways()
        menace.open_ways = self.reader.total / ALL_WAYS
        kinds: uint64_t = held_kinds(table.seats[glance.index].hand)
        while kinds:
            kind: cython.int = lowest_bit(kinds)
            kinds &= kinds - 1
            dora: cython.bint = glance.dora[kind] > 0
            if not costs[dora]:
                costs[dora] = self.cost_scale * self.reader.mean_cost(kind, self.weights[3]) + honba
            wait: cython.float = self.reader.wait_chance(
                kind, self.weights[1 if other.riichi else 2]
            )
            glance.danger[kind] += (1 - glance.danger[kind]) * menace.tenpai * wait
            glance.loss[kind] += menace.tenpai * wait * costs[dora]
        menace.cost = costs[0] if costs[0] else costs[1]


def live_share(glance: cython.pointer[Glance], kinds: uint64_t) -> cython.float:
    """The unseen copies of some kinds, for each hundred unseen tiles. A hand that is typed without
    the rivers has more unseen tiles than a real one, but much the same shares."""
    return glance.per_copy * copies_among(glance.unseen, kinds)


def shunned_by(seat: Seat) -> uint64_t:
    """The kinds that a seat's early discards say it has no use for, and so is unlikely to hold:
    those themselves, and the two beyond each toward the end of its suit."""
    place: cython.int
    early: uint64_t = 0
    for place in range(min(seat.discards, EARLY)):
        early |= bit(kind_of(seat.river[place] & CODE_BITS))
    downward: uint64_t = (early & RANK * 0b000011110) >> 1 | (early & RANK * 0b000011100) >> 2
    upward: uint64_t = (early & RANK * 0b011110000) << 1 | (early & RANK * 0b001110000) << 2
    return early | downward | upward


def begin_glance(table: Table, index: cython.int, glance: cython.pointer[Glance]) -> cython.void:
    """All but the reading."""
    slot: cython.int
    step: cython.int
    memset(glance, 0, cython.sizeof(Glance))
    glance.table, glance.index = table, index
    four_each: Tiles = Tiles(0o444444444444444444, 0o4444444444444444)
    every: Tiles = only_kinds(four_each, game_kinds(Frame(4, table.rules.players == 3)))
    glance.unseen = without(every, without_reds(together(table.shown, table.seats[index].hand)))
    glance.live_kinds = held_kinds(glance.unseen)
    glance.per_copy = 100.0 / max(size_of(glance.unseen), 1)
    reds: cython.int = table.rules.red_fives * (7 if table.rules.players == 4 else 6)
    glance.unseen_reds = reds & ~reds_of(table.shown) & ~reds_of(table.seats[index].hand)
    for step in range(1, table.rules.players):
        glance.shunned[step - 1] = shunned_by(table.seats + seat_after(table, index, step))
    glance.on_table = stick_points(table.sticks) + honba_points(table.honba, table.rules.players)
    for slot in range(DORA_SLOTS, DORA_SLOTS + table.indicators):
        kind: cython.int = dora_of(kind_of(dead_tile(table, slot)[0]), table.rules.players)
        glance.dora[kind] += 1
        glance.dora_kinds |= bit(kind)


def raise_alarm(glance: cython.pointer[Glance]) -> cython.void:
    ready: cython.float = (
        glance.others[0].tenpai + glance.others[1].tenpai + glance.others[2].tenpai
    )
    glance.alarm = (ready > 0.2) + (ready > 0.75) + (ready > 1.6)

"""`direct` and `detour`: a memoised walk over the hands that the allowed routes pass through.

moves.py says which hands follow which, and horizon.py turns their values into this hand's.
A memo entry, keyed by hand and level, points at `width` values and then the shares of losses.py.
It does not depend on how the hand was reached, so one search can be asked for ever higher levels.

The pool at a hand is taken to be the starting pool less the tiles that the hand has gained.
"""

from typing import Any

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.tingpai._kernel.horizon import Draw, Horizon, Node, fold_shortest, gather_best
from cython.cimports.tingpai._kernel.losses import (
    SHARES,
    Shares,
    charge_loss,
    fold_with_losses,
    share_shortest,
)
from cython.cimports.tingpai._kernel.memo import (
    Stored,
    allocate,
    open_memo,
    recall,
    remember,
)
from cython.cimports.tingpai._kernel.moves import (
    DETOURS,
    ROAMING,
    UPGRADES,
    Move,
    count_live,
    list_moves,
    prepare,
)
from cython.cimports.tingpai._kernel.route import write_key
from cython.cimports.tingpai._kernel.search import ALWAYS, Search
from cython.cimports.tingpai._kernel.shape import distance_of, read_shape, unsettled, without_junk
from cython.cimports.tingpai._kernel.tiles import (
    NO_TILE,
    Tiles,
    bit,
    count_tile,
    lowest_bit,
    with_reds,
)

DEEPEST = cython.declare(cython.int, 40)  # 7 steps and 30 detours, with room to spare
NOTHING = cython.declare(cython.double[48])  # the entry of a hand that was cut off: all zero


@cython.cclass
class RouteWalk(Search):
    def __init__(self, forced: cython.bint, *setup: Any) -> None:
        """`forced` is `direct`; it takes level 0 only."""
        super().__init__(*setup)
        need: cython.int = max(1, distance_of(self.frame, self.start) - self.goal)
        width: cython.int = max(1, self.draws - need + 1)
        must_declare: cython.bint = self.riichi_rule == ALWAYS
        per_copy: cython.p_double = self.per_copy
        self.horizon = Horizon(width, need, per_copy, forced, self.may_declare, must_declare)
        self.prepare_mover(forced)
        if not (self.node_at(0) and open_memo(cython.address(self.memo), 2)):
            raise MemoryError

    def __dealloc__(self) -> None:
        depth: cython.int
        for depth in range(DEEPEST):
            free(self.nodes[depth])

    def node_at(self, depth: cython.int) -> cython.pointer[Node]:
        if not self.nodes[depth]:
            # `direct` charges no move, so it leaves out `rows`, the bulk of a node.
            size: cython.size_t = cython.sizeof(Node) - self.mover.forced * cython.sizeof(
                self.nodes[0].rows
            )
            self.nodes[depth] = cython.cast(cython.pointer[Node], malloc(size))
        return self.nodes[depth]

    def prepare_mover(self, forced: cython.bint) -> cython.void:
        self.mover.frame = self.frame
        self.mover.forced = forced
        self.mover.goal = self.goal
        self.mover.scored = self.scored
        if self.scored:
            dragons: uint64_t = bit(31) * 7
            self.mover.yakuhai = (
                dragons | bit(self.scorer.context.round_wind) | bit(self.scorer.context.seat_wind)
            )
            # Where yaku count the shortcut is a guess: never for an exact figure, nor near the win.
            self.mover.pairs_shortcut = 99 if forced else 3
            self.mover.valuable = self.scorer.dora_kinds
        prepare(cython.address(self.mover), self.start, self.pool)

    def read(self, move: cython.pointer[Move]) -> cython.void:
        if not move.shape.helps:
            read_shape(self.frame, move.hand, cython.address(move.shape))

    def count_effective(self, move: cython.pointer[Move]) -> cython.void:
        move.copies = count_live(
            cython.address(self.mover), move.hand, move.shape.held, move.shape.helps
        )

    def solve(self, move: cython.pointer[Move]) -> cython.void:
        """Point a move at its values and losses."""
        self.work += 1
        known_as: Tiles = move.hand
        if not move.level & ROAMING:
            self.read(move)
            if move.shape.junk:
                move.hand = without_junk(move.hand, move.shape.junk)
            if move.shape.distance == self.goal + 1 and not self.scored:
                self.count_effective(move)
                move.values = self.plain_wait(move.copies)
                move.shares = cython.NULL
                return
            known_as = (
                move.hand if self.scored else unsettled(move.hand, cython.address(move.shape))
            )
        key = cython.declare(uint64_t[2])
        write_key(key, known_as, move.level, 0, 0)
        known: cython.pointer[Stored] = recall(cython.address(self.memo), key, 2)
        move.values = (
            cython.cast(cython.p_double, known.address) if known else self.add_entry(move, key)
        )
        move.shares = cython.cast(Shares, move.values + self.horizon.width)

    def reserve(self, size: cython.size_t) -> cython.p_double:
        space: cython.p_double = cython.cast(
            cython.p_double, allocate(cython.address(self.arena), size)
        )
        if not space:
            self.halt()
        return space

    def plain_wait(self, copies: cython.int) -> cython.p_double:
        """The values of any hand that only waits for one of `copies` tiles."""
        if not self.plain_waits[copies]:
            values: cython.p_double = self.reserve(8 * self.horizon.width)
            if not values:
                return NOTHING
            chance: cython.double = 0
            spare: cython.int
            for spare in range(self.horizon.width):
                chance += (1 - chance) * min(1.0, copies * self.per_copy[spare + 1])
                values[spare] = chance
            self.plain_waits[copies] = values
        return self.plain_waits[copies]

    def add_entry(
        self, move: cython.pointer[Move], key: cython.pointer[uint64_t]
    ) -> cython.p_double:
        node: cython.pointer[Node] = self.node_at(self.depth)
        if not node or self.must_stop():
            self.halt()
            return NOTHING
        self.depth += 1
        self.expand(move, node)
        self.depth -= 1
        values: cython.p_double = self.reserve(
            8 * self.horizon.width + (0 if self.mover.forced else 2 * SHARES)
        )
        entry: cython.pointer[Stored] = (
            cython.NULL if self.stopped else remember(cython.address(self.memo), key)
        )
        if not entry:
            self.halt()
            return NOTHING
        entry.address = values
        self.evaluate(node, move.level, values)
        return values

    def evaluate(
        self, node: cython.pointer[Node], level: cython.int, values: cython.p_double
    ) -> cython.void:
        horizon: cython.pointer[Horizon] = cython.address(self.horizon)
        shares: Shares = cython.cast(Shares, values + horizon.width)
        self.work += 4
        if not fold_shortest(horizon, node, level, values):
            fold_with_losses(horizon, node, values, shares)
            self.work += 10 + 2 * node.draw_count
        elif not horizon.forced:
            share_shortest(horizon, node, values, shares)

    def expand(self, move: cython.pointer[Move], node: cython.pointer[Node]) -> cython.void:
        """List a hand's waits and other draws, and solve the moves that keep each."""
        self.read(move)
        node.need = move.shape.distance - self.goal
        node.tiles = node.draw_count = 0
        node.free_row = node.rows
        if move.level & UPGRADES:
            self.count_effective(move)
        tiles: uint64_t = (
            self.tiles if move.level & ROAMING else self.tiles & with_reds(move.shape.helps)
        )
        while tiles:
            tile: cython.int = lowest_bit(tiles)
            tiles &= tiles - 1
            node.copies[tile] = self.mover.live[5 * tile + count_tile(move.hand, tile)]
            node.tiles |= bit(tile) if node.copies[tile] else 0
        self.sum_waits(
            move.hand,
            cython.address(move.shape),
            node.copies,
            self.start,
            cython.address(node.waits),
        )
        tiles = node.tiles & ~node.waits.tiles
        while tiles:
            draw: cython.pointer[Draw] = cython.address(node.draws[node.draw_count])
            draw.tile = lowest_bit(tiles)
            tiles &= tiles - 1
            draw.copies = node.copies[draw.tile]
            node.free_row = self.solve_draw(move, draw, node.free_row)
            node.draw_count += draw.move_count > 0

    def solve_draw(
        self, origin: cython.pointer[Move], draw: cython.pointer[Draw], row: cython.p_double
    ) -> cython.p_double:
        """Solve every way to keep a draw. Uses rows from `row` on, and returns the next unused."""
        index: cython.int
        draw.move_count = list_moves(cython.address(self.mover), origin, draw.tile, draw.moves)
        self.work += 1 + 2 * (origin.level > DETOURS)
        # Counts follow from the hand, so they miss a starting tile drawn again, and a gained
        # tile let go again.
        redrawn: cython.bint = count_tile(origin.hand, draw.tile) < self.mover.dealt[draw.tile]
        for index in range(draw.move_count):
            move: cython.pointer[Move] = cython.address(draw.moves[index])
            self.solve(move)
            if self.mover.forced:
                continue
            need: cython.int = origin.shape.distance - self.goal - 1 + move.cost
            if redrawn:
                charge_loss(cython.address(self.horizon), move, need, draw.tile, row)
            if (
                move.discard != NO_TILE
                and count_tile(move.hand, move.discard) >= self.mover.dealt[move.discard]
            ):
                charge_loss(cython.address(self.horizon), move, need, move.discard, row)
            row += 32 * (move.values == row)
        if draw.move_count:
            gather_best(cython.address(self.horizon), draw)
        return row

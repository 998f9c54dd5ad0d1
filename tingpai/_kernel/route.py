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
from cython.cimports.libc.string import memcpy
from cython.cimports.tingpai._kernel.horizon import Draw, Horizon, Node, fold_shortest, gather_best
from cython.cimports.tingpai._kernel.losses import (
    SHARES,
    Shares,
    charge_loss,
    fold_with_losses,
    list_thrown_back,
    share_shortest,
)
from cython.cimports.tingpai._kernel.memo import (
    Memo,
    Stored,
    allocate,
    close_memo,
    open_memo,
    recall,
    remember,
)
from cython.cimports.tingpai._kernel.moves import (
    DETOURS,
    ROAMING,
    UPGRADES,
    Move,
    Mover,
    count_live,
    list_moves,
    prepare,
    promise,
)
from cython.cimports.tingpai._kernel.route import Answer
from cython.cimports.tingpai._kernel.search import ALWAYS, Search, Turn
from cython.cimports.tingpai._kernel.shape import distance_of, read_shape, unsettled, without_junk
from cython.cimports.tingpai._kernel.tiles import (
    CODES,
    KINDS,
    NO_TILE,
    TAG_SHIFT,
    Tiles,
    bit,
    cheapest,
    count_kind,
    count_tile,
    lowest_bit,
    minus,
    plus,
    with_reds,
)

DEEPEST = cython.declare(cython.int, 40)  # 7 steps and 30 detours, with room to spare
NOTHING = cython.declare(cython.double[48])  # the entry of a hand that was cut off: all zero


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def write_key(
    key: cython.pointer[uint64_t],
    hand: Tiles,
    level: cython.int,
    left: cython.int,
    tile: cython.int,
) -> cython.void:
    key[0] = hand.low | cython.cast(uint64_t, tile) << 57
    key[1] = hand.high | cython.cast(uint64_t, (left << 9 | level) + 1) << TAG_SHIFT


@cython.final
@cython.cclass
class RouteSearch(Search):
    mover: Mover
    horizon: Horizon
    nodes: cython.pointer[Node][40]  # by depth, made on demand: too large for a thread's C stack
    depth: cython.int
    answers: Memo
    answer_bytes: cython.size_t
    plain_waits: cython.p_double[137]  # by live copies, filled on demand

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
        close_memo(cython.address(self.answers))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def node_at(self, depth: cython.int) -> cython.pointer[Node]:
        if not self.nodes[depth]:
            # `direct` charges no move, so it leaves out `rows`, the bulk of a node.
            size: cython.size_t = cython.sizeof(Node) - self.mover.forced * cython.sizeof(self.nodes[0].rows)
            self.nodes[depth] = cython.cast(cython.pointer[Node], malloc(size))
        return self.nodes[depth]

    @cython.cfunc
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

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def read(self, move: cython.pointer[Move]) -> cython.void:
        if not move.shape.helps:
            read_shape(self.frame, move.hand, cython.address(move.shape))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def count_effective(self, move: cython.pointer[Move]) -> cython.void:
        move.copies = count_live(
            cython.address(self.mover), move.hand, move.shape.held, move.shape.helps
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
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

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def reserve(self, size: cython.size_t) -> cython.p_double:
        space: cython.p_double = cython.cast(
            cython.p_double, allocate(cython.address(self.arena), size)
        )
        if not space:
            self.halt()
        return space

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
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

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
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

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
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

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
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

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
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

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def locate(self, turn: cython.pointer[Turn], move: cython.pointer[Move]) -> cython.int:
        """Solve the turn's hand, and return its spare draws."""
        move.hand, move.level, move.shape.helps = turn.plan, turn.level, 0
        self.read(move)
        spare: cython.int = turn.left - (move.shape.distance - self.goal)
        if spare >= 0:
            self.solve(move)
        return spare

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def value(self, turn: cython.pointer[Turn]) -> cython.double:
        move = cython.declare(Move)
        spare: cython.int = self.locate(turn, cython.address(move))
        return move.values[spare] if spare >= 0 else 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def reply(self, turn: cython.pointer[Turn], tile: cython.int) -> cython.void:
        answer: Answer = self.answer(turn, tile)
        turn.value = answer.value
        turn.discard = tile
        if answer.keeps:
            turn.discard = self.real_discard(plus(turn.hand, tile), cython.address(answer))
            turn.plan, turn.level, turn.pool, turn.dealt = (
                answer.plan,
                answer.level,
                answer.pool,
                self.start,
            )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def answer(self, turn: cython.pointer[Turn], tile: cython.int) -> Answer:
        """`decide`, remembered: play-outs meet the same few turns again and again."""
        key = cython.declare(uint64_t[2])
        write_key(key, turn.plan, turn.level, turn.left, tile)
        known: cython.p_void = self.recall_answer(key)
        if known:
            return cython.cast(cython.pointer[Answer], known)[0]
        answer: Answer = self.decide(turn, tile)
        self.keep_answer(key, cython.address(answer), cython.sizeof(Answer))
        return answer

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def decide(self, turn: cython.pointer[Turn], tile: cython.int) -> Answer:
        origin = cython.declare(Move)
        spare: cython.int = self.locate(turn, cython.address(origin)) + 1  # before the draw
        staying: cython.double = self.thrown_back(cython.address(origin), spare - 1, tile)
        answer: Answer = Answer(False, turn.plan, turn.pool, turn.level, NO_TILE, staying)
        if spare < 0 or not (origin.level & ROAMING or with_reds(origin.shape.helps) >> tile & 1):
            return answer
        draw: cython.pointer[Draw] = cython.address(self.nodes[0].draws[0])
        draw.tile = tile
        self.count_effective(cython.address(origin))
        self.depth += 1
        self.solve_draw(cython.address(origin), draw, self.nodes[0].rows)
        self.depth -= 1
        index: cython.int
        for index in range(draw.move_count):
            move: cython.pointer[Move] = cython.address(draw.moves[index])
            value: cython.double = move.values[spare - move.cost] if move.cost <= spare else 0
            if value > answer.value * (1 + 1e-12) or (self.mover.forced and not answer.keeps):
                answer = Answer(True, move.hand, turn.pool, move.level, move.discard, value)
        if answer.keeps:
            answer.pool = self.pool_at(answer.plan)
        return answer

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def thrown_back(
        self, origin: cython.pointer[Move], spare: cython.int, tile: cython.int
    ) -> cython.double:
        if spare < 0:
            return 0
        if self.mover.forced or not (
            origin.level & ROAMING or with_reds(origin.shape.helps) >> tile & 1
        ):
            return origin.values[spare]
        key = cython.declare(uint64_t[2])
        fresh = cython.declare(cython.double[1280])
        write_key(key, origin.hand, origin.level, 0, CODES)
        table: cython.p_double = cython.cast(cython.p_double, self.recall_answer(key))
        if not table:
            table = fresh
            self.depth += 1
            self.expand(origin, self.nodes[0])
            self.depth -= 1
            list_thrown_back(cython.address(self.horizon), self.nodes[0], origin.level, table)
            self.keep_answer(key, table, 8 * SHARES * self.horizon.width)
        return table[SHARES * spare + tile]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def recall_answer(self, key: cython.pointer[uint64_t]) -> cython.p_void:
        if not self.answers.slots:
            return cython.NULL
        known: cython.pointer[Stored] = recall(cython.address(self.answers), key, 2)
        return known.address if known else cython.NULL

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def keep_answer(
        self, key: cython.pointer[uint64_t], answer: cython.p_void, size: cython.size_t
    ) -> cython.void:
        """Remember a copy, while there is room. Nothing depends on it but speed."""
        if self.answer_bytes > 1 << 27 or self.stopped:
            return
        if self.answers.slots or open_memo(cython.address(self.answers), 2):
            space: cython.p_void = allocate(cython.address(self.arena), size)
            entry: cython.pointer[Stored] = (
                remember(cython.address(self.answers), key) if space else cython.NULL
            )
            if entry:
                entry.address = memcpy(space, answer, size)
                self.answer_bytes += size + 64

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def real_discard(self, hand: Tiles, answer: cython.pointer[Answer]) -> cython.int:
        """The answer's discard; where any junk will do, the least promising."""
        choice: cython.int = answer.discard
        least: cython.int = 1 << 20
        kind: cython.int
        for kind in range(KINDS if choice == NO_TILE else 0):
            if count_kind(hand, kind) > count_kind(answer.plan, kind):
                worth: cython.int = promise(cython.address(self.mover), hand, kind)
                if worth < least:
                    choice, least = kind, worth
        return cheapest(hand, choice)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def pool_at(self, hand: Tiles) -> Tiles:
        pool: Tiles = self.pool
        tile: cython.int
        for tile in range(CODES):
            while count_tile(pool, tile) > self.mover.live[5 * tile + count_tile(hand, tile)]:
                pool = minus(pool, tile)
        return pool

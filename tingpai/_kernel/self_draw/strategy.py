"""Play by the values that route.py has found: what to do with each drawn tile."""

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy
from cython.cimports.tingpai._kernel.searching.branches import (
    ROAMING,
    Branch,
    promise,
    read,
)
from cython.cimports.tingpai._kernel.searching.memo import (
    Memo,
    Stored,
    allocate,
    close_memo,
    open_memo,
    recall,
    remember,
)
from cython.cimports.tingpai._kernel.self_draw.horizon import Draw
from cython.cimports.tingpai._kernel.self_draw.losses import (
    SHARES,
    list_thrown_back,
)
from cython.cimports.tingpai._kernel.self_draw.route import RouteWalk, write_key
from cython.cimports.tingpai._kernel.self_draw.search import Turn
from cython.cimports.tingpai._kernel.self_draw.strategy import Answer
from cython.cimports.tingpai._kernel.shapes.shape import without_junk
from cython.cimports.tingpai._kernel.shapes.tiles import (
    CODES,
    KINDS,
    NO_TILE,
    Tiles,
    cheapest,
    count_kind,
    count_tile,
    minus,
    plus,
    with_reds,
)


@cython.final
@cython.cclass
class RouteSearch(RouteWalk):
    answers: Memo
    answer_bytes: cython.size_t
    table: cython.double[1280]

    def __dealloc__(self) -> None:
        close_memo(cython.address(self.answers))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def locate(self, turn: cython.pointer[Turn], branch: cython.pointer[Branch]) -> cython.int:
        """Solve the turn's hand, and return its spare draws."""
        branch.hand, branch.level, branch.shape.helps = turn.plan, turn.level, 0
        read(self.frame, branch)
        spare: cython.int = turn.left - (branch.shape.distance - self.goal)
        if spare >= 0:
            self.solve(branch)
        return spare

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def value(self, turn: cython.pointer[Turn]) -> cython.double:
        branch = cython.declare(Branch)
        spare: cython.int = self.locate(turn, cython.address(branch))
        return branch.values[spare] if spare >= 0 else 0

    def first_steps(self, starts: list[tuple[int, int]]) -> list[tuple[int, int, int]]:
        """A part for each first draw. Neighbours in the list have few hands in common."""
        tiles = [7 * place % CODES for place in range(CODES)]
        return [(discard, level, tile) for discard, level in starts for tile in tiles]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def solve_step(self, discard: cython.int, level: cython.int, tile: cython.int) -> cython.void:
        origin = cython.declare(Branch)
        origin.hand = self.after_discard(discard)
        origin.level, origin.shape.helps = level, 0
        read(self.frame, cython.address(origin))
        need: cython.int = origin.shape.distance - self.goal
        helps: cython.bint = with_reds(origin.shape.helps) >> tile & 1
        if not level & ROAMING:
            origin.hand = without_junk(origin.hand, origin.shape.junk)
        live: cython.bint = self.brancher.live[5 * tile + count_tile(origin.hand, tile)] > 0
        may_keep: cython.bint = need > 1 if helps else level & ROAMING != 0
        if live and may_keep and 0 < need <= self.draws:
            self.follow(cython.address(origin), tile)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def follow(self, origin: cython.pointer[Branch], tile: cython.int) -> cython.pointer[Draw]:
        """Solve the ways to keep one draw. Valid until the next call."""
        draw: cython.pointer[Draw] = self.nodes.draws
        draw.tile, draw.branches = tile, self.nodes.branches
        self.count_effective(origin)
        self.depth += 1
        self.solve_draw(origin, draw, self.nodes.rows)
        self.depth -= 1
        return draw

    def tenpai_values(self, starts: list[tuple[int, int | None]]) -> list[float | None] | None:
        """`values` for tenpai, from a search that tracks it."""
        branch = cython.declare(Branch)
        discard: cython.int
        found: list[float | None] = []
        for discard, level in starts:
            if level is None:
                found.append(None)
                continue
            branch.level = level
            branch.hand = self.after_discard(discard)
            branch.shape.helps = 0
            read(self.frame, cython.address(branch))
            spare: cython.int = self.draws - branch.shape.distance + 1
            if branch.shape.distance == 1 or spare < 0:
                found.append(float(branch.shape.distance == 1))
                continue
            with cython.nogil:
                self.solve(cython.address(branch))
                self.turn_to_tenpai(cython.address(branch))
            found.append(branch.values[spare])
        return found if self.finished() else None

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
        origin = cython.declare(Branch)
        spare: cython.int = self.locate(turn, cython.address(origin)) + 1  # before the draw
        staying: cython.double = origin.values[spare - 1] if spare > 0 else 0
        answer: Answer = Answer(False, turn.plan, turn.pool, turn.level, NO_TILE, staying)
        if spare < 0 or not (origin.level & ROAMING or with_reds(origin.shape.helps) >> tile & 1):
            return answer
        least: cython.double = -1 if self.brancher.direct else 0  # what a branch must beat
        if spare > 0 and not self.brancher.direct:
            throws: cython.p_double = self.throws(cython.address(origin)) + SHARES * (spare - 1)
            answer.value = throws[tile]
            least = throws[tile] * throws[CODES]
        draw: cython.pointer[Draw] = self.follow(cython.address(origin), tile)
        index: cython.int
        for index in range(draw.branch_count):
            branch: cython.pointer[Branch] = cython.address(draw.branches[index])
            value: cython.double = branch.values[spare - branch.cost] if branch.cost <= spare else 0
            if value > (answer.value * (1 + 1e-12) if answer.keeps else least):
                answer = Answer(True, branch.hand, turn.pool, branch.level, branch.discard, value)
        if answer.keeps:
            answer.pool = self.pool_at(answer.plan)
        return answer

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def throws(self, origin: cython.pointer[Branch]) -> cython.p_double:
        """The table of `list_thrown_back` for a hand. Valid until the next call."""
        key = cython.declare(uint64_t[2])
        write_key(key, origin.hand, origin.level, 0, CODES)
        known: cython.p_void = self.recall_answer(key)
        if known:
            return cython.cast(cython.p_double, known)
        self.depth += 1
        self.expand(origin, self.nodes)
        self.depth -= 1
        list_thrown_back(cython.address(self.horizon), self.nodes, origin.level, self.table)
        self.keep_answer(key, self.table, 8 * SHARES * self.horizon.width)
        return self.table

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
                worth: cython.int = promise(cython.address(self.brancher), hand, kind)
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
            while count_tile(pool, tile) > self.brancher.live[5 * tile + count_tile(hand, tile)]:
                pool = minus(pool, tile)
        return pool

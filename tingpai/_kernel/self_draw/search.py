"""The problem that the self-draw searches share: one goal, one pool, and the rules of a turn.

A subclass supplies `value` and `reply`. A search owns all that it changes, so threads may run
different searches at once.
"""

from typing import Any

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.tingpai._kernel.scoring.scorer import Prize, Scorer
from cython.cimports.tingpai._kernel.self_draw.draws import with_draw
from cython.cimports.tingpai._kernel.self_draw.search import (
    ALWAYS,
    DECLARED_EARLIER,
    JUST_DECLARED,
    NEVER,
    UNDECLARED,
    Turn,
    Waits,
)
from cython.cimports.tingpai._kernel.self_draw.threads import SharedSearch
from cython.cimports.tingpai._kernel.shapes.shape import Frame, Shape, distance_of, read_shape
from cython.cimports.tingpai._kernel.shapes.tiles import (
    CODES,
    NO_TILE,
    Tiles,
    bit,
    count_tile,
    kind_of,
    lowest_bit,
    minus,
    pack,
    plus,
    reds_of,
    size_if_possible,
    with_reds,
    without_reds,
)


@cython.cclass
class Search(SharedSearch):
    def __init__(
        self,
        hand: tuple[bytes, int],
        pool: tuple[bytes, int],
        players: cython.int,
        draws: cython.int,
        goal: cython.int,
        scorer: Scorer | None,
        riichi_rule: cython.int,
    ) -> None:
        """`hand` and `pool` are counts and reds. `draws` is at most 30 and the pool's size."""
        tile: cython.int
        left: cython.int
        super().__init__()
        self.frame = Frame(size_if_possible(hand[0]) // 3, players == 3)
        self.start = pack(hand[0], hand[1])
        self.pool = pack(pool[0], pool[1])
        self.draws = draws
        self.goal = goal
        self.scorer: Any = scorer
        self.scored = scorer is not None
        self.riichi_rule = riichi_rule
        self.may_declare = scorer is not None and scorer.may_declare and riichi_rule != NEVER
        self.size = 0
        self.tiles = 0
        for tile in range(CODES):
            self.size += count_tile(self.pool, tile)
            self.tiles |= bit(tile) if count_tile(self.pool, tile) else 0
        for left in range(1, 48):
            self.per_copy[left] = 1.0 / (self.size - draws + left)

    def play_for(self, draws: int) -> None:
        """Let play-outs last `draws`, which may be more than were planned for.

        They then do not declare riichi before the first draw: that line has an exact value.
        """
        self.measured = True
        self.overtime = draws - self.draws

    def sum_waits(
        self,
        goal: cython.int,
        hand: Tiles,
        shape: cython.pointer[Shape],
        copies: cython.p_int,
        dealt: Tiles,
        waits: cython.pointer[Waits],
    ) -> cython.void:
        """Sum up the live tiles that reach the goal. The shape may predate dropping junk."""
        waits.tiles = waits.copies = 0
        waits.total = Prize(0, 0, 0)
        tiles: uint64_t = with_reds(shape.helps) & self.tiles if shape.distance == goal + 1 else 0
        held: uint64_t = shape.held & ~(shape.junk & ~shape.paired)
        prize: Prize = Prize(1, 1, 1)
        while tiles:
            tile: cython.int = lowest_bit(tiles)
            tiles &= tiles - 1
            if copies[tile] == 0:
                continue
            if self.scored:
                kind: cython.int = kind_of(tile)
                prize = self.scorer.prize(plus(hand, tile), held | bit(kind), kind, dealt, False)
                self.work += 3
            if prize.quiet:
                waits.tiles |= bit(tile)
                waits.copies += copies[tile]
                waits.each[tile] = prize.quiet
                waits.total.quiet += copies[tile] * prize.quiet
                waits.total.riichi += copies[tile] * prize.riichi
                waits.total.ippatsu += copies[tile] * prize.ippatsu

    def frozen_value(
        self, waits: cython.pointer[Waits], left: cython.int, ippatsu: cython.bint
    ) -> cython.double:
        """The points of a hand in riichi with `left` draws."""
        value: cython.double = 0
        step: cython.int
        for step in range(1, left + 1):
            paid: cython.double = (
                waits.total.ippatsu if ippatsu and step == left else waits.total.riichi
            )
            value = with_draw(value, self.per_copy[step], waits.copies, paid)
        return value

    def read_waits(self, turn: cython.pointer[Turn], waits: cython.pointer[Waits]) -> cython.void:
        shape = cython.declare(Shape)
        copies = cython.declare(cython.int[37])
        tile: cython.int
        read_shape(self.frame, turn.hand, cython.address(shape))
        for tile in range(CODES):
            copies[tile] = count_tile(turn.pool, tile)
        self.sum_waits(self.goal, turn.hand, cython.address(shape), copies, turn.dealt, waits)

    def riichi_value(self, turn: cython.pointer[Turn], ippatsu: cython.bint) -> cython.double:
        waits = cython.declare(Waits)
        self.read_waits(turn, cython.address(waits))
        return self.frozen_value(cython.address(waits), turn.left, ippatsu)

    def value(self, turn: cython.pointer[Turn]) -> cython.double:
        """What the turn is worth before the choice of riichi. Overridden."""
        return 0

    def reply(self, turn: cython.pointer[Turn], tile: cython.int) -> cython.void:
        """Answer a draw that does not reach the goal; `left` no longer counts it. Overridden.

        Sets `discard` and `value`, and brings `plan`, `pool`, `dealt` and `level` up to date.
        """

    def after_discard(self, discard: cython.int) -> Tiles:
        """A search that does not tell red fives apart takes one for plain."""
        if discard == NO_TILE:
            return self.start
        return minus(self.start, discard if reds_of(self.start) else kind_of(discard))

    def first_turn(self, discard: cython.int, level: cython.int) -> Turn:
        hand: Tiles = self.after_discard(discard)
        turn: Turn = Turn(
            hand,
            hand,
            self.pool,
            without_reds(hand),
            level,
            self.draws,
            UNDECLARED,
            discard,
            False,
            0,
        )
        turn.finished = distance_of(self.frame, hand) <= self.goal
        turn.value = 1 if turn.finished else self.value(cython.address(turn))
        return turn

    def reward(
        self, hand: Tiles, tile: cython.int, dealt: Tiles, riichi: cython.int
    ) -> cython.double:
        """What `hand` pays on drawing `tile`, which it includes. Zero if play goes on."""
        if distance_of(self.frame, hand) > self.goal:
            return 0
        if not self.scored:
            return 1
        shape = cython.declare(Shape)
        read_shape(self.frame, hand, cython.address(shape))
        prize: Prize = self.scorer.prize(hand, shape.held, kind_of(tile), dealt, False)
        if riichi == UNDECLARED:
            return prize.quiet
        return prize.ippatsu if riichi == JUST_DECLARED else prize.riichi

    def choose_riichi(self, turn: cython.pointer[Turn]) -> cython.void:
        waits = cython.declare(Waits)
        if self.may_declare and turn.left and distance_of(self.frame, turn.hand) == 1:
            self.read_waits(turn, cython.address(waits))
            declaring: cython.double = self.frozen_value(cython.address(waits), turn.left, True)
            # `value` includes this choice, so it shows only whether riichi is as good as any.
            gains: cython.bint = waits.total.ippatsu > waits.total.quiet * (1 + 1e-9)
            best: cython.bint = gains and declaring >= self.value(turn) * (1 - 1e-12)
            if best or self.riichi_rule == ALWAYS:
                turn.riichi = JUST_DECLARED

    def draw(self, turn: cython.pointer[Turn], tile: cython.int) -> cython.void:
        """Play one turn. Under riichi, `value` is not kept up."""
        self.answer_draw(turn, tile)
        if not (turn.finished or turn.riichi):
            self.choose_riichi(turn)

    def answer_draw(self, turn: cython.pointer[Turn], tile: cython.int) -> cython.void:
        """`draw`, short of the choice of riichi, which `value` already includes."""
        drawn: Tiles = plus(turn.hand, tile)
        turn.left -= 1
        turn.value = self.reward(drawn, tile, turn.dealt, turn.riichi)
        turn.finished = turn.value > 0
        if turn.finished:
            turn.hand = drawn
        elif turn.riichi:
            turn.riichi = DECLARED_EARLIER
            turn.discard = tile
        else:
            self.reply(turn, tile)
            turn.hand = minus(drawn, turn.discard)

    def first_steps(self, starts: list[tuple[int, int]]) -> list[tuple[int, int, int]]:
        """The search of `values` in parts for `look_ahead`: here, a part for each discard."""
        return [(discard, level, NO_TILE) for discard, level in starts]

    def solve_step(self, discard: cython.int, level: cython.int, tile: cython.int) -> cython.void:
        self.first_turn(discard, level)

    def look_ahead(self, discard: cython.int, level: cython.int, tile: cython.int) -> bool:
        """Put one of `first_steps` into the memo. False if a limit was reached."""
        with cython.nogil:
            self.solve_step(discard, level, tile)
        return self.finished()  # type: ignore[no-any-return]

    def values(self, starts: list[tuple[int, int | None]]) -> list[float | None] | None:
        """The figure for each (discard, level), or None if a limit was reached. A discard with no
        level has no figure."""
        found = cython.declare(cython.double[16])
        discards = cython.declare(cython.int[16])
        levels = cython.declare(cython.int[16])
        index: cython.int
        count: cython.int = len(starts)
        for index in range(count):
            discard, level = starts[index]
            discards[index], levels[index] = discard, -1 if level is None else level
        with cython.nogil:
            for index in range(count):
                if levels[index] >= 0:
                    found[index] = self.first_turn(discards[index], levels[index]).value
        if not self.finished():
            return None
        return [found[index] if levels[index] >= 0 else None for index in range(count)]

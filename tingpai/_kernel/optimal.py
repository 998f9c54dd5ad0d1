"""The exact optimum: any discard after any draw, with the pool tracked tile by tile.

Three facts keep it small. A hand further from the goal than its draws is worth nothing. A *tight*
hand, one that needs every draw left, can use only its effective tiles: the rest of the pool and its
own junk drop out of the memo key. And keeping a useful tile over junk never hurts.
"""

from typing import Any

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.tingpai._kernel.memo import Stored, open_memo, recall, remember
from cython.cimports.tingpai._kernel.optimal import State
from cython.cimports.tingpai._kernel.search import ALWAYS, Search, Turn, Waits
from cython.cimports.tingpai._kernel.shape import Shape, read_shape, unsettled
from cython.cimports.tingpai._kernel.tiles import (
    TAG_SHIFT,
    Tiles,
    cheapest,
    count_kind,
    count_tile,
    has_gap,
    kind_of,
    lowest_bit,
    minus,
    plus,
    single,
    still_held,
    with_reds,
)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def discarding(state: cython.pointer[State], kind: cython.int) -> State:
    hand: Tiles = minus(state.hand, cheapest(state.hand, kind))
    return State(hand, state.pool, still_held(state.dealt, hand, kind), state.left)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def tighten(state: cython.pointer[State], junk: uint64_t, tiles: uint64_t) -> cython.void:
    """Drop the junk from the hand, and all but `tiles` from the pool."""
    while junk:
        state[0] = discarding(state, lowest_bit(junk))
        junk &= junk - 1
    kept: Tiles = Tiles(0, 0)
    while tiles:
        one: Tiles = single(lowest_bit(tiles))
        copies: cython.int = count_tile(state.pool, lowest_bit(tiles))
        kept.low += copies * one.low
        kept.high += copies * one.high
        tiles &= tiles - 1
    state.pool = kept


@cython.final
@cython.cclass
class OptimalSearch(Search):
    def __init__(self, *setup: Any) -> None:
        super().__init__(*setup)
        # Which held tiles were drawn matters only to the ura indicators.
        ura: cython.bint = self.scored and self.scorer.indicators and self.scorer.context.closed
        if not open_memo(cython.address(self.memo), 6 if ura else 4):
            raise MemoryError

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def before_draw(self, state: State, shape: cython.pointer[Shape]) -> cython.double:
        need: cython.int = shape.distance - self.goal
        if need <= 0 or need > state.left:
            return need <= 0
        if state.left == 1 and not self.scored:
            return self.all_effective(state.pool, shape.helps, 1)
        tiles: uint64_t = self.tiles
        if need == state.left:
            tiles &= with_reds(shape.helps)
            tighten(cython.address(state), shape.junk, tiles)
        known_as: Tiles = (
            state.hand if self.scored or need < state.left else unsettled(state.hand, shape)
        )
        key = cython.declare(uint64_t[6])
        key[0] = known_as.low
        key[1] = known_as.high | cython.cast(uint64_t, state.left) << TAG_SHIFT
        key[2], key[3] = state.pool.low, state.pool.high
        key[4], key[5] = state.dealt.low, state.dealt.high
        self.work += 2
        known: cython.pointer[Stored] = recall(cython.address(self.memo), key, self.memo.words)
        if known:
            return known.value
        if self.must_stop():
            return 0
        value: cython.double = self.expand(cython.address(state), shape, tiles)
        if not self.stopped:
            known = remember(cython.address(self.memo), key)
            if known:
                known.value = value
            else:
                self.halt()
        return value

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def all_effective(self, pool: Tiles, helps: uint64_t, left: cython.int) -> cython.double:
        """The chance that every draw left is in `helps`: the most that a tight hand can have."""
        copies: cython.int = 0
        while helps:
            copies += count_kind(pool, lowest_bit(helps))
            helps &= helps - 1
        chance: cython.double = 1
        drawn: cython.int
        for drawn in range(left):
            chance *= max(0, copies - drawn) * self.per_copy[left - drawn]
        return chance

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def expand(
        self, state: cython.pointer[State], shape: cython.pointer[Shape], tiles: uint64_t
    ) -> cython.double:
        """Average over the next draw, of which only `tiles` are worth anything."""
        copies = cython.declare(cython.int[37])
        waits = cython.declare(Waits)
        rest: uint64_t = tiles
        while rest:
            copies[lowest_bit(rest)] = count_tile(state.pool, lowest_bit(rest))
            rest &= rest - 1
        ready: cython.bint = shape.distance == self.goal + 1
        self.sum_waits(self.goal, state.hand, shape, copies, state.dealt, cython.address(waits))
        declaring: cython.double = 0
        if ready and self.may_declare:
            declaring = self.frozen_value(cython.address(waits), state.left, True)
            if self.riichi_rule == ALWAYS:
                return declaring
        total: cython.double = waits.total.quiet
        rest = tiles & ~waits.tiles if state.left > 1 else 0
        while rest:
            tile: cython.int = lowest_bit(rest)
            rest &= rest - 1
            if copies[tile]:
                drawn: State = State(
                    plus(state.hand, tile), minus(state.pool, tile), state.dealt, state.left - 1
                )
                total += copies[tile] * self.before_discard(cython.address(drawn))
        return max(declaring, total * self.per_copy[state.left])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def before_discard(self, state: cython.pointer[State]) -> cython.double:
        shape = cython.declare(Shape)
        read_shape(self.frame, state.hand, cython.address(shape))
        slack: cython.int = state.left - (shape.distance - self.goal)
        if slack == 0 and (shape.junk or has_gap(state.hand, 3 * self.frame.sets + 2)):
            return self.before_draw(state[0], cython.address(shape))
        self.work += 1
        best: cython.double = self.best_of(state, shape.spare, 0, 0) if slack >= 0 else 0
        if slack > 0:
            best = self.best_of(state, shape.held & ~shape.spare, shape.spare, best)
        return best

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def best_of(
        self, state: cython.pointer[State], kinds: uint64_t, tried: uint64_t, best: cython.double
    ) -> cython.double:
        """Try to beat `best`, the value of the discards in `tried`, with those in `kinds`."""
        shape = cython.declare(Shape)
        while kinds:
            kind: cython.int = lowest_bit(kinds)
            kinds &= kinds - 1
            after: State = discarding(state, kind)
            read_shape(self.frame, after.hand, cython.address(shape))
            self.work += 1
            # Not for points: a win must be taken, so being nearer to a cheap one can hurt.
            if shape.distance - self.goal == state.left > 1 and not self.scored:
                if shape.junk & tried:
                    continue  # discarding that junk instead kept all these routes open
                if self.all_effective(state.pool, shape.helps, state.left) <= best:
                    continue
            best = max(best, self.before_draw(after, cython.address(shape)))
        return best

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def worth(self, state: State) -> cython.double:
        shape = cython.declare(Shape)
        read_shape(self.frame, state.hand, cython.address(shape))
        return self.before_draw(state, cython.address(shape))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def value(self, turn: cython.pointer[Turn]) -> cython.double:
        return self.worth(State(turn.plan, turn.pool, turn.dealt, turn.left))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def reply(self, turn: cython.pointer[Turn], tile: cython.int) -> cython.void:
        drawn: State = State(plus(turn.plan, tile), minus(turn.pool, tile), turn.dealt, turn.left)
        shape = cython.declare(Shape)
        read_shape(self.frame, drawn.hand, cython.address(shape))
        # Of equal discards, the tile just drawn goes.
        choice: cython.int = kind_of(tile)
        turn.value = self.worth(discarding(cython.address(drawn), choice))
        kinds: uint64_t = shape.held if shape.distance - self.goal <= turn.left else 0
        while kinds:
            value: cython.double = self.worth(discarding(cython.address(drawn), lowest_bit(kinds)))
            if value > turn.value * (1 + 1e-12):
                choice, turn.value = lowest_bit(kinds), value
            kinds &= kinds - 1
        turn.discard = cheapest(drawn.hand, choice)
        drawn = discarding(cython.address(drawn), choice)
        turn.plan, turn.pool, turn.dealt = drawn.hand, drawn.pool, drawn.dealt

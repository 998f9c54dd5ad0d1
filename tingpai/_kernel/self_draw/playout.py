"""Follow a search's strategy: through the first draw, through every draw, or on shuffled pools."""

from itertools import accumulate

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.tingpai._kernel.searching.memo import (
    Arena,
    Memo,
    Stored,
    allocate,
    close_arena,
    close_memo,
    open_memo,
    recall,
    remember,
)
from cython.cimports.tingpai._kernel.self_draw.draws import share_of
from cython.cimports.tingpai._kernel.self_draw.playout import Layer, Reached, Wall
from cython.cimports.tingpai._kernel.self_draw.search import JUST_DECLARED, Search, Turn
from cython.cimports.tingpai._kernel.shapes.shape import distance_of
from cython.cimports.tingpai._kernel.shapes.shuffling import random_below, skipped_ahead
from cython.cimports.tingpai._kernel.shapes.tiles import (
    CODES,
    TAG_SHIFT,
    Tiles,
    count_tile,
    kind_of,
    same,
    still_held,
)

# In overtime the strategy always counts on this many spare draws: enough to take a free upgrade,
# and too few to give up a step for one.
OVERTIME_SPARE = cython.declare(cython.int, 3)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def begin(search: Search, discard: cython.int, level: cython.int) -> Turn:
    turn: Turn = search.first_turn(discard, level)
    if not search.measured:
        search.choose_riichi(cython.address(turn))
    return turn


def first_draws(
    search: Search, first: cython.int, level: cython.int
) -> list[tuple[int, int, int, bool, float]]:
    """For each first draw: its tile and copies, the discard (-1 at the goal), riichi, the value."""
    with cython.nogil:
        turn: Turn = begin(search, first, level)
    rows = []
    tile: cython.int
    for tile in range(CODES if turn.left and not turn.finished else 0):
        if count_tile(turn.pool, tile):
            after: Turn = turn
            with cython.nogil:
                search.draw(cython.address(after), tile)
            if turn.riichi and not after.finished:
                after.value = search.riichi_value(cython.address(after), False)
            discard: cython.int = -1 if after.finished else after.discard
            declares: cython.bint = after.riichi == JUST_DECLARED and not after.finished
            rows.append((tile, count_tile(turn.pool, tile), discard, declares, after.value))
    if not search.finished():
        raise MemoryError
    return rows


def riichi_or_not(search: Search, discard: cython.int, level: cython.int) -> tuple[float, float]:
    """The points of a tenpai discard with riichi now, and without."""
    turn: Turn = search.first_turn(discard, level)
    waiting: cython.double = 0
    tile: cython.int
    with cython.nogil:
        for tile in range(CODES if turn.left else 0):
            if count_tile(turn.pool, tile):
                after: Turn = turn
                search.answer_draw(cython.address(after), tile)
                waiting += count_tile(turn.pool, tile) * after.value
    if not search.finished():
        raise MemoryError
    return search.riichi_value(cython.address(turn), True), waiting / max(search.size, 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def reach(
    layer: cython.pointer[Layer], turn: cython.pointer[Turn], chance: cython.double
) -> cython.bint:
    """Add a chance of coming to a turn. False if memory ran out."""
    if chance < 1e-14 or (turn.value == 0 and not turn.riichi):
        return True
    key = cython.declare(uint64_t[6])
    key[0] = turn.plan.low
    key[1] = turn.plan.high | cython.cast(uint64_t, 4 * turn.level + turn.riichi + 1) << TAG_SHIFT
    key[2], key[3], key[4], key[5] = turn.pool.low, turn.pool.high, turn.dealt.low, turn.dealt.high
    entry: cython.pointer[Stored] = recall(cython.address(layer.memo), key, 6)
    if entry:
        cython.cast(cython.pointer[Reached], entry.address).chance += chance
        return True
    space: cython.p_void = allocate(cython.address(layer.arena), cython.sizeof(Reached))
    entry = remember(cython.address(layer.memo), key) if space else cython.NULL
    if entry:
        cython.cast(cython.pointer[Reached], space)[0] = Reached(turn[0], chance, layer.first)
        entry.address = layer.first = space
    return entry != cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def spread(
    search: Search, reached: cython.pointer[Reached], layer: cython.pointer[Layer]
) -> cython.double:
    """Pass a turn's chance on to the next layer, and return what it collects on this draw."""
    after = cython.declare(Turn[37])
    copies = cython.declare(cython.int[37])
    turn: cython.pointer[Turn] = cython.address(reached.turn)
    missed: cython.pointer[Turn] = cython.NULL
    counted: cython.int = 0
    tile: cython.int
    for tile in range(CODES):
        copies[tile] = count_tile(turn.pool, tile)
        if copies[tile]:
            after[tile] = turn[0]
            search.draw(cython.address(after[tile]), tile)
            thrown: cython.bint = after[tile].discard == tile and not after[tile].finished
            # A search that does not count its misses gives them whatever chance is left over.
            if thrown and same(after[tile].pool, turn.pool):
                missed, copies[tile] = cython.address(after[tile]), 0
            counted += copies[tile]
    each: cython.double = reached.chance * share_of(search.per_copy[turn.left], counted)
    collected: cython.double = 0
    for tile in range(CODES):
        if copies[tile] and after[tile].finished:
            collected += each * copies[tile] * after[tile].value
        elif copies[tile]:
            search.stopped |= not reach(layer, cython.address(after[tile]), each * copies[tile])
    if missed:
        search.stopped |= not reach(layer, missed, reached.chance - each * counted)
    return collected


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def new_layer(search: Search) -> Layer:
    layer: Layer = Layer(Memo(cython.NULL, 0, 0, 0, 0), Arena(cython.NULL, 0, 0, 0), cython.NULL)
    search.stopped |= not open_memo(cython.address(layer.memo), 6)
    return layer


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def close_layer(layer: cython.pointer[Layer]) -> cython.void:
    close_memo(cython.address(layer.memo))
    close_arena(cython.address(layer.arena))


def by_draw(search: Search, discard: cython.int, level: cython.int) -> list[float]:
    """What the strategy has collected by each draw, from a forward pass."""
    totals = cython.declare(cython.double[32])
    number: cython.int
    with cython.nogil:
        turn: Turn = begin(search, discard, level)
        total: cython.double = turn.finished
        layer: Layer = new_layer(search)
        if not (search.stopped or turn.finished):
            search.stopped = not reach(cython.address(layer), cython.address(turn), 1)
        for number in range(search.draws):
            following: Layer = new_layer(search)
            reached: cython.pointer[Reached] = cython.cast(cython.pointer[Reached], layer.first)
            while reached and not search.must_stop():
                total += spread(search, reached, cython.address(following))
                reached = cython.cast(cython.pointer[Reached], reached.next)
            totals[number] = total
            close_layer(cython.address(layer))
            layer = following
        close_layer(cython.address(layer))
    if not search.finished():
        raise MemoryError
    return [totals[number] for number in range(search.draws)]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def build_wall(search: Search, seed: uint64_t, wall: cython.pointer[Wall]) -> cython.void:
    tile: cython.int
    wall.size, wall.random = 0, seed
    for tile in range(CODES):
        for _ in range(count_tile(search.pool, tile)):
            wall.tiles[wall.size] = tile
            wall.size += 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def swap(wall: cython.pointer[Wall], first: cython.int, second: cython.int) -> cython.void:
    wall.tiles[first], wall.tiles[second] = wall.tiles[second], wall.tiles[first]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def play_once(
    search: Search, turn: Turn, wall: cython.pointer[Wall], placed: cython.int
) -> cython.double:
    """Play the `placed` first tiles and then shuffled ones, and value the hand really held."""
    dealt: Tiles = turn.dealt
    planned_spare: cython.int = search.draws + search.goal - distance_of(search.frame, search.start)
    place: cython.int
    wall.drawn = 1
    if turn.finished:
        return 1
    for place in range(search.draws + search.overtime):
        if place >= placed:
            swap(wall, place, place + random_below(cython.address(wall.random), wall.size - place))
        if search.overtime:
            need: cython.int = distance_of(search.frame, turn.plan) - search.goal
            turn.left = max(turn.left, need + min(OVERTIME_SPARE, planned_spare - 1))
        search.draw(cython.address(turn), wall.tiles[place])
        if turn.finished:
            wall.drawn = place + 1
            return search.reward(turn.hand, wall.tiles[place], dealt, turn.riichi)
        dealt = still_held(dealt, turn.hand, kind_of(turn.discard))
    return 0


def play(
    search: Search, discard: cython.int, level: cython.int, trials: cython.longlong, seed: uint64_t
) -> tuple[float, float]:
    """The sum of the results of `trials` play-outs, and the sum of their squares."""
    wall = cython.declare(Wall)
    total: cython.double = 0
    squares: cython.double = 0
    with cython.nogil:
        build_wall(search, seed, cython.address(wall))
        turn: Turn = begin(search, discard, level)
        while trials and not search.must_stop():
            result: cython.double = play_once(search, turn, cython.address(wall), 0)
            total += result
            squares += result * result
            search.work += search.draws + 1
            trials -= 1
    if not search.finished():
        raise MemoryError
    return total, squares


def measure(
    search: Search, discard: cython.int, level: cython.int, trials: cython.int, seed: uint64_t
) -> tuple[float, float, list[float], list[float]]:
    """`play`, with each tile of the pool first in turn; `trials` is a multiple of their number.

    Also gives the mean result by the first tile's code, and what was collected by each draw. A
    trial's order of tiles depends on the seed alone, so that all strategies meet the same pools.
    """
    ordered = cython.declare(Wall)
    by_first = cython.declare(cython.double[37], [0] * 37)
    on_draw = cython.declare(cython.double[32], [0] * 32)
    squares: cython.double = 0
    trial: cython.int
    with cython.nogil:
        build_wall(search, seed, cython.address(ordered))
        turn: Turn = begin(search, discard, level)
        for trial in range(trials):
            if search.must_stop():
                break
            wall: Wall = ordered
            # Past all that the trials before can have used.
            wall.random = skipped_ahead(wall.random, 64 * cython.cast(uint64_t, trial))
            swap(cython.address(wall), 0, trial % wall.size)
            result: cython.double = play_once(search, turn, cython.address(wall), 1)
            by_first[wall.tiles[0]] += result
            on_draw[wall.drawn] += result
            squares += result * result
            search.work += search.draws + 1
    if not search.finished():
        raise MemoryError
    rounds: cython.int = trials // ordered.size
    totals = list(accumulate([on_draw[n + 1] for n in range(search.draws + search.overtime)]))
    means = [by_first[n] / max(1, rounds * count_tile(search.pool, n)) for n in range(CODES)]
    return max(totals), squares, means, [total / trials for total in totals]

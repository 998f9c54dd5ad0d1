"""Make up an opponent's concealed tiles: deal them, and play them for some turns.

Tiles dealt at random would be as far from tenpai in the twelfth turn as in the first. A hand that
is grown is as near as real ones are, and an open one grows toward a yaku that suits its melds. Its
discards go back to the heap, since the real ones are in its river.
"""

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.tingpai._kernel.play.players import widest_tile
from cython.cimports.tingpai._kernel.play.state import WHITE, frame_of
from cython.cimports.tingpai._kernel.scoring.yaku import Context
from cython.cimports.tingpai._kernel.shapes.shape import (
    Shape,
    distance_of,
    orphan_kinds,
    read_shape,
)
from cython.cimports.tingpai._kernel.shapes.shuffling import random_below
from cython.cimports.tingpai._kernel.shapes.tiles import (
    KINDS,
    Tiles,
    bit,
    count_tile,
    held_kinds,
    kind_of,
    minus,
    plus,
    size_of,
    together,
    with_reds,
)
from cython.cimports.tingpai._kernel.table_model.rollouts.growing import (
    A_YAKUHAI,
    AIMS,
    ALL_SIMPLES,
    ALL_TRIPLETS,
    ANY_YAKU,
    ONE_SUIT,
    Grower,
    Heap,
)

from tingpai._kernel.scoring.yaku import HONOURS, SUIT

# These are set by hand. `python -m benchmarks rollout_truth` shows how true the results come out.
# How likely each aim is, of those that the melds allow; and a flush, where the river points to one.
AIM_WEIGHTS = cython.declare(cython.float[5], [1.5, 6, 0.5, 2, 1.5])
SIGNALLED_FLUSH = cython.declare(cython.float, 5)
STRAYING = cython.declare(cython.float, 0.12)  # how often a dealt tile is kept outside the aim
DISOWNED = cython.declare(cython.float, 0.6)  # and how often one is, of a kind in its own river
SPENT = cython.declare(cython.float, 0.6)  # or of a kind that it would have folded with
# A real hand's effective tiles are more often unseen than a grown one's, since it threw none away.
# So a 1-shanten hand with under this share of the heap is taken less often, in proportion.
WIDE_SHARE = cython.declare(cython.float, 0.17)
MOST_TURNS = cython.declare(cython.int, 40)
ATTEMPTS = cython.declare(cython.int, 12)


def chance_below_one(random: cython.pointer[uint64_t]) -> cython.float:
    return random_below(random, 1 << 15) / cython.cast(cython.float, 1 << 15)


def take_from_heap(heap: cython.pointer[Heap], place: cython.int) -> cython.int:
    tile: cython.int = heap.tiles[place]
    heap.size -= 1
    heap.tiles[place] = heap.tiles[heap.size]
    return tile


def take_hand(heap: cython.pointer[Heap], hand: Tiles) -> cython.bint:
    """False, with the heap as it was, if it lacks one of the tiles."""
    place: cython.int
    rest: Heap = heap[0]
    for place in range(rest.size - 1, -1, -1):
        tile: cython.int = rest.tiles[place]
        if count_tile(hand, tile):
            hand = minus(hand, take_from_heap(cython.address(rest), place))
    if size_of(hand):
        return False
    heap[0] = rest
    return True


def flush_kinds(grower: cython.pointer[Grower]) -> uint64_t:
    """Those of a half flush that the melds allow; none, if there is no such flush."""
    suit: cython.int = grower.flush_suit
    if suit < 0:
        suit = random_below(grower.random, 3)
    for _ in range(3):
        if not grower.seat.context.meld_kinds & ~(SUIT << 9 * suit | HONOURS):
            return SUIT << 9 * suit | HONOURS
        suit = (suit + 1) % 3
    return 0


def pick_aim(grower: cython.pointer[Grower]) -> cython.int:
    """An open hand needs a yaku. One that has melded a yakuhai may aim at any."""
    weights = cython.declare(cython.float[AIMS])
    aim: cython.int
    context: cython.pointer[Context] = cython.address(grower.seat.context)
    if context.closed:
        return ANY_YAKU
    for aim in range(AIMS):
        weights[aim] = AIM_WEIGHTS[aim]
    yakuhai: uint64_t = bit(WHITE) * 7 | bit(context.seat_wind) | bit(context.round_wind)
    if context.melds.triplets & yakuhai:
        weights[ANY_YAKU], weights[A_YAKUHAI] = weights[ALL_SIMPLES], 0
        weights[ALL_TRIPLETS] *= context.meld_count / 4.0
    weights[ALL_SIMPLES] *= context.open_tanyao and not context.meld_kinds & orphan_kinds()
    weights[ONE_SUIT] += SIGNALLED_FLUSH * (grower.flush_suit >= 0)
    weights[ONE_SUIT] *= flush_kinds(grower) != 0
    weights[ALL_TRIPLETS] *= not context.melds.runs
    for aim in range(1, AIMS):
        weights[aim] += weights[aim - 1]
    mark: cython.float = chance_below_one(grower.random) * weights[AIMS - 1]
    aim = 0
    while weights[aim] <= mark:
        aim += 1
    return aim


def hold_copies(grower: cython.pointer[Grower], among: uint64_t, copies: cython.int) -> cython.void:
    """Add copies of one of some kinds to the hand, if a few tries find so many in the heap."""
    for _ in range(MOST_TURNS):
        kind: cython.int = kind_of(grower.heap.tiles[random_below(grower.random, grower.heap.size)])
        if among & ~grower.kept & bit(kind):
            tiles: Tiles = plus(plus(Tiles(0, 0), kind), kind)
            tiles = plus(tiles, kind) if copies == 3 else tiles
            if take_hand(cython.address(grower.heap), tiles):
                grower.seat.hand = together(grower.seat.hand, tiles)
                grower.kept |= bit(kind)
                return


def draw_hidden(grower: cython.pointer[Grower], straying: cython.float) -> cython.void:
    """A tile that the hand would not keep is mostly put back, for another."""
    place: cython.int = 0
    for _ in range(MOST_TURNS):
        place = random_below(grower.random, grower.heap.size)
        kind: uint64_t = bit(kind_of(grower.heap.tiles[place]))
        keeping: cython.float = 1 if grower.wanted & kind else straying
        keeping *= DISOWNED if grower.seat.discarded & kind else 1
        keeping *= SPENT if grower.spent & kind else 1
        if keeping == 1 or chance_below_one(grower.random) < keeping:
            break
    grower.seat.hand = plus(grower.seat.hand, take_from_heap(cython.address(grower.heap), place))


def begin_hand(grower: cython.pointer[Grower], heap: cython.pointer[Heap]) -> cython.void:
    context: cython.pointer[Context] = cython.address(grower.seat.context)
    size: cython.int = 13 - 3 * context.meld_count
    aim: cython.int = pick_aim(grower)
    grower.heap, grower.seat.hand = heap[0], Tiles(0, 0)
    grower.wanted, grower.kept = bit(KINDS) - 1, 0
    if aim == ALL_SIMPLES:
        grower.wanted &= ~orphan_kinds()
    elif aim == ONE_SUIT:
        grower.wanted = flush_kinds(grower)
    elif aim == A_YAKUHAI and size > 1:
        yakuhai: uint64_t = bit(WHITE) * 7 | bit(context.seat_wind) | bit(context.round_wind)
        hold_copies(grower, yakuhai, 2 + random_below(grower.random, 2))
    elif aim == ALL_TRIPLETS:
        for _ in range(min(size // 2, size // 3 + 1)):
            hold_copies(grower, grower.wanted, 2)
    while size_of(grower.seat.hand) < size:
        draw_hidden(grower, STRAYING)


def grow_a_turn(grower: cython.pointer[Grower]) -> cython.bint:
    """Draw and discard. Returns whether the hand is then tenpai."""
    shape = cython.declare(Shape)
    draw_hidden(grower, 1)
    hand: Tiles = grower.seat.hand
    read_shape(frame_of(grower.table, hand), hand, cython.address(shape))
    kinds: uint64_t = shape.held & ~grower.wanted
    kinds = kinds if kinds else shape.spare & ~grower.kept
    kinds = kinds if kinds else shape.held & ~grower.kept
    tile: cython.int = widest_tile(grower.table, grower.seat, with_reds(kinds or shape.held))
    grower.seat.hand = hand = minus(hand, tile)
    grower.heap.tiles[grower.heap.size] = tile
    grower.heap.size += 1
    return distance_of(frame_of(grower.table, hand), hand) == 1


def grow_to_tenpai(grower: cython.pointer[Grower], heap: cython.pointer[Heap]) -> cython.bint:
    """False, if it did not get there. The heap is left as it was."""
    begin_hand(grower, heap)
    for _ in range(MOST_TURNS):
        if grow_a_turn(grower) and not held_kinds(grower.seat.hand) & ~grower.wanted:
            return True
    return False


def is_wide_enough(grower: cython.pointer[Grower]) -> cython.bint:
    shape = cython.declare(Shape)
    place: cython.int
    hand: Tiles = grower.seat.hand
    read_shape(frame_of(grower.table, hand), hand, cython.address(shape))
    if shape.distance != 2:
        return True
    effective: cython.int = 0
    for place in range(grower.heap.size):
        effective += shape.helps >> kind_of(grower.heap.tiles[place]) & 1
    return effective > chance_below_one(grower.random) * WIDE_SHARE * grower.heap.size


def grow_short_of_tenpai(
    grower: cython.pointer[Grower], heap: cython.pointer[Heap], turns: cython.int
) -> cython.void:
    """A hand that so many turns have not brought to tenpai. Its tiles are taken from the heap."""
    hand = cython.declare(Tiles)
    for _ in range(ATTEMPTS):
        begin_hand(grower, heap)
        hand = grower.seat.hand
        tenpai: cython.bint = distance_of(frame_of(grower.table, hand), hand) == 1
        for _ in range(turns):
            tenpai = tenpai or grow_a_turn(grower)
            hand = hand if tenpai else grower.seat.hand
        if not tenpai and is_wide_enough(grower):
            break
    grower.seat.hand = hand  # or else, that of the last attempt before it got there
    take_hand(heap, hand)

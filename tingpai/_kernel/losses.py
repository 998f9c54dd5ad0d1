"""The recurrence for hands that take detours or decline effective tiles.

A tile thrown back now may be wanted after an upgrade. Tracking that exactly multiplies the states
beyond reach; ignoring it reads high. So each throw is charged the tile's *loss*: how much less the
hand is worth with one copy fewer in the pool. That is the first-order term of the exact answer.

A hand's losses follow, horizon by horizon, from what each copy gains when drawn and from the losses
of the hands that it becomes. Those are stored in short, as a product of two parts:

- `thinning`, the losses summed over all copies. It needs no storage: a thinner pool acts like fewer
  draws, so it follows from the slope of the values.
- `shares`, each copy's part of that sum at a typical horizon, in units of 1 / SCALE.
"""

import cython
from cython.cimports.libc.stdint import uint16_t, uint64_t
from cython.cimports.tingpai._kernel.horizon import (
    Draw,
    Horizon,
    Node,
    declare,
    fold_shortest,
    share_of,
    worth_keeping,
)
from cython.cimports.tingpai._kernel.losses import SCALE, SHARES, Shares, Stage
from cython.cimports.tingpai._kernel.moves import ROAMING, Move
from cython.cimports.tingpai._kernel.tiles import CODES, bit, lowest_bit, with_reds

TIE = cython.declare(cython.double, 1e-7)  # values this close count as equal


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def thinning(
    horizon: cython.pointer[Horizon], values: cython.p_double, spare: cython.int, need: cython.int
) -> cython.double:
    left: cython.int = spare + need
    slope: cython.double = max(0.0, values[spare] - values[spare - 1]) if spare else values[0]
    return left * slope * (1 + 1.2 * (left - 1) * horizon.per_copy[left])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def typical_spare(horizon: cython.pointer[Horizon], need: cython.int) -> cython.int:
    """The spare draws that a hand is likely to have left: fewer, the later on the route."""
    stage: cython.int = min(need, horizon.start_need)
    spare: cython.int = (horizon.width - 1) * (stage + 1) // (horizon.start_need + 2)
    # The end of a group of three steps: see `add_draw`.
    return spare if spare < 3 else (spare + 2) // 3 * 3 - 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def store_shares(
    node: cython.pointer[Node], losses: cython.p_double, shares: Shares
) -> cython.void:
    total: cython.double = 0
    tile: cython.int
    for tile in range(SHARES):
        shares[tile] = 0
    tiles: uint64_t = node.tiles
    while tiles:
        total += node.copies[lowest_bit(tiles)] * losses[lowest_bit(tiles)]
        tiles &= tiles - 1
    tiles = node.tiles if total > 1e-200 else 0
    scale: cython.double = SCALE / max(total, 1e-200)
    while tiles:
        # Not a half: even splits would then sit on the edge between two roundings.
        shares[lowest_bit(tiles)] = cython.cast(uint16_t, losses[lowest_bit(tiles)] * scale + 0.37)
        tiles &= tiles - 1


def share_shortest(
    horizon: cython.pointer[Horizon],
    node: cython.pointer[Node],
    values: cython.p_double,
    shares: cython.pointer[uint16_t],
) -> cython.void:
    """On a shortest route the order of draws hardly matters: a copy is worth what it gains now."""
    gains = cython.declare(cython.double[37])
    spare: cython.int = typical_spare(horizon, node.need)
    before: cython.double = values[spare - 1] if spare else 0
    index: cython.int
    tiles: uint64_t = node.tiles
    while tiles:
        tile: cython.int = lowest_bit(tiles)
        gains[tile] = node.waits.each[tile] if node.waits.tiles >> tile & 1 else 0
        tiles &= tiles - 1
    for index in range(node.draw_count):
        gains[node.draws[index].tile] = max(0.0, node.draws[index].best[spare] - before)
    store_shares(node, gains, shares)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def share_in(move: cython.pointer[Move], tile: cython.int) -> cython.double:
    if move.shares:
        return move.shares[tile] * (1.0 / SCALE)
    # A plain wait has no entry of its own: all its copies are worth the same.
    return (move.shape.helps >> tile & 1) / cython.cast(cython.double, max(move.copies, 1))


def charge_loss(
    horizon: cython.pointer[Horizon],
    move: cython.pointer[Move],
    need: cython.int,
    tile: cython.int,
    row: cython.p_double,
) -> cython.void:
    """Lower a move's values, into `row`, for one copy of `tile` that its counts overlook."""
    share: cython.double = share_in(move, tile)
    spare: cython.int
    if share:
        for spare in range(horizon.width - 1, -1, -1):
            row[spare] = max(
                0.0, move.values[spare] - share * thinning(horizon, move.values, spare, need)
            )
        move.values = row


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def inherit(
    node: cython.pointer[Node],
    move: cython.pointer[Move],
    amount: cython.double,
    losses: cython.p_double,
) -> cython.void:
    """Add `amount` to the losses, shared out as the move's own are."""
    tile: cython.int
    shares: Shares = move.shares
    tiles: uint64_t = with_reds(move.shape.helps) & node.tiles
    if not shares:
        amount /= max(move.copies, 1)
        while tiles:
            losses[lowest_bit(tiles)] += amount
            tiles &= tiles - 1
        return
    amount *= 1.0 / SCALE
    if move.level & ROAMING or node.need > 2:
        for tile in range(SHARES):
            losses[tile] += amount * shares[tile]
        return
    while tiles:  # a tenpai hand's few waits
        losses[lowest_bit(tiles)] += amount * shares[lowest_bit(tiles)]
        tiles &= tiles - 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def inherit_from_best(
    horizon: cython.pointer[Horizon],
    node: cython.pointer[Node],
    draw: cython.pointer[Draw],
    spare: cython.int,
    chance: cython.double,
    losses: cython.p_double,
) -> cython.void:
    """Equal moves count equally, so that the order of the suits does not matter."""
    amount: cython.double = chance * thinning(horizon, draw.best, spare, node.need - 1)
    if draw.move_count == 1:
        inherit(node, cython.address(draw.moves[0]), amount, losses)
        return
    leaders: uint64_t = 0
    count: cython.int = 0
    index: cython.int
    for index in range(draw.move_count):
        after: cython.int = spare - draw.moves[index].cost
        if after >= 0 and draw.moves[index].values[after] >= draw.best[spare] * (1 - TIE):
            leaders |= bit(index)
            count += 1
    if count > 1:
        amount /= count
    while leaders:
        inherit(node, cython.address(draw.moves[lowest_bit(leaders)]), amount, losses)
        leaders &= leaders - 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def staying(stage: cython.pointer[Stage], tile: cython.int) -> cython.double:
    return stage.value - min(stage.losses[tile], stage.value)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def lose_waits(
    node: cython.pointer[Node], scale: cython.double, losses: cython.p_double
) -> cython.void:
    tiles: uint64_t = node.waits.tiles
    while tiles:
        tile: cython.int = lowest_bit(tiles)
        losses[tile] = scale * node.waits.each[tile] / node.waits.total.quiet
        tiles &= tiles - 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def cost_of_throws(stage: cython.pointer[Stage]) -> cython.double:
    """The losses summed over all copies, each capped at the value. Four sums run at once."""
    sums = cython.declare(cython.double[4], [0, 0, 0, 0])
    value: cython.double = stage.value
    tile: cython.int
    lane: cython.int
    for tile in range(SHARES):
        stage.losses[tile] = min(stage.losses[tile], value)
    for tile in range(0, SHARES, 4):
        for lane in range(4):
            sums[lane] += stage.copies[tile + lane] * stage.losses[tile + lane]
    return sums[0] + sums[1] + sums[2] + sums[3]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def add_draw(
    horizon: cython.pointer[Horizon],
    node: cython.pointer[Node],
    spare: cython.int,
    stage: cython.pointer[Stage],
) -> cython.void:
    """Move `stage` on from one spare draw fewer to `spare`, without riichi."""
    gains = cython.declare(cython.double[37])  # of a copy that is kept, over throwing it back
    keeping: uint64_t = 0
    kept: cython.int = node.waits.copies
    total: cython.double = node.waits.total.quiet - kept * stage.value - cost_of_throws(stage)
    tiles: uint64_t = node.waits.tiles
    while tiles:
        tile: cython.int = lowest_bit(tiles)
        tiles &= tiles - 1
        total += node.copies[tile] * stage.losses[tile]
        gains[tile] = max(0.0, node.waits.each[tile] - staying(stage, tile)) + stage.losses[tile]
    tiles = node.waits.tiles
    index: cython.int
    for index in range(node.draw_count):
        draw: cython.pointer[Draw] = cython.address(node.draws[index])
        gain: cython.double = draw.best[spare] - staying(stage, draw.tile)
        keeps: uint64_t = gain > TIE * stage.value
        total += draw.copies * max(0.0, gain)
        kept += keeps * draw.copies
        keeping |= keeps << index
        tiles |= keeps << draw.tile
        gains[draw.tile] = gain + stage.losses[draw.tile]
    share: cython.double = share_of(horizon.per_copy[spare + node.need], kept)
    stage.value = max(0.0, stage.value + share * total)
    # A loss carries over if the hand stays as it is, and the copy itself is not the one drawn.
    carried: cython.double = max(0.0, 1 - share * (kept + 1))
    for index in range(SHARES):
        stage.losses[index] *= carried
    while tiles:
        stage.losses[lowest_bit(tiles)] += share * gains[lowest_bit(tiles)]
        tiles &= tiles - 1
    # Inheriting is most of the work and changes slowly: over a long horizon, the middle one of
    # every three steps stands for all three.
    steps: cython.int = 1 if spare < 3 else 3 * (spare % 3 == 1)
    while keeping and steps:
        draw = cython.address(node.draws[lowest_bit(keeping)])
        inherit_from_best(horizon, node, draw, spare, steps * share * draw.copies, stage.losses)
        keeping &= keeping - 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def fold_until(
    horizon: cython.pointer[Horizon],
    node: cython.pointer[Node],
    first: cython.int,
    end: cython.int,
    stage: cython.pointer[Stage],
    values: cython.p_double,
) -> cython.void:
    index: cython.int
    spare: cython.int
    for spare in range(first, end):
        if spare == 0:
            stage.value = stage.standing = 0
            for index in range(SHARES):
                stage.copies[index] = node.copies[index] if node.tiles >> index & 1 else 0
                stage.losses[index] = 0
        add_draw(horizon, node, spare, stage)
        values[spare] = stage.value
        if node.need == 1 and horizon.may_declare:
            riichi: cython.double = declare(horizon, node, spare, cython.address(stage.standing))
            if riichi >= stage.value or horizon.must_declare:
                values[spare] = stage.value = riichi
                for index in range(SHARES):
                    stage.losses[index] = 0
                lose_waits(node, thinning(horizon, values, spare, 1), stage.losses)


def fold_with_losses(
    horizon: cython.pointer[Horizon],
    node: cython.pointer[Node],
    values: cython.p_double,
    shares: cython.pointer[uint16_t],
) -> cython.void:
    stage = cython.declare(Stage)
    typical: cython.int = typical_spare(horizon, node.need)
    fold_until(horizon, node, 0, typical + 1, cython.address(stage), values)
    store_shares(node, stage.losses, shares)
    fold_until(horizon, node, typical + 1, horizon.width, cython.address(stage), values)


def list_thrown_back(
    horizon: cython.pointer[Horizon],
    node: cython.pointer[Node],
    level: cython.int,
    table: cython.p_double,
) -> cython.void:
    """Fill in what the recurrence saw: table[SHARES * spare + tile] is the value after a throw.

    In place of the tile CODES stands the multiple of that which keeping a tile must beat.
    """
    stage = cython.declare(Stage)
    values = cython.declare(cython.double[32])
    spare: cython.int
    tile: cython.int
    free: cython.bint = fold_shortest(horizon, node, level, values)
    for spare in range(horizon.width):
        if not free:
            fold_until(horizon, node, spare, spare + 1, cython.address(stage), values)
        for tile in range(SHARES):
            table[SHARES * spare + tile] = (
                values[spare] if free else staying(cython.address(stage), tile)
            )
        table[SHARES * spare + CODES] = worth_keeping() if free else 1 + TIE

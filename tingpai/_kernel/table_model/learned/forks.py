"""Try several moves of one decision on copies of a table, so that all meet the same luck."""

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.tingpai._kernel.play.legal import may_win_offer
from cython.cimports.tingpai._kernel.play.state import (
    BY_WIN,
    CHI,
    DISCARD,
    OPEN_KAN,
    PASS,
    PON,
    Move,
    Table,
    move_of,
)
from cython.cimports.tingpai._kernel.play.turns import chooser_at, make_move
from cython.cimports.tingpai._kernel.shapes.shuffling import random_below
from cython.cimports.tingpai._kernel.shapes.tiles import CODES, NO_TILE, single, with_reds
from cython.cimports.tingpai._kernel.table_model.endings import (
    add_win,
    dealing_in,
    others_winning,
    wall_running_out,
)
from cython.cimports.tingpai._kernel.table_model.expectation import RON, TSUMO, Expectation, nothing
from cython.cimports.tingpai._kernel.table_model.learned.forks import DRAWS_OF_EACH, NextDraws
from cython.cimports.tingpai._kernel.table_model.learned.options import Option


def chance_from(state: cython.pointer[uint64_t]) -> cython.float:
    """Strictly between 0 and 1."""
    return (random_below(state, 65536) + 0.5) / 65536


def result_for(table: Table, index: cython.int) -> Expectation:
    """What the end of a round brings a seat."""
    result: Expectation = nothing()
    payment: cython.int = table.outcome.payments[index]
    won: cython.int = table.outcome.values[index]
    if won:
        add_win(
            cython.address(result), TSUMO if table.turn == index else RON, 1, won, payment - won
        )
        return result
    if table.outcome.loser == index:
        return dealing_in(-payment)
    return (
        others_winning(1, -payment) if table.outcome.ending == BY_WIN else wall_running_out(payment)
    )


def let_offer_pass(table: Table) -> cython.bint:
    """Nobody takes the tile just let go. False, if someone could have won on it."""
    offerer: cython.int = table.turn
    while table.asked and table.turn == offerer:
        if may_win_offer(table, table.seats + chooser_at(table)):
            return False
        make_move(table, move_of(PASS, NO_TILE))
    return True


def keep_next_draws(table: Table, caller: cython.int) -> cython.void:
    """Before a call, turn the next tiles of the wall so that each seat still gets the same one."""
    tiles = cython.declare(cython.uchar[4])
    step: cython.int
    players: cython.int = table.rules.players
    front: cython.p_uchar = table.wall + table.wall_drawn
    for step in range(players):
        tiles[step] = front[(step + caller - table.turn + players) % players]
    for step in range(players if table.tiles_left >= players else 0):
        front[step] = tiles[step]


def try_option(table: Table, index: cython.int, option: cython.pointer[Option]) -> cython.bint:
    """Make a move, and let its tile pass. False if the tile would have dealt in."""
    other: cython.int
    if table.asked:
        table.asked = 1 << index
        for other in range(table.rules.players):
            table.answers[other] = move_of(PASS, NO_TILE)
    if option.move.type in (CHI, PON, OPEN_KAN):
        keep_next_draws(table, index)
    make_move(table, option.move)
    if option.discard != NO_TILE:
        make_move(table, Move(DISCARD, option.discard, single(option.discard)))
    return option.move.type in (PASS, OPEN_KAN) or let_offer_pass(table)


def add_draws(
    draws: cython.pointer[NextDraws], copies: cython.p_int, tiles: uint64_t, offset: cython.float
) -> cython.void:
    """Pick from the `copies` of some tiles, at even steps through them from an `offset` under 1."""
    tile: cython.int
    total: cython.int = 0
    passed: cython.int = 0
    picks: cython.int = 0
    for tile in range(CODES):
        total += copies[tile] * (tiles >> tile & 1)
    for tile in range(CODES):
        passed += copies[tile] * (tiles >> tile & 1)
        picked: cython.int = picks
        while picks < DRAWS_OF_EACH and (picks + offset) * total < passed * DRAWS_OF_EACH:
            picks += 1
        if picks > picked:
            draws.tiles[draws.count] = tile
            draws.shares[draws.count] = (
                cython.cast(cython.float, total) / DRAWS_OF_EACH * (picks - picked)
            )
            draws.count += 1


def next_draws_at(table: Table, helps: uint64_t, random: cython.pointer[uint64_t]) -> NextDraws:
    """Some tiles to stand for a seat's next draw, from the wall beyond the go-around. Effective
    tiles make most of the difference between hands, so they are picked apart from the rest."""
    draws = cython.declare(NextDraws)
    copies = cython.declare(cython.int[CODES])
    place: cython.int
    memset(copies, 0, cython.sizeof(copies))
    draws.first, draws.count = table.wall_drawn + table.rules.players + 2, 0
    for place in range(draws.first, table.wall_drawn + table.tiles_left):
        copies[table.wall[place]] += 1
    add_draws(cython.address(draws), copies, with_reds(helps), chance_from(random))
    add_draws(cython.address(draws), copies, ~with_reds(helps), chance_from(random))
    for place in range(draws.count):
        draws.shares[place] /= table.wall_drawn + table.tiles_left - draws.first
    return draws

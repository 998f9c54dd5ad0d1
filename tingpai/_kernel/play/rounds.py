"""From round to round: the deal, the dealer's repeat, and the end of the game."""

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy, memmove, memset
from cython.cimports.tingpai._kernel.play.legal import waits_of
from cython.cimports.tingpai._kernel.play.rounds import Standing
from cython.cimports.tingpai._kernel.play.state import (
    BY_WIN,
    DEAD_WALL,
    EAST,
    NINE_TERMINALS,
    NOBODY,
    WAS_DEALT,
    Outcome,
    Seat,
    SeatState,
    Table,
    TableState,
    dead_tile,
    frame_of,
    seat_after,
    write_tile,
)
from cython.cimports.tingpai._kernel.play.turns import draw_live_tile, turn_indicator
from cython.cimports.tingpai._kernel.scoring.payments import stick_points
from cython.cimports.tingpai._kernel.scoring.rules import Rules
from cython.cimports.tingpai._kernel.scoring.yaku import closed_context
from cython.cimports.tingpai._kernel.shapes.shape import Frame, game_kinds
from cython.cimports.tingpai._kernel.shapes.shuffling import random_word, shuffle
from cython.cimports.tingpai._kernel.shapes.tiles import KINDS, NO_TILE, Tiles, fives_of, plus


def start_game(table: Table, rules: cython.pointer[Rules], winds: cython.int) -> cython.void:
    index: cython.int
    memset(table, 0, cython.sizeof(TableState))
    table.rules, table.winds = rules[0], winds
    for index in range(rules.players):
        table.seats[index].score = rules.starting_points


def clear_round(table: Table) -> cython.void:
    """Empty the seats, and give them their winds. The wall is left as it is."""
    step: cython.int
    round_wind: cython.int = EAST + table.round // table.rules.players % 4
    for step in range(table.rules.players):
        seat: Seat = table.seats + seat_after(table, table.dealer, step)
        score: cython.int = seat.score
        memset(seat, 0, cython.sizeof(SeatState))
        seat.context = closed_context(cython.address(table.rules), round_wind, EAST + step)
        seat.riichi_at = seat.pressed_from = -1
        seat.score, seat.liable, seat.nagashi = score, NOBODY, table.rules.nagashi
    memset(cython.address(table.outcome), 0, cython.sizeof(Outcome))
    table.outcome.loser = NOBODY
    table.wall_drawn = table.replacements = table.indicators = table.kans = table.asked = 0
    table.unturned = table.interrupted = table.replacing = False
    table.shown, table.drawn, table.forbidden = Tiles(0, 0), NO_TILE, 0
    if table.log:
        table.log.count = 0


def shuffle_wall(table: Table) -> cython.void:
    """The wall follows from the seed and the round's name, and not from the play so far. So games
    on one seed share their walls, even after a dealer has repeated in only one of them."""
    kind: cython.int
    copy: cython.int
    kinds: uint64_t = game_kinds(Frame(4, table.rules.players == 3))
    reds: uint64_t = fives_of(7) if table.rules.red_fives else 0
    table.wall_size = 0
    for kind in range(KINDS):
        for copy in range(4 if kinds >> kind & 1 else 0):
            red: cython.bint = copy == 0 and reds >> kind & 1
            table.wall[table.wall_size] = KINDS + kind // 9 if red else kind
            table.wall_size += 1
    state: uint64_t = table.seed
    state = random_word(cython.address(state)) ^ (table.round << 16 | table.repeats)
    state = random_word(cython.address(state))
    shuffle(cython.address(state), table.wall, table.wall_size)


def lay_wall(table: Table, hidden: cython.p_uchar, size: cython.int) -> cython.void:
    """For a round that was set up by hand: shuffle the hidden tiles in, before its indicators."""
    state: uint64_t = table.seed
    memmove(table.wall + size, dead_tile(table, table.indicators - 1), table.indicators)
    memcpy(table.wall, hidden, size)
    shuffle(cython.address(state), table.wall, size)
    table.wall_size = size + table.indicators
    table.unturned = table.replacing and 0 < table.indicators <= table.kans


def deal_round(table: Table) -> cython.void:
    """Thirteen tiles to each seat from the dealer on, and the dealer's first draw."""
    step: cython.int
    clear_round(table)
    for step in range(table.rules.players):
        index: cython.int = seat_after(table, table.dealer, step)
        seat: Seat = table.seats + index
        for _ in range(13):
            seat.hand = plus(seat.hand, table.wall[table.wall_drawn])
            write_tile(table, WAS_DEALT, index, table.wall[table.wall_drawn])
            table.wall_drawn += 1
        seat.waits = waits_of(frame_of(table, seat.hand), seat.hand)
    table.tiles_left = table.wall_size - table.wall_drawn - DEAD_WALL
    turn_indicator(table)
    draw_live_tile(table, table.dealer)


def top_seat(rules: cython.pointer[Rules], standing: cython.pointer[Standing]) -> cython.int:
    """A tie goes to the seat that was nearer to dealing first."""
    step: cython.int
    players: cython.int = rules.players
    first: cython.int = (standing.dealer + players - standing.round % players) % players
    top: cython.int = first
    for step in range(1, players):
        if standing.scores[(first + step) % players] > standing.scores[top]:
            top = (first + step) % players
    return top


def ends_game(
    rules: cython.pointer[Rules], winds: cython.int, standing: cython.pointer[Standing]
) -> cython.bint:
    """Until someone has the goal, a game may be extended, by one wind at most. Sticks left on the
    table do not count toward it."""
    index: cython.int
    for index in range(rules.players):
        if rules.bust and standing.scores[index] < 0:
            return True
    all_last: cython.int = winds * rules.players - 1
    if not winds or standing.round < all_last or standing.aborted:
        return not winds
    top: cython.int = top_seat(rules, standing)
    decided: cython.bint = standing.scores[top] >= rules.goal or not rules.extension
    if standing.dealer_stays:
        return decided and top == standing.dealer and rules.last_dealer_stops
    return decided or standing.round >= all_last + rules.players


def standing_of(table: Table) -> Standing:
    standing = cython.declare(Standing)
    index: cython.int
    outcome: cython.pointer[Outcome] = cython.address(table.outcome)
    standing.round, standing.dealer = table.round, table.dealer
    standing.aborted = outcome.ending >= NINE_TERMINALS
    standing.dealer_stays = (
        standing.aborted or outcome.values[table.dealer] > 0 or outcome.tenpai[table.dealer]
    )
    for index in range(table.rules.players):
        standing.scores[index] = table.seats[index].score
    return standing


def hand_out_sticks(table: Table) -> cython.void:
    """Those that are left when the game ends."""
    standing: Standing = standing_of(table)
    if table.rules.last_sticks_to_top:
        top: cython.int = top_seat(cython.address(table.rules), cython.address(standing))
        table.seats[top].score += stick_points(table.sticks)
        table.sticks = 0


def advance_round(table: Table) -> cython.bint:
    """Move the counters on from a round that has ended. False, if it ended the game."""
    standing: Standing = standing_of(table)
    if ends_game(cython.address(table.rules), table.winds, cython.address(standing)):
        hand_out_sticks(table)
        return False
    counts_on: cython.bint = standing.dealer_stays or table.outcome.ending != BY_WIN
    table.honba = table.honba + 1 if counts_on else 0
    if standing.dealer_stays:
        table.repeats += 1
    else:
        table.round, table.repeats = table.round + 1, 0
        table.dealer = seat_after(table, table.dealer, 1)
    return True

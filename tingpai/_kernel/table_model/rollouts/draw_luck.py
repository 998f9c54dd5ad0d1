"""How lucky a draw of a trial was for seat 0: a guess at what its tile brings, less the mean of
that guess over the wall.

That averages zero however rough the guess is. So taking it off a trial's result adds no bias, and a
good guess removes much of the noise. The guess may look at every hand, but not at the wall's order.
"""

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.tingpai._kernel.play.legal import in_furiten
from cython.cimports.tingpai._kernel.play.settling import pay_hand, pay_honba
from cython.cimports.tingpai._kernel.play.state import NOBODY, Seat, Table, frame_of
from cython.cimports.tingpai._kernel.play.winning import dora_in_win, yaku_of_hand
from cython.cimports.tingpai._kernel.scoring.payments import basic_points, stick_points
from cython.cimports.tingpai._kernel.scoring.yaku import Value
from cython.cimports.tingpai._kernel.shapes.shape import (
    Frame,
    Shape,
    copies_among,
    game_kinds,
    only_kinds,
    read_shape,
)
from cython.cimports.tingpai._kernel.shapes.tiles import (
    Tiles,
    count_kind,
    kind_of,
    lowest_bit,
    minus,
    plus,
    size_of,
    without,
    without_reds,
)
from cython.cimports.tingpai._kernel.table_model.expectation import NET, WON, Expectation

URA_GAIN = cython.declare(cython.float, 1.2)  # a riichi's mean win, over that without ura dora
# These three are fitted by least squares, to the gaps between two moves in self-play positions.
# Of the points that a win moves, the share that was not on its way already.
ENDING_GAIN = cython.declare(cython.float, 0.8)
# How often a tenpai hand that is free to choose throws a drawn tile that deals in. A hand short of
# tenpai nearly always keeps it.
THROWN = cython.declare(cython.float, 0.6)
# What an effective tile adds, as a share of the points that the hand expects to win.
STEP_GAIN = cython.declare(cython.float, 0.7)


def expected_basic(table: Table, seat: Seat, kind: cython.int, ron: cython.bint) -> cython.int:
    """The basic points of a waiting hand's win, with the ura dora unseen; 0 without a yaku."""
    waiting: Tiles = seat.hand
    seat.hand = waiting if ron else plus(waiting, kind)
    value: Value = yaku_of_hand(seat, kind, ron)
    has_yaku: cython.bint = value.han or value.yakuman
    value.han += seat.ippatsu + dora_in_win(table, seat, kind, ron)
    seat.hand = waiting
    basic: cython.float = basic_points(cython.address(table.rules), value) if has_yaku else 0
    with_ura: cython.bint = seat.riichi and table.rules.ura and not value.yakuman
    return cython.cast(cython.int, basic * URA_GAIN if with_ura else basic)


def paid_for_win(
    table: Table, winner: cython.int, loser: cython.int, kind: cython.int
) -> cython.float:
    """To seat 0."""
    payments = cython.declare(cython.int[4], [0, 0, 0, 0])
    basic: cython.int = expected_basic(table, table.seats + winner, kind, loser != NOBODY)
    pay_hand(table, winner, loser, basic, payments)
    pay_honba(table, winner, loser, payments)
    table.outcome.deal_in = 0  # nobody has dealt in yet
    return payments[0] + (0 if winner else stick_points(table.sticks))


def still_in_wall(table: Table) -> Tiles:
    index: cython.int
    four_each: Tiles = Tiles(0o444444444444444444, 0o4444444444444444)
    tiles: Tiles = only_kinds(four_each, game_kinds(Frame(4, table.rules.players == 3)))
    tiles = without(tiles, without_reds(table.shown))
    for index in range(table.rules.players):
        tiles = without(tiles, without_reds(table.seats[index].hand))
    return tiles


def ending_gain(
    table: Table, winner: cython.int, kind: cython.int, going_on: cython.float
) -> cython.float:
    """Of drawing one of a seat's waits, over the value of `going_on`."""
    seat: Seat = table.seats + winner
    drawer: Seat = table.seats + table.turn
    ron: cython.bint = winner != table.turn
    if ron and (in_furiten(seat) or not drawer.waits or drawer.waits >> kind & 1):
        return 0
    if not expected_basic(table, seat, kind, ron):
        return 0
    paid: cython.float = paid_for_win(table, winner, table.turn if ron else NOBODY, kind)
    return (THROWN if ron and not drawer.riichi else 1) * ENDING_GAIN * (paid - going_on)


def luck_of_draw(table: Table, own: cython.pointer[Expectation]) -> cython.float:
    """Just after a draw. `own` is seat 0's last view of its hand."""
    shape = cython.declare(Shape)
    winner: cython.int
    drawer: Seat = table.seats + table.turn
    drawn: cython.int = kind_of(table.drawn)
    drawer.hand = minus(drawer.hand, table.drawn)
    wall: Tiles = still_in_wall(table)
    size: cython.float = size_of(wall)
    luck: cython.float = 0
    for winner in range(table.rules.players):
        kinds: uint64_t = table.seats[winner].waits
        while kinds:
            kind: cython.int = lowest_bit(kinds)
            kinds &= kinds - 1
            surprise: cython.float = (kind == drawn) - count_kind(wall, kind) / size
            luck += surprise * ending_gain(table, winner, kind, own.lane[NET])
    if table.turn == 0 and not drawer.waits:
        read_shape(frame_of(table, drawer.hand), drawer.hand, cython.address(shape))
        surprise = (shape.helps >> drawn & 1) - copies_among(wall, shape.helps) / size
        luck += surprise * STEP_GAIN * own.lane[WON]
    drawer.hand = plus(drawer.hand, table.drawn)
    return luck

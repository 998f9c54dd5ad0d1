"""Give each seat its own tiles of the wall, in their own order.

At a real table one call shifts every later draw to another seat, and two play-outs of one trial
would have nothing in common after it. The wall's order is unknown to all, so dealing it out like
this changes no chance.
"""

import cython
from cython.cimports.libc.string import memset
from cython.cimports.tingpai._kernel.play.state import DEAD_WALL, REPLACEMENT_SLOTS, Seat, Table
from cython.cimports.tingpai._kernel.shapes.tiles import minus, plus
from cython.cimports.tingpai._kernel.table_model.rollouts.streams import Streams


def begin_streams(streams: cython.pointer[Streams], table: Table) -> cython.void:
    memset(streams, 0, cython.sizeof(Streams))
    streams.size = table.tiles_left


def redraw_from_stream(streams: cython.pointer[Streams], table: Table) -> cython.bint:
    """False, unless a tile of the live wall has just been drawn; as a late replacement is, with
    three players. A seat that has used its own tiles up takes the last that is left."""
    late: cython.int = max(0, REPLACEMENT_SLOTS + table.replacements - DEAD_WALL)
    if table.wall_drawn + late == streams.drawn:
        return False
    streams.drawn += 1
    seat: Seat = table.seats + table.turn
    place: cython.int = table.turn + table.rules.players * streams.taken[table.turn]
    if place >= streams.size or streams.gone[place]:
        place = streams.size - 1
        while streams.gone[place]:
            place -= 1
    streams.taken[table.turn] += 1
    streams.gone[place] = True
    seat.hand = plus(minus(seat.hand, table.drawn), table.wall[place])
    table.drawn = table.wall[place]
    return True

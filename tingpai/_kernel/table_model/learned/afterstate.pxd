from libc.stdint cimport uint64_t

from tingpai._kernel.play.state cimport Move, SeatState
from tingpai._kernel.shapes.shape cimport Frame, Shape
from tingpai._kernel.table_model.learned.glance cimport Glance

cdef enum:  # most features have a row for each of these cases
    FOOTINGS = 13  # the distance up to 6, open or closed; or in riichi
    STAGES = 6      # tenpai, 1-shanten or further; open or closed
    NEARNESSES = 6  # the distance alone

# A seat after a move, waiting to draw.
cdef struct Afterstate:
    SeatState seat
    int discard     # the kind that it has just let go, or NO_TILE
    int before      # the others who draw before it does
    bint new_kan
    int on_table    # for its win to collect, with any stick that it has just laid
    bint aborts     # for the fourth kan
    # Worked out by `read_afterstate`:
    Frame frame
    Shape shape
    int dora
    int footing
    int stage
    int nearness

ctypedef Afterstate *After

cdef uint64_t yakuhai_of(After after) noexcept nogil
cdef void read_afterstate(Glance *glance, After after) noexcept nogil
cdef void make_afterstate(Glance *glance, Move move, int discard, After after) noexcept nogil

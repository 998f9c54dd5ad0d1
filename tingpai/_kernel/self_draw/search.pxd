from libc.stdint cimport uint64_t

from tingpai._kernel.self_draw.threads cimport SharedSearch
from tingpai._kernel.scoring.scorer cimport Prize, Scorer
from tingpai._kernel.shapes.shape cimport Frame, Shape
from tingpai._kernel.shapes.tiles cimport Tiles

cdef enum:  # Turn.riichi
    UNDECLARED = 0
    JUST_DECLARED = 1
    DECLARED_EARLIER = 2

cdef enum:  # Search.riichi_rule
    CHOOSE = 0
    ALWAYS = 1
    NEVER = 2

# A player about to draw, following the search's strategy.
cdef struct Turn:
    Tiles hand     # the tiles really held
    Tiles plan     # the hand as the search knows it: junk may be left out
    Tiles pool     # the pool as the search counts it
    Tiles dealt    # the starting tiles still held, as the search counts them
    int level      # see route.py
    int left       # draws to come
    int riichi
    int discard    # the tile last let go
    bint finished  # the last draw reached the goal
    double value

# The draws that reach the goal at once.
cdef struct Waits:
    uint64_t tiles
    int copies
    Prize total      # summed over the copies
    double each[37]  # the prize without riichi, for the codes in `tiles`

cdef class Search(SharedSearch):
    cdef Frame frame
    cdef Tiles start
    cdef Tiles pool
    cdef int size
    cdef int draws
    cdef bint measured         # see `play_for`
    cdef int overtime          # draws that a play-out goes on for, past those that were planned
    cdef int goal              # the distance to reach: 1 for tenpai, 0 for a win
    cdef Scorer scorer
    cdef bint scored           # a completion goes to the scorer; otherwise it pays 1
    cdef bint may_declare
    cdef int riichi_rule
    cdef uint64_t tiles        # the codes that occur in the pool
    cdef double per_copy[48]   # by draws left: the chance that the next draw is one given copy

    cdef void sum_waits(self, int goal, Tiles hand, Shape *shape, int *copies, Tiles dealt, Waits *waits) noexcept nogil
    cdef double frozen_value(self, Waits *waits, int left, bint ippatsu) noexcept nogil
    cdef void read_waits(self, Turn *turn, Waits *waits) noexcept nogil
    cdef double riichi_value(self, Turn *turn, bint ippatsu) noexcept nogil
    cdef double value(self, Turn *turn) noexcept nogil
    cdef void reply(self, Turn *turn, int tile) noexcept nogil
    cdef void solve_step(self, int discard, int level, int tile) noexcept nogil
    cdef Tiles after_discard(self, int discard) noexcept nogil
    cdef Turn first_turn(self, int discard, int level) noexcept nogil
    cdef double reward(self, Tiles hand, int tile, Tiles dealt, int riichi) noexcept nogil
    cdef void choose_riichi(self, Turn *turn) noexcept nogil
    cdef void answer_draw(self, Turn *turn, int tile) noexcept nogil
    cdef void draw(self, Turn *turn, int tile) noexcept nogil

from tingpai._kernel.play.players cimport CompiledPlayer
from tingpai._kernel.play.state cimport MOST_MOVES, Move, Moves, Table
from tingpai._kernel.table_model.expectation cimport Expectation
from tingpai._kernel.table_model.learned.completions cimport SuitMemo
from tingpai._kernel.table_model.learned.glance cimport Glance, Lookout
from tingpai._kernel.table_model.learned.listing cimport ListingState
from tingpai._kernel.table_model.learned.net cimport FIRST_UNITS, Net

# A legal move other than a win, weighed.
cdef struct Option:
    Move move
    int discard        # after a chi or pon, the best one; else NO_TILE
    int distance
    int before         # the others who draw before it does
    float danger       # of its tile
    Expectation kept   # of the hand that it leaves, once its tile has passed
    Expectation value  # with that tile's danger, and a riichi's stick

cdef class LearnedPlayer(CompiledPlayer):
    cdef Net net
    cdef Lookout lookout
    cdef Glance glance
    cdef ListingState listing
    cdef SuitMemo memo
    cdef int table_rows              # where the features of a hand begin
    cdef float start[FIRST_UNITS]    # the first layer's sum for the table's features
    cdef float haste                 # points off for each step from tenpai, while the net is young
    cdef Option options[MOST_MOVES]

    cdef void look(self, Table table, int index) noexcept nogil
    cdef void sum_table(self) noexcept nogil
    cdef Option weigh_after(self, Move move, int discard) noexcept nogil
    cdef Option weigh_call(self, Move move) noexcept nogil
    cdef float merit(self, Option *option) noexcept nogil
    cdef int weigh_moves(self, Moves moves, int count) noexcept nogil
    cdef int keep_dama(self, Moves moves, int count) noexcept nogil

cdef Expectation with_danger(Glance *glance, Expectation kept, int kind) noexcept nogil

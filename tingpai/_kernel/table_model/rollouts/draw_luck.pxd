from tingpai._kernel.play.state cimport Seat, Table
from tingpai._kernel.shapes.tiles cimport Tiles
from tingpai._kernel.table_model.expectation cimport Expectation

cdef int expected_basic(Table table, Seat seat, int kind, bint ron) noexcept nogil
cdef float paid_for_win(Table table, int winner, int loser, int kind) noexcept nogil
cdef Tiles still_in_wall(Table table) noexcept nogil
cdef float ending_gain(Table table, int winner, int kind, float going_on) noexcept nogil
cdef float luck_of_draw(Table table, Expectation *own) noexcept nogil

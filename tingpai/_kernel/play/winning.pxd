from tingpai._kernel.play.state cimport Seat, Table
from tingpai._kernel.scoring.yaku cimport Value
from tingpai._kernel.shapes.tiles cimport Tiles

cdef Value luck_of(Table table, Seat seat, bint ron) noexcept nogil
cdef Value yaku_of_hand(Seat seat, int tile, bint ron) noexcept nogil
cdef Value yaku_of(Table table, Seat seat, int tile, bint ron) noexcept nogil
cdef bint wins_with_yaku(Table table, Seat seat, int tile, bint ron) noexcept nogil
cdef int dora_under(Table table, Tiles tiles, int first_slot) noexcept nogil
cdef Tiles tiles_in_win(Seat seat, int tile, bint ron) noexcept nogil
cdef int dora_in_win(Table table, Seat seat, int tile, bint ron) noexcept nogil
cdef Value value_of_win(Table table, Seat seat, int tile, bint ron) noexcept nogil

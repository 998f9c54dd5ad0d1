from tingpai._kernel.play.state cimport Table
from tingpai._kernel.scoring.rules cimport Rules

# How the round that has just ended leaves the game.
cdef struct Standing:
    int round
    int dealer
    bint dealer_stays
    bint aborted
    int scores[4]

cdef void start_game(Table table, Rules *rules, int winds) noexcept nogil
cdef void clear_round(Table table) noexcept nogil
cdef void shuffle_wall(Table table) noexcept nogil
cdef void deal_round(Table table) noexcept nogil
cdef int top_seat(Rules *rules, Standing *standing) noexcept nogil
cdef bint ends_game(Rules *rules, int winds, Standing *standing) noexcept nogil
cdef Standing standing_of(Table table) noexcept nogil
cdef void hand_out_sticks(Table table) noexcept nogil
cdef bint advance_round(Table table) noexcept nogil
cdef void lay_wall(Table table, unsigned char *hidden, int size) noexcept nogil

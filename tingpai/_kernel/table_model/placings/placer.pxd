from tingpai._kernel.table_model.expectation cimport Expectation
from tingpai._kernel.table_model.learned.advising cimport Adviser
from tingpai._kernel.table_model.learned.afterstate cimport After
from tingpai._kernel.table_model.placings.scoreboard cimport Finish, Scoreboard
from tingpai._kernel.table_model.placings.sizes cimport Sizes

# What one opponent may come to, over the rest of the round.
cdef struct Contender:
    float share   # of all the opponents' wins
    float feeds   # its share of the player's rons
    float tenpai  # at a draw
    Sizes sizes

cdef class Placer:
    cdef Adviser adviser
    cdef Scoreboard board
    cdef Finish worths  # of one unit in each lane
    cdef int players
    cdef Contender contenders[4]  # by seat; the player's own is not used
    cdef float others_hazard
    # How the game ends up after each kind of ending but the player's own win:
    cdef Finish dealt
    cdef Finish by_others
    cdef Finish drawn[2]  # by whether the player is tenpai
    cdef Finish slope

    cdef float basic_costing(self, int seat, float cost) noexcept nogil
    cdef void read_contenders(self) noexcept nogil
    cdef Finish after_sizes(self, int winner, int loser, Sizes *sizes) noexcept nogil
    cdef void weigh_others_wins(self) noexcept nogil
    cdef void weigh_draws(self) noexcept nogil
    cdef float worth_of(self, Finish finish) noexcept nogil
    cdef Finish after_own_win(self, int loser, Sizes *sizes) noexcept nogil
    cdef void add_own_wins(self, Finish *total, After after, Expectation *lanes) noexcept nogil
    cdef void add_the_rest(self, Finish *total, After after, Expectation *lanes) noexcept nogil

cdef float chance_of_draw(float own, float others_hazard) noexcept nogil

from libc.stdint cimport uint64_t

from tingpai._kernel.play.state cimport Table
from tingpai._kernel.table_model.expectation cimport Expectation
from tingpai._kernel.table_model.learned.options cimport Option

cdef enum:
    DRAWS_OF_EACH = 2  # of effective tiles and of others. With more, the others' play is the noise

cdef struct NextDraws:
    int first  # their place in the wall is from this one on
    int count
    int tiles[2 * DRAWS_OF_EACH]
    float shares[2 * DRAWS_OF_EACH]

cdef float chance_from(uint64_t *state) noexcept nogil
cdef Expectation result_for(Table table, int index) noexcept nogil
cdef bint let_offer_pass(Table table) noexcept nogil
cdef void keep_next_draws(Table table, int caller) noexcept nogil
cdef bint try_option(Table table, int index, Option *option) noexcept nogil
cdef void add_draws(NextDraws *draws, int *copies, uint64_t tiles, float offset) noexcept nogil
cdef NextDraws next_draws_at(Table table, uint64_t helps, uint64_t *random) noexcept nogil

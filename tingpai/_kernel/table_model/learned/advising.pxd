from libc.stdint cimport uint64_t

from tingpai._kernel.play.state cimport Move, TableState
from tingpai._kernel.table_model.expectation cimport Expectation
from tingpai._kernel.table_model.learned.options cimport LearnedPlayer, Option

cdef class Adviser(LearnedPlayer):
    cdef TableState table

    cdef Expectation after_draw(self, Move move) noexcept nogil
    cdef Expectation best_discard(self) noexcept nogil
    cdef float best_turn(self) noexcept nogil
    cdef bint would_call(self, Move call, Option *passing) noexcept nogil
    cdef void find_calls(self, uint64_t *chis, uint64_t *pons) noexcept nogil

cdef Move move_with(tuple fields)

from libc.stdint cimport uint64_t

from tingpai._kernel.play.state cimport Move, Moves, Table, TableState
from tingpai._kernel.table_model.expectation cimport Expectation
from tingpai._kernel.table_model.learned.options cimport LearnedPlayer
from tingpai._kernel.table_model.rollouts.growing cimport Grower, Heap
from tingpai._kernel.table_model.rollouts.tenpai_hands cimport Suspect

cdef class Trials(LearnedPlayer):
    cdef TableState unknown   # as the position shows it, with the other hands empty
    cdef TableState dealt     # the trial in hand: with those hands, and a wall
    cdef TableState ended     # and as its last play-out left it
    cdef Heap hidden
    cdef Suspect suspects[4]  # by seat
    cdef int planned          # the trials that its tenpai hands must serve
    cdef int usual_turns      # that a seat has had, by the wall
    cdef uint64_t random
    cdef Expectation own      # seat 0's last view of its hand

    cdef Grower grower_for(self, int index) noexcept nogil
    cdef bint deal_tenpai(self, int index, Heap *heap) noexcept nogil
    cdef bint deal_hands(self, Heap *heap) noexcept nogil
    cdef void fill_in_rivers(self) noexcept nogil
    cdef bint deal_trial(self) noexcept nogil
    cdef Move move_in_trial(self, Table table, Moves moves, int count, bint dama) noexcept nogil
    cdef float play_trial(self, Move first, int discard) noexcept nogil

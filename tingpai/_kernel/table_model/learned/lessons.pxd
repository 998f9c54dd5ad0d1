from libc.stdint cimport uint64_t

from tingpai._kernel.play.state cimport Move, Moves, Seat, Table, TableState
from tingpai._kernel.table_model.expectation cimport Expectation
from tingpai._kernel.table_model.learned.forks cimport NextDraws
from tingpai._kernel.table_model.learned.net cimport Inputs
from tingpai._kernel.table_model.learned.options cimport LearnedPlayer, Option

cdef enum:
    COMPARED = 4         # moves in a lesson
    MOST_MOMENTS = 400   # in a round

# One decision of a round that has been played.
cdef struct Moment:
    TableState table
    int index
    Move played
    bint explored                # it did not play its best
    int count
    Option compared[COMPARED]    # the best first
    bint has_sequel
    Expectation sequel           # what the best one's hand came to, by the rest of the round

# What one decision teaches.
cdef struct Lesson:
    int count
    int distance                     # of the best move's hand
    Inputs features[COMPARED]
    float on_table[COMPARED]
    Expectation next_turn[COMPARED]  # each hand's value after the same go-around
    bint has_sequel
    Expectation sequel

cdef class Teacher(LearnedPlayer):
    cdef Moment *moments
    cdef int moment_count
    cdef uint64_t random
    cdef float daring     # the most points that an explored move may give up
    cdef NextDraws draws  # of the lesson in hand

    cdef void play_round(self, Table table) noexcept nogil
    cdef Move decide(self, Table table, Moves moves, int count) noexcept nogil
    cdef void pick_compared(self, Moment *moment, int count, int best) noexcept nogil
    cdef void trace_sequels(self, Table ended, int index) noexcept nogil
    cdef bint write_lesson(self, int at, Lesson *lesson) noexcept nogil
    cdef uint64_t add_hand(self, Option *option, Lesson *lesson) noexcept nogil
    cdef Expectation play_to_next_turn(self, Table table, int at, bint sooner) noexcept nogil
    cdef Expectation play_another_turn(self, Table table, int at, Option *option) noexcept nogil
    cdef Option *best_option(self, Table table, int index, Moves moves, int count) noexcept nogil
    cdef Expectation mean_over_draws(self, Table drawn, int index) noexcept nogil
    cdef Move move_of_other(self, Table table, int at, Moves moves, int count) noexcept nogil
    cdef int keep_likely(self, Moves moves, int count) noexcept nogil

cdef bint is_same_move(Move first, Move second) noexcept nogil
cdef bint looks_alike(Seat first, Seat second) noexcept nogil

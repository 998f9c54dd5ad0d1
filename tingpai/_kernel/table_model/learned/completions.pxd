from libc.stdint cimport uint64_t

from tingpai._kernel.table_model.learned.afterstate cimport After
from tingpai._kernel.table_model.learned.glance cimport Glance

cdef enum:  # the plans. Each counts some of the complete hands, in its own way
    BY_DRAWS    # all of them
    PATIENTLY   # all, with more weight on the far ones
    FOR_VALUE   # all, each doubled for a dora, a yakuhai or twin runs, and less if it is not pinfu
    BY_CALLS    # all, with the tiles that can be called coming sooner. So do the plans below
    NO_YAKUHAI
    TANYAO
    TOITOI
    CHANTA
    PLANS

cdef enum:
    HONOUR_SUIT = 3
    PARTS = 10              # 0 to 4 sets without the pair, and then with it
    REMEMBERED_SUITS = 512

cdef struct Plans:
    float odds[PLANS]

# The odds that some suits make each part of a complete hand.
cdef struct Completions:
    Plans parts[PARTS]

# What a hand has of one kind, and could get.
cdef struct Stock:
    int sort
    int held
    int most
    Plans uses[5]  # by the copies used: the ways to draw those it lacks, times their dora

cdef struct RememberedSuit:
    uint64_t tiles  # these two are its key
    uint64_t han
    Completions completions

cdef class SuitMemo:
    cdef RememberedSuit suits[REMEMBERED_SUITS]

cdef Plans *factor_place(int sort, int starting, int block, int needed) noexcept nogil
cdef void read_stock(Glance *glance, After after, int kind, Stock *stock) noexcept nogil
cdef int use_kind(Stock *stock, int states, Completions *before, Completions *beyond) noexcept nogil
cdef void count_completions(Glance *glance, After after, int suit, Completions *found) noexcept nogil
cdef Completions *completions_of(Glance *glance, After after, int suit, SuitMemo memo) noexcept nogil
cdef void join_suits(Completions *first, Completions *second, Completions *both) noexcept nogil
cdef Plans whole_hands(Completions *first, Completions *second, int sets) noexcept nogil
cdef Plans odds_by_plan(Glance *glance, After after, SuitMemo memo, Completions **suits) noexcept nogil

from libc.stdint cimport uint64_t

from tingpai._kernel.play.state cimport Seat, Table
from tingpai._kernel.shapes.tiles cimport Tiles

# The tiles that are in no hand and not in view, in no order.
cdef struct Heap:
    int size
    unsigned char tiles[136]

cdef enum:  # what an open hand may aim at
    ANY_YAKU
    ALL_SIMPLES
    ONE_SUIT
    A_YAKUHAI
    ALL_TRIPLETS
    AIMS

# One hidden hand as it grows. The hand is the seat's own, and its tiles are out of the heap.
cdef struct Grower:
    Table table
    Seat seat
    Heap heap
    uint64_t *random
    int flush_suit     # that its river points to, or -1
    uint64_t spent     # the kinds that it would have folded with by now
    uint64_t wanted    # the kinds that its aim can use
    uint64_t kept      # those that its aim is built on

cdef float chance_below_one(uint64_t *random) noexcept nogil
cdef int take_from_heap(Heap *heap, int place) noexcept nogil
cdef bint take_hand(Heap *heap, Tiles hand) noexcept nogil
cdef uint64_t flush_kinds(Grower *grower) noexcept nogil
cdef int pick_aim(Grower *grower) noexcept nogil
cdef void hold_copies(Grower *grower, uint64_t among, int copies) noexcept nogil
cdef void draw_hidden(Grower *grower, float straying) noexcept nogil
cdef void begin_hand(Grower *grower, Heap *heap) noexcept nogil
cdef bint grow_a_turn(Grower *grower) noexcept nogil
cdef bint grow_to_tenpai(Grower *grower, Heap *heap) noexcept nogil
cdef bint is_wide_enough(Grower *grower) noexcept nogil
cdef void grow_short_of_tenpai(Grower *grower, Heap *heap, int turns) noexcept nogil

from libc.stdint cimport uint16_t, uint64_t

from tingpai._kernel.moves cimport Move
from tingpai._kernel.search cimport Waits

# The part of the search that the recurrences need.
cdef struct Horizon:
    int width         # entries in a vector of values
    int start_need
    double *per_copy
    bint forced
    bint may_declare
    bint must_declare

# A draw that could be kept.
cdef struct Draw:
    int tile
    int copies
    int move_count
    uint64_t wanted   # the effective kinds of its moves, where those keep to shortest routes
    double *best      # by spare draws before it: the value of its best move
    double row[32]    # where `best` points, if no single move's vector will do
    Move moves[18]

# One hand being evaluated.
cdef struct Node:
    int need          # tiles missing from the goal
    int copies[37]    # live copies of `tiles`
    uint64_t tiles
    Waits waits
    int draw_count
    Draw draws[37]
    double *free_row  # the next unused row of `rows`, which hold the values of charged moves
    double rows[21312]

cdef void gather_best(Horizon *horizon, Draw *draw) noexcept nogil
cdef double share_of(double per_copy, int copies) noexcept nogil
cdef double declare(Horizon *horizon, Node *node, int spare, double *standing) noexcept nogil
cdef bint fold_shortest(Horizon *horizon, Node *node, int level, double *values) noexcept nogil
cdef double worth_keeping() noexcept nogil

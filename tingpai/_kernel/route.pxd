from libc.stdint cimport uint64_t

from tingpai._kernel.horizon cimport Draw, Horizon, Node
from tingpai._kernel.moves cimport Move, Mover
from tingpai._kernel.search cimport Search
from tingpai._kernel.tiles cimport TAG_SHIFT, Tiles


cdef inline void write_key(uint64_t *key, Tiles hand, int level, int left, int tile) noexcept nogil:
    # `left` and `tile` are for strategy.py. The walk leaves them zero: see `unsettled`.
    key[0] = hand.low | <uint64_t>tile << 57
    key[1] = hand.high | <uint64_t>((left << 9 | level) + 1) << TAG_SHIFT


cdef class RouteWalk(Search):
    cdef Mover mover
    cdef Horizon horizon
    cdef Node *nodes[40]  # by depth, made on demand: too large for a thread's C stack
    cdef int depth
    cdef double *plain_waits[137]  # by live copies, made on demand

    cdef void prepare_mover(self, bint forced) noexcept
    cdef Node *node_at(self, int depth) noexcept nogil
    cdef void read(self, Move *move) noexcept nogil
    cdef void count_effective(self, Move *move) noexcept nogil
    cdef void solve(self, Move *move) noexcept nogil
    cdef double *reserve(self, size_t size) noexcept nogil
    cdef double *plain_wait(self, int copies) noexcept nogil
    cdef double *add_entry(self, Move *move, uint64_t *key) noexcept nogil
    cdef void evaluate(self, Node *node, int level, double *values) noexcept nogil
    cdef void expand(self, Move *move, Node *node) noexcept nogil
    cdef double *solve_draw(self, Move *origin, Draw *draw, double *row) noexcept nogil

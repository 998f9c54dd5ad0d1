from libc.stdint cimport uint64_t

from tingpai._kernel.calling cimport Call, Melded
from tingpai._kernel.limits cimport Limited
from tingpai._kernel.moves cimport Move
from tingpai._kernel.outline cimport Outline
from tingpai._kernel.rounds cimport Course, Prospects, Step, Values
from tingpai._kernel.scorer cimport Prize, Scorer
from tingpai._kernel.shape cimport Shape
from tingpai._kernel.tiles cimport Tiles
from tingpai._kernel.worth cimport Worth

# Where a line of play has come to, apart from its tiles.
cdef struct Line:
    Melded *melded
    int cut       # a kind that it has discarded and may yet wait on, or NO_TILE
    int outlined  # hands this near or nearer go on as outlines, unless they are tenpai
    bint lasting  # a detour not yet taken is kept through a step forward

cdef class TableSearch(Limited):
    cdef Course course
    cdef Scorer scorer
    cdef Melded base
    cdef uint64_t river
    cdef uint64_t suji
    cdef unsigned char classes[34]
    cdef bint may_chi
    cdef bint late         # tenpai is worth calling for, with or without a yaku
    cdef Prospects *stack  # by depth: too large for a thread's C stack
    cdef int depth
    cdef Worth folding[40]
    cdef Worth blank[40]   # the values of a hand that was cut off

    cdef void *find(self, uint64_t *key) noexcept nogil
    cdef void *keep(self, uint64_t *key, size_t size) noexcept nogil
    cdef Values evaluate(self, uint64_t *key, Prospects *hand) noexcept nogil
    cdef Values solve(self, Move *move, Line line) noexcept nogil
    cdef Values solve_waiting(self, Prospects *hand) noexcept nogil
    cdef Values sketch(self, Move *move, Melded *melded) noexcept nogil
    cdef Values solve_outline(self, Outline outline) noexcept nogil
    cdef void expand(self, Move *move, Line line, uint64_t suji, Prospects *hand) noexcept nogil
    cdef uint64_t add_waits(self, Move *move, Line line, uint64_t suji, Prospects *hand) noexcept nogil
    cdef Prize prize(self, Melded *melded, Tiles hand, uint64_t held, int winner, bint ron) noexcept nogil
    cdef void add_choices(self, Move *moves, int count, Line line, Step *step) noexcept nogil
    cdef void add_calls(self, Move *origin, Line line, int kind, Prospects *hand) noexcept nogil
    cdef bint follow_call(self, Move *origin, Line line, Call call, Step *step) noexcept nogil
    cdef Melded *after_call(self, Melded *melded, Tiles hand, Call call) noexcept nogil

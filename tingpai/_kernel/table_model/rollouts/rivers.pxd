from libc.stdint cimport uint64_t

from tingpai._kernel.play.state cimport Seat, Table

cdef int turns_grown(Seat seat, int turns) noexcept nogil
cdef uint64_t spent_kinds(Table table, Seat seat) noexcept nogil
cdef void imagine_river(Table table, Seat seat, int turns, uint64_t *random) noexcept nogil

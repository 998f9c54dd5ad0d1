from libc.stdint cimport uint8_t

from tingpai._kernel.shapes.shape cimport Frame

ctypedef const uint8_t *Counts
ctypedef const uint8_t[:, ::1] Rows

cdef Frame frame_for(Counts counts, int players) noexcept nogil

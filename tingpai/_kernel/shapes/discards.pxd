from libc.stdint cimport uint64_t

from tingpai._kernel.shapes.shape cimport Frame, Shape
from tingpai._kernel.shapes.tiles cimport Tiles

cdef class Discards:
    cdef readonly list codes
    cdef readonly list shantens
    cdef Shape shapes[16]
    cdef bytes pool
    cdef uint64_t river
    cdef tuple labels

    cdef add(self, Frame frame, Tiles kept, int discard)
    cdef tuple count(self, uint64_t kinds)
    cdef row_with(self, Py_ssize_t place, tuple counted)

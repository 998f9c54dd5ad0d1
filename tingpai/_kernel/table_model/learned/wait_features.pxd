from libc.stdint cimport uint64_t

from tingpai._kernel.table_model.learned.afterstate cimport After
from tingpai._kernel.table_model.learned.glance cimport Glance
from tingpai._kernel.table_model.learned.listing cimport Listing

cdef bint is_suji(uint64_t river, int kind) noexcept nogil
cdef void list_waits(Listing listing, Glance *glance, After after) noexcept nogil
cdef void list_wait_reading(Listing listing, Glance *glance, After after) noexcept nogil

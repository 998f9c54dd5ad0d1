from libc.stdint cimport uint64_t

from tingpai._kernel.table_model.learned.afterstate cimport After
from tingpai._kernel.table_model.learned.glance cimport Glance
from tingpai._kernel.table_model.learned.listing cimport Listing

cdef int gap_within(After after, uint64_t kinds) noexcept nogil
cdef uint64_t fullest_suit(After after) noexcept nogil
cdef void list_other_forms(Listing listing, Glance *glance, After after) noexcept nogil
cdef void list_yaku(Listing listing, Glance *glance, After after) noexcept nogil
cdef int runs_case(Glance *glance, After after, int first, int step) noexcept nogil
cdef void list_three_runs(Listing listing, Glance *glance, After after) noexcept nogil

from tingpai._kernel.table_model.learned.afterstate cimport After
from tingpai._kernel.table_model.learned.completions cimport SuitMemo
from tingpai._kernel.table_model.learned.glance cimport Glance
from tingpai._kernel.table_model.learned.listing cimport Listing

cdef void list_table(Listing listing, Glance *glance) noexcept nogil
cdef void list_hand(Listing listing, Glance *glance, After after, SuitMemo memo) noexcept nogil
cdef void list_progress(Listing listing, Glance *glance, After after) noexcept nogil
cdef void list_wall(Listing listing, Glance *glance, After after) noexcept nogil
cdef void list_cover(Listing listing, Glance *glance, After after) noexcept nogil
cdef void list_dora(Listing listing, Glance *glance, After after) noexcept nogil
cdef void list_safety(Listing listing, Glance *glance, After after) noexcept nogil

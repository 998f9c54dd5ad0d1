from tingpai._kernel.table_model.learned.afterstate cimport After
from tingpai._kernel.table_model.learned.completions cimport Completions, Plans, SuitMemo
from tingpai._kernel.table_model.learned.glance cimport Glance
from tingpai._kernel.table_model.learned.listing cimport Listing

cdef float list_share(Listing listing, After after, float odds, float out_of) noexcept nogil
cdef float list_flushes(Listing listing, After after, Completions **suits, float by_calls) noexcept nogil
cdef void list_speed(Listing listing, Glance *glance, After after, Plans *plans) noexcept nogil
cdef void list_plans(Listing listing, Glance *glance, After after, SuitMemo memo) noexcept nogil

from tingpai._kernel.scoring.rules cimport Rules
from tingpai._kernel.scoring.yaku cimport Value
from tingpai._kernel.table_model.learned.afterstate cimport After
from tingpai._kernel.table_model.learned.glance cimport Glance

cdef enum:
    RUNGS = 10
    MOST_SIZES = 40  # more than there are different basic points

# What a win may come to: some basic points, each with a weight.
cdef struct Sizes:
    int count
    float total
    int basics[MOST_SIZES]
    float weights[MOST_SIZES]

cdef void add_size(Sizes *sizes, int basic, float weight) noexcept nogil
cdef float spread_about(float han, float spread, Sizes *sizes) noexcept nogil
cdef Sizes sizes_around(float basic, float spread) noexcept nogil
cdef void add_lucky_sizes(Sizes *sizes, Rules *rules, Value value, float weight, int ura, float ippatsu) noexcept nogil
cdef Sizes sizes_of_waits(Glance *glance, After after, bint ron) noexcept nogil

from libc.stdint cimport uint16_t

from tingpai._kernel.table_model.expectation cimport Expectation

cdef extern from "rows.h" nogil:
    void fire_units(float *units, float *slopes, const float *sums, int count)
    void sum_first_rows(float *total, const float *start, const float *matrix, const uint16_t *rows, const float *scales, int count)
    void sum_second_rows(float *total, const float *start, const float *matrix, const uint16_t *rows, const float *scales, int count)
    void sum_last_rows(float *total, const float *start, const float *matrix, const uint16_t *rows, const float *scales, int count)
    void add_to_first_rows(float *matrix, const uint16_t *rows, const float *scales, int count, const float *change)
    void add_to_second_rows(float *matrix, const uint16_t *rows, const float *scales, int count, const float *change)
    void add_to_last_rows(float *matrix, const uint16_t *rows, const float *scales, int count, const float *change)
    void dot_second_rows(float *products, const float *matrix, const uint16_t *rows, int count, const float *vector)
    void dot_last_rows(float *products, const float *matrix, const uint16_t *rows, int count, const float *vector)

cdef enum:
    FEATURE_ROWS = 3584  # room for all that features.py can name
    FIRST_UNITS = 128    # rows.h has these two widths too
    SECOND_UNITS = 64
    MOST_INPUTS = 128

# The features that are not zero.
cdef struct Inputs:
    int count
    uint16_t rows[MOST_INPUTS]
    float scales[MOST_INPUTS]

# A file of weights holds these in order.
cdef struct Layers:
    float first[FEATURE_ROWS * FIRST_UNITS]
    float first_bias[FIRST_UNITS]
    float second[FIRST_UNITS * SECOND_UNITS]
    float second_bias[SECOND_UNITS]
    float last[SECOND_UNITS * 8]
    float last_bias[8]

# One hand on its way through the net.
cdef struct Activity:
    float first[FIRST_UNITS]
    float first_slopes[FIRST_UNITS]
    float second[SECOND_UNITS]
    float second_slopes[SECOND_UNITS]
    Expectation value

cdef class Net:
    cdef void *block
    cdef Layers *layers  # within the block, on a cache line

cdef Expectation read_outputs(float *outputs, float on_table) noexcept nogil
cdef void feed_forward(Layers *layers, float *start, Inputs *features, float on_table, Activity *activity) noexcept nogil

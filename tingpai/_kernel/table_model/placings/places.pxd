from tingpai._kernel.play.state cimport Table

cdef enum:
    SEAT_SIGNS = 7
    STANDING_SIGNS = 4 * SEAT_SIGNS + 10
    PLACE_UNITS = 64  # in each hidden layer: a width that rows.h has

# A matrix has a row for each input. Of the eight outputs, one is used for each place but the last.
cdef struct PlaceLayers:
    float first[STANDING_SIGNS * PLACE_UNITS]
    float first_bias[PLACE_UNITS]
    float second[PLACE_UNITS * PLACE_UNITS]
    float second_bias[PLACE_UNITS]
    float last[PLACE_UNITS * 8]
    float last_bias[8]

cdef class PlaceNet:
    cdef PlaceLayers layers
    cdef float dealer_gain  # in points, from taking the deal until it passes
    cdef float usual_basic  # the mean basic points of a win

cdef int rounds_after(Table table) noexcept nogil
cdef int deals_left(Table table, int index) noexcept nogil
cdef float within(float value, float most) noexcept nogil
cdef void note_standing(Table table, int index, float scale, float *signs) noexcept nogil
cdef void squash(float *units) noexcept nogil
cdef void guess_places(PlaceLayers *layers, Table table, int index, float scale, float *places) noexcept nogil
cdef void final_places(Table table, int index, bint ties_split, float *places) noexcept nogil

# Arithmetic on several numbers at once: see lanes.h.

cdef extern from "lanes.h" nogil:
    ctypedef double Lanes
    enum: LANE_COUNT

    Lanes in_each(double x)
    Lanes load(const double *source)
    Lanes load_across(double **rows, size_t at)  # rows[0][at], rows[1][at], ...
    void store(double *target, Lanes x)
    Lanes smaller(Lanes x, Lanes y)
    Lanes larger(Lanes x, Lanes y)
    Lanes if_above(Lanes x, Lanes bar, Lanes then)  # else 0
    double sum_of(Lanes x)

    void scale_eight(float *target, float by, const float *source)
    void add_eight(float *target, float by, const float *source)
    void add_products_of_eight(float *target, const float *x, const float *y)
    # target[lane] += x. A lone float that is written and then read with its neighbours stalls.
    void add_one_of_eight(float *target, int lane, float x)

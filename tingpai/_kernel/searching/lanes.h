/* Arithmetic on several numbers at once, which compilers do not find by themselves here.

   `Lanes` holds LANE_COUNT doubles, and + - * work on all of them. Without SSE2 it is one double.
   The functions on eight floats are for the table model's `Expectation` and `Plans`. */

#include <stddef.h>

#if defined(__GNUC__) && defined(__SSE2__) && !defined(TINGPAI_PORTABLE)
#include <emmintrin.h>

#define LANE_COUNT 2
typedef __m128d Lanes;

static inline Lanes in_each(double x) { return _mm_set1_pd(x); }
static inline Lanes load(const double *from) { return _mm_loadu_pd(from); }
static inline Lanes load_across(double **rows, size_t at) { return _mm_set_pd(rows[1][at], rows[0][at]); }
static inline void store(double *to, Lanes x) { _mm_storeu_pd(to, x); }
static inline Lanes smaller(Lanes x, Lanes y) { return _mm_min_pd(x, y); }
static inline Lanes larger(Lanes x, Lanes y) { return _mm_max_pd(x, y); }
static inline Lanes if_above(Lanes x, Lanes bar, Lanes then) { return _mm_and_pd(_mm_cmplt_pd(bar, x), then); }
static inline double sum_of(Lanes x) { return x[0] + x[1]; }

static inline void scale_eight(float *to, float by, const float *from) {
    __m128 front = _mm_loadu_ps(from) * by, back = _mm_loadu_ps(from + 4) * by;
    _mm_storeu_ps(to, front);
    _mm_storeu_ps(to + 4, back);
}

static inline void add_eight(float *to, float by, const float *from) {
    __m128 front = _mm_loadu_ps(from) * by, back = _mm_loadu_ps(from + 4) * by;
    _mm_storeu_ps(to, _mm_loadu_ps(to) + front);
    _mm_storeu_ps(to + 4, _mm_loadu_ps(to + 4) + back);
}

static inline void add_products_of_eight(float *to, const float *x, const float *y) {
    __m128 front = _mm_loadu_ps(x) * _mm_loadu_ps(y), back = _mm_loadu_ps(x + 4) * _mm_loadu_ps(y + 4);
    _mm_storeu_ps(to, _mm_loadu_ps(to) + front);
    _mm_storeu_ps(to + 4, _mm_loadu_ps(to + 4) + back);
}

static inline void add_one_of_eight(float *to, int lane, float x) {
    __m128i only = _mm_cmpeq_epi32(_mm_set1_epi32(lane % 4), _mm_set_epi32(3, 2, 1, 0));
    to += lane / 4 * 4;
    _mm_storeu_ps(to, _mm_loadu_ps(to) + _mm_and_ps(_mm_castsi128_ps(only), _mm_set1_ps(x)));
}

#else

#define LANE_COUNT 1
typedef double Lanes;

static inline Lanes in_each(double x) { return x; }
static inline Lanes load(const double *from) { return *from; }
static inline Lanes load_across(double **rows, size_t at) { return rows[0][at]; }
static inline void store(double *to, Lanes x) { *to = x; }
static inline Lanes smaller(Lanes x, Lanes y) { return x < y ? x : y; }
static inline Lanes larger(Lanes x, Lanes y) { return x > y ? x : y; }
static inline Lanes if_above(Lanes x, Lanes bar, Lanes then) { return x > bar ? then : 0; }
static inline double sum_of(Lanes x) { return x; }

static inline void scale_eight(float *to, float by, const float *from) {
    for (int lane = 0; lane < 8; lane++) to[lane] = from[lane] * by;
}

static inline void add_eight(float *to, float by, const float *from) {
    for (int lane = 0; lane < 8; lane++) to[lane] += from[lane] * by;
}

static inline void add_products_of_eight(float *to, const float *x, const float *y) {
    for (int lane = 0; lane < 8; lane++) to[lane] += x[lane] * y[lane];
}

static inline void add_one_of_eight(float *to, int lane, float x) { to[lane] += x; }

#endif

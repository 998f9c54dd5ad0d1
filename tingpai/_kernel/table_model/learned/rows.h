/* Sums over chosen rows of a matrix: all the arithmetic of the net, forwards and backwards.

   They are plain loops, which compilers turn into vector instructions. Where the loader can choose
   among builds of a function, there is one for each width of vector. Every sum is taken in the same
   order at any width, so all of them give the same bits. */

#include <stdint.h>

#if !defined(__GNUC__) || defined(__clang__) || defined(TINGPAI_PORTABLE)
#define AT_EACH_WIDTH
#else
/* Left to itself, GCC 12 weaves two rows' loops together, and then runs them 15 times slower. */
#define ROW_BY_ROW optimize("no-loop-unroll-and-jam", "fp-contract=off")
#if defined(__x86_64__) && defined(__GLIBC__)
#define AT_EACH_WIDTH __attribute__((ROW_BY_ROW, target_clones("avx512f", "avx2", "default")))
#else
#define AT_EACH_WIDTH __attribute__((ROW_BY_ROW))
#endif
#endif

#define PARTIAL_SUMS 8

/* A unit is 0 below a sum of -1, the sum itself above 1, and a parabola between. Close hands are
   told apart by small differences, which a sharp corner would spoil. */
AT_EACH_WIDTH static void fire_units(float *__restrict units, float *__restrict slopes,
        const float *__restrict sums, int count) {
    for (int at = 0; at < count; at++) {
        float rising = 0.5f * sums[at] + 0.5f, beyond = sums[at] - 1;
        rising = rising > 0 ? rising : 0;
        slopes[at] = rising < 1 ? rising : 1;
        units[at] = slopes[at] * slopes[at] + (beyond > 0 ? beyond : 0);
    }
}

#define ROW_FUNCTIONS(NAME, WIDTH) \
    /* total = start + the sum of scales[i] * matrix[rows[i]] */ \
    AT_EACH_WIDTH static void sum_##NAME##_rows(float *total, const float *start, \
            const float *matrix, const uint16_t *rows, const float *scales, int count) { \
        float sum[WIDTH]; \
        for (int at = 0; at < WIDTH; at++) sum[at] = start[at]; \
        for (int i = 0; i < count; i++) { \
            const float *row = matrix + (size_t)rows[i] * WIDTH; \
            for (int at = 0; at < WIDTH; at++) sum[at] += scales[i] * row[at]; \
        } \
        for (int at = 0; at < WIDTH; at++) total[at] = sum[at]; \
    } \
    /* matrix[rows[i]] += scales[i] * change */ \
    AT_EACH_WIDTH static void add_to_##NAME##_rows(float *__restrict matrix, \
            const uint16_t *rows, const float *scales, int count, const float *__restrict change) { \
        for (int i = 0; i < count; i++) { \
            float *row = matrix + (size_t)rows[i] * WIDTH, scale = scales[i]; \
            for (int at = 0; at < WIDTH; at++) row[at] += scale * change[at]; \
        } \
    } \
    /* products[rows[i]] = matrix[rows[i]] . vector */ \
    AT_EACH_WIDTH static void dot_##NAME##_rows(float *products, const float *matrix, \
            const uint16_t *rows, int count, const float *vector) { \
        for (int i = 0; i < count; i++) { \
            const float *row = matrix + (size_t)rows[i] * WIDTH; \
            float sums[PARTIAL_SUMS] = {0}; \
            for (int at = 0; at < WIDTH; at += PARTIAL_SUMS) \
                for (int k = 0; k < PARTIAL_SUMS; k++) sums[k] += row[at + k] * vector[at + k]; \
            products[rows[i]] = ((sums[0] + sums[4]) + (sums[1] + sums[5])) \
                + ((sums[2] + sums[6]) + (sums[3] + sums[7])); \
        } \
    }

ROW_FUNCTIONS(first, 128)
ROW_FUNCTIONS(second, 64)
ROW_FUNCTIONS(last, 8)

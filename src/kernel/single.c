#include "linalg/simd.h"

#include "kernel/single.h"

typedef union {
    float value;
    int32_t bits;
} binary;

/* 2^−60 is nothing in any sum, and far from the subnormal numbers, which are slow. */
static const float DEEPEST = 60;

/* Adding this rounds a number to a whole one, and leaves that plus 127 in the sum's lowest bits. */
static const float ROUNDER = 0x1.8p23F + 127;

/* Sums of so many terms are as good as their terms; longer ones go on in double precision. */
enum { SHORT_SUM = 32, LANES = 16 };

/* 2^−x for x ≥ 0, as 2^−k 2^r with k whole and |r| ≤ ½. The series is economised by Chebyshev's
 * polynomials, and errs by 2e-7. */
LC_INLINE float half_to_the(float x) {
    const int32_t bits = (binary){x}.bits, deepest = (binary){DEEPEST}.bits;
    const float depth = (binary){.bits = bits < deepest ? bits : deepest}.value;
    const float rounded = ROUNDER - depth, r = (ROUNDER - rounded) - depth;
    const float series =
        1 + r * (0.69314697F +
                 r * (0.24022235F + r * (0.05550733F + r * (0.00967151F + r * 0.00132647F))));
    return series * (binary){.bits = (int32_t)((uint32_t)(binary){rounded}.bits << 23)}.value;
}

#define FOR_STRIP(k)                                                                               \
    UNROLLED(size_t part = 0; part < LC_STRIP; part += LANES)                                      \
    LC_PRAGMA(omp simd) for (size_t k = part; (k) < part + LANES; (k)++)

LC_INLINE void distances(size_t d, const float *x, const float *strip, float *sum) {
    FOR_STRIP(k) sum[k] = 0;
    for (size_t c = 0; c < d; c++)
        FOR_STRIP(k) {
            const float difference = x[c] - strip[c * LC_STRIP + k];
            sum[k] += difference * difference;
        }
}

LC_VECTORISED(void, lc_strip_values, (size_t d, const float *x, const float *strip, float *out),
              (d, x, strip, out)) {
    float distance[LC_STRIP];
    distances(d, x, strip, distance);
    FOR_STRIP(k) out[k] = half_to_the(distance[k]);
}

LC_VECTORISED(void, lc_strip_subtract,
              (size_t d, size_t count, const float *x, const float *weight, const float *strip,
               size_t width, double *g),
              (d, count, x, weight, strip, width, g)) {
    for (size_t first = 0; first < count; first += SHORT_SUM) {
        float sum[LC_STRIP] = {0}, distance[LC_STRIP];
        for (size_t i = first; i < lc_min(count, first + SHORT_SUM); i++) {
            distances(d, x + i * d, strip, distance);
            FOR_STRIP(k) sum[k] += weight[i] * half_to_the(distance[k]);
        }
#pragma omp simd
        for (size_t k = 0; k < width; k++)
            g[k] -= sum[k];
    }
}

/* A strip's dot products, with all the sums in registers: four vectors of 16 across, or two of 8.
 * The BLAS would copy the strips for each batch, which costs as much as a small batch's products.
 */
#define DEFINE_MULTIPLY(name, lanes, across)                                                       \
    LC_INLINE void name(size_t d, const float *x, const float *strip, float *dots) {               \
        typedef float vector __attribute__((vector_size(4 * (lanes)), aligned(4), may_alias));     \
        for (size_t first = 0; first < LC_STRIP; first += (size_t)(lanes) * (across)) {            \
            vector sum[LC_DOT_ROWS][across] = {0};                                                 \
            for (size_t c = 0; c < d; c++) {                                                       \
                const vector *z = (const vector *)(strip + c * LC_STRIP + first);                  \
                UNROLLED(size_t r = 0; r < LC_DOT_ROWS; r++) {                                     \
                    UNROLLED(size_t v = 0; v < (across); v++) sum[r][v] += x[r * d + c] * z[v];    \
                }                                                                                  \
            }                                                                                      \
            UNROLLED(size_t r = 0; r < LC_DOT_ROWS; r++) {                                         \
                UNROLLED(size_t v = 0; v < (across); v++)                                          \
                ((vector *)(dots + r * LC_STRIP + first))[v] = sum[r][v];                          \
            }                                                                                      \
        }                                                                                          \
    }
DEFINE_MULTIPLY(multiply_by_16, 16, 4)
DEFINE_MULTIPLY(multiply_by_8, 8, 2)

LC_VECTORISED(void, lc_strip_dots, (size_t d, const float *x, const float *strip, float *dots),
              (d, x, strip, dots)) {
    if (LC_HAS_AVX512)
        multiply_by_16(d, x, strip, dots);
    else
        multiply_by_8(d, x, strip, dots);
}

LC_VECTORISED(void, lc_single_values,
              (const lc_kernel *kernel, float square, const float *squares, float *v),
              (kernel, square, squares, v)) {
    if (kernel->kind == LC_KERNEL_RBF) {
        FOR_STRIP(k) v[k] = half_to_the(fabsf(square + squares[k] - 2 * v[k]));
    } else if (kernel->kind == LC_KERNEL_POLY) {
        const float coef0 = (float)kernel->coef0;
        float base[LC_STRIP];
        FOR_STRIP(k) base[k] = v[k] += coef0;
        for (size_t power = 1; power < kernel->degree; power++)
            FOR_STRIP(k) v[k] *= base[k];
    }
}

LC_VECTORISED(void, lc_single_subtract,
              (size_t count, double multiple, const float *row, double *g),
              (count, multiple, row, g)) {
#pragma omp simd
    for (size_t k = 0; k < count; k++)
        g[k] -= multiple * row[k];
}

/* Positive numbers are in the order of their bits. With a row's index in the lowest of them, one
 * maximum finds both the value, nearly, and the row. */
LC_INLINE int32_t tagged(float value, int32_t index) {
    return ((binary){value}.bits & -LC_MOST_WORKING_ROWS) | index;
}

LC_VECTORISED(size_t, lc_pairs_update,
              (const lc_pairs *p, size_t i, size_t j, float step, float floor),
              (p, i, j, step, floor)) {
    const float *k_i = p->k + i * p->count, *k_j = p->k + j * p->count, *no_rise = p->no_rise;
    float *g = p->g;
    const int32_t count = (int32_t)p->count;
    int32_t best = 0;
#pragma omp simd reduction(max : best)
    for (int32_t r = 0; r < count; r++) {
        g[r] -= step * (k_i[r] - k_j[r]);
        const int32_t key = tagged(g[r] - floor - no_rise[r], r);
        best = key > best ? key : best;
    }
    return (size_t)best % LC_MOST_WORKING_ROWS;
}

LC_VECTORISED(size_t, lc_pairs_partner,
              (const lc_pairs *p, size_t i, float least_curvature, float *lowest),
              (p, i, least_curvature, lowest)) {
    const float *k_i = p->k + i * p->count, *diagonal = p->diagonal, *g = p->g;
    const float *no_fall = p->no_fall, g_i = g[i], k_ii = diagonal[i];
    const int32_t count = (int32_t)p->count;
    int32_t best = 0, steepest = 0;
#pragma omp simd reduction(max : best, steepest)
    for (int32_t r = 0; r < count; r++) {
        const float slope = g_i - g[r] - no_fall[r];
        const float curvature = fabsf(k_ii + diagonal[r] - 2 * k_i[r]) + least_curvature;
        const int32_t key = tagged(slope * fabsf(slope) / curvature, r),
                      bits = (binary){slope}.bits;
        best = key > best ? key : best;
        steepest = bits > steepest ? bits : steepest;
    }
    *lowest = g_i - (binary){.bits = steepest}.value;
    return (size_t)best % LC_MOST_WORKING_ROWS;
}

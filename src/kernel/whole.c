#include "linalg/simd.h"

#include <float.h>

#include "kernel/whole.h"

/* Single precision has every whole number up to this. */
static const double EXACT = 1 << FLT_MANT_DIG;

/* Adding and subtracting this rounds a number to a whole one. */
static const double ROUNDER = 0x1.8p52;

/* Widens the range to hold x, and returns whether x is whole. */
static LC_VECTORISED(bool, survey, (size_t d, const double *x, double range[2]), (d, x, range)) {
    double low = range[0], high = range[1], fractions = 0;
#pragma omp simd reduction(min : low) reduction(max : high) reduction(+ : fractions)
    for (size_t j = 0; j < d; j++) {
        low = x[j] < low ? x[j] : low;
        high = x[j] > high ? x[j] : high;
        fractions += fabs((x[j] + ROUNDER) - ROUNDER - x[j]);
    }
    range[0] = low;
    range[1] = high;
    return fractions == 0;
}

bool lc_is_whole(const lc_kernel *kernel, lc_points a, lc_points b, double *shift) {
    const size_t d = b.x->cols;
    bool whole = !a.x->start && !b.x->start;
    for (size_t j = 1; whole && j < d; j++)
        whole = kernel->factor[j] == kernel->factor[0];
    double range[2] = {INFINITY, -INFINITY};
    for (size_t i = 0; whole && i < a.count; i++)
        whole = survey(d, a.x->values + lc_point(a, i) * d, range);
    for (size_t i = 0; whole && i < b.count; i++)
        whole = survey(d, b.x->values + lc_point(b, i) * d, range);
    *shift = floor(range[0] / 2 + range[1] / 2);
    return whole && (double)d * (range[1] - *shift) * (range[1] - *shift) <= EXACT;
}

LC_VECTORISED(double, lc_whole_row, (size_t d, const double *x, double shift, float *z),
              (d, x, shift, z)) {
    float square = 0;
#pragma omp simd reduction(+ : square)
    for (size_t j = 0; j < d; j++) {
        z[j] = (float)(x[j] - shift);
        square += z[j] * z[j];
    }
    return square;
}

LC_VECTORISED(void, lc_whole_distances,
              (size_t count, double multiple, double square, const double *squares,
               const float *dots, double *out),
              (count, multiple, square, squares, dots, out)) {
#pragma omp simd
    for (size_t k = 0; k < count; k++)
        out[k] = multiple * (square + squares[k] - 2 * (double)dots[k]);
}

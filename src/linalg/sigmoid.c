/* The exponential and the logarithm are written out as series, which any compiler vectorises. Only
 * recent versions of glibc have vector versions of both. Each is good to about one rounding. */
#include "linalg/simd.h"

#include "linalg/sigmoid.h"

#include <float.h>
#include <math.h>
#include <stdint.h>

/* e^−300 is nothing in any sum, yet its square is no subnormal number, which would be slow. */
static const double LOWEST_EXPONENT = -300;

/* log 2 in two parts, the first so short that its multiples are exact. */
static const double LOG_2_HEAD = 0x1.62e42feep-1, LOG_2_TAIL = 0x1.a39ef35793c76p-33;

/* Adding this rounds a number to a whole one, and leaves that in the lowest bits of the sum. */
static const double ROUNDER = 0x1.8p52;

typedef union {
    double value;
    uint64_t bits;
} binary;

/* c[0] + c[1] x + ... + c[7] x⁷, in pairs, which do not wait for each other as Horner's steps do.
 */
LC_INLINE double eight_terms(const double *c, double x) {
    const double x2 = x * x;
    return (c[0] + c[1] * x) + x2 * (c[2] + c[3] * x) +
           x2 * x2 * ((c[4] + c[5] * x) + x2 * (c[6] + c[7] * x));
}

/* e^x = 2^k e^r, where k is whole and |r| ≤ ½ log 2. */
LC_INLINE double exponential(double x) {
    static const double taylor[] = {1. / 720,     1. / 5040,     1. / 40320,     1. / 362880,
                                    1. / 3628800, 1. / 39916800, 1. / 479001600, 1. / 6227020800};
    const double rounded = x * M_LOG2E + ROUNDER, k = rounded - ROUNDER;
    const double r = (x - k * LOG_2_HEAD) - k * LOG_2_TAIL, r2 = r * r;
    const double rest = (1. / 2 + r * (1. / 6)) + r2 * (1. / 24 + r * (1. / 120)) +
                        r2 * r2 * eight_terms(taylor, r);
    const uint64_t exponent = (binary){rounded}.bits + (DBL_MAX_EXP - 1);
    return (1 + (r + r2 * rest)) * (binary){.bits = exponent << (DBL_MANT_DIG - 1)}.value;
}

/* For x ≥ 0. log(1 + f) = 2 artanh s = f − s (f − ⅔ s² − ⅖ s⁴ − ...), where s = f / (2 + f).
 * Halving 1 + x until it is below √2 keeps |s| below 0.18. */
LC_INLINE double log_of_one_plus(double x) {
    static const double artanh[] = {2. / 7,  2. / 9,  2. / 11, 2. / 13,
                                    2. / 15, 2. / 17, 2. / 19, 2. / 21};
    enum { PLACES = DBL_MANT_DIG - 1, BIAS = DBL_MAX_EXP - 1 };
    const uint64_t exponent = (binary){(1 + x) * M_SQRT2}.bits >> PLACES;
    const double halvings =
        (binary){.bits = (binary){ROUNDER}.bits + exponent}.value - (ROUNDER + BIAS);
    const double power = (binary){.bits = exponent << PLACES}.value;
    const double inverse = (binary){.bits = ((uint64_t)2 * BIAS - exponent) << PLACES}.value;
    const double f = (x - (power - 1)) * inverse, s = f / (2 + f), s2 = s * s;
    const double rest = s2 * (2. / 3 + s2 * (2. / 5 + s2 * eight_terms(artanh, s2)));
    return halvings * M_LN2 + (f - s * (f - rest));
}

LC_VECTORISED(void, lc_log_one_plus, (size_t count, double *x), (count, x)) {
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        x[i] = log_of_one_plus(x[i]);
}

LC_VECTORISED(void, lc_exp_negative, (size_t count, double *x), (count, x)) {
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        x[i] = x[i] < LOWEST_EXPONENT ? LOWEST_EXPONENT : x[i];
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        x[i] = exponential(x[i]);
}

LC_VECTORISED(void, lc_logistic_terms,
              (size_t count, const double *m, double *loss, double *miss, double *curvature),
              (count, m, loss, miss, curvature)) {
    double e[LC_SIGMOID_BLOCK];
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        e[i] = -fabs(m[i]);
    lc_exp_negative(count, e);
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        loss[i] = log_of_one_plus(e[i]);
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const double likelier = 1 / (1 + e[i]), other = e[i] * likelier;
        loss[i] += m[i] < 0 ? -m[i] : 0;
        miss[i] = m[i] < 0 ? likelier : other;
        curvature[i] = likelier * other;
    }
}

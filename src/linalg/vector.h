/* Plain arrays of doubles. */
#ifndef LC_LINALG_VECTOR_H
#define LC_LINALG_VECTOR_H

#include <stdbool.h>
#include <stddef.h>

double lc_dot(size_t n, const double *x, const double *y);
double lc_sum(size_t n, const double *x);
double lc_norm(size_t n, const double *x);
double lc_largest(size_t n, const double *x); /* max |x| */
bool lc_all_finite(size_t n, const double *x);

void lc_zero(size_t n, double *x);
void lc_copy(size_t n, const double *from, double *to);
void lc_scale(size_t n, double a, double *x);
void lc_axpy(size_t n, double a, const double *x, double *y); /* y += a x */

/* y += a x w, entry by entry. */
void lc_axpy_weighted(size_t n, double a, const double *x, const double *w, double *y);

/* Of `count` vectors of length n, side by side: subtracts their mean from each. */
void lc_subtract_mean(size_t count, size_t n, double *x);

/* fmax(a, b) for an `a` that is not NaN, without the call. */
static inline double lc_larger(double a, double b) {
    return b > a ? b : a;
}

static inline double lc_clip(double x, double low, double high) {
    const double raised = x < low ? low : x;
    return raised > high ? high : raised;
}

#endif

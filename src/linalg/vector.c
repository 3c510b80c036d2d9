#include "linalg/simd.h"

#include "linalg/vector.h"

#include <gsl/gsl_cblas.h>
#include <math.h>
#include <string.h>

double lc_dot(size_t n, const double *x, const double *y) {
    return cblas_ddot((int)n, x, 1, y, 1);
}

double lc_norm(size_t n, const double *x) {
    return sqrt(lc_dot(n, x, x));
}

double lc_largest(size_t n, const double *x) {
    return n ? fabs(x[cblas_idamax((int)n, x, 1)]) : 0;
}

bool lc_all_finite(size_t n, const double *x) {
    double zero = 0;
#pragma omp simd reduction(+ : zero)
    for (size_t j = 0; j < n; j++)
        zero += 0 * x[j];
    return zero == 0;
}

void lc_zero(size_t n, double *x) {
    memset(x, 0, n * sizeof *x);
}

void lc_copy(size_t n, const double *from, double *to) {
    memcpy(to, from, n * sizeof *to);
}

void lc_scale(size_t n, double a, double *x) {
    cblas_dscal((int)n, a, x, 1);
}

void lc_axpy(size_t n, double a, const double *x, double *y) {
    cblas_daxpy((int)n, a, x, 1, y, 1);
}

void lc_subtract_mean(size_t count, size_t n, double *x) {
    for (size_t j = 0; j < n; j++) {
        double sum = 0;
        for (size_t k = 0; k < count; k++)
            sum += x[k * n + j];
        for (size_t k = 0; k < count; k++)
            x[k * n + j] -= sum / (double)count;
    }
}

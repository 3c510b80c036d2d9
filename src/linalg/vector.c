#include "linalg/simd.h"

#include "linalg/vector.h"

#include <gsl/gsl_cblas.h>
#include <limits.h>
#include <math.h>
#include <string.h>

/* BLAS counts in ints, and rows or weights can be more, so a longer vector goes in pieces. */
static const size_t PIECE = INT_MAX / 2 + 1;

static int piece(size_t start, size_t n) {
    return (int)(n - start < PIECE ? n - start : PIECE);
}

double lc_dot(size_t n, const double *x, const double *y) {
    double sum = 0;
    for (size_t i = 0; i < n; i += PIECE)
        sum += cblas_ddot(piece(i, n), x + i, 1, y + i, 1);
    return sum;
}

double lc_sum(size_t n, const double *x) {
    double sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += x[i];
    return sum;
}

double lc_norm(size_t n, const double *x) {
    return sqrt(lc_dot(n, x, x));
}

double lc_largest(size_t n, const double *x) {
    double largest = 0;
    for (size_t i = 0; i < n && !isnan(largest); i += PIECE) {
        const double size = fabs(x[i + cblas_idamax(piece(i, n), x + i, 1)]);
        largest = size <= largest ? largest : size;
    }
    return largest;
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
    for (size_t i = 0; i < n; i += PIECE)
        cblas_dscal(piece(i, n), a, x + i, 1);
}

void lc_axpy(size_t n, double a, const double *x, double *y) {
    for (size_t i = 0; i < n; i += PIECE)
        cblas_daxpy(piece(i, n), a, x + i, 1, y + i, 1);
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

LC_VECTORISED(void, lc_axpy_weighted,
              (size_t n, double a, const double *x, const double *w, double *y), (n, a, x, w, y)) {
#pragma omp simd
    for (size_t i = 0; i < n; i++)
        y[i] += a * x[i] * w[i];
}

/* Householder's QR with column pivoting, from GSL's reflections. gsl_linalg_QRPT_decomp applies
 * them column by column, without the BLAS, and takes minutes where this takes seconds. */
#include "linalg/qr.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_linalg.h>
#include <math.h>

#include "linalg/vector.h"

/* A squared length that subtraction has shrunk this much has lost half its digits. */
static const double STALE = 1e-8;

static void swap(double *a, double *b) {
    const double kept = *a;
    *a = *b;
    *b = kept;
}

/* The squared lengths of the columns from k on, below row k − 1. */
static void measure(size_t height, size_t p, const double *a, size_t k, double *squares) {
    lc_zero(p - k, squares + k);
    for (const double *row = a + k * p; row < a + height * p; row += p) {
#pragma omp simd
        for (size_t j = k; j < p; j++)
            squares[j] += row[j] * row[j];
    }
}

size_t lc_qr_pivoted(size_t height, size_t p, double *a, double floor, size_t *order,
                     double *work) {
    double *squares = work, *sums = work + p, *v = sums + p, measured = INFINITY;
    for (size_t j = 0; j < p; j++) {
        order[j] = j;
        squares[j] = 0;
    }
    size_t k = 0;
    for (; k < height && k < p; k++) {
        if (!(lc_largest(p - k, squares + k) > STALE * measured)) {
            measure(height, p, a, k, squares);
            measured = lc_largest(p - k, squares + k);
        }
        size_t longest = k;
        for (size_t j = k + 1; j < p; j++)
            longest = squares[j] > squares[longest] ? j : longest;
        for (size_t i = 0; i < height; i++) {
            swap(a + i * p + k, a + i * p + longest);
            v[i] = a[i * p + k];
        }
        const size_t column = order[longest];
        order[longest] = order[k];
        order[k] = column;
        squares[longest] = squares[k];

        gsl_vector_view reflector = gsl_vector_view_array(v + k, height - k);
        const double tau = gsl_linalg_householder_transform(&reflector.vector);
        a[k * p + k] = v[k];
        if (!(fabs(v[k]) > floor))
            break;
        if (k + 1 == p)
            continue;
        v[k] = 1;
        gsl_matrix_view rest =
            gsl_matrix_view_array_with_tda(a + k * p + k + 1, height - k, p - k - 1, p);
        gsl_vector_view scratch = gsl_vector_view_array(sums, p - k - 1);
        gsl_linalg_householder_left(tau, &reflector.vector, &rest.matrix, &scratch.vector);
        for (size_t j = k + 1; j < p; j++)
            squares[j] = fmax(0, squares[j] - a[k * p + j] * a[k * p + j]);
    }
    return k;
}

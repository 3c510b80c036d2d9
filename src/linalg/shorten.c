/* The minimum-norm step of the pseudoinverse.
 *
 * With A₂ = A₁T, the vectors that A maps to the same point are those with x₁ + T x₂ = β. The
 * shortest has the x₂ that minimises ‖β − T x₂‖² + ‖x₂‖², found by QR of [T; I] or, where T is
 * wide, of [T'; I]. Then x₁ = β − T x₂, so no error in x₂ can change A x. */
#include <float.h>
#include <gsl/gsl_linalg.h>
#include <math.h>

#include "linalg/factor.h"
#include "linalg/vector.h"

typedef struct {
    const lc_factor *factor;
    const double *offset;
    size_t basic, dependent, narrow;
    gsl_matrix_view qr;
    gsl_vector_view tau;
    double *beta, *right, *left_over, *x2;
} shortener;

static const double *combinations(const lc_factor *f, size_t i) {
    return f->r + i * f->size + f->rank;
}

/* T's row for the bias, on the uncentred features. */
static double uncentred_bias_entry(const shortener *s, size_t j) {
    const lc_factor *f = s->factor;
    double sum = combinations(f, 0)[j] + s->offset[f->order[f->rank + j]];
    double terms = fabs(sum);
    for (size_t i = 1; i < f->rank; i++) {
        const double term = s->offset[f->order[i]] * combinations(f, i)[j];
        sum -= term;
        terms += fabs(term);
    }
    /* Two copies of a timestamp cancel here, and what rounding leaves of them is not small. */
    return fabs(sum) <= 64 * DBL_EPSILON * terms ? 0 : sum;
}

static void decompose(shortener *s) {
    const bool tall = s->dependent <= s->basic;
    gsl_matrix *qr = &s->qr.matrix;
    for (size_t i = 0; i < s->basic; i++)
        for (size_t j = 0; j < s->dependent; j++)
            gsl_matrix_set(qr, tall ? i : j, tall ? j : i,
                           s->offset && i == 0 ? uncentred_bias_entry(s, j)
                                               : combinations(s->factor, i)[j]);
    for (size_t k = 0; k < s->narrow; k++)
        gsl_matrix_set(qr, qr->size1 - s->narrow + k, k, 1);
    gsl_linalg_QR_decomp(qr, &s->tau.vector);
}

static void shorten(shortener *s, double *x) {
    const lc_factor *f = s->factor;
    for (size_t j = 0; j < s->dependent; j++)
        s->x2[j] = x[f->order[s->basic + j]];
    lc_zero(f->size, s->right);
    for (size_t i = 0; i < s->basic; i++) {
        s->right[i] = s->beta[i] = x[f->order[i]] + lc_dot(s->dependent, combinations(f, i), s->x2);
        if (s->offset && i > 0)
            s->right[0] -= s->offset[f->order[i]] * s->beta[i];
    }

    gsl_vector_view right = gsl_vector_view_array(s->right, f->size);
    if (s->dependent <= s->basic) {
        gsl_vector_view x2 = gsl_vector_view_array(s->x2, s->dependent);
        gsl_vector_view left_over = gsl_vector_view_array(s->left_over, f->size);
        gsl_linalg_QR_lssolve(&s->qr.matrix, &s->tau.vector, &right.vector, &x2.vector,
                              &left_over.vector);
    } else {
        cblas_dtrsv(CblasRowMajor, CblasUpper, CblasTrans, CblasNonUnit, (int)s->basic,
                    s->qr.matrix.data, (int)s->basic, s->right, 1);
        gsl_linalg_QR_Qvec(&s->qr.matrix, &s->tau.vector, &right.vector);
        lc_copy(s->dependent, s->right, s->x2);
    }

    for (size_t j = 0; j < s->dependent; j++)
        x[f->order[s->basic + j]] = s->x2[j];
    for (size_t i = 0; i < s->basic; i++)
        x[f->order[i]] = s->beta[i] - lc_dot(s->dependent, combinations(f, i), s->x2);
}

bool lc_factor_shorten(const lc_factor *factor, const double *offset, size_t count, double *x) {
    const size_t p = factor->size, narrow = lc_min(factor->rank, p - factor->rank);
    if (factor->rank == 0)
        lc_zero(count * p, x);
    if (narrow == 0)
        return true;
    lc_pool pool = {0};
    double *qr = LC_NEW(&pool, double, p *narrow), *tau = LC_NEW(&pool, double, narrow);
    shortener s = {.factor = factor,
                   .offset = offset,
                   .basic = factor->rank,
                   .dependent = p - factor->rank,
                   .narrow = narrow,
                   .beta = LC_NEW(&pool, double, p),
                   .right = LC_NEW(&pool, double, p),
                   .left_over = LC_NEW(&pool, double, p),
                   .x2 = LC_NEW(&pool, double, p)};
    const bool ok = !pool.failed;
    if (ok) {
        s.qr = gsl_matrix_view_array(qr, p, narrow);
        s.tau = gsl_vector_view_array(tau, narrow);
        decompose(&s);
        for (size_t k = 0; k < count; k++)
            shorten(&s, x + k * p);
    }
    lc_pool_free(&pool);
    return ok;
}

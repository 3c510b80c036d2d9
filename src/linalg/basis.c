#include "linalg/basis.h"

#include <gsl/gsl_cblas.h>
#include <math.h>
#include <string.h>

#include "linalg/cholesky.h"
#include "linalg/product.h"
#include "linalg/vector.h"

/* Each round of Gram–Schmidt can cancel 16 digits. */
enum { MOST_ROUNDS = 4 };

/* Q is taken in pieces of about this size, which are still in the cache for their second use. */
enum { CACHED_CELLS = 1 << 14 };

/* Q from a Cholesky factor loses orthogonality as ε over the squared sines between rows. */
static const double LEAST_SQUARED_SINE = 1e-7;

bool lc_basis_prepare(lc_basis *basis, size_t capacity, size_t length, lc_pool *pool) {
    *basis = (lc_basis){.capacity = capacity,
                        .length = length,
                        .threads = 1,
                        .a = LC_NEW(pool, double, capacity *length),
                        .q = LC_NEW(pool, double, capacity *length),
                        .rt = LC_NEW(pool, double, capacity *capacity),
                        .scratch = LC_NEW(pool, double, capacity)};
    return !pool->failed;
}

void lc_basis_add_q(const lc_basis *basis, double multiple, const double *c, double *v) {
    if (basis->count)
        cblas_dgemv(CblasRowMajor, CblasTrans, (int)basis->count, (int)basis->length, multiple,
                    basis->q, (int)basis->length, c, 1, 1, v, 1);
}

void lc_basis_split(const lc_basis *basis, double *v, double *c) {
    const size_t k = basis->count, p = basis->length;
    const size_t piece = 8 * (1 + CACHED_CELLS / 8 / p);
    lc_zero(k, c);
    for (int round = 0; k && round < MOST_ROUNDS; round++) {
        const double before = lc_norm(p, v);
        for (size_t first = 0; first < k; first += piece) {
            const int rows = (int)lc_min(piece, k - first);
            const double *q = basis->q + first * p;
            double *part = basis->scratch + first;
            cblas_dgemv(CblasRowMajor, CblasNoTrans, rows, (int)p, 1, q, (int)p, v, 1, 0, part, 1);
            cblas_dgemv(CblasRowMajor, CblasTrans, rows, (int)p, -1, q, (int)p, part, 1, 1, v, 1);
        }
        lc_axpy(k, 1, basis->scratch, c);
        if (lc_norm(p, v) >= before / 2 || (k == p && round > 0))
            break;
    }
    if (k == p)
        lc_zero(p, v);
}

void lc_basis_append(lc_basis *basis, const double *a, const double *rest, const double *c) {
    const size_t k = basis->count++, p = basis->length;
    const double norm = lc_norm(p, rest);
    lc_copy(p, a, basis->a + k * p);
    lc_copy(p, rest, basis->q + k * p);
    lc_scale(p, 1 / norm, basis->q + k * p);
    lc_copy(k, c, basis->rt + k * basis->capacity);
    basis->rt[k * basis->capacity + k] = norm;
}

bool lc_basis_adopt(lc_basis *basis, size_t count) {
    const size_t p = basis->length;
    const lc_team team = {basis->threads, basis->deadline};
    double *r = basis->q; /* free until Q is formed */
    basis->count = 0;
    lc_zero(count * count, r);
    if (!lc_add_square(team, 1, lc_array_of(basis->a, count, p), lc_array_of(r, count, count)))
        return false;
    for (size_t k = 0; k < count; k++)
        basis->scratch[k] = LEAST_SQUARED_SINE * r[k * count + k];
    if (!lc_cholesky_within(count, r, basis->scratch, team.threads, team.deadline) ||
        lc_cholesky_rank(count, r) < count)
        return false;
    /* The solve needs R, and all later work R': `rt` holds both. */
    const lc_array both = {basis->rt, count, count, basis->capacity, false};
    for (size_t i = 0; i < count && !lc_overdue(team.deadline); i++)
        for (size_t k = i; k < count; k++)
            *lc_at(both, k, i) = *lc_at(both, i, k) = r[i * count + k];
    lc_copy(count * p, basis->a, basis->q);
    if (!lc_solve_triangle(team, lc_transposed(both), lc_array_of(basis->q, count, p)))
        return false;
    basis->count = count;
    return true;
}

/* Closing the gap leaves R with a subdiagonal, which Givens rotations remove. */
void lc_basis_remove(lc_basis *basis, size_t index) {
    const size_t k = --basis->count, p = basis->length, stride = basis->capacity;
    memmove(basis->a + index * p, basis->a + (index + 1) * p, (k - index) * p * sizeof(double));
    for (size_t i = index; i < k; i++)
        lc_copy(i + 2, basis->rt + (i + 1) * stride, basis->rt + i * stride);
    for (size_t i = index; i < k; i++) {
        double *diagonal = basis->rt + i * stride + i;
        const double length = hypot(diagonal[0], diagonal[1]);
        const double cosine = diagonal[0] / length, sine = diagonal[1] / length;
        cblas_drot((int)(k - i), diagonal, (int)stride, diagonal + 1, (int)stride, cosine, sine);
        cblas_drot((int)p, basis->q + i * p, 1, basis->q + (i + 1) * p, 1, cosine, sine);
    }
}

void lc_basis_solve_r(const lc_basis *basis, double *c) {
    cblas_dtrsv(CblasRowMajor, CblasLower, CblasTrans, CblasNonUnit, (int)basis->count, basis->rt,
                (int)basis->capacity, c, 1);
}

void lc_basis_solve_rt(const lc_basis *basis, double *c) {
    cblas_dtrsv(CblasRowMajor, CblasLower, CblasNoTrans, CblasNonUnit, (int)basis->count, basis->rt,
                (int)basis->capacity, c, 1);
}

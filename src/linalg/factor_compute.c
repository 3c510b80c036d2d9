/* Computes a rank-revealing factor, by Cholesky's method or by QR. */
#include "linalg/factor.h"

#include <float.h>
#include <gsl/gsl_cblas.h>
#include <math.h>

#include "linalg/cholesky.h"
#include "linalg/factor_safety.h"
#include "linalg/qr.h"
#include "linalg/vector.h"

static bool allocate(lc_factor *factor, size_t height, size_t size) {
    lc_pool_free(&factor->pool);
    factor->size = size;
    factor->order = LC_NEW(&factor->pool, size_t, size);
    factor->r = LC_NEW(&factor->pool, double, lc_product(height, size));
    factor->scratch = LC_NEW(&factor->pool, double, size);
    return !factor->pool.failed;
}

/* T = R₁₁⁻¹ R₁₂ */
static bool solve_for_combinations(lc_factor *f) {
    return lc_solve_triangle(f->team, lc_factor_triangle(f), lc_factor_combinations(f));
}

/* An entry of T that is only rounding would, times a large offset, spoil the shortest solution. */
static void clean_combinations(lc_factor *f, const lc_factor_input *input) {
    const double level = lc_column_noise(input) / sqrt((double)f->size);
    for (size_t i = 0; i < f->rank && f->rank < f->size; i++) {
        const double length = cblas_dnrm2((int)i + 1, f->r + i, (int)f->size);
        for (size_t j = f->rank; j < f->size; j++)
            if (fabs(f->r[i * f->size + j]) * length <= level * input->magnitude[f->order[j]])
                f->r[i * f->size + j] = 0;
    }
}

/* ---- By Cholesky ---- */

/* Makes row i of the triangle, in the factor's order of columns, from a row in H's. */
static void place_row(lc_factor *f, size_t i, const double *row) {
    for (size_t j = 0; j < f->size; j++)
        f->scratch[j] = j >= i ? row[f->order[j]] : 0;
    lc_copy(f->size, f->scratch, f->r + i * f->size);
}

static void move_dependent_columns_last(lc_factor *f) {
    const size_t p = f->size;
    size_t basic = 0, dependent = f->rank;
    for (size_t j = 0; j < p; j++)
        f->order[f->r[j * p + j] > 0 ? basic++ : dependent++] = j;
    for (size_t i = 0; i < f->rank && f->rank < p; i++) {
        double *row = f->r + f->order[i] * p;
        lc_zero(f->order[i], row);
        place_row(f, i, row);
    }
}

/* In the given order, a dependent column can hide behind the rounding of others that are nearly so,
 * as rare pixels and words do. Pivoting costs little beside QR, and often spares it. */
static bool retry_with_pivots(lc_factor *f, double *h, const double *floor) {
    f->rank = lc_cholesky_pivoted(f->team, f->size, h, floor, f->r, f->order, f->scratch);
    for (size_t i = 0; i < f->rank && !lc_overdue(f->team.deadline); i++)
        place_row(f, i, f->r + i * f->size);
    return solve_for_combinations(f);
}

static bool by_cholesky(lc_factor *f, const lc_factor_input *input, lc_factor_method method,
                        lc_pool *pool) {
    const size_t p = input->a.cols;
    const bool damped = method == LC_BY_DAMPED_CHOLESKY, rough = method == LC_BY_ROUGH_CHOLESKY;
    double *length = LC_NEW(pool, double, p), *floor = LC_NEW(pool, double, p);
    if (pool->failed || !allocate(f, p, p))
        return false;
    if (input->gram)
        lc_copy(p * p, input->gram, f->r);
    else if (!(rough ? lc_gram_add_roughly : lc_gram_add)(&input->a, 1, f->r))
        return false;
    for (size_t j = 0; j < p; j++) {
        const double square = f->r[j * p + j] += input->ridge ? input->ridge[j] : 0;
        const double noise = lc_column_noise(input) * input->magnitude[j];
        f->r[j * p + j] += damped ? LC_SAFE_EIGENVALUE * square : 0;
        length[j] = sqrt(square);
        floor[j] = fmax(LC_SAFE_EIGENVALUE / 100 * square, noise * noise);
    }
    const bool may_retry = !damped && !rough && !input->ridge;
    double *h = may_retry ? lc_pool_copy(pool, f->r, p * p, sizeof *h) : NULL;
    f->method = LC_BY_CHOLESKY;
    if (!lc_cholesky_within(p, f->r, floor, f->team.threads, f->team.deadline))
        return false;
    f->rank = lc_cholesky_rank(p, f->r);
    move_dependent_columns_last(f);
    f->safe = solve_for_combinations(f) && !damped &&
              (rough ? lc_rough_factor_proves_safe(f, length, pool)
                     : lc_factor_proves_safe(f, input, length, pool));
    if (!f->safe && h)
        f->safe = retry_with_pivots(f, h, floor) && lc_factor_proves_safe(f, input, length, pool);
    return !pool->failed && !lc_overdue(f->team.deadline);
}

/* ---- By QR ---- */

/* A triangle whose least singular value is far above the noise has no dependent column for
 * pivoting to find. */
static bool is_clearly_regular(lc_factor *f, const lc_factor_input *input, const double *unit,
                               double *v) {
    f->rank = f->size;
    for (size_t j = 0; j < f->size; j++) {
        f->order[j] = j;
        if (!(fabs(f->r[j * f->size + j]) > lc_column_noise(input) * unit[j]))
            return false;
    }
    return sqrt(lc_smallest_eigenvalue(f, unit, v)) > 100 * lc_column_noise(input);
}

static bool by_qr(lc_factor *f, const lc_factor_input *input, lc_pool *pool) {
    const size_t p = input->a.cols;
    const bool wide = !input->ridge && input->a.rows && input->a.rows <= p;
    const size_t height = wide ? input->a.rows : p;
    double *unit = LC_NEW(pool, double, p), *work = LC_NEW(pool, double, p);
    if (pool->failed || !allocate(f, height, p))
        return false;
    for (size_t j = 0; input->ridge && j < p; j++)
        f->r[j * p + j] = sqrt(input->ridge[j]);
    for (size_t i = 0; wide && i < height && !lc_overdue(f->team.deadline); i++)
        lc_rows_fill(&input->a, i, 1, f->r + i * p);
    if (wide ? lc_overdue(f->team.deadline) : !lc_qr_fold(&input->a, f->r, pool))
        return false;

    /* In these units all columns carry the same noise. A column of ones gets a head start, since
     * a centred column is at most twice its magnitude. */
    for (size_t j = 0; j < p; j++)
        unit[j] = input->magnitude[j] > 0 ? input->magnitude[j] / (j ? 1 : 4) : 1;
    f->method = LC_BY_QR;
    f->safe = true;
    if (!wide && is_clearly_regular(f, input, unit, work))
        return true;
    for (size_t j = 0; j < p; j++)
        work[j] = 1 / fmax(unit[j], DBL_MIN);
    lc_qr qr = {f->team, .order = f->order};
    if (!lc_qr_pivoted(&qr, lc_array_of(f->r, height, p), work, lc_column_noise(input), pool))
        return false;
    f->rank = qr.rank;
    return solve_for_combinations(f);
}

bool lc_factor_compute(lc_factor *factor, const lc_factor_input *input, lc_factor_method method) {
    factor->team = (lc_team){input->a.threads, input->a.deadline};
    if (method == LC_BY_EITHER && !input->ridge && input->a.rows < input->a.cols)
        method = LC_BY_QR;
    lc_pool pool = {0};
    bool ok = method == LC_BY_QR || by_cholesky(factor, input, method, &pool);
    lc_pool_free(&pool);
    if (ok && (method == LC_BY_QR || (method == LC_BY_EITHER && !factor->safe)))
        ok = by_qr(factor, input, &pool);
    lc_pool_free(&pool);
    if (ok)
        clean_combinations(factor, input);
    else
        lc_factor_free(factor);
    return ok;
}

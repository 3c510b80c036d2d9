#include "qp/scaled.h"

#include <float.h>
#include <limits.h>

enum { FEWEST_FOR_BLAS = 32, ROWS_PER_LOOK = 64 /* at the clock */ };

/* The square of the error that is usual in a computed direction of unit length. */
static const double DIRECTION_NOISE = 1e-24;

/* A long row that is mostly full keeps its zeros, since BLAS outruns a loop over indices. */
static size_t stored_length(lc_qp_row row, size_t n) {
    return row.count >= FEWEST_FOR_BLAS && 3 * row.count >= n ? n : row.count;
}

/* Copies the row to the end of `store`. */
static lc_qp_vector stored(lc_qp_row row, size_t n, lc_qp_vector *store) {
    const lc_qp_vector a = {stored_length(row, n), store->at + store->count,
                            store->values + store->count};
    store->count += a.count;
    for (size_t k = 0; k < a.count; k++)
        a.at[k] = a.count == n ? k : row.at[k];
    for (size_t k = 0; k < row.count; k++)
        a.values[a.count == n ? row.at[k] : k] = row.values[k];
    return a;
}

/* The larger of `top` and the exponent of value · 2^shift. */
static int raise_top(int top, double value, int shift) {
    return value != 0 && isfinite(value) && ilogb(value) + shift > top ? ilogb(value) + shift : top;
}

static void shift_entries(lc_qp_vector *a, const int *exponent, int shift) {
    for (size_t k = 0; k < a->count; k++)
        a->values[k] = ldexp(a->values[k], exponent[a->at[k]] + shift);
}

/* A row of zeros takes its scale from b. */
static void scale_constraint(lc_qp_constraint *constraint, const int *exponent) {
    lc_qp_vector *a = &constraint->a;
    int top = a->count ? INT_MIN : raise_top(INT_MIN, constraint->b, 0);
    for (size_t k = 0; k < a->count; k++)
        top = raise_top(top, a->values[k], exponent[a->at[k]]);
    if (top == INT_MIN)
        return;
    shift_entries(a, exponent, -top);
    const int length = a->count ? (int)lround(log2(lc_norm(a->count, a->values))) : 0;
    lc_scale(a->count, ldexp(1, -length), a->values);
    constraint->exponent = -top - length;
    constraint->b = ldexp(constraint->b, constraint->exponent);
}

static void scale_constraints(lc_qp_scaled *scaled, const lc_qp *qp, lc_qp_vector *store) {
    for (size_t i = 0; i < scaled->m; i++) {
        if (i % ROWS_PER_LOOK == 0 && lc_overdue(scaled->deadline))
            return;
        lc_qp_kind kind = isfinite(qp->b[i]) ? LC_QP_INEQUALITY : LC_QP_ABSENT;
        if (lc_qp_block_of(&qp->layout, i) == LC_QP_AEQ)
            kind = LC_QP_EQUALITY;
        scaled->constraints[i] =
            (lc_qp_constraint){kind, stored(lc_qp_row_at(qp, i), qp->n, store), qp->b[i], 0};
        scale_constraint(&scaled->constraints[i], scaled->exponent);
    }
    for (size_t j = 0; j < qp->n; j++) {
        lc_qp_constraint *lower = &scaled->constraints[qp->layout.first[LC_QP_LB] + j];
        lc_qp_constraint *upper = &scaled->constraints[qp->layout.first[LC_QP_UB] + j];
        if (-lower->b == upper->b) {
            lower->kind = LC_QP_EQUALITY;
            upper->kind = LC_QP_ABSENT;
        }
        scaled->constraints[scaled->m + j] = (lc_qp_constraint){
            LC_QP_TEMPORARY, stored(lc_qp_row_at(qp, qp->layout.first[LC_QP_UB] + j), qp->n, store),
            0, 0};
    }
}

static void scale_objective(lc_qp_scaled *scaled, const lc_qp *qp, lc_qp_vector *store) {
    const int *exponent = scaled->exponent;
    int top = INT_MIN;
    for (size_t j = 0; j < qp->n; j++) {
        top = raise_top(top, qp->c[j], exponent[j]);
        top = raise_top(top, qp->Q[j * qp->n + j], 2 * exponent[j]);
    }
    scaled->objective_exponent = top == INT_MIN ? 0 : -top;
    for (size_t j = 0; j < qp->n; j++) {
        if (j % ROWS_PER_LOOK == 0 && lc_overdue(scaled->deadline))
            return;
        const int shift = exponent[j] + scaled->objective_exponent;
        scaled->c[j] = ldexp(qp->c[j], shift);
        scaled->Q[j] = stored(lc_qp_row_of_Q(qp, j), qp->n, store);
        shift_entries(&scaled->Q[j], exponent, shift);
        scaled->Q_norm = fmax(scaled->Q_norm, lc_largest(scaled->Q[j].count, scaled->Q[j].values));
    }
}

bool lc_qp_scale(lc_qp_scaled *scaled, const lc_qp *qp, const double *start, lc_qp_weights weights,
                 const lc_deadline *deadline, lc_pool *pool) {
    const size_t n = qp->n;
    *scaled = (lc_qp_scaled){.n = n, .m = lc_qp_constraints(qp), .deadline = deadline};
    scaled->constraints = LC_NEW(pool, lc_qp_constraint, scaled->m + n);
    scaled->Q = LC_NEW(pool, lc_qp_vector, n);
    scaled->c = LC_NEW(pool, double, n);
    scaled->exponent = LC_NEW(pool, int, n);
    size_t entries = n;
    for (size_t i = 0; i < scaled->m + n; i++)
        entries += stored_length(qp->entries[i], n);
    lc_qp_vector store = {0, LC_NEW(pool, size_t, entries), LC_NEW(pool, double, entries)};
    if (pool->failed || !lc_qp_equilibrate(qp, start, weights, deadline, scaled->exponent))
        return false;
    scale_constraints(scaled, qp, &store);
    scale_objective(scaled, qp, &store);
    return !lc_overdue(deadline);
}

double lc_qp_curvature(const lc_qp_scaled *qp, const double *p) {
    double rough = 0;
    for (size_t i = 0; i < qp->n; i++)
        rough += p[i] * lc_qp_dot(&qp->Q[i], p);
    if (rough > LC_QP_CLEARLY_CURVED * qp->Q_norm * cblas_ddot((int)qp->n, p, 1, p, 1))
        return rough;

    long double curvature = 0;
    double noise = 0;
    for (size_t i = 0; i < qp->n; i++) {
        if (p[i] == 0)
            continue;
        curvature += p[i] * lc_qp_long_dot(&qp->Q[i], p);
        noise += 2 * DBL_EPSILON * fabs(p[i]) * lc_qp_dot_size(&qp->Q[i], p) +
                 DIRECTION_NOISE * qp->Q_norm * p[i] * p[i];
    }
    return curvature > noise ? (double)curvature : 0;
}

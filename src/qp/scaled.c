#include "qp/scaled.h"

#include <float.h>
#include <gsl/gsl_cblas.h>

enum {
    BALANCING_PASSES = 24, /* the units need only be right within a small factor */
    FEWEST_FOR_BLAS = 32
};

/* An entry so far below its row's largest is likelier a rounded 0 than a sign of units. */
static const double NEGLIGIBLE = 1e-14;

/* The square of the error that is usual in a computed direction of unit length. */
static const double DIRECTION_NOISE = 1e-24;

/* A long row that is mostly full keeps its zeros, since BLAS outruns a loop over indices. */
static lc_qp_vector compressed(lc_qp_row row, lc_pool *pool) {
    size_t count = 0;
    for (size_t k = 0; k < row.count; k++)
        count += row.values[k] != 0;
    const bool whole = count >= FEWEST_FOR_BLAS && 3 * count >= row.count;
    count = whole ? row.count : count;
    lc_qp_vector vector = {0, LC_NEW(pool, size_t, count), LC_NEW(pool, double, count)};
    for (size_t k = 0; k < row.count && !pool->failed; k++)
        if (whole || row.values[k] != 0) {
            vector.at[vector.count] = row.first + k;
            vector.values[vector.count++] = row.values[k];
        }
    return vector;
}

/* ---- Units: least squares on the exponents (Curtis and Reid), by alternating means ---- */

typedef struct {
    double sum, count;
} mean;

static void include(mean *m, double value) {
    m->sum += value;
    m->count++;
}

/* Centres the row's exponents, and tells each column how far from the centre its entry lies. */
static void vote(const lc_qp_vector *row, const double *shift, mean *columns) {
    if (row->count < 2)
        return;
    const double least = NEGLIGIBLE * lc_qp_largest(row->values, row->count);
    mean centre = {0};
    for (size_t k = 0; k < row->count; k++)
        if (fabs(row->values[k]) >= least)
            include(&centre, logb(row->values[k]) + shift[row->at[k]]);
    for (size_t k = 0; k < row->count && centre.count > 1; k++)
        if (fabs(row->values[k]) >= least)
            include(&columns[row->at[k]],
                    logb(row->values[k]) + shift[row->at[k]] - centre.sum / centre.count);
}

/* The evidence on a variable's unit is its column of A and Aeq, its cost and its √Qjj. */
static void choose_units(lc_qp_scaled *scaled, const lc_qp *qp, lc_pool *pool) {
    const size_t n = qp->n;
    double *shift = LC_NEW(pool, double, n);
    double *roots = LC_NEW(pool, double, n);
    mean *columns = LC_NEW(pool, mean, n);
    if (pool->failed)
        return;
    for (size_t j = 0; j < n; j++)
        roots[j] = sqrt(qp->Q[j * n + j]);
    const lc_qp_vector costs = compressed((lc_qp_row){0, n, qp->c}, pool);
    const lc_qp_vector curvatures = compressed((lc_qp_row){0, n, roots}, pool);

    for (int pass = 0; pass < BALANCING_PASSES; pass++) {
        for (size_t i = 0; i < qp->layout.first[LC_QP_LB]; i++)
            vote(&scaled->constraints[i].a, shift, columns);
        vote(&costs, shift, columns);
        vote(&curvatures, shift, columns);
        for (size_t j = 0; j < n; j++) {
            shift[j] -= columns[j].sum / fmax(1, columns[j].count);
            columns[j] = (mean){0};
        }
    }
    for (size_t j = 0; j < n; j++)
        scaled->unit[j] = exp2(round(shift[j]));
}

/* ---- The scaled copy ---- */

static void copy_constraints(lc_qp_scaled *scaled, const lc_qp *qp, lc_pool *pool) {
    static const double one = 1;
    for (size_t i = 0; i < scaled->m; i++) {
        lc_qp_kind kind = isfinite(qp->b[i]) ? LC_QP_INEQUALITY : LC_QP_ABSENT;
        if (lc_qp_block_of(&qp->layout, i) == LC_QP_AEQ)
            kind = LC_QP_EQUALITY;
        scaled->constraints[i] =
            (lc_qp_constraint){kind, compressed(lc_qp_row_at(qp, i), pool), qp->b[i], 1};
    }
    for (size_t j = 0; j < qp->n; j++) {
        lc_qp_constraint *lower = &scaled->constraints[qp->layout.first[LC_QP_LB] + j];
        lc_qp_constraint *upper = &scaled->constraints[qp->layout.first[LC_QP_UB] + j];
        if (-lower->b == upper->b) {
            lower->kind = LC_QP_EQUALITY;
            upper->kind = LC_QP_ABSENT;
        }
        scaled->constraints[scaled->m + j] =
            (lc_qp_constraint){LC_QP_HOLD, compressed((lc_qp_row){j, 1, &one}, pool), 0, 1};
    }
}

static void scale_constraint(lc_qp_constraint *constraint, const double *unit) {
    lc_qp_vector *a = &constraint->a;
    for (size_t k = 0; k < a->count; k++)
        a->values[k] *= unit[a->at[k]];
    const double length = cblas_dnrm2((int)a->count, a->values, 1);
    constraint->scale = isnormal(length) ? exp2(-round(log2(length))) : 1;
    cblas_dscal((int)a->count, constraint->scale, a->values, 1);
    constraint->b *= constraint->scale;
}

static void scale_objective(lc_qp_scaled *scaled, const lc_qp *qp, lc_pool *pool) {
    for (size_t i = 0; i < qp->n; i++) {
        scaled->c[i] = qp->c[i] * scaled->unit[i];
        const lc_qp_vector row = compressed(lc_qp_row_of_Q(qp, i), pool);
        for (size_t k = 0; k < row.count; k++) {
            row.values[k] = row.values[k] * scaled->unit[i] * scaled->unit[row.at[k]];
            scaled->Q_norm = fmax(scaled->Q_norm, fabs(row.values[k]));
        }
        scaled->Q[i] = row;
    }
}

bool lc_qp_scale(lc_qp_scaled *scaled, const lc_qp *qp, bool balance, lc_pool *pool) {
    const size_t n = qp->n;
    *scaled = (lc_qp_scaled){.n = n, .m = lc_qp_constraints(qp)};
    scaled->constraints = LC_NEW(pool, lc_qp_constraint, scaled->m + n);
    scaled->Q = LC_NEW(pool, lc_qp_vector, n);
    scaled->c = LC_NEW(pool, double, n);
    scaled->unit = LC_NEW(pool, double, n);
    if (pool->failed)
        return false;
    copy_constraints(scaled, qp, pool);
    for (size_t j = 0; j < n; j++)
        scaled->unit[j] = 1;
    if (balance)
        choose_units(scaled, qp, pool);
    for (size_t i = 0; i < scaled->m; i++)
        scale_constraint(&scaled->constraints[i], scaled->unit);
    scale_objective(scaled, qp, pool);
    return !pool->failed;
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

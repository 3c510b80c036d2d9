/* Each condition is a sum that should vanish, and is judged against the terms of that sum, so that
 * the units of a variable, a constraint or the objective do not matter. */
#include "problem/qp_check.h"

#include "problem/qp_sums.h"

/* The share of its terms that may be left in a sum of the KKT conditions; and in one of a
 * certificate, where no gap backs the test up. */
static const double KKT_RESIDUAL = 1e-11;
static const double CERTIFICATE_RESIDUAL = 1e-12;

/* An objective that cancels to less than this share of its linear terms, or of the largest cost,
 * has no relative accuracy. */
static const double CANCELLED = 1e-6;
static const double CANCELLED_COST = 1e-3;

/* The gap leaves rounding error out, but only up to this share of the objective. Beyond it, x or y
 * is so large that residuals which look like rounding can hide a better point. */
static const double ROUNDING_IN_GAP = 1e-8;

static bool within(long double residual, const lc_qp_sum *sum, double share) {
    return isfinite(sum->terms) && residual <= share * sum->terms + sum->noise;
}

static bool is_equality(const lc_qp *qp, size_t i) {
    return lc_qp_block_of(&qp->layout, i) == LC_QP_AEQ;
}

static double violation(const lc_qp *qp, size_t i, long double excess) {
    return (double)(is_equality(qp, i) ? fabsl(excess) : excess);
}

double lc_qp_objective_at(const lc_qp *qp, const double *x) {
    long double objective = qp->constant;
    for (size_t j = 0; j < qp->n; j++)
        if (x[j] != 0)
            objective += x[j] * (lc_qp_sum_product(lc_qp_row_of_Q(qp, j), x).value / 2 + qp->c[j]);
    return (double)objective;
}

double lc_qp_violation_at(const lc_qp *qp, const double *x) {
    double worst = 0;
    for (size_t i = 0; i < lc_qp_constraints(qp); i++)
        if (isfinite(qp->b[i])) {
            const long double excess = lc_qp_sum_product(lc_qp_row_at(qp, i), x).value - qp->b[i];
            worst = fmax(worst, violation(qp, i, excess));
        }
    return worst;
}

static bool none_violated(const lc_qp *qp, const lc_qp_sum *rows, double share) {
    for (size_t i = 0; i < lc_qp_constraints(qp); i++)
        if (isfinite(qp->b[i]) && !within(violation(qp, i, rows[i].value), &rows[i], share))
            return false;
    return true;
}

static bool all_vanish(const lc_qp_sum *sums, size_t count, double share) {
    for (size_t j = 0; j < count; j++)
        if (!within(fabsl(sums[j].value), &sums[j], share))
            return false;
    return true;
}

/* The most by which a weight is negative on an inequality, or non-zero on an absent bound. */
static double wrong_sign(const lc_qp *qp, const double *y) {
    double worst = 0;
    for (size_t i = 0; i < lc_qp_constraints(qp); i++)
        if (!is_equality(qp, i))
            worst = fmax(worst, isfinite(qp->b[i]) ? -y[i] : fabs(y[i]));
    return worst + 0; /* never −0 */
}

/* ---- A solution ---- */

typedef struct {
    double all, beyond_noise;
} gap_terms;

static void add_gap_terms(gap_terms *gap, const double *weights, const lc_qp_sum *sums,
                          size_t count) {
    for (size_t k = 0; k < count; k++)
        if (weights[k] != 0) {
            const double residual = (double)fabsl(sums[k].value);
            gap->all += fabs(weights[k]) * residual;
            gap->beyond_noise += fabs(weights[k]) * fmax(0, residual - sums[k].noise);
        }
}

/* The objective exceeds the dual objective by y'(b − Ax) + x'(Qx + c + A'y). */
static double relative_gap(const lc_qp *qp, const lc_qp_answer *answer, const lc_qp_sum *rows,
                           const lc_qp_sum *columns, double objective) {
    gap_terms terms = {0};
    add_gap_terms(&terms, answer->y, rows, lc_qp_constraints(qp));
    add_gap_terms(&terms, answer->x, columns, qp->n);
    const double linear = lc_qp_sum_product((lc_qp_row){0, qp->n, qp->c}, answer->x).terms;
    const double scale = fmax(fabs(objective), CANCELLED * (linear + fabs(qp->constant)));

    /* An objective of 0 gives no scale to compare rounding with. The costs do, if there are any. */
    const double cost = lc_qp_largest(qp->c, qp->n) * fmin(1, lc_qp_largest(answer->x, qp->n));
    const bool hides_error =
        cost > 0 && terms.all > ROUNDING_IN_GAP * fmax(scale, CANCELLED_COST * cost);
    const double gap = hides_error ? terms.all : terms.beyond_noise;
    return gap == 0 ? 0 : gap / scale;
}

static void judge_solution(const lc_qp *qp, const lc_qp_answer *answer, const lc_qp_sum *rows,
                           lc_qp_sum *columns, lc_qp_verdict *verdict) {
    lc_qp_sum_gradient(qp, answer->x, columns);
    lc_qp_sum_weighted_rows(qp, answer->y, columns);

    lc_kkt kkt = {.primal = lc_qp_violation_at(qp, answer->x), .dual = wrong_sign(qp, answer->y)};
    for (size_t j = 0; j < qp->n; j++)
        kkt.stationarity = fmax(kkt.stationarity, (double)fabsl(columns[j].value));
    for (size_t i = 0; i < lc_qp_constraints(qp); i++)
        if (!is_equality(qp, i))
            kkt.complementarity =
                fmax(kkt.complementarity, (double)fabsl(answer->y[i] * rows[i].value));
    verdict->kkt = kkt;
    verdict->objective = lc_qp_objective_at(qp, answer->x);
    if (verdict->feasible && isfinite(verdict->objective) && kkt.dual == 0 &&
        all_vanish(columns, qp->n, KKT_RESIDUAL))
        verdict->gap = relative_gap(qp, answer, rows, columns, verdict->objective);
}

/* ---- Certificates ---- */

/* y ≥ 0, A'y = 0 and b'y < 0, by more than rounding leaves in those rows at the point reached. */
static bool proves_infeasible(const lc_qp *qp, const lc_qp_answer *answer, lc_qp_sum *rows,
                              lc_qp_sum *columns) {
    const double *y = answer->y;
    lc_qp_sum_rows(qp, answer->x, 0, rows);
    lc_qp_sum_subtract_b(qp, rows);
    lc_qp_sum contradiction = {0};
    for (size_t i = 0; i < lc_qp_constraints(qp); i++)
        if (y[i] != 0) {
            lc_qp_sum_add(&contradiction, y[i], qp->b[i]);
            contradiction.noise += fabs(y[i]) * rows[i].noise;
        }
    lc_qp_sum_weighted_rows(qp, y, columns);
    return wrong_sign(qp, y) == 0 && all_vanish(columns, qp->n, CERTIFICATE_RESIDUAL) &&
           contradiction.value < -contradiction.noise;
}

/* How much of c'd could come from entries of d that are too small for the test of a row to see. */
static double doubtful_slope(const lc_qp *qp, const double *d, const lc_qp_sum *rows) {
    const double d_size = lc_qp_largest(d, qp->n);
    double doubt = 0;
    for (size_t j = 0; j < qp->n; j++) {
        double unseen = 0;
        for (size_t i = 0; i < qp->layout.first[LC_QP_LB]; i++)
            if (qp->rows[i * qp->n + j] != 0)
                unseen = fmax(unseen, rows[i].terms / fabs(qp->rows[i * qp->n + j]));
        doubt += fabs(qp->c[j]) * fmin(fabs(d[j]), 2 * CERTIFICATE_RESIDUAL * fmin(unseen, d_size));
    }
    return doubt;
}

/* Qd = 0, c'd < 0, and d moves towards no constraint. */
static bool is_ray(const lc_qp *qp, const double *d, lc_qp_sum *rows, lc_qp_sum *columns) {
    lc_qp_sum_rows(qp, d, lc_qp_largest(d, qp->n), rows);
    lc_qp_sum_curvature(qp, d, columns);
    const lc_qp_sum slope = lc_qp_sum_product((lc_qp_row){0, qp->n, qp->c}, d);
    return none_violated(qp, rows, CERTIFICATE_RESIDUAL) &&
           all_vanish(columns, qp->n, CERTIFICATE_RESIDUAL) &&
           -slope.value > LC_QP_ROUNDING * slope.terms + doubtful_slope(qp, d, rows);
}

bool lc_qp_check(const lc_qp *qp, const lc_qp_answer *answer, double tol, lc_qp_verdict *verdict) {
    lc_pool pool = {0};
    lc_qp_sum *rows = LC_NEW(&pool, lc_qp_sum, lc_qp_constraints(qp) + qp->n);
    if (!rows)
        return false;
    lc_qp_sum *columns = rows + lc_qp_constraints(qp);
    lc_qp_sum_rows(qp, answer->x, lc_qp_largest(answer->x, qp->n), rows);
    lc_qp_sum_subtract_b(qp, rows);
    *verdict = (lc_qp_verdict){
        LC_LIMIT, none_violated(qp, rows, KKT_RESIDUAL), NAN, NAN, {NAN, NAN, NAN, NAN}};
    if (answer->claim == LC_QP_CLAIMS_INFEASIBLE) {
        if (proves_infeasible(qp, answer, rows, columns))
            verdict->status = LC_INFEASIBLE;
    } else if (answer->claim == LC_QP_CLAIMS_UNBOUNDED) {
        if (verdict->feasible && is_ray(qp, answer->ray, rows, columns))
            verdict->status = LC_UNBOUNDED;
    } else {
        judge_solution(qp, answer, rows, columns, verdict);
        if (verdict->gap <= tol)
            verdict->status = LC_OPTIMAL;
    }
    lc_pool_free(&pool);
    return true;
}

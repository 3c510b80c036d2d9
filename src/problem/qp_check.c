/* Each condition is a sum that should vanish, and is judged against the terms of that sum (Oettli
 * and Prager's backward error), so that the units of a variable, a constraint or the objective do
 * not matter. */
#include "problem/qp_check.h"

#include "problem/qp_sums.h"

/* The share of its terms that may be left in a sum of the KKT conditions; and in one of a ray,
 * where no gap backs the test up. A Farkas certificate's sums may keep only their rounding. */
static const double KKT_RESIDUAL = 1e-11;
static const double RAY_RESIDUAL = 1e-12;

/* An objective that cancels to less than this share of its linear terms has no relative accuracy.
 */
static const double CANCELLED = 1e-6;

/* The gap leaves rounding error out, but only up to this share of the objective. Beyond it, x or y
 * is so large that residuals which look like rounding can hide a better point. */
static const double ROUNDING_IN_GAP = 1e-8;

static double rounding(const lc_qp_sum *sum) {
    return LC_QP_ROUNDING * sum->terms + sum->noise;
}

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
            gap->beyond_noise += fabs(weights[k]) * fmax(0, residual - rounding(&sums[k]));
        }
}

static lc_qp_sum weighted_b(const lc_qp *qp, const double *y) {
    return lc_qp_sum_dot(lc_qp_constraints(qp), y, qp->b);
}

/* The objective exceeds the dual objective by y'(b − Ax) + x'(Qx + c + A'y). Where it has no linear
 * terms, the dual's give the scale; without those either, rounding has nothing to hide. */
static double relative_gap(const lc_qp *qp, const lc_qp_answer *answer, const lc_qp_sum *rows,
                           const lc_qp_sum *columns, double objective) {
    gap_terms terms = {0};
    add_gap_terms(&terms, answer->y, rows, lc_qp_constraints(qp));
    add_gap_terms(&terms, answer->x, columns, qp->n);
    const double primal = lc_qp_sum_dot(qp->n, qp->c, answer->x).terms + fabs(qp->constant);
    const double linear = primal > 0 ? primal : weighted_b(qp, answer->y).terms;
    const double scale = fmax(fabs(objective), CANCELLED * linear);
    const bool hides_error = linear > 0 && terms.all > ROUNDING_IN_GAP * scale;
    const double gap = hides_error ? terms.all : terms.beyond_noise;
    return gap == 0 ? 0 : gap / scale;
}

static void judge_solution(const lc_qp *qp, const lc_qp_answer *answer, const lc_qp_sum *rows,
                           lc_qp_sum *columns, lc_qp_verdict *verdict) {
    lc_qp_sum_curvature(qp, answer->x, columns);
    for (size_t j = 0; j < qp->n; j++)
        lc_qp_sum_add(&columns[j], 1, qp->c[j]);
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

/* The change in a factor of `entry` that would be lost in the error of a sum that should be 0. */
static double unseen_in(const lc_qp_sum *sum, double entry) {
    return (2 * (double)fabsl(sum->value) + rounding(sum)) / fabs(entry);
}

/* How much of b'y could come from weights that are too small for any column to see. */
static double doubtful_conflict(const lc_qp *qp, const double *y, const lc_qp_sum *columns) {
    double doubt = 0;
    for (size_t i = 0; i < lc_qp_constraints(qp); i++) {
        const lc_qp_row row = lc_qp_row_at(qp, i);
        double unseen = INFINITY;
        for (size_t k = 0; y[i] != 0 && k < row.count; k++)
            unseen = fmin(unseen, unseen_in(&columns[row.at[k]], row.values[k]));
        if (isfinite(unseen))
            doubt += fabs(qp->b[i]) * fmin(fabs(y[i]), unseen);
    }
    return doubt;
}

/* y ≥ 0, A'y = 0 and b'y < 0, by more than rounding leaves in those rows at the point reached. */
static bool proves_infeasible(const lc_qp *qp, const double *y, const lc_qp_sum *rows,
                              lc_qp_sum *columns) {
    lc_qp_sum_weighted_rows(qp, y, columns);
    double doubt = doubtful_conflict(qp, y, columns);
    for (size_t i = 0; i < lc_qp_constraints(qp); i++)
        if (y[i] != 0)
            doubt += fabs(y[i]) * LC_QP_ROUNDING * rows[i].terms;
    return wrong_sign(qp, y) == 0 && all_vanish(columns, qp->n, LC_QP_ROUNDING) &&
           -weighted_b(qp, y).value > doubt;
}

/* How much of c'd could come from entries of d that are too small to be seen by Q, or by a row that
 * d runs along. */
static double doubtful_slope(const lc_qp *qp, const double *d, const lc_qp_sum *rows,
                             const lc_qp_sum *columns) {
    const size_t n = qp->n;
    double doubt = 0;
    for (size_t j = 0; j < n; j++) {
        double unseen = qp->Q[j * n + j] > 0 ? unseen_in(&columns[j], qp->Q[j * n + j]) : 0;
        for (size_t i = 0; d[j] != 0 && i < qp->layout.first[LC_QP_LB]; i++)
            if (qp->rows[i * n + j] != 0 && isfinite(qp->b[i]) &&
                rows[i].value >= -RAY_RESIDUAL * rows[i].terms)
                unseen = fmax(unseen, unseen_in(&rows[i], qp->rows[i * n + j]));
        doubt += fabs(qp->c[j]) * fmin(fabs(d[j]), unseen);
    }
    return doubt;
}

/* Qd = 0, c'd < 0, and d moves towards no constraint. */
static bool is_ray(const lc_qp *qp, const double *d, lc_qp_sum *rows, lc_qp_sum *columns) {
    lc_qp_sum_rows(qp, d, rows);
    lc_qp_sum_curvature(qp, d, columns);
    const lc_qp_sum slope = lc_qp_sum_dot(qp->n, qp->c, d);
    return none_violated(qp, rows, RAY_RESIDUAL) && all_vanish(columns, qp->n, RAY_RESIDUAL) &&
           -slope.value > rounding(&slope) + doubtful_slope(qp, d, rows, columns);
}

bool lc_qp_check(const lc_qp *qp, const lc_qp_answer *answer, double tol, lc_qp_verdict *verdict) {
    lc_pool pool = {0};
    lc_qp_sum *rows = LC_NEW(&pool, lc_qp_sum, lc_qp_constraints(qp));
    lc_qp_sum *columns = LC_NEW(&pool, lc_qp_sum, qp->n);
    double *sizes = LC_NEW(&pool, double, qp->n);
    const bool may_truncate = !answer->relaxed && (answer->claim == LC_QP_CLAIMS_NOTHING ||
                                                   answer->claim == LC_QP_CLAIMS_OPTIMAL);
    if (!pool.failed)
        lc_qp_sum_residuals(qp, answer->x, sizes, rows);
    if (pool.failed ||
        (may_truncate && !lc_qp_sum_allow_truncation(qp, answer->x, rows, columns))) {
        lc_pool_free(&pool);
        return false;
    }
    *verdict = (lc_qp_verdict){
        LC_LIMIT, none_violated(qp, rows, KKT_RESIDUAL), NAN, NAN, {NAN, NAN, NAN, NAN}};
    if (answer->claim == LC_QP_CLAIMS_INFEASIBLE) {
        if (proves_infeasible(qp, answer->y, rows, columns))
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

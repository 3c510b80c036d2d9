/* The SVM's KKT conditions and duality gap. For a feasible λ, with v = Σ λ t x and m = t y,
 *
 *     primal − dual = ½‖w − v‖² + Σ λ max(0, m − 1) + Σ (C − λ) max(0, 1 − m),
 *
 * a sum of terms that are each ≥ 0, so that nothing cancels however large C is. */
#include <float.h>
#include <math.h>

#include "data/scaling.h"
#include "linalg/vector.h"
#include "problem/check.h"
#include "problem/checks.h"
#include "problem/hinge.h"
#include "problem/objective.h"

/* Relative to the largest multiplier, this close to a bound is on it. */
static const double ON_BOUND = 1e-9;

/* The rounding in entry j of Σ λ t z, where Σ λ = mass. */
static double sum_noise(const lc_design *design, size_t j, double mass) {
    return 16 * DBL_EPSILON * mass * design->reach[j];
}

/* v = Σ λ t z, with `signs` as scratch. Returns Σ λ. */
static double combine(const lc_problem *problem, const double *lambda, double *signs, double *v) {
    double mass = 0;
    for (size_t i = 0; i < problem->design.rows; i++) {
        signs[i] = lambda[i] * problem->t[i];
        mass += lambda[i];
    }
    lc_design_combine(&problem->design, 1, signs, v);
    return mass;
}

/* With every λ on a bound, the objective is flat in b until some row reaches the margin. */
static void find_bias_interval(const lc_problem *problem, double b, const double *lambda,
                               const double *scores, double noise, double interval[2]) {
    const size_t n = problem->design.rows;
    const double slack = ON_BOUND * lc_largest(n, lambda);
    double low = -INFINITY, high = INFINITY, slope = 0;
    for (size_t i = 0; i < n; i++) {
        const bool capped = lambda[i] > slack;
        if (capped && lambda[i] < lc_cap(problem, i) - slack)
            return;
        const double to_margin = problem->t[i] - scores[i];
        if (capped == (problem->t[i] > 0))
            high = fmin(high, to_margin);
        else
            low = fmax(low, to_margin);
        slope += capped ? problem->t[i] * lc_weight(problem, i) : 0;
    }
    if (fabs(slope) <= 16 * DBL_EPSILON * problem->mass && high - low > 4 * noise &&
        isfinite(high - low)) {
        interval[0] = b + low;
        interval[1] = b + high;
    }
}

typedef struct {
    double loss, mismatch; /* the sums over rows in the objective and in the gap */
    double least_margin;
} row_sums;

static row_sums examine_rows(const lc_problem *problem, const double *lambda, const double *scores,
                             double noise, lc_kkt *kkt) {
    const bool hard = isinf(problem->cost);
    row_sums sums = {0, 0, 1};
    long double loss = 0;
    double worst = 0;
    for (size_t i = 0; i < problem->design.rows; i++) {
        const double excess = problem->t[i] * scores[i] - 1;
        const double price = excess > 0 || hard ? lambda[i] : lc_cap(problem, i) - lambda[i];
        const double product = price * fabs(excess);
        worst = product > worst ? product : worst;
        if (hard)
            kkt->primal = fmax(kkt->primal, -excess);
        if (fabs(excess) <= noise)
            continue;
        sums.mismatch += product;
        if (hard)
            sums.least_margin = fmin(sums.least_margin, 1 + excess);
        else if (excess < 0)
            loss -= lc_cap(problem, i) * excess;
    }
    kkt->complementarity = worst;
    sums.loss = (double)loss;
    return sums;
}

/* Where a row's terms cancel with more rounding than is given credit, its score can land on the
 * margin by chance. Returns what such rows may add to the gap. `z` is room for a row. */
static double doubt_in_scores(const lc_problem *problem, const double *theta, const double *scores,
                              double mass, double *z) {
    const lc_design *design = &problem->design;
    const double credit = lc_margin_noise(problem, theta);
    const double most = lc_design_score_noise(design, theta);
    double doubt = 0;
    for (size_t i = 0; most > credit && i < design->rows; i++) {
        const double distance = fabs(problem->t[i] * scores[i] - 1);
        if (distance > most)
            continue;
        lc_design_row(design, i, 1, z);
        double rounding = 0;
        for (size_t j = 0; j < design->cols; j++)
            rounding += DBL_EPSILON * fabs(z[j] * theta[j]);
        doubt += fmin(lc_cap(problem, i), mass) * fmax(0, rounding - credit - distance);
    }
    return doubt;
}

/* The user gets θ in the file's units. Where that is another answer, it is the one to be judged. */
static const double *as_written(const lc_design *design, const double *theta, lc_pool *pool) {
    if (lc_survives_file_units(design, theta))
        return theta;
    double *written = lc_pool_copy(pool, theta, design->cols, sizeof *written);
    if (written) {
        lc_to_file_units(design, written);
        lc_from_file_units(design, written);
    }
    return written;
}

void lc_check_svm(const lc_answer *answer, lc_verdict *verdict, lc_pool *pool) {
    const lc_problem *problem = answer->problem;
    const lc_design *design = &problem->design;
    const double *theta = as_written(design, answer->theta, pool);
    const double *given = answer->lambda, tol = answer->tol;
    const size_t n = design->rows, p = design->cols;
    double *lambda = lc_pool_copy(pool, given, n, sizeof *lambda);
    double *scores = LC_NEW(pool, double, n), *v = LC_NEW(pool, double, p);
    if (pool->failed || !lc_all_finite(n, given))
        return;
    lc_kkt *kkt = &verdict->kkt, *allowed = &verdict->kkt_allowed;
    *kkt = *allowed = (lc_kkt){0};
    long double balance = 0;
    for (size_t i = 0; i < n; i++) {
        const double outside = fabs(given[i] - lc_clip(given[i], 0, lc_cap(problem, i)));
        kkt->dual = outside > kkt->dual ? outside : kkt->dual;
        balance += given[i] * problem->t[i];
    }
    kkt->stationarity = fabs((double)balance);
    lc_make_dual_feasible(problem, lambda);

    const double mass = combine(problem, lambda, scores, v);
    double gap = 0;
    allowed->stationarity = sum_noise(design, 0, mass);
    for (size_t j = 1; j < p; j++) {
        const double residual = fabs(theta[j] - v[j]), noise = sum_noise(design, j, mass);
        gap += residual > noise ? (residual - noise) * (residual - noise) / 2 : 0;
        kkt->stationarity = lc_larger(kkt->stationarity, residual);
        allowed->stationarity = lc_larger(allowed->stationarity, noise);
    }

    const double noise = lc_margin_noise(problem, theta), half = lc_penalty_value(problem, theta);
    lc_design_scores(design, 1, theta, scores);
    const row_sums sums = examine_rows(problem, lambda, scores, noise, kkt);
    const double objective = half + sums.loss, least = sums.least_margin;
    /* A hard margin that is violated is met by θ / least, whose objective is that much higher. */
    gap += sums.mismatch + half * (1 / (least * least) - 1);
    gap += doubt_in_scores(problem, theta, scores, mass, v);

    verdict->objective = objective;
    verdict->gap = least > 0 && objective > 0 ? gap / objective : NAN;
    if (!isinf(problem->cost))
        verdict->gap = fmin(verdict->gap, 1); /* no objective is negative */
    verdict->margin = half > 0 ? 1 / sqrt(2 * half) : NAN;
    allowed->stationarity += sqrt(2 * tol * objective);
    allowed->primal = noise + tol;
    allowed->complementarity =
        tol * objective + noise * (isinf(problem->cost) ? mass : problem->cost * problem->mass);
    if (verdict->gap <= tol && !isinf(problem->cost))
        find_bias_interval(problem, theta[0], lambda, scores, noise, verdict->bias_interval);
}

bool lc_check_infeasible(const lc_problem *problem, const double *lambda, lc_verdict *verdict) {
    const lc_design *design = &problem->design;
    *verdict = lc_no_verdict();
    lc_pool pool = {0};
    double *signs = LC_NEW(&pool, double, design->rows), *v = LC_NEW(&pool, double, design->cols);
    const bool ok = !pool.failed;
    bool proved = ok && isinf(problem->cost) && fabs(combine(problem, lambda, signs, v) - 1) < 1e-9;
    for (size_t i = 0; proved && i < design->rows; i++)
        proved = lambda[i] >= 0;

    /* Decimals with a large offset were rounded at that offset's size, and where the rows are
     * dependent, that shows in the other columns too. */
    double coarsest = 1;
    for (size_t j = 0; j < design->cols; j++)
        if (design->reach[j] > 0)
            coarsest = fmax(coarsest, design->magnitude[j] / design->reach[j]);
    for (size_t j = 0; proved && j < design->cols; j++)
        proved = fabs(v[j]) <= 4 * sum_noise(design, j, 1) +
                                   fmin(DBL_EPSILON * coarsest, 1e-9) * design->reach[j];
    if (proved)
        verdict->status = LC_INFEASIBLE;
    lc_pool_free(&pool);
    return ok;
}

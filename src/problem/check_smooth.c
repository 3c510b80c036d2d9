/* The check of least squares and logistic regression: which of the gaps in gap.h to try. */
#include <math.h>

#include "linalg/vector.h"
#include "problem/check.h"
#include "problem/gap.h"

/* The cheapest bounds first. */
static double gap_by_all_rows(lc_examination *e, double enough, lc_verdict *verdict) {
    const lc_problem *problem = e->problem;
    double gap = e->objective; /* no objective is negative */
    if (problem->penalty != LC_UNPENALISED) {
        gap = fmin(gap, lc_gap_by_bias_step(e, enough));
        if (gap <= enough)
            return gap;
    }
    if (problem->penalty == LC_LASSO) {
        const bool may_be_regular =
            !lc_is_softmax(problem) && problem->design.rows >= problem->design.cols;
        return may_be_regular && lc_hessian_affordable(problem)
                   ? fmin(gap, lc_lasso_gap_by_factor(e))
                   : gap;
    }
    const bool factored = problem->kind == LC_LSQ && problem->cache->factor.size;
    if (factored || lc_hessian_affordable(problem))
        return fmin(gap, lc_gap_by_factor(e, verdict));
    if (problem->penalty == LC_RIDGE && problem->kind == LC_LSQ)
        return fmin(gap, lc_ridge_gap_by_products(e, enough));
    return problem->penalty == LC_UNPENALISED && gap > enough ? fmin(gap, lc_gap_by_products(e))
                                                              : gap;
}

bool lc_checks_thinly(const lc_problem *problem) {
    return problem->kind == LC_LOGISTIC && problem->width == 1 && problem->penalty != LC_LASSO &&
           lc_is_very_tall(problem) && lc_hessian_affordable(problem);
}

bool lc_check_smooth(const lc_problem *problem, const double *theta, double tol,
                     lc_verdict *verdict, lc_pool *pool) {
    double *curvature = lc_curvature_new(problem, pool);
    lc_examination e = {.problem = problem,
                        .hessian = {problem, curvature},
                        .theta = theta,
                        .gradient = LC_NEW(pool, double, problem->size),
                        .step = LC_NEW(pool, double, problem->size),
                        .product = LC_NEW(pool, double, problem->size),
                        .pool = pool};
    if (pool->failed)
        return false;
    const bool thinly = lc_checks_thinly(problem);
    verdict->objective = e.objective =
        lc_evaluate(problem, theta, e.gradient, thinly ? NULL : curvature);
    if (!isfinite(e.objective) || !lc_all_finite(problem->size, e.gradient))
        return true;
    e.loss = e.objective - lc_penalty_value(problem, theta);

    const double scale = lc_gap_scale(problem, e.objective), enough = tol * scale;
    double gap = thinly ? lc_gap_by_thin_factor(&e) : INFINITY;
    if (gap > enough) {
        if (thinly)
            lc_evaluate(problem, theta, NULL, curvature);
        gap = fmin(gap, gap_by_all_rows(&e, enough, verdict));
    }

    /* A logistic loss near 0 is no optimum but separation. */
    const bool vanishing = problem->kind == LC_LOGISTIC && gap == e.objective;
    verdict->gap = vanishing ? 1 : fmax(0, gap) / scale;
    return !pool->failed;
}

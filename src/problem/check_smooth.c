/* The check of least squares and the smooth losses: which of the gaps in gap.h to try. */
#include <math.h>

#include "linalg/vector.h"
#include "problem/checks.h"
#include "problem/gap.h"
#include "problem/objective.h"

/* The cheapest bounds first. */
static double gap_by_all_rows(lc_examination *e, double enough, bool quick, lc_verdict *verdict) {
    const lc_problem *problem = e->problem;
    const bool penalised = lc_is_penalised(problem);
    double gap = e->objective; /* no objective is negative */
    if (lc_overdue(problem->design.deadline))
        return gap;
    const bool large_quadratic =
        lc_is_quadratic(problem) && lc_hessian_work(problem) > LC_SMALL_WORK;
    if (penalised)
        gap = fmin(gap, lc_gap_by_bias_step(e, enough));
    else if (large_quadratic && lc_gradient_is_rounding(problem, e->gradient, e->loss))
        gap = 0;
    if (gap <= enough ? penalised || lc_is_quadratic(problem)
                      : quick && (penalised || large_quadratic))
        return gap;

    const bool surely_singular =
        lc_is_softmax(problem) ||
        (problem->penalty.l2 == 0 && problem->design.rows < problem->design.cols);
    if (lc_hessian_affordable(problem) && !(problem->penalty.l1 > 0 && surely_singular))
        return fmin(gap, lc_gap_by_factor(e, verdict));
    if (problem->penalty.l1 > 0)
        return gap;
    if (lc_is_quadratic(problem) && penalised)
        gap = fmin(gap, lc_ridge_gap_by_products(e, enough));
    else if (!penalised && gap > enough)
        gap = fmin(gap, lc_gap_by_products(e));
    return gap;
}

/* A row on its wrong side has a probability of at most ½. */
static double least_cost_of_a_mistake(const lc_problem *problem) {
    double weight = lc_weight(problem, 0);
    for (size_t i = 1; problem->weight && i < problem->design.rows; i++)
        weight = fmin(weight, problem->weight[i]);
    return weight * M_LN2 / 2;
}

void lc_check_smooth(const lc_answer *answer, lc_verdict *verdict, lc_pool *pool) {
    const lc_problem *problem = answer->problem;
    const double *theta = answer->theta;
    const bool thinly = lc_thin_hessian_serves(problem);
    double *curvature = thinly ? NULL : lc_curvature_new(problem, pool);
    lc_examination e = {.problem = problem,
                        .hessian = {problem, curvature},
                        .theta = theta,
                        .gradient = LC_NEW(pool, double, problem->size),
                        .step = LC_NEW(pool, double, problem->size),
                        .product = LC_NEW(pool, double, problem->size),
                        .pool = pool};
    if (pool->failed)
        return;
    verdict->objective = e.objective = lc_evaluate_capped(problem, theta, e.gradient, curvature);
    if (!isfinite(e.objective) || !lc_all_finite(problem->size, e.gradient))
        return;
    e.loss = e.objective - lc_penalty_value(problem, theta);

    if (lc_may_be_separated(problem) && e.objective < least_cost_of_a_mistake(problem)) {
        verdict->gap = 1;
        verdict->separation = LC_COMPLETE;
        return;
    }

    const double scale = lc_gap_scale(problem, e.objective), enough = answer->tol * scale;
    double gap = thinly ? lc_gap_by_thin_factor(&e, verdict) : INFINITY;
    if (gap > enough && thinly) {
        if (!(e.hessian.curvature = curvature = lc_curvature_new(problem, pool)))
            return;
        lc_evaluate_capped(problem, theta, NULL, curvature);
    }
    if (gap > enough)
        gap = fmin(gap, gap_by_all_rows(&e, enough, answer->quick, verdict));

    /* An asymptotic loss near 0 is no optimum but separation. */
    const bool vanishing = problem->loss->asymptotic && gap == e.objective;
    verdict->gap = vanishing ? 1 : fmax(0, gap) / scale;
}

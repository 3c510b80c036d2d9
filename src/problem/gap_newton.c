/* Gaps by the full Newton step, from a factor of the Hessian. */
#include <float.h>
#include <math.h>

#include "linalg/vector.h"
#include "problem/gap.h"

/* Under separation the Newton step takes some probability exactly to 0, a fall of 1. */
static const double LARGEST_FALL = 0.75;

/* Counts the rows where the step, whose scores are y, would take a probability too near 0. */
static double count_falls(const void *context, size_t first, size_t count, double *y) {
    const lc_hessian *h = context;
    const size_t width = h->problem->width;
    double falls = 0;
    for (size_t i = first; i < first + count; i++, y += width) {
        double mean = 0;
        for (size_t k = 0; width > 1 && k < width; k++)
            mean += h->curvature[i * width + k] * y[k];
        for (size_t k = 0; k < width; k++)
            falls += !((width > 1 ? mean - y[k] : fabs(y[k])) <= LARGEST_FALL);
    }
    return falls;
}

/* A bound on the scores that v gives. */
static double farthest_move(const lc_problem *problem, const double *v) {
    double sum = 0;
    for (size_t j = 0; j < problem->size; j++)
        sum += problem->design.reach[j % problem->design.cols] * fabs(v[j]);
    return sum;
}

bool lc_step_is_short(const lc_examination *e) {
    const lc_problem *problem = e->problem;
    if (problem->kind == LC_LSQ)
        return true;
    return farthest_move(problem, e->step) <= LARGEST_FALL ||
           lc_design_pass(&problem->design, problem->width, e->step, count_falls, &e->hessian,
                          NULL) == 0;
}

/* A direction that has lost all its curvature is one in which the loss may fall for ever. It is
 * harmless only if it changes no difference of scores at all. */
static bool null_space_is_idle(lc_examination *e, const lc_factor *factor) {
    const lc_problem *problem = e->problem;
    const size_t p = problem->design.cols, width = problem->width;
    for (size_t index = 0; index < factor->size - factor->rank; index++) {
        double *v = e->product, terms = 0;
        lc_factor_null_vector(factor, index, v);
        for (size_t j = 0; j < problem->size; j++)
            terms += problem->design.magnitude[j % p] * fabs(v[j]);
        if (terms == 0)
            continue;
        if (width > 1)
            lc_subtract_mean(width, p, v);
        lc_scale(problem->size, 1e10 / terms, v); /* so that only rounding stays short */
        if (lc_design_pass(&problem->design, width, v, count_falls, &e->hessian, NULL) > 0)
            return false;
    }
    return true;
}

/* Far along a separating direction, the rows that it separates pull less than the other rows'
 * rounding, and the Newton step may be short by chance. A gradient of mere rounding then moves the
 * scores too. */
static bool rounding_moves_scores(const lc_examination *e) {
    const lc_problem *problem = e->problem;
    const lc_design *design = &problem->design;
    for (size_t j = 0; j < problem->size; j++) /* with no pattern */
        e->product[j] = sin((double)(j * j + 1)) * 32 * DBL_EPSILON * e->loss *
                        design->magnitude[j % design->cols];
    lc_newton_step(problem, e->product, e->step);
    return !(farthest_move(problem, e->step) <= LARGEST_FALL / 100);
}

double lc_gap_by_factor(lc_examination *e, lc_verdict *verdict) {
    const lc_problem *problem = e->problem;
    const lc_factor *factor = lc_hessian_factor(&e->hessian, LC_BY_EITHER);
    if (!factor) {
        e->pool->failed = true;
        return INFINITY;
    }
    const double decrement = lc_newton_step(problem, e->gradient, e->step);
    if (problem->kind == LC_LSQ) { /* a quadratic's decrement is exact */
        if (problem->penalty == LC_UNPENALISED)
            verdict->rank = factor->rank;
        return decrement / 2;
    }
    if (!lc_step_is_short(e) || !null_space_is_idle(e, factor))
        return INFINITY;
    verdict->fragile = problem->penalty == LC_UNPENALISED && rounding_moves_scores(e);
    return decrement;
}

/* ‖w‖₁ lies above the plane s·w for any |s| ≤ 1, and touches it where s has w's signs. The loss
 * plus that plane is smooth, so its decrement bounds the lasso's gap. Unlike the bound by the bias
 * step, this one is not spoiled by a large column, whose gradient is mostly rounding. */
double lc_lasso_gap_by_factor(lc_examination *e) {
    const lc_problem *problem = e->problem;
    const lc_factor *factor = lc_hessian_factor(&e->hessian, LC_BY_EITHER);
    if (!factor) {
        e->pool->failed = true;
        return INFINITY;
    }
    if (factor->rank < factor->size)
        return INFINITY;
    double *slope = e->product;
    for (size_t j = 0; j < problem->size; j++)
        slope[j] =
            lc_is_bias(problem, j) ? e->gradient[j] : lc_lasso_slope(e->gradient[j], e->theta[j]);
    const double decrement = lc_newton_step(problem, slope, e->step);
    return lc_step_is_short(e) ? decrement : INFINITY;
}

/* The step may leave any rows' derivatives as they are. Moving only a thin sample's costs about
 * LC_THINNING times the decrement, and saves forming the whole Hessian. */
double lc_gap_by_thin_factor(const lc_examination *whole) {
    lc_problem thin;
    lc_hessian_cache cache = {0};
    if (!lc_problem_thin(whole->problem, &thin, whole->pool))
        return INFINITY;
    thin.cost = whole->problem->cost;
    thin.cache = &cache;
    double *curvature = lc_curvature_new(&thin, whole->pool), gap = INFINITY;
    if (!curvature)
        return INFINITY;
    lc_examination e = *whole;
    e.problem = &thin;
    e.hessian = (lc_hessian){&thin, curvature};
    lc_evaluate(&thin, e.theta, NULL, curvature);
    const lc_factor *factor = lc_hessian_factor(&e.hessian, LC_BY_CHOLESKY);
    if (factor && factor->safe && factor->rank == thin.size) {
        const double decrement = lc_newton_step(&thin, e.gradient, e.step);
        gap = lc_step_is_short(&e) ? decrement : INFINITY;
    }
    lc_hessian_cache_free(&cache);
    return gap;
}

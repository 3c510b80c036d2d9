/* Gaps by the full Newton step, from a factor of the Hessian. */
#include <float.h>
#include <math.h>

#include "linalg/vector.h"
#include "problem/gap.h"
#include "problem/objective.h"

/* Under separation the Newton step takes some a exactly to 0, a fall of 1. */
static const double LARGEST_FALL = 0.75;

/* Counts the rows where the step, whose scores are y, would take an a too near 0. */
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

bool lc_step_is_short(const lc_examination *e) {
    const lc_problem *problem = e->problem;
    return lc_is_quadratic(problem) || lc_largest_score(problem, e->step) <= LARGEST_FALL ||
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
        if (lc_overdue(problem->design.deadline) ||
            lc_design_pass(&problem->design, width, v, count_falls, &e->hessian, NULL) != 0)
            return false;
    }
    return true;
}

/* Far along a separating direction, the rows that it separates pull less than the other rows'
 * rounding, and the Newton step may be short by chance. A gradient of mere rounding then moves the
 * scores too. */
static bool rounding_moves_scores(const lc_examination *e, const lc_factor *factor) {
    const lc_problem *problem = e->problem;
    const lc_design *design = &problem->design;
    for (size_t j = 0; j < problem->size; j++) /* with no pattern */
        e->product[j] = sin((double)(j * j + 1)) * 32 * DBL_EPSILON * e->loss *
                        design->magnitude[j % design->cols];
    lc_newton_step(problem, factor, e->product, e->step);
    return !(lc_largest_score(problem, e->step) <= LARGEST_FALL / 100);
}

/* ‖w‖₁ lies above the plane s·w for any |s| ≤ 1, and touches it where s has w's signs. The loss
 * plus that plane is smooth, so the decrement of the shortest subgradient bounds the gap. Unlike
 * the bound by the bias step, it is not spoiled by a large column, whose gradient is mostly
 * rounding. */
static double decrement(lc_examination *e, const lc_factor *factor) {
    for (size_t j = 0; j < e->problem->size; j++)
        e->product[j] = lc_subgradient(e->problem, e->gradient, e->theta, j);
    const double squared = lc_newton_step(e->problem, factor, e->product, e->step);
    if (lc_is_quadratic(e->problem))
        return squared / 2; /* exactly */
    return lc_step_is_short(e) && null_space_is_idle(e, factor) ? squared : INFINITY;
}

/* Beside a large enough column the ridge is less than rounding, and the factor has a null space.
 * The step does not go there, yet w may shorten there at no cost. Each null vector v has a 1 where
 * the others have 0, so w's part in that space has a square of at most Σ (v·w)². */
static double gain_in_null_space(lc_examination *e, const lc_factor *factor) {
    const lc_problem *problem = e->problem;
    double *v = e->product, squares = 0;
    for (size_t index = 0; index < factor->size - factor->rank; index++) {
        lc_factor_null_vector(factor, index, v);
        for (size_t j = 0; j < factor->size; j += problem->design.cols)
            v[j] = 0; /* a bias is not penalised */
        for (size_t start = 0; start < problem->size; start += factor->size)
            squares += pow(lc_dot(factor->size, v, e->theta + start), 2);
    }
    return fmin(problem->penalty.l2 * squares / 2, lc_penalty_value(problem, e->theta));
}

double lc_gap_by_factor(lc_examination *e, lc_verdict *verdict) {
    const lc_problem *problem = e->problem;
    lc_factor factor = {0};
    double gap = INFINITY;
    if (!lc_hessian_factor(&e->hessian, LC_BY_EITHER, &factor))
        e->pool->failed = true;
    else if (problem->penalty.l1 == 0 || factor.rank == factor.size)
        gap = decrement(e, &factor);
    if (!lc_is_penalised(problem))
        verdict->rank = factor.rank;
    else if (isfinite(gap))
        gap += gain_in_null_space(e, &factor);
    verdict->fragile =
        isfinite(gap) && lc_may_be_separated(problem) && rounding_moves_scores(e, &factor);
    lc_factor_free(&factor);
    return gap;
}

/* The step may leave any rows' a as they are. Moving only a thin sample's costs about LC_THINNING
 * times the decrement, and saves forming the whole Hessian. */
double lc_gap_by_thin_factor(const lc_examination *whole, lc_verdict *verdict) {
    lc_problem thin;
    double *curvature = lc_problem_thin(whole->problem, &thin, whole->pool)
                            ? lc_curvature_new(&thin, whole->pool)
                            : NULL;
    if (!curvature)
        return INFINITY;
    thin.cost = whole->problem->cost;
    lc_examination e = *whole;
    e.problem = &thin;
    e.hessian = (lc_hessian){&thin, curvature};
    lc_evaluate_capped(&thin, e.theta, NULL, curvature);
    lc_factor factor = {0};
    const bool regular = lc_hessian_factor(&e.hessian, LC_BY_CHOLESKY, &factor) && factor.safe &&
                         factor.rank == thin.size;
    const double gap = regular ? decrement(&e, &factor) : INFINITY;
    verdict->rank = regular && !lc_is_penalised(&thin) ? thin.size : 0;
    lc_factor_free(&factor);
    return gap;
}

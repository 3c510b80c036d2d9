/* The gap of a penalised loss, by a step in the biases alone. */
#include <float.h>
#include <math.h>

#include "linalg/cholesky.h"
#include "linalg/vector.h"
#include "problem/gap.h"
#include "problem/objective.h"

/* Larger weights earn no more allowance for rounding. */
static const double MOST_SCORE_NOISE = 1e-11;

/* Rounding the scores moves the lasso's slopes, which should be ±1, however small the loss. */
static const double MOST_SLOPE_NOISE = 1e-8;

static void probabilities(const void *context, size_t row, double *a) {
    const lc_hessian *h = context;
    lc_copy(h->problem->width, h->curvature + row * h->problem->width, a);
    lc_scale(h->problem->width, sqrt(lc_weight(h->problem, row)), a);
}

/* The softmax couples its biases, and only their differences matter: the last is held. */
static bool solve_coupled(lc_examination *e, const double *diagonal, double *b) {
    const lc_design *design = &e->problem->design;
    const size_t width = e->problem->width;
    double *h = LC_NEW(e->pool, double, width *width), *floor = LC_NEW(e->pool, double, width);
    const lc_rows rows = {design->rows, width,           probabilities,
                          &e->hessian,  design->threads, .deadline = design->deadline};
    if ((e->pool->failed = e->pool->failed || !lc_gram_add(&rows, -1, h)))
        return false;
    for (size_t k = 0; k < width; k++)
        h[k * width + k] = diagonal[k];
    floor[width - 1] = INFINITY;
    if (!lc_cholesky_within(width, h, floor, design->threads, design->deadline) ||
        lc_cholesky_rank(width, h) + 1 < width)
        return false;
    lc_cholesky_solve(width, h, b);
    return true;
}

/* Returns the step's cost. */
static double step_in_biases(lc_examination *e) {
    const lc_problem *problem = e->problem;
    const size_t width = problem->width, p = problem->design.cols;
    double *diagonal = LC_NEW(e->pool, double, width), *b = LC_NEW(e->pool, double, width),
           cost = 0;
    if (e->pool->failed)
        return INFINITY;
    for (size_t i = 0; e->hessian.curvature && i < problem->design.rows; i++)
        for (size_t k = 0; k < width; k++)
            diagonal[k] += lc_row_curvature(&e->hessian, i, k);
    for (size_t k = 0; k < width; k++) {
        b[k] = -e->gradient[k * p] / problem->cost;
        if (!lc_is_softmax(problem) && b[k] != 0)
            b[k] /= e->hessian.curvature ? diagonal[k] : problem->mass;
    }
    if (lc_is_softmax(problem) && !solve_coupled(e, diagonal, b))
        return INFINITY;
    lc_zero(problem->size, e->step);
    for (size_t k = 0; k < width; k++) {
        e->step[k * p] = b[k];
        cost -= b[k] * e->gradient[k * p];
    }
    return isfinite(cost) && lc_step_is_short(e) ? fabs(cost) : INFINITY;
}

/* The rounding in an entry of the gradient, for a column of reach 1. It sums the rows' a. Where the
 * loss is a square, Cauchy and Schwarz bound those by its root. Where it is asymptotic, a is about
 * as large as the loss, and a score's own rounding moves it by that share of the loss. */
static double gradient_noise(const lc_examination *e) {
    const lc_problem *problem = e->problem;
    if (!problem->loss->asymptotic)
        return 16 * DBL_EPSILON * sqrt(2 * problem->cost * problem->mass * fmax(0, e->loss));
    double score_noise = 0;
    for (size_t k = 0; k < problem->width; k++) {
        const double *theta = e->theta + k * problem->design.cols;
        score_noise = fmax(score_noise, lc_design_score_noise(&problem->design, theta));
    }
    return (32 * DBL_EPSILON + fmin(score_noise, MOST_SCORE_NOISE)) * e->loss;
}

/* From the gradient g after the bias step, known to within `doubt` times each reach. Under l2 ½‖w‖²
 * the objective is strongly convex, so the gap is at most ‖s‖² / 2 l2 for any subgradient s. Under
 * l1 ‖w‖₁ the dual point can instead shrink until |g| ≤ l1, and by convexity its value shrinks no
 * faster. */
static double gap_from_residual(const lc_examination *e, const double *g, double doubt,
                                double step_cost) {
    const lc_problem *problem = e->problem;
    const double l1 = problem->penalty.l1, l2 = problem->penalty.l2, unit_noise = gradient_noise(e);
    const double slope_noise =
        l1 > 0 && !problem->loss->asymptotic ? DBL_EPSILON * problem->cost * problem->mass : 0;
    double squares = 0, largest = l1, dual = e->loss - step_cost;
    const size_t p = problem->design.cols;
    for (size_t start = 0; start < problem->size; start += p)
        for (size_t column = 1; column < p; column++) {
            const size_t j = start + column;
            const double reach = problem->design.reach[column], w = e->theta[j];
            const double noise = unit_noise * reach + fmin(slope_noise * reach, MOST_SLOPE_NOISE);
            const double slope = fabs(lc_subgradient(problem, g, e->theta, j)) + doubt * reach;
            squares += slope > noise ? (slope - noise) * (slope - noise) : 0;
            largest = lc_larger(largest, fabs(g[j]) + doubt * reach - noise);
            dual += l2 * w * w / 2 +
                    (slope <= noise ? l1 * fabs(w) : -w * g[j] - fabs(w) * doubt * reach);
        }
    return fmin(l2 > 0 ? squares / (2 * l2) + step_cost : INFINITY,
                l1 > 0 ? e->objective - fmax(0, dual) * l1 / largest : INFINITY);
}

double lc_gap_by_bias_step(lc_examination *e, double enough) {
    const lc_problem *problem = e->problem;
    const double step_cost = step_in_biases(e);
    if (isinf(step_cost))
        return INFINITY;
    /* The step changes the rows' a by the bias's gradient in all, so a bound may save the pass. */
    double doubt = 0;
    for (size_t j = 0; j < problem->size; j += problem->design.cols)
        doubt = fmax(doubt, fabs(e->gradient[j]));
    const double bound =
        lc_is_softmax(problem) ? INFINITY : gap_from_residual(e, e->gradient, doubt, step_cost);
    if (bound <= enough)
        return bound;
    lc_hessian_product(&e->hessian, e->step, e->product);
    lc_axpy(problem->size, 1, e->gradient, e->product);
    return gap_from_residual(e, e->product, 0, step_cost);
}

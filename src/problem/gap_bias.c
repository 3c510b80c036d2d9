/* The gap of a penalised loss, by a step in the biases alone. */
#include <float.h>
#include <math.h>

#include "linalg/cholesky.h"
#include "linalg/vector.h"
#include "problem/gap.h"

/* Larger weights earn no more allowance for rounding. */
static const double MOST_SCORE_NOISE = 1e-11;

/* Rounding the scores moves the lasso's slopes, which should be ±1, however small the loss. */
static const double MOST_SLOPE_NOISE = 1e-8;

/* Returns the step's cost. */
static double step_in_biases(lc_examination *e) {
    const lc_problem *problem = e->problem;
    const size_t width = problem->width, p = problem->design.cols;
    double *h = LC_NEW(e->pool, double, width *width), *b = LC_NEW(e->pool, double, width);
    double *floor = LC_NEW(e->pool, double, width), cost = 0;
    if (e->pool->failed)
        return INFINITY;
    for (size_t k = 0; k < width; k++) {
        double diagonal = 0;
        for (size_t i = 0; i < problem->design.rows; i++)
            diagonal += lc_row_curvature(&e->hessian, i, k);
        h[k * width + k] = diagonal;
        b[k] = -e->gradient[k * p] / problem->cost;
    }
    if (lc_is_softmax(problem)) {
        const double *prob = e->hessian.curvature;
        for (size_t i = 0; i < problem->design.rows; i++, prob += width)
            for (size_t k = 0; k < width; k++)
                for (size_t c = k + 1; c < width; c++)
                    h[k * width + c] -= lc_weight(problem, i) * prob[k] * prob[c];
        floor[width - 1] = INFINITY; /* only differences of biases matter: hold the last */
    }
    if (lc_cholesky(width, h, floor) + lc_is_softmax(problem) < width)
        return INFINITY;
    lc_cholesky_solve(width, h, b);
    lc_zero(problem->size, e->step);
    for (size_t k = 0; k < width; k++) {
        e->step[k * p] = b[k];
        cost -= b[k] * e->gradient[k * p];
    }
    return lc_step_is_short(e) ? fabs(cost) : INFINITY;
}

/* The rounding in an entry of the gradient, for a column of reach 1. Least squares sums the
 * residuals, whose sizes Cauchy and Schwarz bound by the loss. A logistic derivative is at most
 * twice its loss, and a score's own rounding moves it by at most that share of the loss. */
static double gradient_noise(const lc_examination *e) {
    const lc_problem *problem = e->problem;
    if (problem->kind == LC_LSQ)
        return 16 * DBL_EPSILON * sqrt(2 * problem->cost * problem->mass * fmax(0, e->loss));
    double score_noise = 0;
    for (size_t k = 0; k < problem->width; k++) {
        const double *theta = e->theta + k * problem->design.cols;
        score_noise = fmax(score_noise, lc_design_score_noise(&problem->design, theta));
    }
    return (32 * DBL_EPSILON + fmin(score_noise, MOST_SCORE_NOISE)) * e->loss;
}

/* For the gradient g after the bias step: with ½‖w‖² the gap is ½‖g‖². With ‖w‖₁ the dual point
 * must first shrink until |g| ≤ 1, and by convexity its value shrinks no faster. */
static double gap_from_residual(const lc_examination *e, const double *g, double step_cost) {
    const lc_problem *problem = e->problem;
    const double unit_noise = gradient_noise(e);
    const double slope_noise = problem->penalty == LC_LASSO && problem->kind == LC_LSQ
                                   ? DBL_EPSILON * problem->cost * problem->mass
                                   : 0;
    double squares = 0, largest = 1, dual = e->loss - step_cost;
    for (size_t j = 0; j < problem->size; j++) {
        if (lc_is_bias(problem, j))
            continue;
        const double reach = problem->design.reach[j % problem->design.cols], w = e->theta[j];
        const double noise = unit_noise * reach + fmin(slope_noise * reach, MOST_SLOPE_NOISE);
        const double excess = fmax(0, fabs(g[j]) - noise);
        squares += excess * excess;
        largest = fmax(largest, excess);
        dual += fabs(g[j] + copysign(1, w)) <= noise ? fabs(w) : -w * g[j];
    }
    return problem->penalty == LC_RIDGE ? squares / 2 + step_cost
                                        : e->objective - fmax(0, dual) / largest;
}

double lc_gap_by_bias_step(lc_examination *e, double enough) {
    const lc_problem *problem = e->problem;
    const double step_cost = step_in_biases(e);
    if (isinf(step_cost))
        return INFINITY;
    if (problem->penalty == LC_RIDGE && problem->width == 1) { /* a bound may save the pass */
        for (size_t j = 0; j < problem->size; j++)
            e->product[j] = fabs(e->gradient[j]) + fabs(e->gradient[0]) * problem->design.reach[j];
        const double bound = gap_from_residual(e, e->product, step_cost);
        if (bound <= enough)
            return bound;
    }
    lc_hessian_product(&e->hessian, e->step, e->product);
    lc_axpy(problem->size, 1, e->gradient, e->product);
    return gap_from_residual(e, e->product, step_cost);
}

/* Duality gaps for least squares and logistic regression.
 *
 * The loss's derivatives at θ are a dual point, but not a feasible one. Moving them as a step Δ
 * would, to first order, makes them feasible and costs at most Δ'Z'DZΔ (the χ² bound on the
 * divergence), provided that they remain probabilities. Two steps serve:
 *
 *  - Newton's step in the biases alone. That is cheap, and enough where there is a penalty.
 *  - The full Newton step, which leaves no residual: the gap is then the squared decrement. With no
 *    penalty, probabilities that stay positive also prove that the data are not separated. */
#include <float.h>
#include <math.h>

#include "linalg/cholesky.h"
#include "linalg/vector.h"
#include "problem/check.h"
#include "problem/precondition.h"

/* Under separation the Newton step takes some probability exactly to 0, a fall of 1. */
static const double LARGEST_FALL = 0.75;

/* Larger weights earn no more allowance for rounding. */
static const double MOST_SCORE_NOISE = 1e-11;

/* Rounding the scores moves the lasso's slopes, which should be ±1, however small the loss. */
static const double MOST_SLOPE_NOISE = 1e-8;

/* How far conjugate gradients go where the Hessian is too large to factor. */
static const double CG_FRACTION = 1e-3;
enum { CG_STEPS = 2000 };

typedef struct {
    const lc_problem *problem;
    lc_hessian hessian;
    const double *theta;
    double objective, loss;
    double *gradient, *step, *product;
    lc_pool *pool;
} examination;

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

static bool step_is_short(const examination *e) {
    const lc_problem *problem = e->problem;
    if (problem->kind == LC_LSQ)
        return true;
    return farthest_move(problem, e->step) <= LARGEST_FALL ||
           lc_design_pass(&problem->design, problem->width, e->step, count_falls, &e->hessian,
                          NULL) == 0;
}

/* Returns the step's cost. */
static double step_in_biases(examination *e) {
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
    return step_is_short(e) ? fabs(cost) : INFINITY;
}

/* The rounding in an entry of the gradient, for a column of reach 1. Least squares sums the
 * residuals, whose sizes Cauchy and Schwarz bound by the loss. A logistic derivative is at most
 * twice its loss, and a score's own rounding moves it by at most that share of the loss. */
static double gradient_noise(const examination *e) {
    const lc_problem *problem = e->problem;
    if (problem->kind == LC_LSQ)
        return 16 * DBL_EPSILON * sqrt(2 * problem->cost * problem->mass * fmax(0, e->loss));
    double score_noise = 0;
    for (size_t first = 0; first < problem->size; first += problem->design.cols)
        score_noise = fmax(score_noise, lc_design_score_noise(&problem->design, e->theta + first));
    return (32 * DBL_EPSILON + fmin(score_noise, MOST_SCORE_NOISE)) * e->loss;
}

/* For the gradient g after the bias step: with ½‖w‖² the gap is ½‖g‖². With ‖w‖₁ the dual point
 * must first shrink until |g| ≤ 1, and by convexity its value shrinks no faster. */
static double gap_from_residual(const examination *e, const double *g, double step_cost) {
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

static double gap_by_bias_step(examination *e, double enough) {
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

/* A direction that has lost all its curvature is one in which the loss may fall for ever. It is
 * harmless only if it changes no difference of scores at all. */
static bool null_space_is_idle(examination *e, const lc_factor *factor) {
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
static bool rounding_moves_scores(const examination *e) {
    const lc_problem *problem = e->problem;
    const lc_design *design = &problem->design;
    for (size_t j = 0; j < problem->size; j++) /* with no pattern */
        e->product[j] = sin((double)(j * j + 1)) * 32 * DBL_EPSILON * e->loss *
                        design->magnitude[j % design->cols];
    lc_newton_step(problem, e->product, e->step);
    return !(farthest_move(problem, e->step) <= LARGEST_FALL / 100);
}

static double gap_by_factor(examination *e, lc_verdict *verdict) {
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
    if (!step_is_short(e) || !null_space_is_idle(e, factor))
        return INFINITY;
    verdict->fragile = problem->penalty == LC_UNPENALISED && rounding_moves_scores(e);
    return decrement;
}

/* ‖w‖₁ lies above the plane s·w for any |s| ≤ 1, and touches it where s has w's signs. The loss
 * plus that plane is smooth, so its decrement bounds the lasso's gap. Unlike the bound by the bias
 * step, this one is not spoiled by a large column, whose gradient is mostly rounding. */
static double lasso_gap_by_factor(examination *e) {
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
    return step_is_short(e) ? decrement : INFINITY;
}

/* The step may leave any rows' derivatives as they are. Moving only a thin sample's costs about
 * LC_THINNING times the decrement, and saves forming the whole Hessian. */
static double gap_by_thin_factor(const examination *whole) {
    lc_problem thin;
    lc_hessian_cache cache = {0};
    if (!lc_problem_thin(whole->problem, &thin, whole->pool))
        return INFINITY;
    thin.cost = whole->problem->cost;
    thin.cache = &cache;
    double *curvature = lc_curvature_new(&thin, whole->pool), gap = INFINITY;
    if (!curvature)
        return INFINITY;
    examination e = *whole;
    e.problem = &thin;
    e.hessian = (lc_hessian){&thin, curvature};
    lc_evaluate(&thin, e.theta, NULL, curvature);
    const lc_factor *factor = lc_hessian_factor(&e.hessian, LC_BY_CHOLESKY);
    if (factor && factor->safe && factor->rank == thin.size) {
        const double decrement = lc_newton_step(&thin, e.gradient, e.step);
        gap = step_is_short(&e) ? decrement : INFINITY;
    }
    lc_hessian_cache_free(&cache);
    return gap;
}

/* Readies conjugate gradients on H. False without memory. */
static bool prepare_cg(examination *e, lc_preconditioner *m, lc_cg *cg) {
    const lc_problem *problem = e->problem;
    return lc_preconditioner_prepare(m, problem, lc_usual_sample(problem), e->pool) &&
           lc_preconditioner_update(m, e->hessian.curvature) &&
           lc_cg_prepare(cg, problem->size, (lc_operator){lc_hessian_product, &e->hessian},
                         (lc_operator){lc_precondition, m}, e->pool);
}

/* A quadratic's gap is its fall along any step, plus the gap where that ends. Conjugate gradients
 * find a step that removes what a large C or column made of the scores' rounding. */
static double ridge_gap_by_products(examination *e, double enough) {
    const size_t size = e->problem->size;
    lc_preconditioner m;
    lc_cg cg;
    if (!prepare_cg(e, &m, &cg))
        return INFINITY;
    lc_cg_start(&cg, e->gradient);
    double fall = 0;
    for (size_t steps = 0; steps < CG_STEPS / 10 &&
                           lc_dot(size, cg.residual, cg.residual) > enough / 2 && lc_cg_step(&cg);
         steps++)
        if ((fall += cg.gain) > enough)
            return INFINITY;
    examination there = *e;
    there.gradient = cg.product;
    lc_hessian_product(&e->hessian, cg.x, there.gradient);
    lc_axpy(size, 1, e->gradient, there.gradient);
    fall = -(lc_dot(size, e->gradient, cg.x) + lc_dot(size, there.gradient, cg.x)) / 2;
    return fall + gap_by_bias_step(&there, enough / 2);
}

/* An estimate, since conjugate gradients approach the decrement from below. */
static double gap_by_products(examination *e) {
    const lc_problem *problem = e->problem;
    lc_preconditioner m;
    lc_cg cg;
    if (!prepare_cg(e, &m, &cg))
        return INFINITY;
    const double rounding = DBL_EPSILON * DBL_EPSILON * 1e4 * lc_objective_at_zero(problem);
    lc_cg_start(&cg, e->gradient);
    for (size_t steps = 0; !lc_cg_reached(&cg, CG_FRACTION) && cg.energy > rounding; steps++)
        if (steps == CG_STEPS || !lc_cg_step(&cg))
            return INFINITY;
    lc_copy(problem->size, cg.x, e->step);
    return step_is_short(e) ? fabs(lc_dot(problem->size, e->gradient, e->step)) : INFINITY;
}

/* The cheapest bounds first. */
static double gap_by_all_rows(examination *e, double enough, lc_verdict *verdict) {
    const lc_problem *problem = e->problem;
    double gap = e->objective; /* no objective is negative */
    if (problem->penalty != LC_UNPENALISED) {
        gap = fmin(gap, gap_by_bias_step(e, enough));
        if (gap <= enough)
            return gap;
    }
    if (problem->penalty == LC_LASSO) {
        const bool may_be_regular =
            !lc_is_softmax(problem) && problem->design.rows >= problem->design.cols;
        return may_be_regular && lc_hessian_affordable(problem) ? fmin(gap, lasso_gap_by_factor(e))
                                                                : gap;
    }
    const bool factored = problem->kind == LC_LSQ && problem->cache->factor.size;
    if (factored || lc_hessian_affordable(problem))
        return fmin(gap, gap_by_factor(e, verdict));
    if (problem->penalty == LC_RIDGE && problem->kind == LC_LSQ)
        return fmin(gap, ridge_gap_by_products(e, enough));
    return problem->penalty == LC_UNPENALISED && gap > enough ? fmin(gap, gap_by_products(e)) : gap;
}

bool lc_checks_thinly(const lc_problem *problem) {
    return problem->kind == LC_LOGISTIC && problem->width == 1 && problem->penalty != LC_LASSO &&
           lc_is_very_tall(problem) && lc_hessian_affordable(problem);
}

bool lc_check_smooth(const lc_problem *problem, const double *theta, double tol,
                     lc_verdict *verdict, lc_pool *pool) {
    double *curvature = lc_curvature_new(problem, pool);
    examination e = {.problem = problem,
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
    double gap = thinly ? gap_by_thin_factor(&e) : INFINITY;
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

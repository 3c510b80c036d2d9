#include "solver/descent.h"

#include <float.h>
#include <math.h>

#include "linalg/vector.h"

/* Armijo's rule: the share of the predicted fall that a step must deliver. */
static const double SUFFICIENT = 1e-4;

/* Large weights can leave this much noise in the objective, relatively. */
static const double OBJECTIVE_NOISE = 1e-9;

enum { MOST_HALVINGS = 50 };

double lc_gradient_gap(const lc_run *run) {
    return run->gradient_norm * run->gradient_norm / 2 / lc_gap_scale(run->problem, run->objective);
}

static void evaluate(lc_descent *descent, lc_run *run) {
    run->objective = lc_evaluate(run->problem, run->theta, descent->gradient, descent->curvature);
    run->gradient_norm = lc_norm(run->problem->size, descent->gradient);
}

static bool prepare(lc_descent *descent, lc_run *run, double *curvature) {
    const lc_problem *problem = run->problem;
    *descent = (lc_descent){.gradient = LC_NEW(run->pool, double, problem->size),
                            .hessian = {problem, curvature},
                            .direction = LC_NEW(run->pool, double, problem->size),
                            .previous = LC_NEW(run->pool, double, problem->size),
                            .fall = INFINITY,
                            .decrement = INFINITY};
    descent->curvature = curvature;
    if (run->pool->failed)
        return false;
    evaluate(descent, run);
    return true;
}

bool lc_descent_prepare(lc_descent *descent, lc_run *run) {
    return prepare(descent, run, lc_curvature_new(run->problem, run->pool));
}

bool lc_descent_prepare_gradient(lc_descent *descent, lc_run *run) {
    return prepare(descent, run, NULL);
}

/* Where every sigmoid is saturated, the curvature vanishes and says nothing. A point worse than
 * θ = 0 then moves straight towards it, which by convexity is downhill. */
static double escape_saturation(lc_descent *descent, const lc_run *run, double decrement) {
    const lc_problem *problem = run->problem;
    const double excess = run->objective - lc_objective_at_zero(problem);
    const bool absurd = !(decrement > excess / 1e3 && decrement < run->objective * 1e3);
    if (!problem->loss->asymptotic || excess <= run->objective / 2 || !absurd)
        return decrement;
    lc_zero(problem->size, descent->direction);
    lc_axpy(problem->size, -0.9, run->theta, descent->direction);
    return 0.9 * excess;
}

static bool is_acceptable(const lc_descent *descent, const lc_run *run, double before,
                          double length, double decrement) {
    if (run->objective <= before - SUFFICIENT * length * decrement)
        return true;
    /* Where the objective is too coarse to show the fall, the slope still does. */
    return length * decrement <= OBJECTIVE_NOISE * before &&
           run->objective <= before * (1 + OBJECTIVE_NOISE) &&
           (run->problem->penalty.l1 > 0 ||
            lc_dot(run->problem->size, descent->gradient, descent->direction) <= decrement / 2);
}

bool lc_leap(lc_descent *descent, lc_run *run, double expected_gap) {
    if (descent->leapt || !(expected_gap <= run->wanted_gap))
        return false;
    lc_copy(run->problem->size, run->theta, descent->previous);
    lc_axpy(run->problem->size, 1, descent->direction, run->theta);
    run->gradient_norm = NAN;
    run->gap = run->wanted_gap;
    return descent->leapt = true;
}

lc_step lc_descend(lc_descent *descent, lc_run *run, double decrement) {
    const lc_problem *problem = run->problem;
    const double before = run->objective;
    if (descent->leapt)
        lc_copy(problem->size, descent->previous, run->theta);
    descent->leapt = false;
    decrement = escape_saturation(descent, run, decrement);
    const bool stagnant =
        descent->fall <= 4 * DBL_EPSILON * before && decrement > descent->decrement / 4;
    if (!(decrement > DBL_EPSILON * DBL_EPSILON * lc_gap_scale(problem, before)) || stagnant)
        return LC_STOPPED;

    lc_copy(problem->size, run->theta, descent->previous);
    double length = 1;
    if (problem->loss->asymptotic && decrement > 100 * before) /* far more than there is to gain */
        length = fmin(1, 10 * (10 + lc_largest_score(problem, run->theta)) /
                             lc_largest_score(problem, descent->direction));
    for (int halvings = 0; halvings < MOST_HALVINGS; halvings++) {
        lc_axpy(problem->size, length, descent->direction, run->theta);
        evaluate(descent, run);
        if (is_acceptable(descent, run, before, length, decrement)) {
            descent->fall = before - run->objective;
            descent->decrement = decrement;
            return LC_STEPPED;
        }
        lc_copy(problem->size, descent->previous, run->theta);
        length /= 2;
        if (length * decrement <= DBL_EPSILON * before / 16 || lc_run_must_stop(run))
            break;
    }
    run->objective = before;
    if (!lc_run_must_stop(run))
        evaluate(descent, run);
    return LC_STOPPED;
}

lc_step lc_descend_where_flat(lc_descent *descent, lc_run *run, const lc_factor *factor) {
    const lc_problem *problem = run->problem;
    double *v = descent->direction;
    for (size_t index = 0; index < factor->size - factor->rank && !lc_run_must_stop(run); index++) {
        lc_factor_null_vector(factor, index, v);
        double terms = 0;
        for (size_t j = 0; j < problem->size; j++)
            terms += problem->design.magnitude[j % problem->design.cols] * fabs(v[j]);
        const double slope = lc_dot(problem->size, descent->gradient, v);
        if (fabs(slope) <= OBJECTIVE_NOISE * run->objective * terms)
            continue;
        const double length =
            (1 + lc_largest_score(problem, run->theta)) / lc_largest_score(problem, v);
        lc_scale(problem->size, -copysign(length, slope), v);
        descent->fall = INFINITY;
        return lc_descend(descent, run, length * fabs(slope));
    }
    return LC_STOPPED;
}

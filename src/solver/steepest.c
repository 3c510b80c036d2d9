/* Steepest descent, by gsl_multimin.
 * (Boyd and Vandenberghe, Convex Optimization, section 9.3; the GSL manual, "Multidimensional
 * Minimization".)
 *
 * Z has a row (1, x) for each row of the data, θ = (b, w), and the classes are t = ±1.
 * The objective is E(θ) = ½‖w‖² + C Σ ℓ(tᵢyᵢ), with the scores y = Zθ. Without a penalty, drop the
 * terms in w and take C = 1. By the chain rule its gradient is
 *
 *     g = (0, w) + C Z'e,   eᵢ = ∂ℓ/∂yᵢ: least squares has yᵢ − tᵢ, logistic σ(yᵢ) − (1 or 0).
 *
 * E falls fastest along −g, so each iteration
 *
 *  1. tries θ − step · g / ‖g‖;
 *  2. while E has risen there, multiplies `step` by `shrink` and tries again;
 *  3. moves there, and doubles `step` if the first try succeeded, or else shrinks it once more.
 *
 * In a narrow valley −g points across it and the path zigzags. The features are taken as posed, so
 * that it shows what bad scaling does. GSL's three other gradient minimisers, at the end of the
 * file, correct −g by earlier directions. */
#include <gsl/gsl_errno.h>
#include <gsl/gsl_multimin.h>
#include <math.h>

#include "linalg/vector.h"
#include "solver/descent.h"

static const double FIRST_STEP = 0.01;

/* The accuracy of the line searches that GSL's manual recommends. */
static const double LINE_TOLERANCE = 0.1;

/* The most vectors of θ's size that one of GSL's minimisers allocates. */
enum { GSL_VECTORS = 16 };

typedef struct {
    const lc_problem *problem;
    double *y;
    gsl_multimin_function_fdf function;
    gsl_multimin_fdfminimizer *minimizer;
} multimin;

/* Returns E(θ), and writes g unless it is NULL. */
static double objective(const multimin *m, const gsl_vector *theta, double *g) {
    const lc_problem *problem = m->problem;
    const lc_design *z = &problem->design;
    if (lc_overdue(z->deadline))
        return NAN; /* which ends GSL's search at once */

    lc_design_scores(z, problem->width, theta->data, m->y);                     /* y = Zθ */
    const double loss = lc_differentiate_loss(problem, 0, z->rows, m->y, NULL); /* y becomes e */
    if (g) {
        lc_design_combine(z, problem->width, m->y, g);    /* Z'e */
        lc_add_penalty_gradient(problem, theta->data, g); /* w + C Z'e */
    }
    const double value = lc_penalty_value(problem, theta->data) + problem->cost * loss;
    return isnan(value) ? INFINITY : value; /* GSL would take a NaN for progress */
}

/* GSL asks for E alone, for g alone, or for both. */
static double f(const gsl_vector *theta, void *state) {
    return objective(state, theta, NULL);
}

static void df(const gsl_vector *theta, void *state, gsl_vector *gradient) {
    objective(state, theta, gradient->data);
}

static void fdf(const gsl_vector *theta, void *state, double *value, gsl_vector *gradient) {
    *value = objective(state, theta, gradient->data);
}

static void report(const multimin *m, lc_run *run) {
    lc_copy(m->problem->size, m->minimizer->x->data, run->theta);
    run->objective = m->minimizer->f;
    run->gradient_norm = lc_norm(m->problem->size, m->minimizer->gradient->data);
    run->gap = lc_gradient_gap(run);
}

static bool set(multimin *m, lc_run *run, const gsl_multimin_fdfminimizer_type *type) {
    const lc_fit_options *options = &run->options->fit;
    const bool steepest = type == gsl_multimin_fdfminimizer_steepest_descent;
    m->problem = run->problem;
    m->function = (gsl_multimin_function_fdf){f, df, fdf, m->problem->size, m};
    m->y = LC_NEW(run->pool, double, m->problem->design.rows * m->problem->width);
    /* GSL reports a failed allocation through its global handler, so the room is tried first. */
    lc_pool trial = {0};
    const bool has_room = m->y && LC_NEW(&trial, double, GSL_VECTORS *(m->problem->size + 1024));
    lc_pool_free(&trial);
    m->minimizer = has_room ? gsl_multimin_fdfminimizer_alloc(type, m->problem->size) : NULL;
    if (!m->minimizer)
        return false;
    const gsl_vector_view start = gsl_vector_view_array(run->theta, m->problem->size);
    gsl_multimin_fdfminimizer_set(m->minimizer, &m->function, &start.vector,
                                  isnan(options->step) ? FIRST_STEP : options->step,
                                  steepest ? options->shrink : LINE_TOLERANCE);
    report(m, run);
    return true;
}

/* Steps 1 to 3 are one call of gsl_multimin_fdfminimizer_iterate. */
static lc_step iterate(void *state, lc_run *run) {
    multimin *m = state;
    if (!(run->gradient_norm > 0 && isfinite(run->gradient_norm + run->objective)))
        return LC_STOPPED;
    if (gsl_multimin_fdfminimizer_iterate(m->minimizer) != GSL_SUCCESS || lc_run_must_stop(run) ||
        !lc_all_finite(m->problem->size, m->minimizer->x->data))
        return LC_STOPPED;
    report(m, run);
    return LC_STEPPED;
}

static void finish(void *state, lc_run *run) {
    (void)run;
    gsl_multimin_fdfminimizer_free(((multimin *)state)->minimizer);
}

static bool set_steepest(void *state, lc_run *run) {
    return set(state, run, gsl_multimin_fdfminimizer_steepest_descent);
}

static bool set_fletcher_reeves(void *state, lc_run *run) {
    return set(state, run, gsl_multimin_fdfminimizer_conjugate_fr);
}

static bool set_polak_ribiere(void *state, lc_run *run) {
    return set(state, run, gsl_multimin_fdfminimizer_conjugate_pr);
}

static bool set_bfgs(void *state, lc_run *run) {
    return set(state, run, gsl_multimin_fdfminimizer_vector_bfgs2);
}

#define MULTIMIN(its_name, its_losses, its_set)                                                    \
    {                                                                                              \
        .name = (its_name), .losses = (its_losses), .solves = LC_SOLVES_SMOOTH, .uncentred = true, \
        .max_iter = 10000, .state_size = sizeof(multimin), .set = (its_set), .iterate = iterate,   \
        .finish = finish                                                                           \
    }

const lc_solver lc_steepest =
    MULTIMIN("steepest", 1 << LC_QUADRATIC | 1 << LC_SMOOTH, set_steepest);
const lc_solver lc_conjugate_fr = MULTIMIN("conjugate-fr", 1 << LC_SMOOTH, set_fletcher_reeves);
const lc_solver lc_conjugate_pr = MULTIMIN("conjugate-pr", 1 << LC_SMOOTH, set_polak_ribiere);
const lc_solver lc_bfgs = MULTIMIN("bfgs", 1 << LC_SMOOTH, set_bfgs);

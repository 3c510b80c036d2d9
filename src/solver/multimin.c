/* GSL's gradient minimisers, on the objective and its analytic gradient.
 *
 * Steepest descent moves `step` along the normalised gradient. Where that lowers the objective, the
 * next step is twice as long; where it does not, the step is multiplied by `shrink` and tried
 * again. The other three search along conjugate or quasi-Newton directions. All run on the features
 * as posed, so their paths show what bad scaling does. */
#include <gsl/gsl_errno.h>
#include <gsl/gsl_multimin.h>
#include <math.h>

#include "linalg/vector.h"
#include "solver/descent.h"

static const double FIRST_STEP = 0.01;

/* The accuracy of the line searches that GSL's manual recommends. */
static const double LINE_TOLERANCE = 0.1;

typedef struct {
    const lc_problem *problem;
    gsl_multimin_function_fdf function;
    gsl_multimin_fdfminimizer *minimizer;
} multimin;

/* GSL would take a NaN for progress. */
static double objective(const multimin *m, const gsl_vector *theta, double *gradient) {
    const double value = lc_evaluate(m->problem, theta->data, gradient, NULL);
    return isnan(value) ? INFINITY : value;
}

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
    m->minimizer = gsl_multimin_fdfminimizer_alloc(type, m->problem->size);
    if (!m->minimizer)
        return false;
    const gsl_vector_view start = gsl_vector_view_array(run->theta, m->problem->size);
    gsl_multimin_fdfminimizer_set(m->minimizer, &m->function, &start.vector,
                                  isnan(options->step) ? FIRST_STEP : options->step,
                                  steepest ? options->shrink : LINE_TOLERANCE);
    report(m, run);
    return true;
}

static lc_step iterate(void *state, lc_run *run) {
    multimin *m = state;
    if (!(run->gradient_norm > 0 && isfinite(run->gradient_norm + run->objective)))
        return LC_STOPPED;
    if (gsl_multimin_fdfminimizer_iterate(m->minimizer) != GSL_SUCCESS ||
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

#define MULTIMIN(its_name, its_kinds, its_set)                                                     \
    {                                                                                              \
        .name = (its_name), .kinds = (its_kinds), .solves = LC_SOLVES_SMOOTH, .uncentred = true,   \
        .max_iter = 10000, .state_size = sizeof(multimin), .set = (its_set), .iterate = iterate,   \
        .finish = finish                                                                           \
    }

const lc_solver lc_steepest = MULTIMIN("steepest", 1 << LC_LSQ | 1 << LC_LOGISTIC, set_steepest);
const lc_solver lc_conjugate_fr = MULTIMIN("conjugate-fr", 1 << LC_LOGISTIC, set_fletcher_reeves);
const lc_solver lc_conjugate_pr = MULTIMIN("conjugate-pr", 1 << LC_LOGISTIC, set_polak_ribiere);
const lc_solver lc_bfgs = MULTIMIN("bfgs", 1 << LC_LOGISTIC, set_bfgs);

#include "solver/solve.h"

#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "linalg/vector.h"
#include "problem/check.h"
#include "problem/hessian.h"
#include "problem/separation.h"
#include "solver/auto.h"

/* How long to lower a loss that is known to have no minimum and is too large for Newton's method.
 */
enum { STEPS_TOWARDS_INFIMUM = 200 };

static bool may_be_separated(const lc_problem *problem) {
    return problem->kind == LC_LOGISTIC && problem->penalty == LC_UNPENALISED;
}

/* `separated` takes precedence over `limit`, so on a small problem it is decided whatever the time.
 */
static double patience(const lc_solve *solve) {
    return lc_solve_is_small(solve) ? INFINITY : solve->deadline;
}

static bool search(lc_solve *solve, const double *theta, lc_error *error) {
    lc_separation *kind = &solve->verdict.separation;
    if (!lc_find_separation(solve->problem, theta, solve->options, patience(solve), kind,
                            solve->separated))
        return lc_fail_memory(error);
    if (*kind) {
        solve->verdict.status = LC_SEPARATED;
        solve->verdict.gap = NAN;
    }
    return lc_may_continue(solve->options, error);
}

static bool solve_automatically(lc_solve *solve, lc_error *error) {
    const lc_problem *problem = solve->problem;
    lc_separation kind = LC_NOT_SEPARATED;
    if (may_be_separated(problem) && !lc_hessian_affordable(problem) &&
        !lc_find_separating_features(problem, &kind, solve->separated))
        return lc_fail_memory(error);
    if (!kind)
        return lc_solve_automatically(solve, error);
    const lc_stage stage = {&lc_lbfgs, solve->options->fit.tol, STEPS_TOWARDS_INFIMUM, true};
    if (!lc_drive(solve, &stage, error))
        return false;
    solve->verdict.objective = lc_evaluate(problem, solve->theta, NULL, NULL);
    return true;
}

/* A solver that stopped early cannot tell a distant optimum from none. A second solve, which the
 * user's model never sees, goes on to where the answer shows. */
static bool look_further(lc_solve *solve, lc_error *error) {
    const lc_problem *problem = solve->problem;
    lc_options storage, options = *lc_options_or_defaults(NULL, &storage);
    options.stop_flag = solve->options->stop_flag;
    lc_pool pool = {0};
    lc_solve further = {.problem = problem,
                        .options = &options,
                        .pool = &pool,
                        .theta = LC_NEW(&pool, double, problem->size),
                        .separated = solve->separated,
                        .deadline = patience(solve)};
    const double rows_read = *lc_design_rows_read(&problem->design);
    bool ok = (!pool.failed || lc_fail_memory(error)) && solve_automatically(&further, error);
    if (ok && (further.verdict.status != LC_OPTIMAL || further.verdict.fragile))
        ok = search(solve, further.theta, error);
    if (ok && further.verdict.status == LC_OPTIMAL && solve->verdict.status != LC_SEPARATED) {
        const double bound = further.verdict.objective * (1 - further.verdict.gap);
        solve->verdict.gap = fmin(solve->verdict.gap, fabs(1 - bound / solve->verdict.objective));
        if (solve->verdict.gap <= solve->options->fit.tol)
            solve->verdict.status = LC_OPTIMAL;
    }
    *lc_design_rows_read(&problem->design) = rows_read;
    lc_pool_free(&pool);
    return ok;
}

static bool settle_separation(lc_solve *solve, bool converged, lc_error *error) {
    lc_separation kind;
    if (!lc_check_direction(solve->problem, solve->theta, &kind, solve->separated))
        return lc_fail_memory(error);
    return converged || kind == LC_COMPLETE ? search(solve, solve->theta, error)
                                            : look_further(solve, error);
}

/* Shifting a feature's weights together changes no probability, and ‖w‖₁ is least where their
 * median is 0. An even number of them has two medians; the lower is taken. */
static void zero_lower_median(size_t classes, size_t stride, double *w) {
    double median = -INFINITY;
    size_t negative = 0;
    for (size_t k = 0; k < classes; k++)
        if (w[k * stride] < 0) {
            negative++;
            median = fmax(median, w[k * stride]);
        }
    for (size_t k = 0; 2 * negative == classes && k < classes; k++)
        w[k * stride] -= median;
}

/* None of these moves changes the objective. */
static bool choose_among_optima(lc_solve *solve) {
    const lc_problem *problem = solve->problem;
    const lc_factor *factor = &problem->cache->factor;
    const lc_design *design = &problem->design;
    const size_t p = design->cols;
    double *theta = solve->theta;
    if (isfinite(solve->verdict.bias_interval[0])) {
        theta[0] = (solve->verdict.bias_interval[0] + solve->verdict.bias_interval[1]) / 2;
        return lc_check(problem, theta, solve->lambda, solve->options->fit.tol, &solve->verdict);
    }
    if (lc_is_softmax(problem)) {
        if (problem->penalty == LC_UNPENALISED)
            lc_subtract_mean(problem->width, p, theta);
        for (size_t j = 1; problem->penalty == LC_LASSO && j < p; j++)
            zero_lower_median(problem->width, p, theta + j);
        double sum = 0; /* of the biases in the file's units */
        for (size_t c = 0; c < problem->size; c++)
            sum += c % p ? -theta[c] * design->centre[c % p - 1] * design->factor[c % p - 1]
                         : theta[c];
        for (size_t k = 0; k < problem->width; k++)
            theta[k * p] -= sum / (double)problem->width;
        return true;
    }
    const bool shortest =
        problem->kind == LC_LSQ || (problem->kind == LC_LOGISTIC && !solve->options->fit.inference);
    if (shortest && problem->penalty == LC_UNPENALISED && solve->verdict.status == LC_OPTIMAL &&
        factor->size)
        return lc_factor_shorten(factor, problem->offset, problem->width, theta);
    return true;
}

bool lc_solve_problem(lc_solve *solve, lc_error *error) {
    const lc_problem *problem = solve->problem;
    const lc_fit_options *options = &solve->options->fit;
    const bool automatic = strcmp(options->solver, "auto") == 0;
    solve->started = lc_clock();
    solve->first_rows_read = *lc_design_rows_read(&problem->design);
    if (automatic) {
        if (!solve_automatically(solve, error))
            return false;
    } else {
        const lc_stage stage = {lc_solver_find(options->solver, problem, error), options->tol, 0,
                                false};
        if (!stage.solver || !lc_drive(solve, &stage, error))
            return false;
    }
    if (solve->verdict.status == LC_OPTIMAL && solve->verdict.fragile &&
        !search(solve, solve->theta, error))
        return false;
    if (may_be_separated(problem) && solve->verdict.status == LC_LIMIT &&
        !settle_separation(solve, automatic && !solve->exhausted, error))
        return false;
    if (solve->verdict.status != LC_LIMIT)
        solve->reason = NULL;
    return choose_among_optima(solve) || lc_fail_memory(error);
}

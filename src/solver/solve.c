#include "solver/solve.h"

#include <math.h>
#include <string.h>

#include "linalg/vector.h"
#include "problem/hessian.h"
#include "problem/separation.h"
#include "solver/auto.h"
#include "solver/table.h"

bool lc_solve_prepare(lc_solve *solve) {
    lc_problem *problem = &solve->problem;
    problem->design.deadline = &solve->driver.deadline;
    solve->driver.deadline = (lc_deadline){INFINITY, NULL};
    if (!solve->theta) {
        solve->theta = LC_NEW(&solve->pool, double, problem->size);
        solve->best = LC_NEW(&solve->pool, double, problem->size);
    }
    if (problem->loss->family != LC_HINGE)
        solve->lambda = NULL;
    else if (!solve->lambda)
        solve->lambda = LC_NEW(&solve->pool, double, problem->design.rows);
    if (problem->loss->asymptotic && !solve->separated)
        solve->separated = LC_NEW(&solve->pool, bool, problem->design.rows);
    return !solve->pool.failed;
}

void lc_solve_forget(lc_solve *solve) {
    lc_factor_free(&solve->memo.factor);
    lc_factor_free(&solve->memo.row_factor);
    lc_pool_free(&solve->memo.pool);
    solve->memo = (lc_memo){0};
}

void lc_solve_free(lc_solve *solve) {
    lc_solve_forget(solve);
    lc_pool_free(&solve->results);
    lc_pool_free(&solve->pool);
}

static void begin(lc_solve *solve, const lc_options *options, double time_limit_at) {
    solve->driver = lc_driver_start(options, time_limit_at);
    solve->verdict = lc_no_verdict();
    solve->shortest = false;
    solve->solvers = (lc_solver_list){0};
    solve->trace = (lc_trace){0};
    solve->first_rows_read = *lc_design_rows_read(&solve->problem.design);
    solve->best_objective = INFINITY;
    lc_copy(solve->problem.size, solve->theta, solve->best);
}

bool lc_solve_within(lc_solve *solve, lc_limits limits, const lc_deadline *deadline,
                     lc_error *error) {
    lc_options options;
    lc_options_or_defaults(NULL, &options);
    options.fit.tol = limits.tol;
    options.fit.grad_tol = limits.grad_tol;
    options.fit.max_iter = limits.max_iter;
    options.stop_flag = deadline->stop_flag;
    begin(solve, &options, deadline->at);
    solve->problem.design.deadline = deadline;
    const bool ok = lc_solve_automatically(solve, error);
    solve->driver.options = NULL;
    return ok;
}

/* ---- Is there an optimum at all? ---- */

static bool search(lc_solve *solve, const double *theta, lc_error *error) {
    lc_separation *kind = &solve->verdict.separation;
    if (!lc_find_separation(&solve->problem, theta, kind, solve->separated))
        return lc_fail_memory(error);
    if (*kind) {
        solve->verdict.status = LC_SEPARATED;
        solve->verdict.gap = NAN;
        solve->verdict.rank = 0;
    } else if (lc_overdue(&solve->driver.deadline) && lc_driver_is_exhausted(&solve->driver)) {
        solve->verdict.status = LC_LIMIT;
    }
    return lc_may_continue(solve->driver.options, error);
}

/* A solver that stopped early cannot tell a distant optimum from none. A second solve, which the
 * user's model never sees, goes on to where the answer shows. */
static bool look_further(lc_solve *solve, lc_error *error) {
    lc_solve further = {.problem = solve->problem, .separated = solve->separated};
    const double rows_read = *lc_design_rows_read(&solve->problem.design);
    bool ok = (lc_solve_prepare(&further) || lc_fail_memory(error)) &&
              lc_solve_within(&further, (lc_limits){LC_USUAL_TOL, NAN, 0}, &solve->driver.deadline,
                              error);
    if (ok && (further.verdict.status != LC_OPTIMAL || further.verdict.fragile))
        ok = search(solve, further.theta, error);
    if (ok && further.verdict.status == LC_OPTIMAL && solve->verdict.status != LC_SEPARATED) {
        const double bound = further.verdict.objective * (1 - further.verdict.gap);
        solve->verdict.gap = fmin(solve->verdict.gap, fabs(1 - bound / solve->verdict.objective));
        if (solve->verdict.gap <= solve->driver.options->fit.tol)
            solve->verdict.status = LC_OPTIMAL;
    }
    *lc_design_rows_read(&solve->problem.design) = rows_read;
    lc_solve_free(&further);
    return ok;
}

static bool settle_separation(lc_solve *solve, bool converged, lc_error *error) {
    lc_separation kind;
    if (!lc_check_direction(&solve->problem, solve->theta, &kind, solve->separated))
        return lc_fail_memory(error);
    return converged || kind == LC_COMPLETE || lc_overdue(&solve->driver.deadline)
               ? search(solve, solve->theta, error)
               : look_further(solve, error);
}

/* ---- Choosing among equal optima ---- */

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

static void centre_softmax(const lc_problem *problem, double *theta) {
    const lc_design *design = &problem->design;
    const size_t p = design->cols;
    if (!lc_is_penalised(problem))
        lc_subtract_mean(problem->width, p, theta);
    for (size_t j = 1; problem->penalty.l1 > 0 && problem->penalty.l2 == 0 && j < p; j++)
        zero_lower_median(problem->width, p, theta + j);
    double sum = 0; /* of the biases in the file's units */
    for (size_t c = 0; c < problem->size; c++)
        sum += c % p ? -theta[c] * design->centre[c % p - 1] * design->factor[c % p - 1] : theta[c];
    for (size_t k = 0; k < problem->width; k++)
        theta[k * p] -= sum / (double)problem->width;
}

/* Removes θ's part in the null space of Z, and finds the rank on the way. */
static bool shorten(lc_solve *solve, lc_error *error) {
    const lc_problem *problem = &solve->problem;
    lc_factor *factor = &solve->memo.factor;
    if (solve->shortest || solve->verdict.rank == problem->design.cols ||
        (!factor->safe && !lc_hessian_affordable(problem)))
        return true;
    lc_problem squares = *problem;
    squares.loss = &lc_squared_loss;
    lc_copy(problem->size, solve->theta, solve->best);
    if ((factor->safe || lc_hessian_factor(&(lc_hessian){&squares, NULL}, LC_BY_EITHER, factor)) &&
        lc_factor_shorten(factor, problem->offset, problem->width, solve->best)) {
        lc_copy(problem->size, solve->best, solve->theta);
        solve->verdict.rank = factor->rank;
        return true;
    }
    solve->verdict.status = LC_LIMIT;
    return lc_driver_excuses(&solve->driver, error);
}

/* None of these moves changes the objective. */
static bool choose_among_optima(lc_solve *solve, lc_error *error) {
    const lc_problem *problem = &solve->problem;
    const double *interval = solve->verdict.bias_interval;
    if (isfinite(interval[0])) {
        solve->theta[0] = (interval[0] + interval[1]) / 2;
        return lc_solve_check(solve, error);
    }
    if (lc_is_softmax(problem)) {
        centre_softmax(problem, solve->theta);
        return true;
    }
    const bool may_be_flat = problem->loss->family <= LC_SMOOTH && !lc_is_penalised(problem);
    return !may_be_flat || solve->verdict.status != LC_OPTIMAL || shorten(solve, error);
}

bool lc_solve_problem(lc_solve *solve, const lc_options *options, double time_limit_at,
                      lc_error *error) {
    const lc_problem *problem = &solve->problem;
    const bool automatic = strcmp(options->fit.solver, "auto") == 0;
    begin(solve, options, time_limit_at);
    if (automatic) {
        if (!lc_solve_automatically(solve, error))
            return false;
    } else {
        const lc_stage stage = {.solver = lc_solver_find(options->fit.solver, problem, error),
                                .tol = options->fit.tol};
        if (!stage.solver || !lc_run_stage(solve, &stage, error))
            return false;
    }
    if (solve->verdict.status == LC_OPTIMAL && solve->verdict.fragile &&
        !search(solve, solve->theta, error))
        return false;
    if (lc_may_be_separated(problem) && solve->verdict.status == LC_LIMIT &&
        !settle_separation(solve, automatic && !solve->driver.exhausted, error))
        return false;
    if (solve->rank)
        solve->verdict.rank = solve->rank;
    if (!choose_among_optima(solve, error))
        return false;
    if (solve->verdict.status != LC_LIMIT)
        solve->driver.reason = NULL;
    else if (lc_overdue(&solve->driver.deadline)) /* it may have cut the check short */
        lc_driver_is_exhausted(&solve->driver);
    return lc_may_continue(options, error);
}

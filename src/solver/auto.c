#include "solver/auto.h"

#include <math.h>

#include "linalg/vector.h"
#include "problem/check.h"
#include "problem/hessian.h"
#include "problem/precondition.h"
#include "qp/elastic.h"
#include "solver/alm_system.h"
#include "solver/tall.h"

static bool is_open(const lc_solve *solve) {
    return solve->verdict.status == LC_LIMIT && !solve->exhausted;
}

static bool run(lc_solve *solve, const lc_solver *solver, size_t max_iter, lc_error *error) {
    return lc_drive(solve, &(lc_stage){solver, solve->options->fit.tol, max_iter, false}, error);
}

/* The passes that cost as much as the Hessian's factor; 0 where there can be none. Memory makes an
 * entry of a pass as dear as some forty multiplications of a matrix product. */
static size_t passes_worth_a_factor(const lc_problem *problem) {
    const double entries = (double)problem->design.rows * lc_design_row_length(&problem->design);
    const double passes = lc_clip(lc_hessian_work(problem) / (40 * entries), 50, 20000);
    return lc_hessian_fits(problem) ? (size_t)passes : 0;
}

static bool least_squares(lc_solve *solve, lc_error *error) {
    const lc_problem *problem = solve->problem;
    if (!lc_hessian_affordable(problem)) {
        if (!run(solve, &lc_cg_solver, passes_worth_a_factor(problem), error))
            return false;
        if (!is_open(solve) || !lc_hessian_fits(problem))
            return true;
    }
    const lc_factor *factor = lc_hessian_factor(&(lc_hessian){problem, NULL}, LC_BY_EITHER);
    if (!factor)
        return lc_fail_memory(error);
    return run(solve, factor->method == LC_BY_QR ? &lc_pinv : &lc_cholesky_solver, 0, error);
}

/* With no penalty to hold them, the weights of rare features stray under a sampled Hessian. */
static bool logistic(lc_solve *solve, lc_error *error) {
    const lc_problem *problem = solve->problem;
    const bool exact_in_reach = lc_hessian_affordable(problem);
    const bool needs_exact = problem->penalty == LC_UNPENALISED && !lc_is_very_tall(problem);
    if (!lc_head_start(solve, &(lc_stage){&lc_lbfgs, 1e-3, 10, true}, error))
        return false;
    if (lc_solve_is_small(solve) || (needs_exact && exact_in_reach))
        return run(solve, &lc_newton, 0, error);
    /* From a mere diagonal, L-BFGS wins only where the problem is easy. */
    const bool factored = lc_usual_sample_is_factored(problem);
    if (!run(solve, &lc_lbfgs, !factored ? 15 : exact_in_reach ? 50 : 400, error))
        return false;
    if (is_open(solve) && !(factored && exact_in_reach) &&
        !run(solve, &lc_newton_cg, exact_in_reach ? 25 : 0, error))
        return false;
    return !is_open(solve) || !exact_in_reach || run(solve, &lc_newton, 0, error);
}

static bool soft_svm_directly(lc_solve *solve, lc_error *error) {
    const lc_fit_options *options = &solve->options->fit;
    solve->verdict = lc_no_verdict();
    if (lc_is_very_tall(solve->problem) && !options->max_iter && !options->keep_trace) {
        solve->warm = false; /* another C's θ is further off than the sample's */
        if (!lc_head_start(solve, &(lc_stage){&lc_alm, 1e-4, 30, true}, error) ||
            (solve->warm && !lc_solve_in_band(solve, error)))
            return false;
    }
    if (!is_open(solve))
        return true;
    const lc_stage rough = lc_alm_stage(solve->problem);
    return lc_drive(solve, &rough, error) &&
           (solve->exhausted || run(solve, &lc_active_set, 0, error));
}

static size_t free_multipliers(const lc_solve *solve) {
    size_t count = 0;
    for (size_t i = 0; i < solve->problem->design.rows; i++)
        count += solve->lambda[i] > 0 && solve->lambda[i] < lc_cap(solve->problem, i);
    return count;
}

static bool svm(lc_solve *solve, lc_error *error) {
    const lc_problem *problem = solve->problem;
    const lc_design *design = &problem->design;
    const bool hard = isinf(problem->cost), direct = lc_alm_system_is_direct(problem);
    if (design->rows <= 300 && design->cols <= 300)
        return run(solve, &lc_active_set, 0, error);
    if (direct)
        return hard ? run(solve, &lc_active_set, 0, error) : soft_svm_directly(solve, error);
    if (!run(solve, &lc_dual_cd, hard ? 2000 : 1000, error))
        return false;
    if (is_open(solve) && !hard && !run(solve, &lc_alm, 0, error))
        return false;
    const size_t free = lc_min(free_multipliers(solve), design->cols);
    const double work = (double)free * (double)free * (double)design->cols;
    const bool finishable = free <= lc_elastic_capacity(design) && (work <= 1e10 || is_open(solve));
    return solve->exhausted || !finishable || run(solve, &lc_active_set, 0, error);
}

bool lc_solve_automatically(lc_solve *solve, lc_error *error) {
    const lc_problem *problem = solve->problem;
    if (problem->penalty == LC_LASSO)
        return run(solve, &lc_prox_newton, 0, error);
    switch (problem->kind) {
    case LC_LSQ:
        return least_squares(solve, error);
    case LC_LOGISTIC:
        return logistic(solve, error);
    case LC_SVM:
        return svm(solve, error);
    case LC_PERCEPTRON:
        return run(solve, &lc_classic_perceptron, 0, error);
    default:
        if (!lc_hessian_fits(problem))
            return lc_fail(error, LC_ERROR_INPUT,
                           "lda needs the covariance of all %zu features, which is too large; "
                           "lsq, logistic and svm can take them",
                           problem->design.cols - 1);
        return run(solve, &lc_discriminant, 0, error);
    }
}

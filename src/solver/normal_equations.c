/* Least squares at speed: the normal equations Z'Z θ = Z't, through one triangular factor
 * R'R = Z'Z (plus the ridge) that serves every class. pinv.c shows the textbook's way.
 *
 * `cholesky` takes R from Z'Z, which keeps half the digits. A pivoted QR of Z keeps them all, at
 * several times the cost. The first step solves the equations, and each further one solves them
 * again for what rounding left of the residual. So even a rough Z'Z will do, where the columns are
 * far from dependent. */
#include <float.h>

#include "linalg/factor_safety.h"
#include "linalg/vector.h"
#include "solver/descent.h"

/* From so many features for each class, a rough Z'Z saves more than its further steps cost. */
enum { FEATURES_FOR_ROUGHNESS = 400 };

/* Under a ridge, Z'Z is kept for the next C. */
static bool keep_gram(lc_memo *memo, lc_factor_input *input) {
    if (!memo->gram) {
        double *gram = LC_NEW(&memo->pool, double, input->a.cols * input->a.cols);
        memo->gram = gram && lc_gram_add(&input->a, 1, gram) ? gram : NULL;
    }
    return (input->gram = memo->gram);
}

/* Far enough for a rough Z'Z: many rows make that likely, and a heavy ridge makes it certain.
 * Its steps stop at --tol, so the ridge counts only where that is loose. */
static bool columns_seem_independent(const lc_run *run) {
    const lc_problem *problem = run->problem;
    const lc_design *design = &problem->design;
    const double longest = problem->mass * pow(lc_largest(design->cols - 1, design->spread + 1), 2);
    const double ridge = lc_ridge(problem);
    return design->rows > 2 * design->cols ||
           (lc_is_hurried(run->options) &&
            ridge > lc_least_rough_eigenvalue(design->cols) * (longest + ridge));
}

/* --max-iter may leave no room for those steps. */
static bool roughness_pays(const lc_run *run) {
    const lc_design *design = &run->problem->design;
    return !run->memo->on_path && !run->options->fit.max_iter && !design->x->start &&
           design->cols >= FEATURES_FOR_ROUGHNESS * ((run->problem->width + 3) / 4) &&
           columns_seem_independent(run);
}

static bool set(lc_descent *descent, lc_run *run, lc_factor_method method) {
    lc_factor *factor = &run->memo->factor;
    if (!lc_descent_prepare(descent, run))
        return false;
    lc_factor_input input = lc_hessian_input(&descent->hessian, run->pool);
    if (run->pool->failed)
        return false;
    if (method == LC_BY_EITHER && roughness_pays(run)) {
        if (!lc_factor_compute(factor, &input, LC_BY_ROUGH_CHOLESKY))
            return false;
        if (factor->safe)
            return true;
    }
    if ((input.ridge && method != LC_BY_QR && !keep_gram(run->memo, &input)) ||
        !lc_factor_compute(factor, &input, method))
        return false;
    if (factor->method == LC_BY_QR)
        run->name = lc_pinv_by_qr.name;
    if (!factor->safe)
        run->reason = "Z'Z is too ill-conditioned for cholesky, where pinv would do";
    return true;
}

static bool set_qr(void *state, lc_run *run) {
    return set(state, run, LC_BY_QR);
}

static bool set_cholesky(void *state, lc_run *run) {
    return set(state, run, LC_BY_CHOLESKY);
}

static bool set_either(void *state, lc_run *run) {
    return set(state, run, LC_BY_EITHER);
}

/* Under a ridge the check is cheap, and on a small problem it forms a factor in any case. It
 * usually passes the first step of an exact factor; a refusal would use up one of --max-iter. Each
 * later step cuts the decrement by about the share that the last one did. */
static bool is_last_step(const lc_descent *descent, const lc_run *run, double decrement) {
    if (isinf(descent->decrement))
        return (lc_is_penalised(run->problem) || lc_hessian_work(run->problem) <= LC_SMALL_WORK) &&
               run->memo->factor.safe && !roughness_pays(run) && !run->options->fit.max_iter;
    const double expected = decrement * (decrement / descent->decrement);
    return expected > 0 && expected < DBL_EPSILON * DBL_EPSILON * 256 * run->objective;
}

static lc_step iterate(void *state, lc_run *run) {
    lc_descent *descent = state;
    const lc_problem *problem = run->problem;
    const lc_factor *factor = &run->memo->factor;
    const double decrement = lc_newton_step(problem, factor, descent->gradient, descent->direction);
    if (isnan(decrement))
        return LC_GAVE_UP;
    /* A ridge that is lost in the rounding of dependent columns still asks for the shortest w. */
    if (lc_is_penalised(problem) && factor->safe &&
        !lc_factor_shorten(factor, NULL, problem->width, descent->direction))
        return LC_GAVE_UP;
    if (is_last_step(descent, run, decrement) && lc_leap(descent, run, 0))
        return LC_STEPPED;
    const lc_step step = lc_descend(descent, run, decrement);
    /* Another step is cheaper than a check that must form a factor of its own. */
    if (lc_is_penalised(problem))
        run->gap = lc_gradient_gap(run);
    else
        run->gap = lc_gradient_is_rounding(problem, descent->gradient, run->objective)
                       ? 0
                       : run->objective / lc_gap_scale(problem, run->objective);
    return step;
}

static bool square_fits(const lc_problem *problem) {
    lc_problem square = *problem;
    square.penalty.l2 = 1;
    return lc_hessian_fits(&square);
}

#define BY_FACTOR(its_name, its_fits, its_set)                                                     \
    {                                                                                              \
        .name = (its_name), .losses = 1 << LC_QUADRATIC, .solves = LC_SOLVES_SMOOTH,               \
        .polishes = true, .max_iter = 20, .fits = (its_fits), .state_size = sizeof(lc_descent),    \
        .set = (its_set), .iterate = iterate                                                       \
    }

const lc_solver lc_pinv_by_qr = BY_FACTOR("pinv", lc_hessian_fits, set_qr);
const lc_solver lc_cholesky_solver = BY_FACTOR("cholesky", square_fits, set_cholesky);
const lc_solver lc_cholesky_or_qr = BY_FACTOR("cholesky", lc_hessian_fits, set_either);

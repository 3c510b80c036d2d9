/* Newton's method for logistic regression, also known as iteratively reweighted least squares.
 *
 * At θ the objective has the gradient g = Z'(p − target) and the Hessian H = Z'DZ, with
 * D = p (1 − p). The step Δ = −H⁺g leads to the bottom of that parabola. A full step can overshoot
 * badly, so a line search shortens it. */
#include "solver/descent.h"

static bool set(void *state, lc_run *run) {
    return lc_descent_prepare(state, run);
}

static lc_step iterate(void *state, lc_run *run) {
    lc_descent *descent = state;
    if (!lc_hessian_factor(&descent->hessian, LC_BY_EITHER))
        return LC_OUT_OF_MEMORY;
    const double decrement = lc_newton_step(run->problem, descent->gradient, descent->direction);
    const lc_step step = lc_descend(descent, run, decrement);
    run->gap = decrement / lc_gap_scale(run->problem, run->objective);
    return step;
}

const lc_solver lc_newton = {.name = "newton",
                             .kinds = 1 << LC_LOGISTIC,
                             .solves = LC_SOLVES_SMOOTH,
                             .polishes = true,
                             .max_iter = 300,
                             .fits = lc_hessian_fits,
                             .state_size = sizeof(lc_descent),
                             .set = set,
                             .iterate = iterate};

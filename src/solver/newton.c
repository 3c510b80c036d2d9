/* Newton's method for logistic regression, also known as iteratively reweighted least squares.
 *
 * At θ the objective has the gradient g = Z'(p − target) and the Hessian H = Z'DZ, with
 * D = p (1 − p). The step Δ = −H⁺g leads to the bottom of that parabola. A full step can overshoot
 * badly, so a line search shortens it. */
#include <math.h>

#include "solver/descent.h"

/* Above this work, QR is too slow to use while damped steps still make progress. */
static const double QR_WORK = 1e9, DAMPED_GAP = 1e-10;

typedef struct {
    lc_descent descent;
    lc_factor_method method;
} newton;

static bool set(void *state, lc_run *run) {
    newton *s = state;
    const lc_problem *problem = run->problem;
    const bool large = lc_hessian_work(problem) > QR_WORK && problem->design.rows > problem->size;
    s->method = large ? LC_BY_DAMPED_CHOLESKY : LC_BY_EITHER;
    return lc_descent_prepare(&s->descent, run);
}

static lc_step take_step(newton *s, lc_run *run) {
    lc_descent *descent = &s->descent;
    if (!lc_hessian_factor(&descent->hessian, s->method))
        return LC_OUT_OF_MEMORY;
    const double decrement = lc_newton_step(run->problem, descent->gradient, descent->direction);
    const lc_step step = lc_descend(descent, run, decrement);
    run->gap = decrement / lc_gap_scale(run->problem, run->objective);
    const bool tall = run->problem->design.rows >= run->problem->design.cols;
    return step == LC_STOPPED && tall ? lc_descend_where_flat(descent, run) : step;
}

static lc_step iterate(void *state, lc_run *run) {
    newton *s = state;
    if (s->method == LC_BY_EITHER)
        return take_step(s, run);
    const lc_step step = run->gap < DAMPED_GAP ? LC_STOPPED : take_step(s, run);
    if (step != LC_STOPPED)
        return step;
    s->method = LC_BY_EITHER;
    s->descent.fall = INFINITY;
    return take_step(s, run);
}

const lc_solver lc_newton = {.name = "newton",
                             .kinds = 1 << LC_LOGISTIC,
                             .solves = LC_SOLVES_SMOOTH,
                             .polishes = true,
                             .max_iter = 300,
                             .fits = lc_hessian_fits,
                             .state_size = sizeof(newton),
                             .set = set,
                             .iterate = iterate};

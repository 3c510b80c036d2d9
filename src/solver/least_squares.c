/* Least squares by the pseudoinverse: θ = Z⁺t, of all the minimisers of ‖t − Zθ‖² the shortest.
 *
 * One factor R'R = Z'Z (plus the ridge) serves every class. `pinv` takes it from a
 * pivoted QR of Z, which reveals the rank; `cholesky` takes it from Z'Z, several times faster but
 * with half the digits. The first step solves the normal equations, and each further one solves
 * them again for what rounding left of the residual. The driver then removes θ's part in the null
 * space of Z, as it does for every solver. */
#include "solver/descent.h"

static bool set(lc_descent *descent, lc_run *run, lc_factor_method method) {
    if (!lc_descent_prepare(descent, run))
        return false;
    const lc_factor *factor = lc_hessian_factor(&descent->hessian, method);
    if (factor && !factor->safe)
        run->reason = "Z'Z is too ill-conditioned for cholesky, where pinv would do";
    return factor;
}

static bool set_pinv(void *state, lc_run *run) {
    return set(state, run, LC_BY_QR);
}

static bool set_cholesky(void *state, lc_run *run) {
    return set(state, run, LC_BY_CHOLESKY);
}

static lc_step iterate(void *state, lc_run *run) {
    lc_descent *descent = state;
    const double decrement = lc_newton_step(run->problem, descent->gradient, descent->direction);
    const lc_step step = lc_descend(descent, run, decrement);
    run->gap = 0; /* but for rounding */
    return step;
}

static bool square_fits(const lc_problem *problem) {
    lc_problem square = *problem;
    square.penalty = LC_RIDGE;
    return lc_hessian_fits(&square);
}

const lc_solver lc_pinv = {.name = "pinv",
                           .kinds = 1 << LC_LSQ,
                           .solves = LC_SOLVES_SMOOTH,
                           .polishes = true,
                           .max_iter = 20,
                           .fits = lc_hessian_fits,
                           .state_size = sizeof(lc_descent),
                           .set = set_pinv,
                           .iterate = iterate};

const lc_solver lc_cholesky_solver = {.name = "cholesky",
                                      .kinds = 1 << LC_LSQ,
                                      .solves = LC_SOLVES_SMOOTH,
                                      .polishes = true,
                                      .max_iter = 20,
                                      .fits = square_fits,
                                      .state_size = sizeof(lc_descent),
                                      .set = set_cholesky,
                                      .iterate = iterate};

/* Conjugate gradients on the normal equations of least squares, Z'Z θ = Z't (plus the ridge).
 * Each step is one pass over the data, and no matrix is formed.
 *
 * The pseudoinverse's θ lies in the row space of the uncentred Z, and so does every step of plain
 * conjugate gradients from 0. A preconditioner would leave that space, so there is none unless a
 * ridge makes θ unique, or Z is small enough for the driver to remove the null space afterwards. */
#include <float.h>

#include "linalg/vector.h"
#include "problem/precondition.h"
#include "solver/descent.h"

/* The residual that the recurrence carries parts from the true one at about this fraction. */
static const double RESTART_FRACTION = 1e-10;

typedef struct {
    lc_descent descent;
    lc_preconditioner preconditioner;
    lc_cg cg;
    double restart_energy;
} cg_state;

/* Makes the steps on the centred features those of plain CG on the uncentred ones. */
static void uncentre(const void *context, const double *v, double *out) {
    const lc_problem *problem = context;
    const size_t p = problem->design.cols;
    lc_copy(problem->size, v, out);
    for (size_t k = 0; k < problem->width; k++)
        lc_axpy(p - 1, v[k * p], problem->offset + 1, out + k * p + 1);
    lc_shift_bias(problem, +1, out);
}

static void start(cg_state *s, const lc_run *run) {
    lc_copy(run->problem->size, run->theta, s->descent.previous);
    lc_cg_start(&s->cg, s->descent.gradient);
    s->restart_energy = s->cg.energy;
}

static bool restart(cg_state *s, lc_run *run) {
    const double before = s->restart_energy;
    run->objective = lc_evaluate(run->problem, run->theta, s->descent.gradient, NULL);
    start(s, run);
    return before == 0 || s->cg.energy < before / 100;
}

static bool set(void *state, lc_run *run) {
    cg_state *s = state;
    const lc_problem *problem = run->problem;
    lc_operator smoother = {uncentre, problem};
    if (lc_is_penalised(problem) && problem->design.rows < problem->design.cols) {
        smoother.apply = NULL; /* in the row space, a small ridge does not slow the steps */
    } else if (lc_is_penalised(problem) || lc_hessian_affordable(problem)) {
        smoother = (lc_operator){lc_precondition, &s->preconditioner};
        if (!lc_preconditioner_prepare(&s->preconditioner, problem, 0, run->pool) ||
            !lc_preconditioner_update(&s->preconditioner, NULL))
            return false;
    }
    if (!lc_descent_prepare(&s->descent, run) ||
        !lc_cg_prepare(&s->cg, problem->size,
                       (lc_operator){lc_hessian_product, &s->descent.hessian}, smoother,
                       problem->design.deadline, run->pool))
        return false;
    start(s, run);
    return true;
}

static lc_step iterate(void *state, lc_run *run) {
    cg_state *s = state;
    const lc_problem *problem = run->problem;
    const double rounding = DBL_EPSILON * DBL_EPSILON * lc_objective_at_zero(problem);
    if ((lc_cg_reached(&s->cg, RESTART_FRACTION) && !restart(s, run)) || !lc_cg_step(&s->cg) ||
        s->cg.gain <= rounding)
        return LC_STOPPED;
    lc_copy(problem->size, s->descent.previous, run->theta);
    lc_axpy(problem->size, 1, s->cg.x, run->theta);

    run->objective = run->objective > s->cg.gain ? run->objective - s->cg.gain : 0;
    run->gradient_norm = lc_norm(problem->size, s->cg.residual);
    run->gap = lc_is_penalised(problem) ? lc_gradient_gap(run)
                                        : 100 * s->cg.gain / lc_gap_scale(problem, run->objective);
    return LC_STEPPED;
}

const lc_solver lc_cg_solver = {.name = "cg",
                                .losses = 1 << LC_QUADRATIC,
                                .solves = LC_SOLVES_SMOOTH,
                                .max_iter = 20000,
                                .state_size = sizeof(cg_state),
                                .set = set,
                                .iterate = iterate};

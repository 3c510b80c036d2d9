/* The truncated Newton method: Newton's step H Δ = −g, solved only roughly by conjugate gradients.
 *
 * A product H v = Z'D Z v is one pass over the data, so no matrix is formed. Far from the optimum a
 * rough step is as good as an exact one, so the accuracy asked for tightens as the gradient falls,
 * which keeps the convergence superlinear. */
#include <math.h>

#include "linalg/vector.h"
#include "problem/precondition.h"
#include "solver/descent.h"

enum { MOST_CG_STEPS = 250 };

/* The preconditioner is renewed once the objective has fallen by this share since the last time. */
static const double STALE_AFTER = 0.05;

typedef struct {
    lc_descent descent;
    lc_preconditioner preconditioner;
    lc_cg cg;
    double renewed_at;
} newton_cg;

static bool set(void *state, lc_run *run) {
    newton_cg *s = state;
    s->renewed_at = INFINITY;
    return lc_descent_prepare(&s->descent, run) &&
           lc_preconditioner_prepare(&s->preconditioner, run->problem,
                                     lc_usual_sample(run->problem), run->pool) &&
           lc_cg_prepare(&s->cg, run->problem->size,
                         (lc_operator){lc_hessian_product, &s->descent.hessian},
                         (lc_operator){lc_precondition, &s->preconditioner},
                         run->problem->design.deadline, run->pool);
}

static lc_step iterate(void *state, lc_run *run) {
    newton_cg *s = state;
    const lc_problem *problem = run->problem;
    if (run->objective < (1 - STALE_AFTER) * s->renewed_at) {
        if (!lc_preconditioner_update(&s->preconditioner, s->descent.curvature))
            return LC_GAVE_UP;
        s->renewed_at = run->objective;
    }

    lc_cg_start(&s->cg, s->descent.gradient);
    const double fraction = lc_clip(pow(s->cg.energy / run->objective, 0.25), 1e-2, 0.3);
    for (size_t steps = 0; steps < MOST_CG_STEPS && !lc_cg_reached(&s->cg, fraction); steps++)
        if (!lc_cg_step(&s->cg))
            break;

    lc_copy(problem->size, s->cg.x, s->descent.direction);
    const double decrement = -lc_dot(problem->size, s->descent.gradient, s->cg.x);
    const lc_step step = lc_descend(&s->descent, run, decrement);
    run->gap = lc_is_penalised(problem) ? lc_gradient_gap(run) : INFINITY;
    run->gap = fmin(run->gap, decrement / lc_gap_scale(problem, run->objective) * 100);
    return step;
}

const lc_solver lc_newton_cg = {.name = "newton-cg",
                                .losses = 1 << LC_SMOOTH,
                                .solves = LC_SOLVES_SMOOTH,
                                .polishes = true,
                                .max_iter = 200,
                                .state_size = sizeof(newton_cg),
                                .set = set,
                                .iterate = iterate};

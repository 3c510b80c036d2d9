/* Pegasos: stochastic subgradient descent on the soft-margin SVM. One iteration is one epoch.
 *
 * Step s takes one row, and w ← (1 − 1/s) w + (1/s) n C t x if that row is inside the margin, else
 * w ← (1 − 1/s) w. Unrolled, w = Σ λ t x with λ = C times the share of its visits on which the row
 * was inside, and those λ give the check its dual bound. The bias has no penalty to set its rate,
 * so it moves at the rate of a feature as long as a typical row. */
#include <math.h>

#include "linalg/vector.h"
#include "solver/shuffle.h"

typedef struct {
    lc_shuffle shuffle;
    double *sum; /* s · w, so that the shrinking is one division */
    double *inside;
    double steps, bias_rate;
} pegasos;

static bool set(void *state, lc_run *run) {
    pegasos *s = state;
    const lc_design *design = &run->problem->design;
    s->sum = lc_pool_copy(run->pool, run->theta, design->cols, sizeof(double));
    s->inside = LC_NEW(run->pool, double, design->rows);
    s->steps = 1;
    s->bias_rate = pow(lc_norm(design->cols - 1, design->spread + 1), 2);
    run->objective = lc_evaluate(run->problem, run->theta, NULL, NULL);
    return lc_shuffle_prepare(&s->shuffle, run);
}

static lc_step iterate(void *state, lc_run *run) {
    pegasos *s = state;
    const lc_problem *problem = run->problem;
    const size_t n = problem->design.rows;
    double bias = run->theta[0];
    lc_shuffle_rows(&s->shuffle, n);
    for (size_t place = 0; place < n; place++) {
        const size_t i = lc_shuffled_row(&s->shuffle, place, n);
        const double t = problem->t[i], subgradient = (double)n * lc_cap(problem, i) * t;
        s->sum[0] = 0;
        const double y = bias + lc_design_dot(&problem->design, i, s->sum) / s->steps;
        s->steps++;
        if (t * y < 1) {
            lc_design_add(&problem->design, i, subgradient, s->sum);
            bias += lc_clip(s->bias_rate * subgradient / s->steps, t - y < 0 ? t - y : 0,
                            t - y > 0 ? t - y : 0); /* never past the margin */
            s->inside[i]++;
        }
    }
    lc_copy(problem->size, s->sum, run->theta);
    lc_scale(problem->size, 1 / s->steps, run->theta);
    run->theta[0] = bias;

    double dual = -lc_penalty_value(problem, run->theta);
    for (size_t i = 0; i < n; i++)
        dual += run->lambda[i] = lc_cap(problem, i) * s->inside[i] * (double)n / s->steps;
    run->objective = lc_evaluate(problem, run->theta, NULL, NULL);
    run->gap = fabs(1 - dual / run->objective);
    return LC_STEPPED;
}

const lc_solver lc_pegasos = {.name = "pegasos",
                              .losses = 1 << LC_HINGE,
                              .solves = LC_SOLVES_SMOOTH,
                              .max_iter = 1000,
                              .state_size = sizeof(pegasos),
                              .set = set,
                              .iterate = iterate};

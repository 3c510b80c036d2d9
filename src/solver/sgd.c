/* Stochastic gradient descent. One iteration is one epoch.
 *
 * The objective is a sum over n rows, each with 1/n of the penalty. Each step follows the gradient
 * of one row's term alone. The rate falls as 1/√epoch, so the noise dies out, but slowly: a few
 * digits come at once and the rest never do. */
#include <math.h>

#include "linalg/vector.h"
#include "solver/descent.h"
#include "solver/shuffle.h"

typedef struct {
    lc_shuffle shuffle;
    double first_rate, epoch;
    double *slopes, *gradient;
} sgd;

static void measure(sgd *s, lc_run *run) {
    run->objective = lc_evaluate(run->problem, run->theta, s->gradient, NULL);
    run->gradient_norm = lc_norm(run->problem->size, s->gradient);
    run->gap = lc_gradient_gap(run);
}

static bool set(void *state, lc_run *run) {
    sgd *s = state;
    const lc_problem *problem = run->problem;
    s->slopes = LC_NEW(run->pool, double, problem->width);
    s->gradient = LC_NEW(run->pool, double, problem->size);
    if (!lc_shuffle_prepare(&s->shuffle, run))
        return false;
    const double length = lc_norm(problem->design.cols, problem->design.spread);
    const double step = run->options->fit.step;
    s->first_rate = isnan(step) ? 0.5 / (length * length) : step;
    measure(s, run);
    return true;
}

/* The row's weight · ∂loss/∂y, where w is `scale` times what is stored. */
static void differentiate(const lc_problem *problem, size_t row, const double *theta, double scale,
                          double *y) {
    for (size_t k = 0; k < problem->width; k++, theta += problem->design.cols)
        y[k] = theta[0] + scale * (lc_design_dot(&problem->design, row, theta) - theta[0]);
    lc_differentiate_loss(problem, row, 1, y, NULL);
}

static void apply_scale(const lc_problem *problem, double scale, double *theta) {
    for (size_t k = 0; k < problem->width; k++)
        lc_scale(problem->design.cols - 1, scale, theta + k * problem->design.cols + 1);
}

static lc_step iterate(void *state, lc_run *run) {
    sgd *s = state;
    const lc_problem *problem = run->problem;
    const size_t n = problem->design.rows;
    const double rate = s->first_rate / sqrt(++s->epoch);
    const double decay = 1 / (1 + rate * lc_ridge(problem) / problem->mass);
    double scale = 1; /* the decay is kept apart, so that a sparse row stays cheap */
    lc_shuffle_rows(&s->shuffle, n);
    for (size_t place = 0; place < n; place++) {
        const size_t i = lc_shuffled_row(&s->shuffle, place, n);
        differentiate(problem, i, run->theta, scale, s->slopes);
        for (size_t k = 0; k < problem->width; k++) {
            double *theta = run->theta + k * problem->design.cols;
            const double bias = theta[0];
            const double step = -rate * (double)n / problem->mass * s->slopes[k];
            lc_design_add(&problem->design, i, step / scale, theta);
            theta[0] = bias + step;
        }
        scale *= decay;
        if (scale < 1e-3) {
            apply_scale(problem, scale, run->theta);
            scale = 1;
        }
    }
    apply_scale(problem, scale, run->theta);
    measure(s, run);
    return LC_STEPPED;
}

const lc_solver lc_sgd = {.name = "sgd",
                          .losses = 1 << LC_SMOOTH,
                          .solves = LC_SOLVES_SMOOTH,
                          .max_iter = 200,
                          .state_size = sizeof(sgd),
                          .set = set,
                          .iterate = iterate};

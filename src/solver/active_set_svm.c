/* The active-set method of svm/active_set.c, as a solver. */
#include <float.h>
#include <math.h>

#include "linalg/vector.h"
#include "problem/hinge.h"
#include "solver/solver.h"
#include "svm/active_set.h"

typedef struct {
    lc_svm_method *qp;
} active_set;

static bool set(void *state, lc_run *run) {
    active_set *s = state;
    const lc_problem *problem = run->problem;
    const lc_svm_qp qp = {&problem->design, problem->t, problem->weight, problem->cost};
    lc_make_dual_feasible(problem, run->lambda);
    s->qp = lc_svm_start(&qp, run->theta, run->lambda, run->pool);
    return s->qp;
}

/* Where w = 0 is the answer, rounding leaves weights whose margin 1/‖w‖ would be nonsense. */
static void clear_rounding(const lc_run *run) {
    const lc_design *design = &run->problem->design;
    const double noise = lc_margin_noise(run->problem, run->theta) / (double)design->cols / 4;
    double mass = 0;
    for (size_t i = 0; i < design->rows; i++)
        mass += run->lambda[i];
    for (size_t j = 1; j < design->cols; j++)
        if (fabs(run->theta[j]) * design->reach[j] <= noise &&
            fabs(run->theta[j]) <= 4 * DBL_EPSILON * mass * design->reach[j])
            run->theta[j] = 0;
}

/* A huge C would magnify the rounding that leaves a row just inside the margin, so that the weights
 * no longer gave the objective reported. Stretching θ by as little puts such rows outside. */
static void clear_the_margin(const lc_problem *problem, double *theta) {
    const double noise = lc_margin_noise(problem, theta);
    if (isfinite(problem->cost) && noise < 1e-10 &&
        problem->cost * noise > 1e-10 * lc_evaluate(problem, theta, NULL, NULL))
        lc_scale(problem->size, 1 + noise / 2, theta);
}

static lc_step iterate(void *state, lc_run *run) {
    active_set *s = state;
    switch (lc_svm_step(s->qp, &run->entered, &run->left)) {
    case LC_SVM_MOVED:
        return LC_STEPPED;
    case LC_SVM_INFEASIBLE:
        return LC_FOUND_INFEASIBLE;
    case LC_SVM_FULL:
        run->reason = "the working set outgrew its memory, where dual-cd needs none";
        return LC_STOPPED;
    default:
        clear_rounding(run);
        clear_the_margin(run->problem, run->theta);
        return LC_STOPPED;
    }
}

static bool fits(const lc_problem *problem) {
    const lc_design *design = &problem->design;
    return 2 * lc_working_set_capacity(design) >= lc_min(design->rows, design->cols);
}

const lc_solver lc_active_set = {.name = "active-set",
                                 .losses = 1 << LC_HINGE,
                                 .solves = LC_SOLVES_SMOOTH | LC_SOLVES_HARD_MARGIN,
                                 .polishes = true,
                                 .fits = fits,
                                 .state_size = sizeof(active_set),
                                 .set = set,
                                 .iterate = iterate};

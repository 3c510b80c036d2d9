/* The proximal Newton method, with each step's lasso solved column by column. That
 * forms no matrix, but suffers from correlated columns, as a factor does not. So it stops once it
 * has spent what prox_newton.c would. */
#include <math.h>

#include "solver/column_lasso.h"
#include "solver/prox_step.h"

enum { CACHED_ROWS = 1 << 16, USUAL_PASSES = 200 };

typedef struct {
    lc_descent descent;
    lc_column_lasso *lasso;
    double *x;
    bool spent;
} prox_coordinates;

/* At least a few steps, each with a matrix and five factors. */
static double work_by_factors(const lc_problem *problem) {
    const double face = (double)lc_min(problem->design.rows, problem->design.cols);
    return 4 * (lc_hessian_work(problem) + 5 * (double)problem->width * pow(face, 3) / 3);
}

static bool set(void *state, lc_run *run) {
    prox_coordinates *s = state;
    s->x = LC_NEW(run->pool, double, run->problem->size);
    if (!lc_descent_prepare(&s->descent, run))
        return false;
    s->lasso = lc_column_lasso_new(&s->descent.hessian, work_by_factors(run->problem), run->pool);
    return s->lasso;
}

static lc_step iterate(void *state, lc_run *run) {
    prox_coordinates *s = state;
    if (s->spent)
        return LC_STOPPED;
    const double gain = lc_column_lasso_pose(s->lasso, run->theta, s->descent.gradient);
    s->spent = !lc_column_lasso_solve(s->lasso, lc_gain_to_leave(run, gain), s->x);
    return lc_prox_step(&s->descent, run, s->x, false);
}

/* A column reaches all over the rows. Where those outgrow the cache, passes by rows are cheaper,
 * and as few of them serve unless the weights in use can be nearly as many as the rows. */
static bool fits(const lc_problem *problem) {
    const lc_design *design = &problem->design;
    const double pass = LC_MEMORY_BOUND * (double)design->rows * lc_design_row_length(design);
    return work_by_factors(problem) > USUAL_PASSES * pass && !lc_is_softmax(problem) &&
           design->rows <= UINT32_MAX &&
           (design->rows <= CACHED_ROWS || design->rows < 2 * design->cols);
}

const lc_solver lc_prox_coordinates = {.name = "prox-newton",
                                       .losses = 1 << LC_QUADRATIC | 1 << LC_SMOOTH,
                                       .solves = LC_SOLVES_LASSO,
                                       .max_iter = 300,
                                       .fits = fits,
                                       .state_size = sizeof(prox_coordinates),
                                       .set = set,
                                       .iterate = iterate};

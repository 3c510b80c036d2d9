/* Least squares on wide data, with no penalty. Where the rows of Z are independent, every target is
 * met, and the shortest θ that does so is Z'(ZZ')⁻¹t. That needs only an n × n matrix, and no copy
 * of the data. Further corrections remove the first one's rounding.
 *
 * "Shortest" is meant of the bias and the weights as posed, so here Z is not centred. */
#include "solver/interpolation.h"

#include <math.h>

#include "linalg/vector.h"
#include "problem/hessian.h"

typedef struct {
    lc_factor *factor; /* of ZZ' */
    double *alpha, *step;
    double last_miss;
} interpolation;

static void column_of(const void *context, size_t j, double *column) {
    const lc_problem *problem = context;
    const lc_design *design = &problem->design;
    const double origin = j ? problem->origin[j - 1] : 0, factor = j ? design->factor[j - 1] : 0;
    for (size_t i = 0; i < design->rows; i++) {
        const double *x = design->x->values + lc_design_source(design, i) * design->x->cols;
        column[i] = j ? (x[j - 1] - origin) * factor : 1;
    }
}

static bool set(void *state, lc_run *run) {
    interpolation *s = state;
    const lc_problem *problem = run->problem;
    const size_t n = problem->design.rows;
    *s = (interpolation){&run->memo->row_factor, LC_NEW(run->pool, double, n * problem->width),
                         LC_NEW(run->pool, double, problem->size), INFINITY};
    lc_zero(problem->size, run->theta);
    run->rank = n;
    return !run->pool->failed;
}

/* θ ← θ + Z'α, with ZZ'α = t − Zθ for each class. */
static lc_step correct(interpolation *s, lc_run *run) {
    const lc_problem *problem = run->problem;
    const size_t n = problem->design.rows, p = problem->design.cols, width = problem->width;
    double *residual = s->step; /* the rows are fewer than the columns */
    if (!lc_design_scores(&problem->design, width, run->theta, s->alpha))
        return LC_GAVE_UP;
    for (size_t k = 0; k < width; k++)
        for (size_t i = 0; i < n; i++)
            residual[k * n + i] = lc_target_of(problem, i, k) - s->alpha[i * width + k];
    const double miss = lc_norm(n * width, residual);
    if (!(miss < s->last_miss / 2) || miss <= lc_design_score_noise(&problem->design, run->theta))
        return LC_STOPPED;
    s->last_miss = miss;
    if (!lc_factor_solve_many(s->factor, width, residual))
        return LC_GAVE_UP;
    for (size_t k = 0; k < width; k++)
        for (size_t i = 0; i < n; i++)
            s->alpha[i * width + k] = residual[k * n + i];
    lc_design_combine(&problem->design, width, s->alpha, s->step);
    for (double *step = s->step; step < s->step + problem->size; step += p)
        lc_axpy(p - 1, step[0], problem->offset + 1, step + 1); /* as if Z were not centred */
    lc_shift_bias(problem, +1, s->step);
    if (lc_run_must_stop(run))
        return LC_GAVE_UP;
    lc_axpy(problem->size, 1, s->step, run->theta);
    return LC_STEPPED;
}

static lc_step iterate(void *state, lc_run *run) {
    lc_step step;
    size_t corrections = 0;
    while ((step = correct(state, run)) == LC_STEPPED)
        corrections++;
    return step == LC_STOPPED && corrections ? LC_STEPPED : step;
}

static bool fits(const lc_problem *problem) {
    const lc_design *design = &problem->design;
    return !design->x->start && design->cols > 2 * design->rows && !lc_is_penalised(problem) &&
           lc_hessian_fits(problem);
}

const lc_solver lc_interpolation = {.name = "pinv",
                                    .losses = 1 << LC_QUADRATIC,
                                    .solves = LC_SOLVES_SMOOTH,
                                    .polishes = true,
                                    .max_iter = 1,
                                    .fits = fits,
                                    .state_size = sizeof(interpolation),
                                    .set = set,
                                    .iterate = iterate};

bool lc_run_interpolation(lc_solve *solve, const lc_stage *stage, lc_error *error) {
    const lc_design *design = &solve->problem.design;
    lc_factor *factor = &solve->memo.row_factor;
    lc_pool pool = {0};
    const double *zeros = LC_NEW(&pool, double, design->rows);
    const lc_factor_input input = {.a = {design->cols, design->rows, column_of, &solve->problem,
                                         design->threads, .deadline = design->deadline},
                                   .magnitude = zeros,
                                   .ridge = zeros}; /* that forbids pivots */
    const bool factored = zeros && lc_factor_compute(factor, &input, LC_BY_CHOLESKY);
    lc_pool_free(&pool);
    *lc_design_rows_read(design) += (double)design->rows;
    if (!factored)
        return lc_driver_excuses(&solve->driver, error) && lc_solve_check(solve, error);
    if (!factor->safe || factor->rank < factor->size)
        return true;
    const bool ok = lc_run_stage(solve, stage, error);
    solve->shortest = solve->verdict.status == LC_OPTIMAL;
    return ok;
}

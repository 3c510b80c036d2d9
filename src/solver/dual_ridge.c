/* A ridge on dense data with fewer rows than features, by its dual. At the optimum w = X'α, with
 *
 *     (XX' + D) α + b = t   and   Σ α = 0,   where Dᵢᵢ = 1 / (C · weightᵢ).
 *
 * That needs only an n × n matrix K = XX' + D. The first step solves the equations, and each
 * further one solves them again for what rounding left. Where K is too near singular for that, no
 * step is taken, and another solver follows. */
#include <math.h>

#include "linalg/vector.h"
#include "problem/hessian.h"
#include "solver/solver.h"

/* Rows that are all but dependent have large α, which cancel in w and cost it as many digits as a
 * squared pivot is below its row's squared length. */
static const double LEAST_PIVOT = 1e-6;

typedef struct {
    lc_factor factor; /* of K */
    double *diagonal; /* D */
    double *of_ones;  /* K⁻¹ 1 */
    double *alpha;    /* class after class */
    double *residual; /* likewise */
    double *per_row, *step;
    double last_miss; /* ∞ before the first step */
} dual_ridge;

/* Centred rows sum to 0, which leaves XX' singular. A constant column mends that, and since Σ α = 0
 * it changes nothing else. */
static void column_of(const void *context, size_t j, double *column) {
    const lc_design *design = context;
    lc_design_column(design, j, column);
    if (j == 0)
        lc_scale(design->rows,
                 lc_norm(design->cols - 1, design->spread + 1) / sqrt((double)design->rows),
                 column);
}

/* XX' is kept for the next C. */
static bool factor(dual_ridge *s, const lc_run *run) {
    const lc_design *design = &run->problem->design;
    const size_t n = design->rows;
    const lc_rows columns = {
        design->cols, n, column_of, design, design->threads, .deadline = design->deadline};
    lc_memo *memo = run->memo;
    if (!memo->row_gram) {
        double *gram = LC_NEW(&memo->pool, double, n *n);
        memo->row_gram = gram && lc_gram_add(&columns, 1, gram) ? gram : NULL;
        *lc_design_rows_read(design) += (double)n;
    }
    const lc_factor_input input = {.a = columns,
                                   .ridge = s->diagonal,
                                   .magnitude = LC_NEW(run->pool, double, n),
                                   .gram = memo->row_gram};
    return input.gram && input.magnitude && lc_factor_compute(&s->factor, &input, LC_BY_CHOLESKY);
}

static bool set(void *state, lc_run *run) {
    dual_ridge *s = state;
    const lc_problem *problem = run->problem;
    const size_t n = problem->design.rows, cells = n * problem->width;
    *s = (dual_ridge){.diagonal = LC_NEW(run->pool, double, n),
                      .of_ones = LC_NEW(run->pool, double, n),
                      .alpha = LC_NEW(run->pool, double, cells),
                      .residual = LC_NEW(run->pool, double, cells),
                      .per_row = LC_NEW(run->pool, double, cells),
                      .step = LC_NEW(run->pool, double, problem->size),
                      .last_miss = INFINITY};
    if (run->pool->failed)
        return false;
    for (size_t i = 0; i < n; i++)
        s->diagonal[i] = lc_ridge(problem) / lc_weight(problem, i);
    if (!factor(s, run))
        return false;
    for (size_t i = 0; i < n; i++)
        s->of_ones[i] = 1;
    lc_factor_solve(&s->factor, s->of_ones);
    return true;
}

/* t − y − Dα, from the scores y in `per_row`. Returns its largest entry. */
static double find_residual(dual_ridge *s, const lc_problem *problem) {
    const size_t n = problem->design.rows, width = problem->width;
    for (size_t k = 0; k < width; k++)
        for (size_t i = 0; i < n; i++)
            s->residual[k * n + i] = lc_target_of(problem, i, k) - s->per_row[i * width + k] -
                                     s->diagonal[i] * s->alpha[k * n + i];
    return lc_largest(n * width, s->residual);
}

/* Δα = K⁻¹ (residual − Δb), with the Δb that makes Σ Δα = 0. */
static bool correct(dual_ridge *s, lc_run *run) {
    const lc_problem *problem = run->problem;
    const size_t n = problem->design.rows, p = problem->design.cols, width = problem->width;
    if (!lc_factor_solve_many(&s->factor, width, s->residual))
        return false;
    for (size_t k = 0; k < width; k++) {
        double *change = s->residual + k * n;
        const double bias_change = lc_sum(n, change) / lc_sum(n, s->of_ones);
        lc_axpy(n, -bias_change, s->of_ones, change);
        run->theta[k * p] += bias_change;
        for (size_t i = 0; i < n; i++)
            s->per_row[i * width + k] = change[i];
    }
    lc_axpy(n * width, 1, s->residual, s->alpha);
    lc_design_combine(&problem->design, width, s->per_row, s->step);
    if (lc_run_must_stop(run))
        return false;
    for (size_t k = 0; k < width; k++)
        lc_axpy(p - 1, 1, s->step + k * p + 1, run->theta + k * p + 1);
    return true;
}

static bool keeps_its_digits(const lc_factor *factor, const double *gram) {
    const size_t n = factor->size;
    bool keeps = factor->safe && factor->rank == n;
    for (size_t at = 0; keeps && at < n * n; at += n + 1)
        keeps = factor->r[at] * factor->r[at] >= LEAST_PIVOT * gram[at];
    return keeps;
}

static lc_step iterate(void *state, lc_run *run) {
    dual_ridge *s = state;
    const lc_problem *problem = run->problem;
    if (!keeps_its_digits(&s->factor, run->memo->row_gram))
        return LC_STOPPED;
    if (isinf(s->last_miss))
        lc_zero(problem->size, run->theta); /* as α is, and the scores */
    else if (!lc_design_scores(&problem->design, problem->width, run->theta, s->per_row))
        return LC_GAVE_UP;
    const double miss = find_residual(s, problem);
    if (!(miss < s->last_miss / 2) || miss <= lc_design_score_noise(&problem->design, run->theta))
        return LC_STOPPED;
    s->last_miss = miss;
    run->gap = 0;
    return correct(s, run) ? LC_STEPPED : LC_GAVE_UP;
}

static void finish(void *state, lc_run *run) {
    (void)run;
    lc_factor_free(&((dual_ridge *)state)->factor);
}

static bool fits(const lc_problem *problem) {
    const lc_design *design = &problem->design;
    return !design->x->start && design->cols > design->rows && lc_is_penalised(problem);
}

const lc_solver lc_dual_ridge = {.name = "cholesky",
                                 .losses = 1 << LC_QUADRATIC,
                                 .solves = LC_SOLVES_SMOOTH,
                                 .polishes = true,
                                 .max_iter = 20,
                                 .fits = fits,
                                 .state_size = sizeof(dual_ridge),
                                 .set = set,
                                 .iterate = iterate,
                                 .finish = finish};

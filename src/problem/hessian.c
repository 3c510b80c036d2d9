#include "problem/hessian.h"

#include <float.h>
#include <math.h>

#include "linalg/vector.h"
#include "problem/objective.h"

enum { LARGEST_ORDER = 5000, LARGEST_WIDE_CELLS = 1 << 26 };

/* Fetching and weighting a row, however short. */
static const double ROW_WORK = 100;

/* About a second of matrix products. */
static const double MODEST_WORK = 6e10;

double *lc_curvature_new(const lc_problem *problem, lc_pool *pool) {
    return lc_is_quadratic(problem) ? NULL
                                    : LC_NEW(pool, double, problem->design.rows * problem->width);
}

static double apply_curvature(const void *context, size_t first, size_t count, double *y) {
    const lc_hessian *h = context;
    const size_t width = h->problem->width;
    if (!lc_is_softmax(h->problem)) {
        for (size_t k = 0; k < width; k++)
            for (size_t i = 0; i < count; i++)
                y[i * width + k] *= lc_row_curvature(h, first + i, 0);
        return 0;
    }
    for (size_t i = first; i < first + count; i++, y += width) { /* D = diag(p) − p p' */
        const double *p = h->curvature + i * width;
        const double weight = lc_weight(h->problem, i);
        double mean = 0;
#pragma omp simd reduction(+ : mean)
        for (size_t k = 0; k < width; k++)
            mean += p[k] * y[k];
#pragma omp simd
        for (size_t k = 0; k < width; k++)
            y[k] = weight * p[k] * (y[k] - mean);
    }
    return 0;
}

void lc_hessian_product(const void *hessian, const double *v, double *out) {
    const lc_problem *problem = ((const lc_hessian *)hessian)->problem;
    lc_design_pass(&problem->design, problem->width, v, apply_curvature, hessian, out);
    lc_add_penalty_gradient(problem, v, out);
}

static void root_row(const void *context, size_t row, double *a) {
    const lc_hessian *h = context;
    lc_design_row(&h->problem->design, row, sqrt(lc_row_curvature(h, row, 0)), a);
}

lc_rows lc_hessian_root(const lc_hessian *h) {
    const lc_design *design = &h->problem->design;
    if (lc_is_softmax(h->problem))
        return lc_softmax_root(h);
    return (lc_rows){
        design->rows, design->cols, root_row, h, design->threads, .deadline = design->deadline};
}

static size_t root_height(const lc_problem *problem) {
    return lc_hessian_root(&(lc_hessian){problem, NULL}).rows;
}

/* Without a ridge, a wide matrix is factored as it stands, and no square matrix is formed. */
static bool is_wide(const lc_problem *problem) {
    return problem->penalty.l2 == 0 && root_height(problem) < lc_hessian_order(problem);
}

bool lc_hessian_fits(const lc_problem *problem) {
    const size_t order = lc_hessian_order(problem);
    return order <= LARGEST_ORDER ||
           (is_wide(problem) && root_height(problem) * order <= LARGEST_WIDE_CELLS);
}

double lc_hessian_work(const lc_problem *problem) {
    const double rows = (double)root_height(problem), order = (double)lc_hessian_order(problem);
    if (is_wide(problem)) /* pivoted QR, and the removal of the null space */
        return (3 * rows + 600) * rows * order;
    /* A product of two non-zeros, added on its own, costs about 200 of a dense one. */
    const double length =
        lc_design_row_length(&problem->design) * order / (double)problem->design.cols;
    return rows * (ROW_WORK + fmin(order * order, 200 * length * length + 20 * order)) +
           order * order * order / 3;
}

double lc_pass_work(const lc_problem *problem) {
    const double entries = (double)problem->design.rows * lc_design_row_length(&problem->design);
    return entries * (LC_MEMORY_BOUND + 2 * (double)(problem->width - 1));
}

bool lc_hessian_affordable(const lc_problem *problem) {
    /* However many the rows, the matrix is worth the few hundred passes that could replace it. */
    const double pass =
        (double)(problem->design.rows * problem->width) * lc_design_row_length(&problem->design);
    return lc_hessian_fits(problem) && lc_hessian_work(problem) <= fmax(MODEST_WORK, 3000 * pass);
}

bool lc_thin_hessian_serves(const lc_problem *problem) {
    return problem->loss->family == LC_SMOOTH && problem->width == 1 && problem->penalty.l1 == 0 &&
           lc_is_very_tall(problem) && lc_hessian_affordable(problem);
}

lc_factor_input lc_hessian_input(const lc_hessian *h, lc_pool *pool) {
    const lc_problem *problem = h->problem;
    const size_t order = lc_hessian_order(problem);
    double *ridge = LC_NEW(pool, double, order), *magnitude = LC_NEW(pool, double, order);
    lc_factor_input input = {.a = lc_hessian_root(h),
                             .ridge = problem->penalty.l2 > 0 ? ridge : NULL,
                             .magnitude = magnitude};
    /* Under a ridge no column is dependent, however coarsely the file rounded it. */
    const double *sizes =
        problem->penalty.l2 > 0 ? problem->design.reach : problem->design.magnitude;
    for (size_t j = 0; !pool->failed && j < order; j++) {
        ridge[j] = lc_is_bias(problem, j) ? 0 : lc_ridge(problem);
        magnitude[j] = sizes[j % problem->design.cols];
    }
    const size_t blocks = lc_is_softmax(problem) ? problem->width : 1;
    for (size_t i = 0; i < problem->design.rows; i++)
        for (size_t k = 0; k < blocks; k++)
            input.mass += lc_row_curvature(h, i, k);
    *lc_design_rows_read(&problem->design) += (double)problem->design.rows;
    return input;
}

bool lc_hessian_factor(const lc_hessian *h, lc_factor_method method, lc_factor *factor) {
    lc_pool pool = {0};
    const lc_factor_input input = lc_hessian_input(h, &pool);
    const bool ok = !pool.failed && lc_factor_compute(factor, &input, method);
    lc_pool_free(&pool);
    return ok;
}

double lc_newton_step(const lc_problem *problem, const lc_factor *factor, const double *gradient,
                      double *step) {
    lc_copy(problem->size, gradient, step);
    lc_scale(problem->size, -1 / problem->cost, step);
    if (problem->size == factor->size)
        lc_factor_solve(factor, step);
    else if (!lc_factor_solve_many(factor, problem->width, step))
        return NAN;
    return fmax(0, -lc_dot(problem->size, gradient, step));
}

/* Z − r r'Z / ‖r‖² is orthogonal to r, and its column j differs from Z's by |gⱼ| / ‖r‖. */
bool lc_gradient_is_rounding(const lc_problem *problem, const double *gradient, double loss) {
    const double noise = 16 * DBL_EPSILON * sqrt(2 * problem->mass * loss);
    for (size_t j = 0; j < problem->size; j++)
        if (!(fabs(gradient[j]) <= noise * problem->design.spread[j % problem->design.cols]))
            return false;
    return true;
}

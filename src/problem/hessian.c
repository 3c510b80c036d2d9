#include "problem/hessian.h"

#include <math.h>

#include "linalg/vector.h"

enum { LARGEST_ORDER = 5000, LARGEST_WIDE_CELLS = 1 << 26 };

/* About a second of matrix products. */
static const double MODEST_WORK = 6e10;

double *lc_curvature_new(const lc_problem *problem, lc_pool *pool) {
    return LC_NEW(pool, double,
                  problem->kind == LC_LOGISTIC ? problem->design.rows * problem->width : 0);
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
        double mean = 0;
        for (size_t k = 0; k < width; k++)
            mean += p[k] * y[k];
        for (size_t k = 0; k < width; k++)
            y[k] = lc_weight(h->problem, i) * p[k] * (y[k] - mean);
    }
    return 0;
}

void lc_hessian_product(const void *hessian, const double *v, double *out) {
    const lc_problem *problem = ((const lc_hessian *)hessian)->problem;
    const size_t p = problem->design.cols;
    lc_design_pass(&problem->design, problem->width, v, apply_curvature, hessian, out);
    lc_scale(problem->size, problem->cost, out);
    for (size_t k = 0; problem->penalty == LC_RIDGE && k < problem->width; k++)
        lc_axpy(p - 1, 1, v + k * p + 1, out + k * p + 1);
}

static void root_row(const void *context, size_t row, double *a) {
    const lc_hessian *h = context;
    lc_design_row(&h->problem->design, row, sqrt(lc_row_curvature(h, row, 0)), a);
}

/* diag(p) − p p' = Σₖ pₖ (eₖ − p)(eₖ − p)', so each row of the data gives one for each class. */
static void softmax_root_row(const void *context, size_t index, double *a) {
    const lc_hessian *h = context;
    const lc_design *design = &h->problem->design;
    const size_t width = h->problem->width, row = index / width, k = index % width;
    const double *p = h->curvature + row * width, root = sqrt(lc_weight(h->problem, row) * p[k]);
    double others = 0;
    for (size_t c = 0; c < width; c++)
        others += c == k ? 0 : p[c];
    for (size_t c = 0; c < width; c++)
        lc_design_row(design, row, root * (c == k ? others : -p[c]), a + c * design->cols);
}

lc_rows lc_hessian_root(const lc_hessian *h) {
    const lc_design *design = &h->problem->design;
    const bool softmax = lc_is_softmax(h->problem);
    return (lc_rows){design->rows * (softmax ? h->problem->width : 1), lc_hessian_order(h->problem),
                     softmax ? softmax_root_row : root_row, h, design->threads};
}

static size_t root_height(const lc_problem *problem) {
    return lc_hessian_root(&(lc_hessian){problem, NULL}).rows;
}

/* Without a ridge, a wide matrix is factored as it stands, and no square matrix is formed. */
static bool is_wide(const lc_problem *problem) {
    return problem->penalty != LC_RIDGE && root_height(problem) < lc_hessian_order(problem);
}

bool lc_hessian_fits(const lc_problem *problem) {
    const size_t order = lc_hessian_order(problem);
    return order <= LARGEST_ORDER ||
           (is_wide(problem) && root_height(problem) * order <= LARGEST_WIDE_CELLS);
}

double lc_hessian_work(const lc_problem *problem) {
    const double rows = (double)root_height(problem), order = (double)lc_hessian_order(problem);
    if (is_wide(problem)) /* pivoted QR runs some fifteen times slower than a matrix product */
        return 30 * rows * rows * order;
    return (rows + order / 3) * order * order;
}

bool lc_hessian_affordable(const lc_problem *problem) {
    /* However many the rows, the matrix is worth the few hundred passes that could replace it. */
    const double pass =
        (double)(problem->design.rows * problem->width) * lc_design_row_length(&problem->design);
    return lc_hessian_fits(problem) && lc_hessian_work(problem) <= fmax(MODEST_WORK, 3000 * pass);
}

static bool is_current(const lc_problem *problem, lc_factor_method method) {
    const lc_hessian_cache *cache = problem->cache;
    return problem->kind == LC_LSQ && cache->factor.size &&
           cache->factor_ridge == lc_ridge(problem) &&
           (method == LC_BY_EITHER ? cache->factor.safe : method == cache->factor.method);
}

static bool keep_gram(lc_hessian_cache *cache, const lc_rows *a) {
    if (cache->gram)
        return true;
    double *gram = LC_NEW(&cache->pool, double, a->cols * a->cols);
    cache->gram = gram && lc_gram_add(a, 1, gram) ? gram : NULL;
    return cache->gram;
}

const lc_factor *lc_hessian_factor(const lc_hessian *h, lc_factor_method method) {
    const lc_problem *problem = h->problem;
    lc_hessian_cache *cache = problem->cache;
    if (is_current(problem, method))
        return &cache->factor;
    const size_t order = lc_hessian_order(problem);
    lc_pool pool = {0};
    double *ridge = LC_NEW(&pool, double, order), *magnitude = LC_NEW(&pool, double, order);
    lc_factor_input input = {.a = lc_hessian_root(h),
                             .ridge = problem->penalty == LC_RIDGE ? ridge : NULL,
                             .magnitude = magnitude};
    /* Under a ridge no column is dependent, however coarsely the file rounded it. */
    const double *sizes = input.ridge ? problem->design.reach : problem->design.magnitude;
    bool ok = !pool.failed;
    for (size_t j = 0; ok && j < order; j++) {
        ridge[j] = lc_is_bias(problem, j) ? 0 : lc_ridge(problem);
        magnitude[j] = sizes[j % problem->design.cols];
    }
    const size_t blocks = lc_is_softmax(problem) ? problem->width : 1;
    for (size_t i = 0; i < problem->design.rows; i++)
        for (size_t k = 0; k < blocks; k++)
            input.mass += lc_row_curvature(h, i, k);
    if (problem->kind == LC_LSQ && problem->penalty == LC_RIDGE && method != LC_BY_QR) {
        ok = ok && keep_gram(cache, &input.a); /* for the next C */
        input.gram = cache->gram;
    }
    ok = ok && lc_factor_compute(&cache->factor, &input, method);
    cache->factor_ridge = lc_ridge(problem);
    *lc_design_rows_read(&problem->design) += (double)problem->design.rows;
    lc_pool_free(&pool);
    return ok ? &cache->factor : NULL;
}

double lc_newton_step(const lc_problem *problem, const double *gradient, double *step) {
    const lc_factor *factor = &problem->cache->factor;
    lc_copy(problem->size, gradient, step);
    lc_scale(problem->size, -1 / problem->cost, step);
    for (size_t start = 0; start < problem->size; start += factor->size)
        lc_factor_solve(factor, step + start);
    return fmax(0, -lc_dot(problem->size, gradient, step));
}

void lc_hessian_cache_free(lc_hessian_cache *cache) {
    lc_factor_free(&cache->factor);
    lc_pool_free(&cache->pool);
    cache->gram = cache->sampled = NULL;
}

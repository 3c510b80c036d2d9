#include "problem/scatter.h"

#include "linalg/product.h"
#include "linalg/vector.h"

/* Enough columns for a matrix product to run at full speed. */
enum { PRODUCT_WIDTH = 32 };

static void deviation(const void *context, size_t i, double *a) {
    const lc_scatter *s = context;
    const double *mu = s->mu + lc_class_of(s->problem, i) * s->p;
    const double root = sqrt(lc_weight(s->problem, i));
    lc_design_row(&s->problem->design, i, 1, a);
    a[0] = 0;
#pragma omp simd
    for (size_t j = 1; j < s->p; j++)
        a[j] = root * (a[j] - s->centre[j] - mu[j]) * s->unit[j];
}

lc_rows lc_scatter_rows(const lc_scatter *s) {
    const lc_design *design = &s->problem->design;
    return (lc_rows){
        design->rows, s->p, deviation, s, design->threads, .deadline = design->deadline};
}

static void measure_means(lc_scatter *s) {
    const lc_problem *problem = s->problem;
    const size_t p = s->p;
    for (size_t i = 0; i < problem->design.rows; i++)
        lc_design_add(&problem->design, i, lc_weight(problem, i),
                      s->mu + lc_class_of(problem, i) * p);
    for (size_t k = 0; k < s->classes; k++) {
        s->n[k] = s->mu[k * p];
        s->mu[k * p] = 0;
        lc_axpy(p, 1 / problem->mass, s->mu + k * p, s->centre);
    }
    for (size_t k = 0; k < s->classes; k++) {
        lc_scale(p, 1 / s->n[k], s->mu + k * p);
        lc_axpy(p, -1, s->centre, s->mu + k * p);
    }
}

bool lc_scatter_measure(lc_scatter *s, const lc_problem *problem, lc_pool *pool) {
    const lc_design *design = &problem->design;
    const size_t p = design->cols, classes = lc_max(2, problem->width);
    *s = (lc_scatter){.problem = problem,
                      .classes = classes,
                      .p = p,
                      .n = LC_NEW(pool, double, classes),
                      .centre = LC_NEW(pool, double, p),
                      .mu = LC_NEW(pool, double, classes *p),
                      .diagonal = LC_NEW(pool, double, p),
                      .unit = LC_NEW(pool, double, p)};
    double *a = LC_NEW(pool, double, p);
    if (pool->failed)
        return false;
    measure_means(s);
    for (size_t j = 1; j < p; j++)
        s->unit[j] = 1;
    for (size_t i = 0; i < design->rows; i++) {
        if (i % LC_BLOCK_ROWS == 0 && lc_overdue(design->deadline))
            return false;
        deviation(s, i, a);
#pragma omp simd
        for (size_t j = 0; j < p; j++)
            s->diagonal[j] += a[j] * a[j];
    }
    for (size_t j = 1; j < p; j++)
        s->trace += s->diagonal[j];
    *lc_design_rows_read(design) += 2 * (double)design->rows;
    return true;
}

bool lc_scatter_times(const lc_scatter *s, size_t width, const double *v, double *u) {
    lc_design design = s->problem->design;
    lc_pool pool = {0};
    double *at_mean = LC_NEW(&pool, double, s->classes *width);
    const bool ok = lc_design_prepare(&design, width, design.threads, &pool) &&
                    lc_design_scores(&design, width, v, u) &&
                    lc_add_product((lc_team){design.threads, design.deadline}, 1,
                                   lc_array_of(s->mu, s->classes, s->p),
                                   lc_transposed(lc_array_of((double *)v, width, s->p)),
                                   lc_array_of(at_mean, s->classes, width));
    for (size_t c = 0; ok && c < width; c++) {
        const double at_centre = lc_dot(s->p, s->centre, v + c * s->p);
        for (size_t i = 0; i < design.rows; i++)
            u[i * width + c] =
                sqrt(lc_weight(s->problem, i)) *
                (u[i * width + c] - at_centre - at_mean[lc_class_of(s->problem, i) * width + c]);
    }
    lc_pool_free(&pool);
    return ok;
}

/* Taking each class's mean from the rows of X is the same as taking it from the coefficients. */
bool lc_scatter_combine(const lc_scatter *s, size_t width, double *u, double *v) {
    const lc_problem *problem = s->problem;
    lc_pool pool = {0};
    double *mean = LC_NEW(&pool, double, s->classes *width);
    lc_design design = problem->design;
    if (!lc_design_prepare(&design, width, design.threads, &pool)) {
        lc_pool_free(&pool);
        return false;
    }
    for (size_t i = 0; i < problem->design.rows; i++) {
        const size_t k = lc_class_of(problem, i);
        lc_scale(width, sqrt(lc_weight(problem, i)), u + i * width);
        lc_axpy(width, 1 / s->n[k], u + i * width, mean + k * width);
    }
    for (size_t i = 0; i < problem->design.rows; i++)
        lc_axpy(width, -lc_weight(problem, i), mean + lc_class_of(problem, i) * width,
                u + i * width);
    lc_design_combine(&design, width, u, v);
    for (size_t c = 0; c < width; c++)
        v[c * s->p] = 0;
    lc_pool_free(&pool);
    return !lc_overdue(problem->design.deadline);
}

bool lc_scatter_row_products(const lc_scatter *s, lc_columns_taker *take, void *context) {
    const lc_rows a = lc_scatter_rows(s);
    lc_pool pool = {0};
    double *block = LC_NEW(&pool, double, PRODUCT_WIDTH * s->p);
    double *columns = LC_NEW(&pool, double, PRODUCT_WIDTH *a.rows);
    bool ok = !pool.failed;
    for (size_t first = 0; ok && first < a.rows; first += PRODUCT_WIDTH) {
        const size_t width = lc_rows_fill(&a, first, PRODUCT_WIDTH, block);
        ok = lc_scatter_times(s, width, block, columns);
        if (ok)
            take(context, first, width, columns);
    }
    lc_pool_free(&pool);
    return ok;
}

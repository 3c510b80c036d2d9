#include "problem/problem.h"

#include <math.h>

#include "linalg/vector.h"

bool lc_is_very_tall(const lc_problem *problem) {
    return problem->design.rows / LC_THINNING >= lc_max(1000, 50 * problem->size);
}

bool lc_problem_subset(const lc_problem *problem, const size_t *rows, size_t count,
                       lc_problem *subset, lc_pool *pool) {
    size_t *pick = LC_NEW(pool, size_t, count);
    lc_sign *t = problem->t ? LC_NEW(pool, lc_sign, count) : NULL;
    uint16_t *label = problem->label ? LC_NEW(pool, uint16_t, count) : NULL;
    double *weight = problem->weight ? LC_NEW(pool, double, count) : NULL, mass = 0;
    if (pool->failed)
        return false;
    for (size_t i = 0; i < count; i++) {
        pick[i] = lc_design_source(&problem->design, rows[i]);
        if (t)
            t[i] = problem->t[rows[i]];
        if (label)
            label[i] = problem->label[rows[i]];
        if (weight)
            weight[i] = problem->weight[rows[i]];
        mass += lc_weight(problem, rows[i]);
    }
    *subset = *problem;
    subset->design.pick = pick;
    subset->design.rows = count;
    subset->t = t;
    subset->label = label;
    subset->weight = weight;
    subset->mass = mass;
    return true;
}

bool lc_problem_thin(const lc_problem *problem, lc_problem *thin, lc_pool *pool) {
    enum { RUN = 12 }; /* neighbouring rows are taken together, which suits the cache */
    const size_t count = problem->design.rows / LC_THINNING / RUN * RUN;
    size_t *rows = LC_NEW(pool, size_t, count);
    for (size_t i = 0; rows && i < count; i++)
        rows[i] = i / RUN * RUN * LC_THINNING + i % RUN;
    if (!rows || !lc_problem_subset(problem, rows, count, thin, pool))
        return false;
    thin->cost *= problem->mass / thin->mass;
    return true;
}

static bool origin_fills_gaps(const lc_problem *problem) {
    const lc_design *design = &problem->design;
    for (size_t j = 0; design->x->start && j < design->x->cols; j++)
        if (problem->origin[j] != 0 && design->centre[j] == 0)
            return true;
    return false;
}

static const lc_matrix *dense_copy(const lc_design *design, lc_pool *pool) {
    const lc_matrix *x = design->x;
    double *values = LC_NEW(pool, double, lc_product(x->rows, x->cols));
    for (size_t i = 0; values && i < design->rows; i++)
        lc_matrix_row(x, lc_design_source(design, i),
                      values + lc_design_source(design, i) * x->cols);
    return lc_pool_copy(pool, &(lc_matrix){x->rows, x->cols, values, NULL, NULL}, 1, sizeof *x);
}

lc_problem lc_problem_uncentred(const lc_problem *problem, lc_pool *pool) {
    lc_problem uncentred = *problem;
    uncentred.design.centre = problem->origin;
    if (origin_fills_gaps(problem))
        uncentred.design.x = dense_copy(&problem->design, pool);
    return uncentred;
}

void lc_shift_bias(const lc_problem *problem, double sign, double *theta) {
    const size_t p = problem->design.cols;
    for (size_t k = 0; problem->offset && k < problem->width; k++)
        theta[k * p] += sign * lc_dot(p - 1, problem->offset + 1, theta + k * p + 1);
}

double lc_largest_score(const lc_problem *problem, const double *v) {
    double sum = 0;
    for (size_t start = 0; start < problem->size; start += problem->design.cols)
        for (size_t j = 0; j < problem->design.cols; j++)
            sum += problem->design.reach[j] * fabs(v[start + j]);
    return sum;
}

#include "problem/problem.h"

#include <math.h>

#include "linalg/vector.h"

/* An exact fit has the optimum 0, and no gap is small relative to that. Below this fraction of
 * where it started, an unpenalised objective is measured against that fraction instead. */
static const double VANISHED = 1e-10;

size_t lc_class_of(const lc_problem *problem, size_t row) {
    if (problem->width == 1)
        return problem->t[row] > 0;
    size_t k = 0;
    while (problem->t[row * problem->width + k] < 0)
        k++;
    return k;
}

double lc_penalty_value(const lc_problem *problem, const double *theta) {
    const size_t d = problem->design.cols - 1;
    double sum = 0;
    for (size_t k = 0; k < problem->width; k++) {
        const double *w = theta + k * (d + 1) + 1;
        if (problem->penalty == LC_RIDGE)
            sum += lc_dot(d, w, w) / 2;
        for (size_t j = 0; problem->penalty == LC_LASSO && j < d; j++)
            sum += fabs(w[j]);
    }
    return sum;
}

double lc_objective_at_zero(const lc_problem *problem) {
    const double width = (double)problem->width;
    return problem->cost * problem->mass *
           (problem->kind == LC_LSQ ? width / 2 : log(fmax(2, width)));
}

double lc_gap_scale(const lc_problem *problem, double objective) {
    if (problem->penalty != LC_UNPENALISED)
        return objective;
    return fmax(objective, VANISHED * lc_objective_at_zero(problem));
}

bool lc_is_very_tall(const lc_problem *problem) {
    return problem->design.rows / LC_THINNING >= lc_max(1000, 50 * problem->size);
}

bool lc_problem_thin(const lc_problem *problem, lc_problem *thin, lc_pool *pool) {
    enum { RUN = 12 }; /* neighbouring rows are taken together, which suits the cache */
    const size_t width = problem->width, count = problem->design.rows / LC_THINNING / RUN * RUN;
    size_t *pick = LC_NEW(pool, size_t, count);
    lc_sign *t = LC_NEW(pool, lc_sign, count * width);
    double *weight = problem->weight ? LC_NEW(pool, double, count) : NULL, mass = 0;
    if (pool->failed)
        return false;
    for (size_t i = 0; i < count; i++) {
        const size_t row = i / RUN * RUN * LC_THINNING + i % RUN;
        pick[i] = lc_design_source(&problem->design, row);
        for (size_t k = 0; k < width; k++)
            t[i * width + k] = problem->t[row * width + k];
        if (weight)
            weight[i] = problem->weight[row];
        mass += lc_weight(problem, row);
    }
    *thin = *problem;
    thin->design.pick = pick;
    thin->design.rows = count;
    thin->t = t;
    thin->weight = weight;
    thin->mass = mass;
    thin->cost *= problem->mass / mass;
    thin->cache = NULL;
    return true;
}

lc_problem lc_problem_uncentred(const lc_problem *problem) {
    lc_problem uncentred = *problem;
    uncentred.design.centre = problem->origin;
    return uncentred;
}

void lc_shift_bias(const lc_problem *problem, double sign, double *theta) {
    const size_t p = problem->design.cols;
    for (size_t k = 0; k < problem->width; k++)
        theta[k * p] += sign * lc_dot(p - 1, problem->offset + 1, theta + k * p + 1);
}

#include "kernel/problem.h"

bool lc_kernel_scores(const lc_kernel_problem *problem, lc_team team, lc_points at,
                      const double *beta, double *f) {
    const size_t n = problem->points.count, width = problem->posed->width;
    lc_pool pool = {0};
    size_t *support = LC_NEW(&pool, size_t, n), count = 0;
    for (size_t i = 0; support && i < n; i++)
        if (width > 1 || beta[i] != 0)
            support[count++] = i;
    double *weights = LC_NEW(&pool, double, width *count);
    for (size_t k = 0; weights && k < width * count; k++)
        weights[k] = beta[width > 1 ? k : support[k]];
    const lc_points from = lc_points_among(problem->points, support, count, &pool);
    const bool ok =
        !pool.failed && lc_kernel_product(problem->kernel, team, at, from, width, weights, f);
    lc_pool_free(&pool);
    return ok;
}

double lc_dual_mass(const lc_kernel_problem *problem, const double *beta) {
    double mass = 0;
    for (size_t i = 0; i < problem->points.count; i++)
        mass += fabs(beta[i]) * problem->length[i];
    return mass;
}

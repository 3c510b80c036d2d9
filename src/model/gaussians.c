#include "model/gaussians.h"

#include <math.h>

lc_gaussians *lc_gaussians_new(lc_gaussian_shape shape, size_t classes, size_t features,
                               lc_pool *pool) {
    const lc_gaussians g = {.shape = shape,
                            .classes = classes,
                            .features = features,
                            .priors = LC_NEW(pool, double, classes),
                            .means = LC_NEW(pool, double, lc_product(classes, features)),
                            .shrinkages = LC_NEW(pool, double, classes)};
    return pool->failed ? NULL : lc_pool_copy(pool, &g, 1, sizeof g);
}

double lc_gaussian_covariance(const lc_gaussians *g, size_t k, size_t i, size_t j) {
    if (!g->roots)
        return NAN;
    const double *r = lc_gaussian_root(g, k);
    if (g->shape == LC_OWN_VARIANCES)
        return i == j ? r[i] * r[i] : 0;
    double sum = 0;
    for (size_t m = 0; m <= lc_min(i, j); m++)
        sum += r[m * g->features + i] * r[m * g->features + j];
    return sum;
}

size_t lc_level_count(const lc_schema *schema) {
    size_t count = 0;
    for (size_t c = 0; c < schema->column_count; c++)
        count += schema->columns[c].level_count;
    return count;
}

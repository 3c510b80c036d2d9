/* Classes as Gaussians, in the file's units: what lda, qda and naive-bayes estimate. */
#ifndef LC_MODEL_GAUSSIANS_H
#define LC_MODEL_GAUSSIANS_H

#include "data/schema.h"

typedef enum {
    LC_ONE_COVARIANCE,  /* lda */
    LC_OWN_COVARIANCES, /* qda */
    LC_OWN_VARIANCES    /* naive-bayes */
} lc_gaussian_shape;

typedef struct lc_gaussians {
    lc_gaussian_shape shape;
    size_t classes, features;
    double *priors; /* 0 for a class that had no rows, whose other numbers are 0 too */
    double *means;
    double *shrinkages; /* as used, for each class */

    /* Each covariance as the upper triangle R with R'R = Σ, which keeps the digits that Σ would
     * lose; of variances, the deviations. NULL where lda had too many features to keep it. */
    double *roots;

    /* naive-bayes: for each class, the probability of each level of each text column. Their
     * features have the deviation 0. */
    size_t levels;
    double *frequencies;
} lc_gaussians;

/* With all but the roots and frequencies. NULL without memory. */
lc_gaussians *lc_gaussians_new(lc_gaussian_shape shape, size_t classes, size_t features,
                               lc_pool *pool);

static inline double *lc_gaussian_mean(const lc_gaussians *g, size_t k) {
    return g->means + k * g->features;
}

/* How many numbers a root has. */
static inline size_t lc_gaussian_root_size(const lc_gaussians *g) {
    return g->shape == LC_OWN_VARIANCES ? g->features : lc_product(g->features, g->features);
}

static inline double *lc_gaussian_root(const lc_gaussians *g, size_t k) {
    return g->roots + (g->shape == LC_ONE_COVARIANCE ? 0 : k * lc_gaussian_root_size(g));
}

/* Of features i and j in class k, as the model uses it: after pooling and shrinkage. NaN where it
 * was not kept. */
double lc_gaussian_covariance(const lc_gaussians *g, size_t k, size_t i, size_t j);

/* Of all the text columns together. */
size_t lc_level_count(const lc_schema *schema);

#endif

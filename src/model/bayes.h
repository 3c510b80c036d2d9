/* The predictor of classes that have covariances, or variances, of their own. */
#ifndef LC_MODEL_BAYES_H
#define LC_MODEL_BAYES_H

#include "model/gaussians.h"
#include "model/predictor.h"

/* `g` must outlive it. `terms` tells which features stand for text. NULL without memory. */
lc_predictor *lc_bayes_new(const lc_gaussians *g, const lc_schema *terms, lc_pool *pool);

bool lc_is_bayes(const lc_predictor *predictor);

#endif

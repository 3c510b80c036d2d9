/* The linear predictor, y = b + w·x. The features' scaling is folded into its weights. */
#ifndef LC_MODEL_LINEAR_H
#define LC_MODEL_LINEAR_H

#include "model/predictor.h"

typedef struct {
    lc_predictor predictor;
    double *theta; /* (b, w) for each score */

    /* Fisher's directions where the fit found them, the most telling first. */
    size_t direction_count;
    double *directions;
} lc_linear;

/* With weights of 0. NULL without memory. */
lc_linear *lc_linear_new(size_t features, size_t scores, lc_pool *pool);

/* NULL for another kind of predictor, or for none. */
lc_linear *lc_as_linear(lc_predictor *predictor);

static inline double *lc_linear_theta(const lc_linear *linear, size_t score) {
    return linear->theta + score * (linear->predictor.features + 1);
}

#endif

/* The steps from a data set's encoded columns to the features that a problem is posed on. They are
 * learnt on the training rows, and a model keeps them. Its schema is the step before these. */
#ifndef LC_DATA_PIPELINE_H
#define LC_DATA_PIPELINE_H

#include "data/expansion.h"
#include "data/scaling.h"

/* The steps, in order. */
typedef struct {
    lc_expansion expansion; /* which scales its own inputs */

    /* Feature j is scaled to (x − origin[j]) · factor[j]; both are NULL where nothing is. This step
     * is folded into the predictor, so scoring does not repeat it. */
    double *origin, *factor;
} lc_pipeline;

/* Without memory the pool is left failed. */
lc_pipeline lc_pipeline_of(const lc_expansion *expansion, const lc_scaling *scaling, lc_pool *pool);

/* What a weight in the file's units is on the scaled feature. */
static inline double lc_scaled_weight(const lc_pipeline *pipeline, size_t j, double weight) {
    return pipeline->factor ? weight / pipeline->factor[j] : weight;
}

#endif

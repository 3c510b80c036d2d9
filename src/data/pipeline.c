#include "data/pipeline.h"

lc_pipeline lc_pipeline_of(const lc_expansion *expansion, const lc_scaling *scaling,
                           lc_pool *pool) {
    const size_t d = scaling->design.cols - 1;
    lc_pipeline pipeline = {.expansion = lc_expansion_copy(expansion, pool)};
    size_t j = 0;
    while (j < d && scaling->origin[j] == 0 && scaling->design.factor[j] == 1)
        j++;
    if (j < d) {
        pipeline.origin = lc_pool_copy(pool, scaling->origin, d, sizeof(double));
        pipeline.factor = lc_pool_copy(pool, scaling->design.factor, d, sizeof(double));
    }
    return pipeline;
}

#include "data/pipeline.h"

lc_pipeline lc_pipeline_of(const lc_scaling *scaling, lc_pool *pool) {
    const size_t d = scaling->design.cols - 1;
    size_t j = 0;
    while (j < d && scaling->origin[j] == 0 && scaling->design.factor[j] == 1)
        j++;
    if (j == d)
        return (lc_pipeline){0};
    return (lc_pipeline){lc_pool_copy(pool, scaling->origin, d, sizeof(double)),
                         lc_pool_copy(pool, scaling->design.factor, d, sizeof(double))};
}

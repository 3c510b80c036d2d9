#include "kernel/dual.h"

#include <math.h>

lc_dual lc_dual_new(size_t count, lc_pool *pool) {
    return (lc_dual){count,
                     LC_NEW(pool, double, count),
                     LC_NEW(pool, double, count),
                     LC_NEW(pool, double, count),
                     LC_NEW(pool, double, count),
                     LC_NEW(pool, double, count)};
}

lc_dual lc_dual_among(const lc_dual *dual, const size_t *rows, size_t count, lc_pool *pool) {
    const lc_dual part = lc_dual_new(count, pool);
    for (size_t r = 0; !pool->failed && r < count; r++) {
        part.beta[r] = dual->beta[rows[r]];
        part.g[r] = dual->g[rows[r]];
        part.low[r] = dual->low[rows[r]];
        part.high[r] = dual->high[rows[r]];
        part.ridge[r] = dual->ridge[rows[r]];
    }
    return part;
}

lc_bias_range lc_dual_bias_range(const lc_dual *dual) {
    lc_bias_range range = {-INFINITY, INFINITY};
    for (size_t i = 0; i < dual->count; i++) {
        const double g = dual->g[i];
        range.low = ((g > range.low) & lc_can_rise(dual, i)) ? g : range.low;
        range.high = ((g < range.high) & lc_can_fall(dual, i)) ? g : range.high;
    }
    return range;
}

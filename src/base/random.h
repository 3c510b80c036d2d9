/* Seeded random numbers. */
#ifndef LC_BASE_RANDOM_H
#define LC_BASE_RANDOM_H

#include <gsl/gsl_rng.h>

#include "base/pool.h"

/* A Mersenne twister that lives in the pool, because gsl_rng_alloc reports failure through GSL's
 * global handler. NULL without memory. */
static inline gsl_rng *lc_random_new(lc_pool *pool, size_t seed) {
    gsl_rng *rng = LC_NEW(pool, gsl_rng, 1);
    void *state = lc_pool_alloc(pool, 1, gsl_rng_mt19937->size);
    if (!rng || !state)
        return NULL;
    *rng = (gsl_rng){gsl_rng_mt19937, state};
    gsl_rng_set(rng, seed + 1); /* mt19937 would treat 0 as 4357 */
    return rng;
}

#endif

/* Brings an SVM's dual near its optimum, with only a few rows of K at a time. */
#ifndef LC_KERNEL_DECOMPOSITION_H
#define LC_KERNEL_DECOMPOSITION_H

#include "kernel/cache.h"
#include "kernel/dual.h"
#include "kernel/single.h"
#include "solver/driver.h"

typedef struct lc_decomposition {
    /* The caller's. β and g are kept up to date, to single precision. */
    lc_dual dual;
    const lc_kernel *kernel;
    lc_points points;
    lc_kernel_cache *cache;
    lc_team team;
    size_t spare_bytes; /* for the cache of a shrunken problem */
    double tolerance;   /* it stops once the rows disagree on the bias by no more than this */

    double violation; /* by how much they do */
    size_t steps;

    size_t *rows; /* the working set, newest first */
    lc_pairs pairs;
    bool *chosen;
    double *scratch;

    struct lc_decomposition *shrunken; /* the same on the rows that are still in doubt; or NULL */
    size_t *in_doubt;
    lc_pool pool, shrunken_pool;
} lc_decomposition;

/* False without memory. */
bool lc_decomposition_start(lc_decomposition *s);
lc_step lc_decomposition_step(lc_decomposition *whole);

/* Brings β up to date, and g too unless that is false for lack of time. Frees the method. */
bool lc_decomposition_end(lc_decomposition *s);

#endif

/* The kernel's values in single precision, which is enough to tell which rows matter. Rows of K are
 * computed in batches, and the last used are kept. Where a value costs no more to compute than to
 * fetch, none are. Each function is false without memory or time. */
#ifndef LC_KERNEL_CACHE_H
#define LC_KERNEL_CACHE_H

#include "kernel/kernel.h"

typedef struct lc_kernel_cache lc_kernel_cache;

/* The least with which a cache works. */
size_t lc_cache_least_bytes(size_t points);

/* The kernel and the points must outlast it. Only the memory that it fills counts as used. */
lc_kernel_cache *lc_cache_new(const lc_kernel *kernel, lc_points points, size_t bytes,
                              size_t threads, lc_pool *pool);

/* The most rows that lc_cache_square() takes. */
size_t lc_cache_batch(const lc_kernel_cache *cache);

/* Whether values have had to be computed more than once. */
bool lc_cache_recomputes(const lc_kernel_cache *cache);

/* The count × count matrix among the given rows. */
bool lc_cache_square(lc_kernel_cache *cache, lc_team team, const size_t *rows, size_t count,
                     float *k);

/* g −= Σ change[r] · (row rows[r] of K). */
bool lc_cache_subtract(lc_kernel_cache *cache, lc_team team, const size_t *rows,
                       const double *change, size_t count, double *g);

#endif

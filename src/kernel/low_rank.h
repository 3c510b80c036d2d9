/* K ≈ L'L with few rows in L, by Cholesky's method stopped early. */
#ifndef LC_KERNEL_LOW_RANK_H
#define LC_KERNEL_LOW_RANK_H

#include "kernel/problem.h"

typedef struct {
    size_t rank, most;
    double *l;       /* room for `most` rows, each with an entry for every point */
    double *missing; /* the diagonal of K − L'L */
} lc_low_rank;

/* With no rows yet. Without memory the pool is left failed. */
lc_low_rank lc_low_rank_new(const lc_kernel_problem *problem, size_t most, lc_pool *pool);

/* Adds rows up to the rank `wanted`. Lowers `most` once only rounding is missing. False without
 * memory or time. */
bool lc_low_rank_grow(lc_low_rank *factor, const lc_kernel_problem *problem, lc_team team,
                      size_t wanted);

#endif

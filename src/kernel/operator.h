/* Products with the whole of K in double precision. Of its tiles on and above the diagonal, as many
 * are kept as fit, and the others are computed for each product. */
#ifndef LC_KERNEL_OPERATOR_H
#define LC_KERNEL_OPERATOR_H

#include "kernel/kernel.h"

typedef struct lc_kernel_operator lc_kernel_operator;

/* The kernel and the points must outlast it. NULL without memory. */
lc_kernel_operator *lc_kernel_operator_new(const lc_kernel *kernel, lc_points points, size_t bytes,
                                           lc_pool *pool);

/* out = K v, for `width` vectors side by side. False without memory or time. */
bool lc_kernel_apply(lc_kernel_operator *k, lc_team team, size_t width, const double *v,
                     double *out);

/* What that costs, in the operations of a matrix product that would take as long. */
double lc_kernel_apply_cost(const lc_kernel_operator *k, size_t width);

#endif

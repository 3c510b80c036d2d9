/* Pixels, counts and indicators are small whole numbers. Single precision multiplies and adds those
 * without any rounding, and at twice the speed, so their distances come out exact. */
#ifndef LC_KERNEL_WHOLE_H
#define LC_KERNEL_WHOLE_H

#include "kernel/kernel.h"

/* Whether all features have one factor and are whole, and every dot product of the dense rows
 * x − *shift is exact. */
bool lc_is_whole(const lc_kernel *kernel, lc_points a, lc_points b, double *shift);

/* Writes x − shift, and returns its square. */
double lc_whole_row(size_t d, const double *x, double shift, float *z);

/* out = multiple · (square + squares − 2 dots) */
void lc_whole_distances(size_t count, double multiple, double square, const double *squares,
                        const float *dots, double *out);

#endif

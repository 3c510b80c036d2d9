/* The equations of the rows that an active-set method keeps on the margin:
 *
 *     K d + b = r,   Σ d = s.
 *
 * K may be singular where they are not, so the factor is that of M = K + ρ11' = R'R. */
#ifndef LC_KERNEL_FACE_H
#define LC_KERNEL_FACE_H

#include "base/pool.h"
#include "linalg/product.h"

typedef struct {
    const double *k; /* of all the rows that may join, size × size */
    size_t size, count;
    size_t *rows;
    double rho;
    double *r;    /* upper triangular, its rows `size` apart */
    double *ones; /* R⁻ᵀ1 */
    double *work;
} lc_face;

/* Starts with as many of the given rows as are clearly independent. False without memory or time.
 */
bool lc_face_start(lc_face *face, const double *k, size_t size, const size_t *rows, size_t count,
                   lc_team team, lc_pool *pool);

/* False where the row depends on those in the face, to within rounding. */
bool lc_face_add(lc_face *face, size_t row);
void lc_face_remove(lc_face *face, size_t place);

/* Replaces r by d, and returns b. */
double lc_face_solve(const lc_face *face, double *r, double s);

#endif

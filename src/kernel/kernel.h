/* A kernel k(x, z) = φ(x)·φ(z) is a dot product of features φ that are never formed. */
#ifndef LC_KERNEL_KERNEL_H
#define LC_KERNEL_KERNEL_H

#include "base/options_fit.h"
#include "base/pool.h"
#include "linalg/matrix.h"
#include "linalg/product.h"

/* linear: x·z.   poly: (γ x·z + coef0)^degree.   rbf: exp(−γ ‖x − z‖²). */
typedef struct {
    int kind; /* LC_KERNEL_LINEAR, … */
    double gamma, coef0;
    size_t degree;

    /* It sees column j as (x − origin[j]) · factor[j]. */
    const double *origin, *factor;

    /* precomputed: k(x, row i of the second matrix) is x's entry in column[i]. */
    const size_t *column;
} lc_kernel;

/* Some rows of a matrix. */
typedef struct {
    const lc_matrix *x;
    const size_t *pick; /* or NULL for the first `count` */
    size_t count;
} lc_points;

static inline size_t lc_point(lc_points points, size_t i) {
    return points.pick ? points.pick[i] : i;
}

/* Some of the points. Without memory the pool is left failed. */
lc_points lc_points_among(lc_points points, const size_t *rows, size_t count, lc_pool *pool);

/* One value from its definition, slowly and in extended precision. */
long double lc_kernel_value(const lc_kernel *kernel, const lc_matrix *x, size_t i,
                            const lc_matrix *z, size_t j);

/* ‖x − z‖², as the kernel sees them. */
double lc_kernel_distance(const lc_kernel *kernel, const lc_matrix *x, size_t i, const lc_matrix *z,
                          size_t j);

/* ---- Many values at once, in tiles.c. K has a row for each point of a and a column for each of b.
 * Sparse rows of b store every column whose origin is not 0. The results do not depend on the
 * threads. Each function is false without memory or time. ---- */

bool lc_kernel_matrix(const lc_kernel *kernel, lc_team team, lc_points a, lc_points b, double *k);

/* The same for a against itself, in half the time. */
bool lc_kernel_square(const lc_kernel *kernel, lc_team team, lc_points a, double *k);

/* out = K β, without storing K. β is `width` vectors side by side, and so is out. */
bool lc_kernel_product(const lc_kernel *kernel, lc_team team, lc_points a, lc_points b,
                       size_t width, const double *beta, double *out);

/* Whether the rows are so full that matrix products are the fastest way to their dot products. */
bool lc_kernel_prefers_dense(const lc_matrix *x);

/* A row as the kernel sees it. */
void lc_kernel_features(const lc_kernel *kernel, const lc_matrix *x, size_t row, double *z);

#endif

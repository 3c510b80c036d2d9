/* The Hessian of a loss H = Z'DZ, column by column.
 *
 * The bias always takes its best value, which amounts to centring each column on its weighted mean.
 * That is done by an offset, so that no gap is filled. */
#ifndef LC_SOLVER_WEIGHTED_COLUMNS_H
#define LC_SOLVER_WEIGHTED_COLUMNS_H

#include "linalg/vector.h"
#include "problem/hessian.h"

typedef struct {
    const lc_hessian *hessian;
    lc_matrix z;             /* row j is column j of Z, but for the bias's */
    double *curvature, mass; /* D with the cost in it, and its sum */
    double *mean, *diagonal; /* of each column; of H about those means, with the ridge */
    size_t threads;
    double *partial; /* room for each further thread's share of an image */
} lc_weighted_columns;

/* Of weights v: D Z v, and mean·v. */
typedef struct {
    double *rows, offset;
} lc_image;

/* The design may have up to UINT32_MAX rows. False without memory. */
bool lc_weighted_columns_prepare(lc_weighted_columns *c, const lc_hessian *hessian, lc_pool *pool);

/* Reads the Hessian's curvature anew. */
void lc_weighted_columns_measure(lc_weighted_columns *c);

/* The stored entries of some columns. */
size_t lc_columns_entries(const lc_weighted_columns *c, const size_t *members, size_t count);

/* For a v with an entry for each member: its image, and the members' entries of H v. */
void lc_columns_multiply(const lc_weighted_columns *c, const size_t *members, size_t count,
                         const double *v, lc_image *image, double *out);

/* Entry j of H v, without the ridge. */
static inline double lc_column_dot(const lc_weighted_columns *c, size_t j, const lc_image *v) {
    const lc_entries z = lc_entries_of(&c->z, j);
    double even = -c->mass * c->mean[j] * v->offset, odd = 0;
    if (!z.index)
        return even + lc_dot(z.count, z.values, v->rows);
    size_t e = 0;
    for (; e + 2 <= z.count; e += 2) {
        even += z.values[e] * v->rows[z.index[e]];
        odd += z.values[e + 1] * v->rows[z.index[e + 1]];
    }
    return even + odd + (e < z.count ? z.values[e] * v->rows[z.index[e]] : 0);
}

/* Follows a change in entry j of v. */
static inline void lc_column_add(const lc_weighted_columns *c, size_t j, double change,
                                 lc_image *v) {
    const lc_entries z = lc_entries_of(&c->z, j);
    v->offset += change * c->mean[j];
    if (!z.index)
        lc_axpy_weighted(z.count, change, z.values, c->curvature, v->rows);
    for (size_t e = 0; z.index && e < z.count; e++)
        v->rows[z.index[e]] += change * z.values[e] * c->curvature[z.index[e]];
}

#endif

/* What one pass over some rows learns about each column. */
#ifndef LC_LINALG_COLUMNS_H
#define LC_LINALG_COLUMNS_H

#include "base/pool.h"
#include "linalg/matrix.h"

typedef struct {
    double *mean, *sd; /* weighted; the variance is over n, not n − 1 */
    double *low, *high;
    bool *full; /* stored in every row, so that centring would fill no gap */
} lc_columns;

/* `pick` lists the rows, and `weight` has one for each row of x; either may be NULL. A constant
 * column's mean is exactly its value. False without memory. */
bool lc_columns_measure(const lc_matrix *x, const size_t *pick, size_t rows, const double *weight,
                        size_t threads, lc_columns *columns, lc_pool *pool);

#endif

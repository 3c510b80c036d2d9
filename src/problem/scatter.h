/* The rows' means by class, and their scatter about those means: S = A'A, where row i of A is
 * √weightᵢ (xᵢ − the mean of its class). Vectors have the design's length p; place 0, the bias's,
 * stays 0. */
#ifndef LC_PROBLEM_SCATTER_H
#define LC_PROBLEM_SCATTER_H

#include "linalg/gram.h"
#include "problem/problem.h"

typedef struct lc_scatter {
    const lc_problem *problem;
    size_t classes, p;
    double *n, *centre, *mu; /* nₖ; the mean of all rows; from there, μₖ for each class */
    double *diagonal, trace; /* of S */
    double *unit;   /* what the rows of A are multiplied by, column by column: at first 1 */
    double *matrix; /* S in those units, where a solver has kept it; or NULL */
} lc_scatter;

/* Each function is false without memory or time. */
bool lc_scatter_measure(lc_scatter *s, const lc_problem *problem, lc_pool *pool);

lc_rows lc_scatter_rows(const lc_scatter *s);

/* These take A with units of 1, and keep sparse rows sparse. The vectors v lie side by side, and u
 * has a row for each of A's. */
bool lc_scatter_times(const lc_scatter *s, size_t width, const double *v, double *u); /* u = A v */
bool lc_scatter_combine(const lc_scatter *s, size_t width, double *u,
                        double *v); /* A'u; spoils u */

/* Hands over AA' a few columns at a time, each from `first` on as `width` values in every row. */
typedef void lc_columns_taker(void *context, size_t first, size_t width, const double *columns);
bool lc_scatter_row_products(const lc_scatter *s, lc_columns_taker *take, void *context);

#endif

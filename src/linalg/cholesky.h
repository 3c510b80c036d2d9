/* Cholesky's method for matrices that may be singular. GSL's own reports that through its global
 * error handler, and its pivoted variant not at all. */
#ifndef LC_LINALG_CHOLESKY_H
#define LC_LINALG_CHOLESKY_H

#include "linalg/product.h"

/* Replaces the upper triangle of the n × n matrix H by R, with R'R = H. A column whose pivot is at
 * most floor[j] depends on those before it, and its row of R is zero. Returns the rank. */
size_t lc_cholesky(size_t n, double *h, const double *floor);

/* The same on several threads. False, with H spoilt, without time. */
bool lc_cholesky_within(size_t n, double *h, const double *floor, size_t threads,
                        const lc_deadline *deadline);

/* How many rows of that R are not zero. */
size_t lc_cholesky_rank(size_t n, const double *r);

/* The same into `r`, taking column 0 first and then always the one whose pivot is furthest above
 * its floor. That reveals the rank where the given order does not. Row k of R belongs to column
 * order[k], and the dependent columns come last in `order`; R's columns stay in H's order. H is
 * overwritten, and `pivots` is room for n numbers. Without time it stops short. */
size_t lc_cholesky_pivoted(lc_team team, size_t n, double *h, const double *floor, double *r,
                           size_t *order, double *pivots);

/* Replaces v by a solution of R'R x = v that is zero at the dependent columns. */
void lc_cholesky_solve(size_t n, const double *r, double *v);

#endif

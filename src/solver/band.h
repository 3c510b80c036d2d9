/* The soft-margin SVM on very many rows, reduced to those near the margin.
 *
 * Rows far outside the margin have λ = 0 and can be left out. Rows far inside have λ = C and a
 * linear loss, so each class's can be replaced by their mean, with their total weight. That
 * problem is a lower bound on the whole, and equals it at any θ that leaves every such row on its
 * side. So where the band's optimum does, it is the optimum of all. */
#ifndef LC_SOLVER_BAND_H
#define LC_SOLVER_BAND_H

#include "problem/problem.h"

typedef struct {
    const lc_problem *whole;
    unsigned char *place; /* of each row */
    lc_problem problem;   /* the band's rows, then the two means */
    lc_matrix x;
    double *lambda;
} lc_band;

/* How far from the margin, at θ, lie the nearest `share` of the rows. */
double lc_band_width(const lc_problem *problem, const double *theta, double share);

/* Starts as {whole}. Takes in the rows within `width` of the margin, and keeps those that it had.
 * False without memory. */
bool lc_band_gather(lc_band *band, const double *theta, double width, lc_pool *pool);

/* Whether every row outside the band is still on its side. */
bool lc_band_holds(const lc_band *band, const double *theta);

/* Writes the multipliers of all rows. */
void lc_band_spread(const lc_band *band, double *lambda);

#endif

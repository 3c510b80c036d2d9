/* The working set of the elastic QP: independent rows held at t z·θ = 1, whose multipliers are
 * free while all others stay fixed. */
#ifndef LC_QP_ELASTIC_SET_H
#define LC_QP_ELASTIC_SET_H

#include "linalg/basis.h"
#include "qp/elastic.h"

typedef struct {
    lc_elastic_qp qp;
    double *lambda;
    lc_basis basis;    /* of the rows t z, with the 1 replaced by bias_unit */
    size_t *rows;      /* in the basis's order */
    bool *holds;       /* for each row of the design */
    long double *pull; /* Σ λ t z over the other rows, in which large terms cancel */
    double traffic;    /* the size of all that has been added to it or taken away */
    double bias_unit;
    size_t updates; /* since the factors were last built anew */

    double *combination; /* of the working rows, that equals the last row found dependent */
    double *per_row;     /* scratch, also for the caller */
    double *row, *rest, *noise, *x, *primal, *c, *q0;
    long double *sum;
} lc_elastic_set;

/* Fills the set with the rows whose multiplier is strictly within its bounds, as far as they are
 * independent. False without memory. */
bool lc_elastic_set_prepare(lc_elastic_set *set, const lc_elastic_qp *qp, double *lambda,
                            lc_pool *pool);

typedef enum { LC_ROW_ADDED, LC_ROW_DEPENDENT, LC_ROW_NO_ROOM } lc_row_fate;
lc_row_fate lc_elastic_set_add(lc_elastic_set *set, size_t row);
void lc_elastic_set_remove(lc_elastic_set *set, size_t index);

/* Changes the multiplier of a row outside the set. */
void lc_elastic_set_fix(lc_elastic_set *set, size_t row, double lambda);

/* Sums `pull` anew where multipliers far larger than today's have left their rounding in it, and
 * returns whether it did. */
bool lc_elastic_set_refresh(lc_elastic_set *set);

/* The θ, and the working rows' multipliers, that are optimal with those rows held as equalities.
 * θ comes in as a guess. The set must not be empty. */
void lc_elastic_set_solve(lc_elastic_set *set, double *theta, double *multipliers);

#endif

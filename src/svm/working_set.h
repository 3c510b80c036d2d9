/* The working set of the SVM's active-set method: independent rows held at t z·θ = 1, whose
 * multipliers are free while all others stay fixed. It keeps the factors and the sums up to date.
 */
#ifndef LC_SVM_WORKING_SET_H
#define LC_SVM_WORKING_SET_H

#include "linalg/basis.h"
#include "linalg/design.h"

/* minimise ½‖w‖² + Σ Cᵢ max(0, 1 − tᵢ zᵢ·θ) over θ = (b, w), with signs tᵢ = ±1. */
typedef struct {
    const lc_design *design;
    const lc_sign *t;
    const double *weight; /* Cᵢ = cost · weight[i]; NULL where all are 1 */
    double cost;
} lc_svm_qp;

static inline double lc_svm_cap(const lc_svm_qp *qp, size_t row) {
    return qp->weight ? qp->cost * qp->weight[row] : qp->cost;
}

/* The most rows that a working set may hold, for its factors to fit in memory. */
size_t lc_working_set_capacity(const lc_design *design);

typedef struct {
    lc_svm_qp qp;
    double *lambda;
    lc_basis basis;         /* of the rows t z, with the 1 replaced by bias_unit */
    size_t *rows;           /* in the basis's order */
    bool *holds;            /* for each row of the design */
    long double *fixed_sum; /* Σ λ t z over the other rows, in which large terms cancel */
    double turnover;        /* the size of all that has been added to it or taken away */
    double bias_unit;
    bool insists;   /* on extended precision, whatever its size */
    size_t updates; /* since the factors were last built anew */

    double *combination; /* of the working rows, that equals the last row found dependent */
    double *per_row;     /* scratch, also for the caller */
    double *row, *rest, *noise, *x, *primal, *c, *q0;
} lc_working_set;

/* Fills the set with the rows whose multiplier is strictly within its bounds, as far as they are
 * independent. False without memory. */
bool lc_working_set_prepare(lc_working_set *set, const lc_svm_qp *qp, double *lambda,
                            lc_pool *pool);

typedef enum { LC_ROW_ADDED, LC_ROW_DEPENDENT, LC_ROW_NO_ROOM } lc_row_fate;
lc_row_fate lc_working_set_add(lc_working_set *set, size_t row);
void lc_working_set_remove(lc_working_set *set, size_t index);

/* After LC_ROW_DEPENDENT, given weights ≥ 0 under which the working rows cancel that row. They do
 * so only to the rounding of the largest column, so this finds them again with all columns scaled
 * alike. Returns how many rows have a weight; those come first. The set cannot be used further. */
size_t lc_working_set_conflict(lc_working_set *set, double *weights);

/* Changes the multiplier of a row outside the set. */
void lc_working_set_fix(lc_working_set *set, size_t row, double lambda);

/* Sums `fixed_sum` anew where multipliers far larger than today's have left their rounding in it,
 * and returns whether it did. */
bool lc_working_set_refresh(lc_working_set *set);

/* Whether its residuals are summed in extended precision: where it is small, or `insists`. */
bool lc_working_set_is_precise(const lc_working_set *set);

/* Builds the factors anew if updates may have made them drift, and returns whether it did. */
bool lc_working_set_refactor(lc_working_set *set);

/* For θ in `x`, with b in its unit, and the working rows' multipliers: leaves 1 − A x in `primal`
 * and fixed_sum + A'λ − (0, w) in `rest`. Returns the worst, as a multiple of its rounding. */
double lc_working_set_residuals(lc_working_set *set, const double *multipliers);

/* So that a row whose exact multiplier is 0 is not counted as a support vector. */
void lc_working_set_snap_to_bounds(lc_working_set *set, double noise);

#endif

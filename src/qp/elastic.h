/* The active-set method for a QP with elastic constraints:
 *
 *     minimise ½‖w‖² + Σ Cᵢ max(0, 1 − tᵢ zᵢ·θ)   over θ = (b, w), with signs tᵢ = ±1.
 *
 * With Cᵢ = ∞ the constraints tᵢ zᵢ·θ ≥ 1 are hard. The slacks never become variables: they only
 * cap the multipliers, 0 ≤ λᵢ ≤ Cᵢ, so memory is that of the working set's factors. */
#ifndef LC_QP_ELASTIC_H
#define LC_QP_ELASTIC_H

#include "linalg/design.h"

typedef struct {
    const lc_design *design;
    const lc_sign *t;
    const double *weight; /* Cᵢ = cost · weight[i]; NULL where all are 1 */
    double cost;
} lc_elastic_qp;

static inline double lc_elastic_cap(const lc_elastic_qp *qp, size_t row) {
    return qp->weight ? qp->cost * qp->weight[row] : qp->cost;
}

typedef enum {
    LC_ELASTIC_MOVED,
    LC_ELASTIC_SOLVED,
    LC_ELASTIC_INFEASIBLE, /* λ is now a Farkas certificate: λ ≥ 0, Σ λ = 1, Σ λ t z = 0 */
    LC_ELASTIC_FULL        /* the working set has outgrown its memory */
} lc_elastic_outcome;

typedef struct lc_elastic lc_elastic;

/* The most rows that a working set may hold, for its factors to fit in memory. */
size_t lc_elastic_capacity(const lc_design *design);

/* Starts from any λ within its bounds that has Σ λ t = 0, such as zero. Each step updates the
 * caller's θ and λ. NULL without memory. */
lc_elastic *lc_elastic_start(const lc_elastic_qp *qp, double *theta, double *lambda, lc_pool *pool);

/* One change of the working set. The rows that entered and left are SIZE_MAX where none did. */
lc_elastic_outcome lc_elastic_step(lc_elastic *solver, size_t *entered, size_t *left);

#endif

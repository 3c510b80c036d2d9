/* The SVM's dual, in the weights β = tλ:
 *
 *     maximise t'β − ½ β'Kβ   subject to Σ βᵢ = 0 and lowᵢ ≤ βᵢ ≤ highᵢ,
 *
 * where the bounds are 0 and tᵢC. (The squared hinge has no bound at C, and adds a ridge of 1/2C to
 * K's diagonal.) The gradient gᵢ = tᵢ − (Kβ)ᵢ is the bias that would put row i on the margin. β is
 * optimal when one bias b suits all rows:
 *
 *     gᵢ ≤ b where βᵢ can rise,   gᵢ ≥ b where βᵢ can fall.
 *
 * With the other rows' β held fixed, any set of rows has a problem of the same form. */
#ifndef LC_KERNEL_DUAL_H
#define LC_KERNEL_DUAL_H

#include "base/pool.h"

typedef struct {
    size_t count;
    double *beta, *g, *low, *high, *ridge;
} lc_dual;

static inline bool lc_can_rise(const lc_dual *dual, size_t i) {
    return dual->beta[i] < dual->high[i];
}

static inline bool lc_can_fall(const lc_dual *dual, size_t i) {
    return dual->beta[i] > dual->low[i];
}

static inline bool lc_is_free(const lc_dual *dual, size_t i) {
    return lc_can_rise(dual, i) && lc_can_fall(dual, i);
}

/* All zeros. Without memory the pool is left failed. */
lc_dual lc_dual_new(size_t count, lc_pool *pool);

/* A copy of the given rows' problem, likewise. */
lc_dual lc_dual_among(const lc_dual *dual, const size_t *rows, size_t count, lc_pool *pool);

/* The bias is at least `low` and at most `high`. Short of the optimum they are the wrong way round.
 */
typedef struct {
    double low, high;
} lc_bias_range;
lc_bias_range lc_dual_bias_range(const lc_dual *dual);

#endif

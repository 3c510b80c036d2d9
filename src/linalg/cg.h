/* Conjugate gradients for H x = r, with H positive semidefinite and known only by its products. */
#ifndef LC_LINALG_CG_H
#define LC_LINALG_CG_H

#include "base/clock.h"
#include "base/pool.h"

typedef struct {
    void (*apply)(const void *context, const double *v, double *out);
    const void *context;
} lc_operator;

typedef struct {
    size_t size;
    const lc_deadline *deadline;
    lc_operator h, preconditioner; /* no preconditioner where its `apply` is NULL */
    double *x, *residual, *direction, *product, *smoothed;
    double energy, first_energy; /* residual' M⁻¹ residual, now and at the start */
    double gain;                 /* how far the last step lowered ½ x'Hx − r'x */
} lc_cg;

bool lc_cg_prepare(lc_cg *cg, size_t size, lc_operator h, lc_operator preconditioner,
                   const lc_deadline *deadline, lc_pool *pool);

/* Starts from x = 0 towards H x = −gradient. */
void lc_cg_start(lc_cg *cg, const double *gradient);

/* False where the residual or the curvature has vanished or time is up, and nothing was done. */
bool lc_cg_step(lc_cg *cg);

/* Whether the residual has shrunk to `fraction` of its first size. */
static inline bool lc_cg_reached(const lc_cg *cg, double fraction) {
    return cg->energy <= fraction * fraction * cg->first_energy;
}

#endif

#include "linalg/cg.h"

#include "linalg/vector.h"

bool lc_cg_prepare(lc_cg *cg, size_t size, lc_operator h, lc_operator preconditioner,
                   const lc_deadline *deadline, lc_pool *pool) {
    *cg = (lc_cg){.size = size,
                  .deadline = deadline,
                  .h = h,
                  .preconditioner = preconditioner,
                  .x = LC_NEW(pool, double, size),
                  .residual = LC_NEW(pool, double, size),
                  .direction = LC_NEW(pool, double, size),
                  .product = LC_NEW(pool, double, size),
                  .smoothed = LC_NEW(pool, double, size)};
    return !pool->failed;
}

static void smooth_residual(lc_cg *cg) {
    if (cg->preconditioner.apply)
        cg->preconditioner.apply(cg->preconditioner.context, cg->residual, cg->smoothed);
    else
        lc_copy(cg->size, cg->residual, cg->smoothed);
    cg->energy = lc_dot(cg->size, cg->residual, cg->smoothed);
}

void lc_cg_start(lc_cg *cg, const double *gradient) {
    lc_zero(cg->size, cg->x);
    lc_copy(cg->size, gradient, cg->residual);
    lc_scale(cg->size, -1, cg->residual);
    smooth_residual(cg);
    lc_copy(cg->size, cg->smoothed, cg->direction);
    cg->first_energy = cg->energy;
}

bool lc_cg_step(lc_cg *cg) {
    const size_t n = cg->size;
    const double energy = cg->energy;
    if (!(energy > 0) || lc_overdue(cg->deadline))
        return false;
    cg->h.apply(cg->h.context, cg->direction, cg->product);
    const double curvature = lc_dot(n, cg->direction, cg->product);
    if (!(curvature > 0))
        return false;
    const double length = energy / curvature;
    lc_axpy(n, length, cg->direction, cg->x);
    lc_axpy(n, -length, cg->product, cg->residual);
    cg->gain = length * energy / 2;

    smooth_residual(cg);
    lc_scale(n, cg->energy / energy, cg->direction);
    lc_axpy(n, 1, cg->smoothed, cg->direction);
    return true;
}

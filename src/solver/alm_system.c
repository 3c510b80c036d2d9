#include "solver/alm_system.h"

#include <math.h>
#include <string.h>

#include "linalg/cholesky.h"
#include "linalg/vector.h"

/* With no free row the bias has no curvature. It is lent this share of one row's, which changes
 * the step's direction but not where the steps lead. */
static const double LENT_CURVATURE = 1e-4;

/* The Gram matrix carries the rounding of every row that has passed through it. */
static const double GRAM_NOISE = 1e-13;

static const double CG_FRACTION = 0.05;
enum { MOST_CG_STEPS = 500 };

bool lc_alm_system_is_direct(const lc_problem *problem) {
    return problem->design.cols <= lc_min(2000, 2 * problem->design.rows + 100) &&
           lc_hessian_affordable(problem);
}

bool lc_alm_system_prepare(lc_alm_system *system, const lc_run *run) {
    const lc_problem *problem = run->problem;
    const size_t n = problem->design.rows, p = problem->size;
    lc_pool *pool = run->pool;
    system->free = LC_NEW(pool, bool, n);
    system->rows = LC_NEW(pool, size_t, n);
    system->free_rows = *problem;
    system->free_rows.loss = &lc_squared_loss;
    system->free_rows.weight = NULL;
    if (lc_alm_system_is_direct(problem)) {
        system->counted = LC_NEW(pool, bool, n);
        system->gram = LC_NEW(pool, double, p *p);
        system->factor = LC_NEW(pool, double, p *p);
        system->floor = LC_NEW(pool, double, p);
        return !pool->failed;
    }
    system->hessian = (lc_hessian){&system->free_rows, NULL};
    return lc_preconditioner_prepare(&system->preconditioner, &system->free_rows, 0, pool) &&
           lc_cg_prepare(&system->cg, p, (lc_operator){lc_hessian_product, &system->hessian},
                         (lc_operator){lc_precondition, &system->preconditioner},
                         problem->design.deadline, pool);
}

/* Points free_rows at the rows that are free, or not, and have not been counted as such. */
static void select_rows(lc_alm_system *system, const lc_run *run, bool free) {
    const lc_design *all = &run->problem->design;
    size_t count = 0;
    for (size_t i = 0; i < all->rows; i++) {
        if ((system->counted && system->counted[i] == system->free[i]) || system->free[i] != free)
            continue;
        system->rows[count++] = lc_design_source(all, i);
        if (system->counted)
            system->counted[i] = free;
    }
    system->free_rows.design.pick = system->rows;
    system->free_rows.design.rows = count;
}

/* Most rows pass through the matrix under the first σ, which is small enough for rough sums. They
 * also serve the first step under the second, after which most rows leave. */
static bool update_gram(lc_alm_system *system, const lc_run *run, double sigma) {
    const size_t n = run->problem->design.rows, p = run->problem->size;
    size_t staying = 0, leaving = 0;
    for (size_t i = 0; i < n; i++) {
        staying += system->counted[i] & system->free[i];
        leaving += system->counted[i] & !system->free[i];
    }
    if (system->first_sigma == 0)
        system->first_sigma = sigma;
    const bool rough = !system->past_first && lc_hessian_work(run->problem) > LC_SMALL_WORK;
    system->past_first = sigma != system->first_sigma;
    if (leaving >= staying || rough != system->rough) {
        system->rough = rough;
        lc_zero(p * p, system->gram);
        memset(system->counted, 0, n * sizeof *system->counted);
    }
    for (int entering = 0; entering < 2; entering++) {
        select_rows(system, run, entering);
        const lc_weighted_design changed = {&system->free_rows.design, NULL};
        const lc_rows rows = lc_weighted_rows(&changed);
        *lc_design_rows_read(changed.design) += (double)rows.rows;
        if (rows.rows &&
            !(rough ? lc_gram_add_roughly : lc_gram_add)(&rows, entering ? 1 : -1, system->gram))
            return false;
    }
    return true;
}

static bool solve_directly(lc_alm_system *system, const lc_run *run, double sigma, double *step) {
    const size_t p = run->problem->size;
    if (!update_gram(system, run, sigma))
        return false;
    for (size_t j = 0; j < p; j++) {
        const double spread = run->problem->design.spread[j];
        double *diagonal = system->factor + j * p + j;
        lc_copy(p - j, system->gram + j * p + j, diagonal);
        *diagonal +=
            (system->rough ? LC_ROUGH_DAMPING : GRAM_NOISE) * (*diagonal + spread * spread) +
            (j ? 1 / sigma : 0);
    }
    system->factor[0] = fmax(system->factor[0], LENT_CURVATURE);
    const lc_design *design = &run->problem->design;
    if (!lc_cholesky_within(p, system->factor, system->floor, design->threads, design->deadline))
        return false;
    lc_scale(p, -1 / sigma, step);
    lc_cholesky_solve(p, system->factor, step);
    return true;
}

bool lc_alm_system_solve(lc_alm_system *system, const lc_run *run, double sigma,
                         const double *gradient, double *step) {
    const size_t p = run->problem->size;
    lc_copy(p, gradient, step);
    if (system->gram)
        return solve_directly(system, run, sigma, step);

    select_rows(system, run, true);
    system->free_rows.cost = sigma;
    if (system->free_rows.design.rows == 0) {
        lc_scale(p, -1, step);
        step[0] /= sigma * LENT_CURVATURE;
        return true;
    }
    if (!lc_preconditioner_update(&system->preconditioner, NULL))
        return false;
    lc_cg_start(&system->cg, gradient);
    for (size_t k = 0; k < MOST_CG_STEPS && !lc_cg_reached(&system->cg, CG_FRACTION); k++)
        if (!lc_cg_step(&system->cg))
            break;
    lc_copy(p, system->cg.x, step);
    return true;
}

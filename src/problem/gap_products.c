/* Gaps by conjugate gradients, where the Hessian is too large to factor. */
#include <float.h>
#include <math.h>

#include "linalg/cg.h"
#include "linalg/vector.h"
#include "problem/gap.h"
#include "problem/objective.h"
#include "problem/precondition.h"

/* How far conjugate gradients go where the Hessian is too large to factor. */
static const double CG_FRACTION = 1e-3;
enum { CG_STEPS = 2000 };

/* Readies conjugate gradients on H. False without memory. */
static bool prepare_cg(lc_examination *e, lc_preconditioner *m, lc_cg *cg) {
    const lc_problem *problem = e->problem;
    const bool ready =
        lc_preconditioner_prepare(m, problem, lc_usual_sample(problem), e->pool) &&
        lc_preconditioner_update(m, e->hessian.curvature) &&
        lc_cg_prepare(cg, problem->size, (lc_operator){lc_hessian_product, &e->hessian},
                      (lc_operator){lc_precondition, m}, problem->design.deadline, e->pool);
    e->pool->failed = !ready;
    return ready;
}

/* A quadratic's gap is its fall along any step, plus the gap where that ends. Conjugate gradients
 * find a step that removes what a large C or column made of the scores' rounding. */
double lc_ridge_gap_by_products(lc_examination *e, double enough) {
    const size_t size = e->problem->size;
    lc_preconditioner m;
    lc_cg cg;
    if (!prepare_cg(e, &m, &cg))
        return INFINITY;
    lc_cg_start(&cg, e->gradient);
    double fall = 0;
    for (size_t steps = 0; steps < CG_STEPS / 10 &&
                           lc_dot(size, cg.residual, cg.residual) > enough / 2 && lc_cg_step(&cg);
         steps++)
        if ((fall += cg.gain) > enough)
            return INFINITY;
    lc_examination there = *e;
    there.gradient = cg.product;
    lc_hessian_product(&e->hessian, cg.x, there.gradient);
    lc_axpy(size, 1, e->gradient, there.gradient);
    fall = -(lc_dot(size, e->gradient, cg.x) + lc_dot(size, there.gradient, cg.x)) / 2;
    return fall + lc_gap_by_bias_step(&there, enough / 2);
}

/* An estimate, since conjugate gradients approach the decrement from below. */
double lc_gap_by_products(lc_examination *e) {
    const lc_problem *problem = e->problem;
    lc_preconditioner m;
    lc_cg cg;
    if (!prepare_cg(e, &m, &cg))
        return INFINITY;
    const double rounding = DBL_EPSILON * DBL_EPSILON * 1e4 * lc_objective_at_zero(problem);
    lc_cg_start(&cg, e->gradient);
    for (size_t steps = 0; !lc_cg_reached(&cg, CG_FRACTION) && cg.energy > rounding; steps++)
        if (steps == CG_STEPS || !lc_cg_step(&cg))
            return INFINITY;
    lc_copy(problem->size, cg.x, e->step);
    return lc_step_is_short(e) ? fabs(lc_dot(problem->size, e->gradient, e->step)) : INFINITY;
}

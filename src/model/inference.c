/* Wald's tests for logistic regression. At the optimum the weights have the covariance H⁻¹, so the
 * standard error of any combination a·θ is √(a'H⁻¹a). */
#include <gsl/gsl_cdf.h>
#include <math.h>

#include "linalg/vector.h"
#include "model/findings.h"
#include "problem/hessian.h"

/* As in R, a column that depends on earlier ones has no estimate of its own. */
static void clear_aliased(const lc_factor *factor, double *theta, double *null_vector) {
    for (size_t index = 0; index < factor->size - factor->rank; index++) {
        lc_factor_null_vector(factor, index, null_vector);
        lc_axpy(factor->size, -theta[factor->order[factor->rank + index]], null_vector, theta);
    }
}

/* The a for which a·θ is coefficient j in the file's units. */
static void coefficient(const lc_design *design, size_t j, double *a) {
    lc_zero(design->cols, a);
    a[j] = j ? design->factor[j - 1] : 1;
    for (size_t c = 1; j == 0 && c < design->cols; c++)
        a[c] = -design->centre[c - 1] * design->factor[c - 1];
}

static double null_deviance(const lc_problem *problem) {
    double mass[2] = {0};
    for (size_t i = 0; i < problem->design.rows; i++)
        mass[lc_class_of(problem, i)] += lc_weight(problem, i);
    return -2 * (mass[0] * log(mass[0] / problem->mass) + mass[1] * log(mass[1] / problem->mass));
}

static bool fill(lc_inference *table, const lc_problem *problem, double *theta, lc_pool *scratch) {
    const size_t p = problem->size;
    double *curvature = lc_curvature_new(problem, scratch);
    double *a = LC_NEW(scratch, double, p), *solved = LC_NEW(scratch, double, p);
    if (scratch->failed)
        return false;
    table->deviance = 2 * lc_evaluate(problem, theta, NULL, curvature);
    const lc_factor *factor = lc_hessian_factor(&(lc_hessian){problem, curvature}, LC_BY_EITHER);
    if (!factor)
        return false;
    clear_aliased(factor, theta, a);
    table->null_deviance = null_deviance(problem);
    table->aic = table->deviance + 2 * (double)factor->rank;
    for (size_t place = 0; place < p; place++) {
        const size_t j = factor->order[place];
        coefficient(&problem->design, j, a);
        lc_copy(p, a, solved);
        lc_factor_solve(factor, solved);
        table->std_errors[j] = place < factor->rank ? sqrt(lc_dot(p, a, solved)) : NAN;
        table->z[j] = lc_dot(p, a, theta) / table->std_errors[j];
        table->p[j] = place < factor->rank ? 2 * gsl_cdf_ugaussian_Q(fabs(table->z[j])) : NAN;
    }
    return true;
}

lc_inference *lc_infer(const lc_problem *problem, double *theta, lc_pool *pool) {
    lc_inference *table = LC_NEW(pool, lc_inference, 1);
    if (!table)
        return NULL;
    *table = (lc_inference){.std_errors = LC_NEW(pool, double, problem->size),
                            .z = LC_NEW(pool, double, problem->size),
                            .p = LC_NEW(pool, double, problem->size)};
    lc_pool scratch = {0};
    const bool ok = !pool->failed && fill(table, problem, theta, &scratch);
    lc_pool_free(&scratch);
    return ok ? table : NULL;
}

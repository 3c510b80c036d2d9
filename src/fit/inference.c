/* Wald's tests. At the optimum the weights have the covariance H⁻¹, where H is the expected
 * information, so the standard error of any combination a·θ is √(a'H⁻¹a).
 *
 * Separated rows are fitted perfectly in the limit and inform of nothing. The other rows then leave
 * H singular, and a coefficient has an estimate only if no null vector of H moves it. */
#include <gsl/gsl_cdf.h>

#include "fit/findings.h"
#include "linalg/vector.h"
#include "problem/check.h"
#include "problem/hessian.h"

/* A null vector's entry below this share of its largest score is rounding. */
static const double NULL_NOISE = 1e-8;

typedef struct {
    lc_problem overlap; /* the rows that are not separated */
    lc_factor all_rows, information;
    double *a, *v;
    lc_pool pool;
} work;

/* As in R, a column that depends on earlier ones has no estimate of its own. */
static void clear_aliased(const lc_factor *all_rows, double *theta, double *v) {
    for (size_t index = 0; index < all_rows->size - all_rows->rank; index++) {
        lc_factor_null_vector(all_rows, index, v);
        lc_axpy(all_rows->size, -theta[all_rows->order[all_rows->rank + index]], v, theta);
    }
}

/* The a for which a·θ is coefficient j in the file's units, once the aliased weights are cleared.
 */
static void coefficient(const work *w, size_t j) {
    const lc_design *design = &w->overlap.design;
    const lc_factor *all_rows = &w->all_rows;
    lc_zero(design->cols, w->a);
    w->a[j] = j ? design->factor[j - 1] : 1;
    for (size_t c = 1; j == 0 && c < design->cols; c++)
        w->a[c] = -design->centre[c - 1] * design->factor[c - 1];
    for (size_t index = 0; index < all_rows->size - all_rows->rank; index++) {
        lc_factor_null_vector(all_rows, index, w->v);
        w->a[all_rows->order[all_rows->rank + index]] -= lc_dot(design->cols, w->a, w->v);
    }
}

static bool is_estimable(const work *w, size_t j) {
    const lc_design *design = &w->overlap.design;
    const lc_factor *h = &w->information;
    const double unit = j ? design->reach[j] / design->factor[j - 1] : 1;
    for (size_t index = 0; h->rank < w->all_rows.rank && index < h->size - h->rank; index++) {
        lc_factor_null_vector(h, index, w->v);
        if (fabs(lc_dot(h->size, w->a, w->v)) * unit >
            NULL_NOISE * lc_largest_score(&w->overlap, w->v))
            return false;
    }
    return true;
}

static double null_deviance(const lc_problem *problem) {
    double mass[2] = {0};
    for (size_t i = 0; i < problem->design.rows; i++)
        mass[lc_class_of(problem, i)] += lc_weight(problem, i);
    return -2 * (mass[0] * log(mass[0] / problem->mass) + mass[1] * log(mass[1] / problem->mass));
}

/* For P = e^−ℓ(y) and 1 − P = e^−ℓ(−y), a row's information P'² / P(1 − P) is ℓ'(y) ℓ'(−y). */
static bool factor_information(work *w, const double *theta) {
    const lc_problem *problem = &w->overlap;
    double *information = lc_curvature_new(problem, &w->pool);
    if (!information)
        return false;
    lc_design_scores(&problem->design, 1, theta, information);
    for (size_t i = 0; i < problem->design.rows; i++) {
        double value[2], a[2], curvature[2];
        problem->loss->terms(2, (double[]){information[i], -information[i]}, value, a, curvature);
        information[i] = lc_weight(problem, i) * a[0] * a[1];
    }
    return lc_hessian_factor(&(lc_hessian){problem, information}, LC_BY_EITHER, &w->information);
}

static bool fill(lc_inference *table, work *w, lc_solve *solve) {
    const lc_problem *problem = &solve->problem;
    const size_t p = problem->size;
    if (!lc_hessian_factor(&(lc_hessian){problem, NULL}, LC_BY_EITHER, &w->all_rows) ||
        !factor_information(w, solve->theta))
        return false;
    clear_aliased(&w->all_rows, solve->theta, w->v);
    table->deviance = 2 * lc_evaluate(&w->overlap, solve->theta, NULL, NULL);
    table->null_deviance = null_deviance(problem);
    table->rank = w->all_rows.rank;
    table->aic = table->deviance + 2 * (double)table->rank;
    for (size_t place = 0; place < p && !lc_overdue(problem->design.deadline); place++) {
        const size_t j = w->all_rows.order[place];
        coefficient(w, j);
        table->infinite[j] = place < table->rank && !is_estimable(w, j);
        table->std_errors[j] = table->z[j] = table->p[j] = NAN;
        if (place >= table->rank || table->infinite[j])
            continue;
        lc_copy(p, w->a, w->v);
        lc_factor_solve(&w->information, w->v);
        table->std_errors[j] = sqrt(lc_dot(p, w->a, w->v));
        table->z[j] = lc_dot(p, w->a, solve->theta) / table->std_errors[j];
        table->p[j] = 2 * gsl_cdf_ugaussian_Q(fabs(table->z[j]));
    }
    return !lc_overdue(problem->design.deadline);
}

/* Leaves the verdict on those rows alone. */
static bool keep_overlap(work *w, const lc_solve *solve, lc_verdict *verdict) {
    const lc_problem *problem = &solve->problem;
    size_t *rows = LC_NEW(&w->pool, size_t, problem->design.rows), count = 0;
    for (size_t i = 0; rows && i < problem->design.rows; i++)
        if (!solve->separated[i])
            rows[count++] = i;
    return rows && lc_problem_subset(problem, rows, count, &w->overlap, &w->pool) &&
           lc_check(&w->overlap, solve->theta, NULL, solve->driver.options->fit.tol, verdict);
}

bool lc_infer(lc_solve *solve, const lc_inference **table) {
    const size_t p = solve->problem.size;
    lc_pool *results = &solve->results;
    lc_verdict verdict = solve->verdict;
    work w = {.overlap = solve->problem};
    w.a = LC_NEW(&w.pool, double, p);
    w.v = LC_NEW(&w.pool, double, p);
    lc_inference made = {.std_errors = LC_NEW(results, double, p),
                         .z = LC_NEW(results, double, p),
                         .p = LC_NEW(results, double, p),
                         .infinite = LC_NEW(results, bool, p)};
    bool ok = !w.pool.failed && !results->failed &&
              (verdict.separation != LC_QUASI_COMPLETE || keep_overlap(&w, solve, &verdict));
    if (ok && verdict.status == LC_OPTIMAL)
        ok = fill(&made, &w, solve) && (*table = lc_pool_copy(results, &made, 1, sizeof made));
    lc_factor_free(&w.all_rows);
    lc_factor_free(&w.information);
    lc_pool_free(&w.pool);
    return ok;
}

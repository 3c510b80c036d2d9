#include "problem/check.h"

#include <math.h>

#include "linalg/vector.h"

lc_verdict lc_no_verdict(void) {
    const lc_kkt unknown = {NAN, NAN, NAN, NAN};
    return (lc_verdict){.status = LC_LIMIT,
                        .objective = NAN,
                        .gap = NAN,
                        .kkt = unknown,
                        .kkt_allowed = unknown,
                        .margin = NAN,
                        .bias_interval = {NAN, NAN}};
}

bool lc_check(const lc_problem *problem, const double *theta, const double *lambda, double tol,
              lc_verdict *verdict) {
    *verdict = lc_no_verdict();
    if (!lc_all_finite(problem->size, theta))
        return true;
    lc_pool pool = {0};
    bool ok = true, optimal;
    if (problem->kind == LC_LDA) { /* a formula, with nothing to minimise */
        verdict->rank = problem->cache->factor.rank + 1;
        optimal = true;
    } else if (problem->kind == LC_PERCEPTRON) {
        verdict->objective = lc_evaluate(problem, theta, NULL, NULL);
        optimal = verdict->objective == 0;
    } else {
        ok = problem->kind == LC_SVM ? lc_check_svm(problem, theta, lambda, tol, verdict, &pool)
                                     : lc_check_smooth(problem, theta, tol, verdict, &pool);
        optimal = verdict->gap <= tol;
    }
    verdict->status = ok && optimal ? LC_OPTIMAL : LC_LIMIT;
    lc_pool_free(&pool);
    return ok;
}

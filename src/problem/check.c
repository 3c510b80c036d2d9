#include "problem/check.h"

#include "linalg/vector.h"
#include "problem/checks.h"
#include "problem/objective.h"

static void check_errors(const lc_answer *answer, lc_verdict *verdict, lc_pool *pool) {
    (void)pool;
    verdict->objective = lc_evaluate(answer->problem, answer->theta, NULL, NULL);
    verdict->status = verdict->objective == 0 ? LC_OPTIMAL : LC_LIMIT;
}

static bool check(const lc_answer *answer, lc_verdict *verdict) {
    const lc_problem *problem = answer->problem;
    static lc_checker *const checks[] = {[LC_QUADRATIC] = lc_check_smooth,
                                         [LC_SMOOTH] = lc_check_smooth,
                                         [LC_HINGE] = lc_check_svm,
                                         [LC_ERROR_COUNT] = check_errors,
                                         [LC_FISHER] = lc_check_fisher};
    *verdict = lc_no_verdict();
    lc_pool pool = {0};
    if (lc_all_finite(problem->size, answer->theta))
        checks[problem->loss->family](answer, verdict, &pool);
    if (problem->width > 1 && verdict->gap < 1 && lc_overdue(problem->design.deadline))
        verdict->gap = 1; /* it may rest on a pass that was cut short */
    if (verdict->gap <= answer->tol)
        verdict->status = LC_OPTIMAL;
    const bool ok = !pool.failed || lc_overdue(problem->design.deadline);
    lc_pool_free(&pool);
    return ok;
}

bool lc_check(const lc_problem *problem, const double *theta, const double *lambda, double tol,
              lc_verdict *verdict) {
    return check(&(lc_answer){problem, theta, lambda, tol, false}, verdict);
}

bool lc_check_quickly(const lc_problem *problem, const double *theta, const double *lambda,
                      double tol, lc_verdict *verdict) {
    return check(&(lc_answer){problem, theta, lambda, tol, true}, verdict);
}

/* lc_check's part for each family of losses. */
#ifndef LC_PROBLEM_CHECKS_H
#define LC_PROBLEM_CHECKS_H

#include "problem/problem.h"
#include "problem/verdict.h"

typedef struct {
    const lc_problem *problem;
    const double *theta, *lambda;
    double tol;
    bool quick;
} lc_answer;

/* Fills in the gap, or the status where there is no gap. A lack of memory or time marks the pool.
 */
typedef void lc_checker(const lc_answer *answer, lc_verdict *verdict, lc_pool *pool);

lc_checker lc_check_smooth, lc_check_svm, lc_check_fisher;

/* Whether lda's `count` directions v are uncorrelated both within and between classes, with the
 * variances 1 and λ. False also without memory or time. */
bool lc_check_directions(const lc_problem *problem, const double *priors, size_t count,
                         const double *v, const double *lambda, lc_pool *pool);

#endif

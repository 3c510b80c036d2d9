/* The independent check, which alone awards `optimal`. It takes a solver's answer on trust in
 * nothing: objective, residuals and gap are all recomputed from the data.
 *
 * A residual that a change in the data's last few bits would remove counts as zero. No answer in
 * double precision can do better, and the data were rounded by as much when they were read. */
#ifndef LC_PROBLEM_CHECK_H
#define LC_PROBLEM_CHECK_H

#include "problem/problem.h"
#include "problem/verdict.h"

/* The status is `optimal` or `limit`. Only the SVM has multipliers. False without memory. */
bool lc_check(const lc_problem *problem, const double *theta, const double *lambda, double tol,
              lc_verdict *verdict);

/* Whether λ proves that no hard margin exists: λ ≥ 0 and Σ λ = 1, yet Σ λ t z = 0. The status is
 * `infeasible` or `limit`. False without memory. */
bool lc_check_infeasible(const lc_problem *problem, const double *lambda, lc_verdict *verdict);

/* Whether a gap may be had from a thin sample's Hessian, at LC_THINNING times the decrement. */
bool lc_checks_thinly(const lc_problem *problem);

/* The status `limit`, and nothing known. */
lc_verdict lc_no_verdict(void);

/* lc_check's parts. They fill in all but the status. */
bool lc_check_smooth(const lc_problem *problem, const double *theta, double tol,
                     lc_verdict *verdict, lc_pool *pool);
bool lc_check_svm(const lc_problem *problem, const double *theta, const double *lambda, double tol,
                  lc_verdict *verdict, lc_pool *pool);

#endif

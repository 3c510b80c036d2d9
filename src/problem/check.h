/* The independent check, which alone awards `optimal`. It is handed the data and an answer, and
 * no factor or sum of the solver's: objective, residuals and gap are all computed anew.
 *
 * A residual that a change in the data's last few bits would remove counts as zero. No answer in
 * double precision can do better, and the data were rounded by as much when they were read. */
#ifndef LC_PROBLEM_CHECK_H
#define LC_PROBLEM_CHECK_H

#include "problem/problem.h"
#include "problem/verdict.h"

/* The status is `optimal` or `limit`. Only the hinge has multipliers. Past the design's deadline
 * the gap may be looser. False without memory. */
bool lc_check(const lc_problem *problem, const double *theta, const double *lambda, double tol,
              lc_verdict *verdict);

/* The same for a solver that can go on. Under a penalty it then spares the bounds that cost more
 * than further steps would. */
bool lc_check_quickly(const lc_problem *problem, const double *theta, const double *lambda,
                      double tol, lc_verdict *verdict);

/* Whether λ proves that no hard margin exists: λ ≥ 0 and Σ λ = 1, yet Σ λ t z = 0. The status is
 * `infeasible` or `limit`. False without memory. */
bool lc_check_infeasible(const lc_problem *problem, const double *lambda, lc_verdict *verdict);

#endif

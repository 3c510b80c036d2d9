/* Judges an answer to a QP from the user's own data. It shares no arithmetic with the solver. */
#ifndef LC_PROBLEM_QP_CHECK_H
#define LC_PROBLEM_QP_CHECK_H

#include "problem/verdict.h"
#include "qp/program.h"

/* A number that does not exist is NaN. */
typedef struct {
    lc_status status; /* LC_LIMIT where the answer proves nothing */
    bool feasible;
    double objective, gap;
    lc_kkt kkt;
} lc_qp_verdict;

/* False without memory. */
bool lc_qp_check(const lc_qp *qp, const lc_qp_answer *answer, double tol, lc_qp_verdict *verdict);

/* Of x alone: the objective, and the largest violation of a constraint. */
double lc_qp_objective_at(const lc_qp *qp, const double *x);
double lc_qp_violation_at(const lc_qp *qp, const double *x);

#endif

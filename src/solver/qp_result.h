/* A checked answer to a QP, and the path that led to it. */
#ifndef LC_SOLVER_QP_RESULT_H
#define LC_SOLVER_QP_RESULT_H

#include "problem/qp_check.h"

typedef struct lc_qp_event {
    size_t iteration;     /* 0 lists the first working set, a constraint an event */
    int phase;            /* 0 is the interior-point method */
    size_t left, entered; /* constraints, or LC_QP_NONE */
    double objective, violation;
    double *x; /* NULL where there are many variables */
    struct lc_qp_event *next;
} lc_qp_event;

struct lc_qp_result {
    size_t n;
    lc_qp_layout layout;
    lc_qp_answer answer;
    lc_qp_verdict verdict;
    const char *limit_reason; /* where the status is LC_LIMIT */
    const char *solver;       /* the last method that ran */
    size_t iterations;
    double read_seconds, solve_seconds;
    lc_qp_event *trace;
    const struct lc_provenance *provenance;
    lc_pool pool;
};

#endif

/* A convex quadratic program as the user posed it, and the form of an answer to it. */
#ifndef LC_QP_PROGRAM_H
#define LC_QP_PROGRAM_H

#include <stdint.h>

#include "base/clock.h"
#include "base/error.h"
#include "base/options.h"
#include "base/pool.h"

#define LC_QP_NONE SIZE_MAX

/* Constraints are numbered through the blocks A, Aeq, lb and ub. Each reads a·x ≤ b (Aeq: a·x = b),
 * so a lower bound is −x ≤ −lb, and b is infinite where a bound is absent. */
enum { LC_QP_BLOCKS = LC_QP_UB + 1 };
typedef struct {
    size_t first[LC_QP_BLOCKS + 1]; /* of each block; the last is the number of constraints */
} lc_qp_layout;

/* The entries of a row that are not 0, in the order of their variables. */
typedef struct {
    size_t count;
    const uint32_t *at;
    const double *values;
} lc_qp_row;

struct lc_qp {
    size_t n;
    lc_qp_layout layout;
    double *Q, *c, constant;
    double *rows;       /* of A, then of Aeq */
    double *b;          /* of every constraint */
    lc_qp_row *entries; /* of every constraint, then of Q's rows */
    bool convex;        /* false only where a time limit cut the test short */
    double read_seconds, convexity_seconds;
    lc_pool pool;
};

static inline lc_qp_block lc_qp_block_of(const lc_qp_layout *layout, size_t constraint) {
    size_t block = 0;
    while (constraint >= layout->first[block + 1])
        block++;
    return (lc_qp_block)block;
}

static inline lc_qp_row lc_qp_row_at(const lc_qp *qp, size_t constraint) {
    return qp->entries[constraint];
}

static inline lc_qp_row lc_qp_row_of_Q(const lc_qp *qp, size_t j) {
    return qp->entries[qp->layout.first[LC_QP_BLOCKS] + j];
}

static inline size_t lc_qp_constraints(const lc_qp *qp) {
    return qp->layout.first[LC_QP_BLOCKS];
}

void lc_qp_clip_to_bounds(const lc_qp *qp, double *x);

/* lc_qp_new under the options' time limit and stop flag. */
lc_qp *lc_qp_build(const lc_qp_arrays *arrays, const lc_options *options, lc_error *error);

/* False, with an error, if Q is found not to be convex before the deadline. */
bool lc_qp_test_convexity(const lc_qp *qp, const lc_deadline *deadline, lc_error *error);

/* What a solver claims. Only the check in problem/ turns a claim into a status. */
typedef enum {
    LC_QP_CLAIMS_NOTHING,
    LC_QP_CLAIMS_OPTIMAL,
    LC_QP_CLAIMS_INFEASIBLE,
    LC_QP_CLAIMS_UNBOUNDED
} lc_qp_claim;

typedef struct {
    lc_qp_claim claim;
    double *x;
    double *y;    /* one for each constraint: multipliers, or the weights of a Farkas certificate */
    double *ray;  /* where unbounded */
    bool relaxed; /* the solver overlooked a conflict, so the check must be stricter */
} lc_qp_answer;

#endif

/* The solver's own copy of a program: variables in comparable units, constraints of about unit
 * length, and sparse rows stored sparsely. Every factor is a power of two, so scaling rounds
 * nothing, and the copy is the same whatever powers of two the program was scaled by. */
#ifndef LC_QP_SCALED_H
#define LC_QP_SCALED_H

#include <gsl/gsl_cblas.h>
#include <math.h>

#include "linalg/vector.h"
#include "qp/equilibrate.h"

typedef struct {
    size_t count;
    size_t *at;
    double *values;
} lc_qp_vector;

typedef enum {
    LC_QP_ABSENT, /* an infinite bound */
    LC_QP_INEQUALITY,
    LC_QP_EQUALITY, /* also the lower bound of a variable with lb = ub */
    LC_QP_TEMPORARY /* a temporary bound, which fixes one variable where it is */
} lc_qp_kind;

typedef struct {
    lc_qp_kind kind;
    lc_qp_vector a;
    double b;
    int exponent; /* the user's constraint was multiplied by 2^exponent */
} lc_qp_constraint;

typedef struct {
    size_t n, m;
    lc_qp_constraint
        *constraints; /* the m of the program, then a temporary bound for each variable */
    lc_qp_vector *Q;  /* its rows */
    double Q_norm;    /* its largest entry */
    double *c;
    int *exponent;          /* the user's x[j] is 2^exponent[j] · x[j] */
    int objective_exponent; /* the user's objective was multiplied by 2 to this power */
    const lc_deadline *deadline;
} lc_qp_scaled;

/* False without memory, or past the deadline. */
bool lc_qp_scale(lc_qp_scaled *scaled, const lc_qp *qp, const double *start, lc_qp_weights weights,
                 const lc_deadline *deadline, lc_pool *pool);

static inline bool lc_qp_is_dense(const lc_qp_vector *a) {
    return a->count > 1 && a->at[a->count - 1] == a->count - 1;
}

/* v += factor · a. */
static inline void lc_qp_add(const lc_qp_vector *a, double factor, double *v) {
    if (lc_qp_is_dense(a))
        cblas_daxpy((int)a->count, factor, a->values, 1, v, 1);
    else
        for (size_t k = 0; k < a->count; k++)
            v[a->at[k]] += factor * a->values[k];
}

static inline double lc_qp_dot(const lc_qp_vector *a, const double *x) {
    if (lc_qp_is_dense(a))
        return cblas_ddot((int)a->count, a->values, 1, x, 1);
    double sum = 0;
    for (size_t k = 0; k < a->count; k++)
        sum += a->values[k] * x[a->at[k]];
    return sum;
}

/* a·x, with the extra digits that let iterative refinement reach the last digit of a double. */
static inline long double lc_qp_long_dot(const lc_qp_vector *a, const double *x) {
    long double sum = 0;
    for (size_t k = 0; k < a->count; k++)
        sum += (long double)a->values[k] * x[a->at[k]];
    return sum;
}

/* |a|·|x|, to which the rounding error of a·x is proportional. */
static inline double lc_qp_dot_size(const lc_qp_vector *a, const double *x) {
    double sum = 0;
    for (size_t k = 0; k < a->count; k++)
        sum += fabs(a->values[k] * x[a->at[k]]);
    return sum;
}

/* The share of x's largest entry whose rounding may still be in the others after refinement. */
#define LC_QP_LEAKAGE 1e-8

/* A curvature above this share of Q's largest entry is far from rounding error. */
#define LC_QP_CLEARLY_CURVED 1e-8

/* p'Qp, or 0 where rounding in Q or in p could explain it. */
double lc_qp_curvature(const lc_qp_scaled *qp, const double *p);

#endif

/* A rank-revealing factor of H = A'A + diag(ridge), and through it the pseudoinverse of A.
 *
 * The columns are split into `rank` basic ones and the dependent rest, A₂ = A₁T. R is the
 * triangular factor of the basic ones. A column is dependent where what is left of it is no more
 * than the rounding of its own entries, so units and offsets do not change the rank. */
#ifndef LC_LINALG_FACTOR_H
#define LC_LINALG_FACTOR_H

#include "linalg/gram.h"
#include "linalg/product.h"

typedef enum {
    LC_BY_CHOLESKY,        /* of the Gram matrix: fast, but squares the condition number */
    LC_BY_QR,              /* of A itself, with column pivoting */
    LC_BY_DAMPED_CHOLESKY, /* of a slightly heavier diagonal: never safe, yet never garbage */
    LC_BY_EITHER,          /* Cholesky where that proves safe */
    LC_BY_ROUGH_CHOLESKY   /* of a rough Gram matrix: safe only far from any dependent column */
} lc_factor_method;

typedef struct {
    lc_rows a;
    const double *ridge;     /* or NULL */
    const double *magnitude; /* column j's entries are rounded at ε · magnitude[j] ... */
    double mass;             /* ... times each row's multiple, whose squares sum to this */
    const double *gram;      /* A'A where it is already known, else NULL */
} lc_factor_input;

typedef struct {
    size_t size, rank;
    size_t *order; /* the basic columns, then the dependent ones */
    double *r;     /* rank × size, in that order: R, and beside it T */
    double *scratch;
    lc_factor_method method;
    bool safe;    /* the rank is right and a solve gains about three digits or more */
    lc_team team; /* the input's threads and deadline, for later work with the factor */
    lc_pool pool;
} lc_factor;

/* Start a factor as {0}; computing it again replaces it. False without memory or time. */
bool lc_factor_compute(lc_factor *factor, const lc_factor_input *input, lc_factor_method method);
void lc_factor_free(lc_factor *factor);

/* Replaces v by the solution of H x = v that is zero at the dependent columns. */
void lc_factor_solve(const lc_factor *factor, double *v);

/* The same for `count` vectors side by side. False, with v as it was, without memory or time. */
bool lc_factor_solve_many(const lc_factor *factor, size_t count, double *v);

/* R, and T. */
static inline lc_array lc_factor_triangle(const lc_factor *f) {
    return (lc_array){f->r, f->rank, f->rank, f->size, false};
}

static inline lc_array lc_factor_combinations(const lc_factor *f) {
    return (lc_array){f->r + f->rank, f->rank, f->size - f->rank, f->size, false};
}

/* The null vector of A that is 1 at dependent column number `index`. */
void lc_factor_null_vector(const lc_factor *factor, size_t index, double *v);

/* Moves each of `count` vectors along the null space of A until it is shortest. With an `offset`,
 * column 0 is a column of ones and length is measured with x₀ − offset·x in place of x₀: that is
 * the bias of the uncentred features. False, with x as it was, without memory or time. */
bool lc_factor_shorten(const lc_factor *factor, const double *offset, size_t count, double *x);

#endif

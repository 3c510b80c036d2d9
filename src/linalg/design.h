/* The design matrix Z, whose row i is z = (1, (x − centre) · factor). It is a view: dense or sparse
 * storage, the choice of rows, centring and scaling all hide behind these functions.
 *
 * Centring moves only the bias, which is never penalised, so it leaves every problem as it was
 * while it saves the digits that an offset such as a timestamp's would cost. */
#ifndef LC_LINALG_DESIGN_H
#define LC_LINALG_DESIGN_H

#include "base/clock.h"
#include "base/pool.h"
#include "linalg/matrix.h"

/* ±1, in one byte: on tall data, first touching an array costs more than a pass. */
typedef int8_t lc_sign;

typedef struct {
    const lc_matrix *x;
    const size_t *pick; /* the rows of x, or NULL for the first `rows` */
    size_t rows, cols;  /* cols is x->cols + 1 */

    /* One for each column of x. Of a sparse matrix only columns with no gaps may be centred. */
    const double *centre, *factor;
    bool plain; /* no centring and no scaling */

    /* One for each column of Z. */
    const double *reach;     /* max |z| */
    const double *spread;    /* the standard deviation */
    const double *magnitude; /* max |x · factor|: rounding the data moved z by ε times this */

    size_t threads;
    const lc_deadline *deadline; /* for work that takes longer than a pass; or NULL */
    struct lc_design_work *work; /* shared with the views made from this one */
    struct lc_sketch *sketch;    /* what passes over one vector read in place of x; or NULL */
} lc_design;

/* Gives the design scratch space of its own, for passes of up to `width` vectors. */
bool lc_design_prepare(lc_design *design, size_t width, size_t threads, lc_pool *pool);

/* The prepared design of a matrix as it stands, with the threads and deadline of `like`. Its
 * `centre` has a 0 for each column of Z. False without memory. */
bool lc_design_over(const lc_matrix *x, const lc_design *like, size_t width, lc_design *design,
                    lc_pool *pool);

static inline size_t lc_design_source(const lc_design *design, size_t row) {
    return design->pick ? design->pick[row] : row;
}

/* The mean number of stored entries in a row, with the 1. */
double lc_design_row_length(const lc_design *design);

/* The stored entries of its rows. */
size_t lc_design_entries(const lc_design *design);

/* Adds each feature's stored entries to counts[its column of Z]. */
void lc_design_count_entries(const lc_design *design, size_t *counts);

/* The rows read so far, through this design and its views. */
double *lc_design_rows_read(const lc_design *design);

/* ---- Whole passes. Vectors lie side by side; scores lie row by row, `width` a row. ---- */

enum { LC_BLOCK_ROWS = 256 };

/* Is handed the scores of up to LC_BLOCK_ROWS rows from `first` on, replaces them by coefficients,
 * and returns its share of a sum. Runs on several threads at once. */
typedef double lc_block_rule(const void *context, size_t first, size_t count, double *scores);

/* out = Z' rule(Z v), reading each row from memory once. Either of v and out may be NULL.
 * A pass over many vectors may be long. Where the deadline cuts it short, the sum is NaN. */
double lc_design_pass(const lc_design *design, size_t width, const double *v, lc_block_rule *rule,
                      const void *context, double *out);

bool lc_design_scores(const lc_design *design, size_t width, const double *v, double *scores);

/* out = Z' u. Rows whose u is 0 are not read. */
void lc_design_combine(const lc_design *design, size_t width, const double *u, double *out);

/* Σ u z and Σ u z², column by column. */
void lc_design_moments(const lc_design *design, const double *u, double *first, double *second);

/* How far rounding alone may move a score z·v. */
double lc_design_score_noise(const lc_design *design, const double *v);

/* ---- Single rows ---- */

void lc_design_row(const lc_design *design, size_t row, double multiple, double *z);
double lc_design_dot(const lc_design *design, size_t row, const double *v);
void lc_design_add(const lc_design *design, size_t row, double multiple, double *v);
double lc_design_row_square(const lc_design *design, size_t row); /* without the 1 */

/* Column j of a dense design. */
void lc_design_column(const lc_design *design, size_t j, double *column);

/* Adds multiples of z and z² to `sums`, a pair for each feature. */
void lc_design_add_moments(const lc_design *design, size_t row, double multiple, double *sums);

/* Fetches a row into the cache, and where a later one is stored. */
void lc_design_prefetch(const lc_design *design, size_t row, size_t later);

#endif

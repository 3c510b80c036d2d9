/* The rows in a seeded random order, for the solvers that take one row at a time. */
#ifndef LC_SOLVER_SHUFFLE_H
#define LC_SOLVER_SHUFFLE_H

#include <gsl/gsl_rng.h>

#include "solver/solver.h"

typedef struct {
    const lc_design *design;
    size_t *rows;
    gsl_rng *rng;               /* NULL where the option order keeps the file's */
    const double *fetch_too[2]; /* arrays with an entry for each row; the first is λ */
} lc_shuffle;

bool lc_shuffle_prepare(lc_shuffle *shuffle, const lc_run *run);

/* Shuffles the first `count` rows, and counts them as read. */
void lc_shuffle_rows(lc_shuffle *shuffle, size_t count);

/* The row at `place`. Later ones are fetched ahead, since no cache can guess a random order. */
size_t lc_shuffled_row(const lc_shuffle *shuffle, size_t place, size_t count);

#endif

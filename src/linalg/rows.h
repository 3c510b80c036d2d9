/* A matrix that is produced row by row and never stored. */
#ifndef LC_LINALG_ROWS_H
#define LC_LINALG_ROWS_H

#include "linalg/design.h"

typedef struct lc_rows {
    size_t rows, cols;
    void (*row)(const void *context, size_t index, double *a); /* on several threads at once */
    const void *context;
    size_t threads;
    const lc_deadline *deadline; /* or NULL */

    /* Does lc_gram_add's job, where A's structure allows a quicker way; or NULL. */
    bool (*add_gram)(const struct lc_rows *a, double multiple, double *gram);
} lc_rows;

/* The rows √weight · z of a design; `weight` may be NULL. */
typedef struct {
    const lc_design *design;
    const double *weight;
} lc_weighted_design;

lc_rows lc_weighted_rows(const lc_weighted_design *weighted);

/* Writes up to `most` rows from `first` on into `block`, and returns how many. */
size_t lc_rows_fill(const lc_rows *a, size_t first, size_t most, double *block);

#endif

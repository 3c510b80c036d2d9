/* Dealing rows into folds: by class, by group, or as a column of the file says. */
#ifndef LC_DATA_FOLDS_H
#define LC_DATA_FOLDS_H

#include "base/error.h"
#include "data/data.h"

/* The rows to train on and the rows to score. Both lists rise, so a fit reads memory in order. */
typedef struct {
    size_t *train, *test;
    size_t train_count, test_count;
} lc_fold;

typedef struct {
    const size_t *rows; /* those to deal, rising; NULL for all */
    size_t count;
    size_t folds;   /* 1 with a holdout */
    double holdout; /* the share of the rows in the one fold; else NaN */
    size_t seed;
} lc_dealing;

/* The fold of each dealt row, in their order; a row that is not held out has fold 1. Without groups
 * the folds differ by at most one row in size and in each class, and with them as little as moving
 * one group can make them. NULL, with the reason, where a fold would be empty. */
size_t *lc_deal(const lc_data *data, lc_dealing dealing, lc_pool *pool, lc_error *error);

/* Fold `index` of that deal. */
bool lc_fold_make(lc_fold *fold, const lc_data *data, lc_dealing dealing, size_t index,
                  lc_pool *pool, lc_error *error);

/* The number of rows in each class: of `count` rows, or of all where `rows` is NULL. NULL without
 * memory. */
size_t *lc_class_sizes(const lc_data *data, const size_t *rows, size_t count, lc_pool *pool);

#endif

/* The rows to train on and the rows to score, for one fold of a cross-validation. */
#ifndef LC_DATA_FOLDS_H
#define LC_DATA_FOLDS_H

#include "data/data.h"

/* Both lists rise, so that a fit reads memory in order. */
typedef struct {
    size_t *train, *test;
    size_t train_count, test_count;
} lc_fold;

/* Fold `index` of `folds`. The folds of one seed partition the rows, and differ by at most one row
 * in size and in each class. False without memory. */
bool lc_fold_make(lc_fold *fold, const lc_data *data, size_t folds, size_t index, size_t seed,
                  lc_pool *pool);

/* The number of rows in each class; NULL without memory. */
size_t *lc_class_sizes(const lc_data *data, lc_pool *pool);

#endif

#include "data/folds.h"

#include <gsl/gsl_randist.h>

#include "base/random.h"

size_t *lc_class_sizes(const lc_data *data, lc_pool *pool) {
    size_t *sizes = LC_NEW(pool, size_t, data->schema.class_count);
    for (size_t row = 0; sizes && row < data->x.rows; row++)
        if (data->label[row] != LC_UNSEEN_CLASS)
            sizes[data->label[row]]++;
    return sizes;
}

/* Deals the shuffled rows like cards, one class after another, and notes each row's fold. */
static size_t *deal(const lc_data *data, size_t folds, size_t seed, lc_pool *pool) {
    const size_t rows = data->x.rows;
    size_t *order = LC_NEW(pool, size_t, rows);
    size_t *fold_of = LC_NEW(pool, size_t, rows);
    size_t *next_card = lc_class_sizes(data, pool);
    const gsl_rng *rng = lc_random_new(pool, seed);
    if (pool->failed)
        return NULL;
    for (size_t k = 0, dealt = 0; k < data->schema.class_count; k++) {
        const size_t size = next_card[k];
        next_card[k] = dealt;
        dealt += size;
    }
    for (size_t row = 0; row < rows; row++)
        order[row] = row;
    gsl_ran_shuffle(rng, order, rows, sizeof *order);
    for (size_t i = 0; i < rows; i++)
        fold_of[order[i]] = next_card[data->label[order[i]]]++ % folds;
    return fold_of;
}

bool lc_fold_make(lc_fold *fold, const lc_data *data, size_t folds, size_t index, size_t seed,
                  lc_pool *pool) {
    const size_t rows = data->x.rows;
    *fold = (lc_fold){LC_NEW(pool, size_t, rows), LC_NEW(pool, size_t, rows / folds + 1), 0, 0};
    lc_pool scratch = {0};
    const size_t *fold_of = pool->failed ? NULL : deal(data, folds, seed, &scratch);
    const bool dealt = fold_of != NULL;
    for (size_t row = 0; dealt && row < rows; row++) {
        if (fold_of[row] == index)
            fold->test[fold->test_count++] = row;
        else
            fold->train[fold->train_count++] = row;
    }
    lc_pool_free(&scratch);
    return dealt;
}

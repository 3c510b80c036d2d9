#include "data/folds.h"

#include <gsl/gsl_randist.h>
#include <math.h>

#include "base/random.h"
#include "data/groups.h"

size_t *lc_class_sizes(const lc_data *data, const size_t *rows, size_t count, lc_pool *pool) {
    size_t *sizes = LC_NEW(pool, size_t, data->schema.class_count);
    for (size_t i = 0; sizes && i < (rows ? count : data->x.rows); i++)
        if (data->label[rows ? rows[i] : i] != LC_UNSEEN_CLASS)
            sizes[data->label[rows ? rows[i] : i]]++;
    return sizes;
}

/* A holdout takes cards at even steps, and so its share of each class, to within a row. */
static size_t fold_of_card(const lc_dealing *dealing, size_t card) {
    if (isnan(dealing->holdout))
        return card % dealing->folds;
    return round((double)(card + 1) * dealing->holdout) == round((double)card * dealing->holdout);
}

/* Deals the shuffled rows like cards, one class after another. False without memory. */
static bool deal_rows(const lc_data *data, const lc_dealing *dealing, size_t *fold_of,
                      lc_pool *pool) {
    size_t *order = LC_NEW(pool, size_t, dealing->count);
    size_t *next_card = lc_class_sizes(data, dealing->rows, dealing->count, pool);
    const gsl_rng *rng = lc_random_new(pool, dealing->seed);
    if (pool->failed)
        return false;
    for (size_t k = 0, dealt = 0; k < data->schema.class_count; k++) {
        const size_t size = next_card[k];
        next_card[k] = dealt;
        dealt += size;
    }
    for (size_t i = 0; i < dealing->count; i++)
        order[i] = i;
    gsl_ran_shuffle(rng, order, dealing->count, sizeof *order);
    for (size_t i = 0; i < dealing->count; i++) {
        const size_t row = dealing->rows ? dealing->rows[order[i]] : order[i];
        fold_of[order[i]] = fold_of_card(dealing, next_card[data->label[row]]++);
    }
    return true;
}

static bool deal(const lc_data *data, const lc_dealing *dealing, size_t *fold_of, lc_pool *scratch,
                 lc_error *error) {
    const bool holdout = !isnan(dealing->holdout);
    if (data->fold.count) {
        for (size_t i = 0; i < dealing->count; i++)
            fold_of[i] = (size_t)data->fold.of_row[dealing->rows ? dealing->rows[i] : i];
        return true;
    }
    const lc_grouping grouping = {dealing->rows, dealing->count, holdout ? 2 : dealing->folds,
                                  dealing->holdout, dealing->seed};
    if (data->group.count)
        return lc_deal_groups(data, &grouping, fold_of, scratch, error);
    if (dealing->folds > dealing->count)
        return lc_fail(error, LC_ERROR_USAGE, "%zu rows cannot make %zu folds", dealing->count,
                       dealing->folds);
    return deal_rows(data, dealing, fold_of, scratch) || lc_fail_memory(error);
}

static bool check_holdout(const lc_data *data, const lc_dealing *dealing, const size_t *fold_of,
                          lc_error *error) {
    size_t kept = 0;
    for (size_t i = 0; i < dealing->count; i++)
        kept += fold_of[i];
    return (kept > 0 && kept < dealing->count) ||
           lc_fail(error, LC_ERROR_USAGE, "--holdout %g of the %zu rows leaves none to %s on%s",
                   dealing->holdout, dealing->count, kept ? "test" : "train",
                   data->group.count ? ": the groups are too large for that share" : "");
}

size_t *lc_deal(const lc_data *data, lc_dealing dealing, lc_pool *pool, lc_error *error) {
    dealing.count = dealing.rows ? dealing.count : data->x.rows;
    size_t *fold_of = LC_NEW(pool, size_t, dealing.count);
    lc_pool scratch = {0};
    const bool dealt =
        fold_of ? deal(data, &dealing, fold_of, &scratch, error) &&
                      (isnan(dealing.holdout) || check_holdout(data, &dealing, fold_of, error))
                : lc_fail_memory(error);
    lc_pool_free(&scratch);
    return dealt ? fold_of : NULL;
}

bool lc_fold_make(lc_fold *fold, const lc_data *data, lc_dealing dealing, size_t index,
                  lc_pool *pool, lc_error *error) {
    const size_t count = dealing.rows ? dealing.count : data->x.rows;
    size_t *rows = LC_NEW(pool, size_t, count);
    if (!rows)
        return lc_fail_memory(error);
    lc_pool scratch = {0};
    const size_t *fold_of = lc_deal(data, dealing, &scratch, error);
    const bool dealt = fold_of != NULL;
    *fold = (lc_fold){.train = rows, .test = rows + count};
    for (size_t i = 0; dealt && i < count; i++)
        fold->test -= fold_of[i] == index;
    for (size_t i = 0; dealt && i < count; i++) {
        const size_t row = dealing.rows ? dealing.rows[i] : i;
        if (fold_of[i] == index)
            fold->test[fold->test_count++] = row;
        else
            fold->train[fold->train_count++] = row;
    }
    lc_pool_free(&scratch);
    return dealt;
}

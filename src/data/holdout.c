/* A test set taken from the one file. */
#include "data/folds.h"
#include "data/groups.h"
#include "data/relearning.h"
#include "data/subset.h"

static bool check_classes(const lc_data *data, const lc_fold *fold, const lc_options *options,
                          lc_pool *pool, lc_error *error) {
    const size_t *train = lc_class_sizes(data, fold->train, fold->train_count, pool);
    const size_t *test = lc_class_sizes(data, fold->test, fold->test_count, pool);
    if (!train || !test)
        return lc_fail_memory(error);
    const char *untested = NULL;
    for (size_t k = 0; k < data->schema.class_count; k++) {
        if (!train[k])
            return lc_fail(
                error, LC_ERROR_INPUT, "--holdout leaves no row of class '%s' to train on%s",
                data->schema.classes[k], data->group.count ? ", as too few groups have it" : "");
        untested = test[k] ? untested : data->schema.classes[k];
    }
    if (untested)
        lc_notify(options, LC_WARNING,
                  "the holdout has no row of class '%s', so the scores omit it", untested);
    return true;
}

static bool hold_out(const lc_data *data, const lc_options *options, lc_data **train,
                     lc_data **test, lc_pool *pool, lc_error *error) {
    const double share = options->study.holdout;
    if (!data->label || data->fold.count || !(share > 0))
        return lc_fail(error, LC_ERROR_USAGE,
                       "a holdout needs --holdout, rows with classes, and no --fold-column");
    lc_fold fold;
    const lc_dealing dealing = {.folds = 1, .holdout = share, .seed = options->fit.seed};
    if (!lc_groups_remark(data, share, "the holdout", options, error) ||
        !lc_fold_make(&fold, data, dealing, 0, pool, error) ||
        !check_classes(data, &fold, options, pool, error))
        return false;
    if (!(data = lc_data_relearn(data, fold.train, fold.train_count, pool, error)))
        return false;
    *train = lc_data_subset(data, fold.train, fold.train_count, NULL, error);
    *test = *train ? lc_data_subset(data, fold.test, fold.test_count, NULL, error) : NULL;
    if (*test)
        (*test)->held_out = true;
    return *test != NULL;
}

bool lc_data_hold_out(const lc_data *data, const lc_options *options, lc_data **train,
                      lc_data **test, lc_error *error) {
    lc_options storage;
    lc_pool pool = {0};
    *train = *test = NULL;
    const bool ok =
        hold_out(data, lc_options_or_defaults(options, &storage), train, test, &pool, error);
    lc_pool_free(&pool);
    *train = lc_data_or_free(*train, ok);
    return ok;
}

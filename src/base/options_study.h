/* The options of sweeps and comparisons. */
#ifndef LC_BASE_OPTIONS_STUDY_H
#define LC_BASE_OPTIONS_STUDY_H

#include "base/option.h"

#define LC_METRIC_NAMES                                                                            \
    "accuracy, balanced-accuracy, log-loss, auc, f1, average-precision, brier, mcc"

enum { LC_COST_TIME, LC_COST_ITERATIONS, LC_COST_PASSES, LC_COST_COUNT };

typedef struct {
    double holdout; /* NaN: none */
    const char *groups, *counts;

    lc_option_list grid;
    const char *folds, *fold_column;
    size_t outer_folds, test_rows;
    const char *metric;
    bool train_score, keep_splits;
    bool cold;
    const char *shard;

    size_t repeats; /* 0: the study's own default */

    const char *solvers;
    int against;
    const char *slice;
    bool scaled_weights;
} lc_study_options;

#endif

/* The options of sweeps and comparisons. */
#ifndef LC_BASE_OPTIONS_STUDY_H
#define LC_BASE_OPTIONS_STUDY_H

#include "base/option.h"

enum { LC_ACCURACY, LC_BALANCED_ACCURACY, LC_LOG_LOSS, LC_AUC, LC_METRIC_COUNT };
enum { LC_COST_TIME, LC_COST_ITERATIONS, LC_COST_PASSES, LC_COST_COUNT };

typedef struct {
    lc_option_list grid;
    const char *folds;
    size_t test_rows;
    int metric;
    bool train_score;
    bool cold;
    const char *shard;

    size_t repeats; /* 0: the study's own default */

    const char *solvers;
    int against;
    const char *slice;
    bool scaled_weights;
} lc_study_options;

#endif

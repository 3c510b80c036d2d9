#include "base/options.h"

/* clang-format off */
const lc_option lc_study_option_rows[] = {
    {{"holdout", "F", NULL, "split", "test on this share of the rows, stratified and dealt by --seed"},
     LC_OPTION_NUMBER, LC_FIELD(study.holdout), 0, 1},
    {{"groups", "COL", NULL, "split", "rows that share a value here stay on one side of every split"},
     LC_OPTION_TEXT, LC_FIELD(study.groups), 0, 0},
    {{"counts", "COL", NULL, "file", "how many cases each row stands for, in the fit and in every score"},
     LC_OPTION_TEXT, LC_FIELD(study.counts), 0, 0},

    {{"grid", "NAME=SPEC", NULL, "sweep", "an option's values: C=0.1,1,10 or C=1e-4:1e2:log13 or shrink=0.1:0.9:lin9; repeatable"},
     LC_OPTION_LIST, LC_FIELD(study.grid), 0, 0},
    {{"folds", "K|loo", "5", "sweep", "stratified folds, or leave out one row (or group) at a time"},
     LC_OPTION_TEXT, LC_FIELD(study.folds), 0, 0},
    {{"fold-column", "COL", NULL, "sweep", "the column that names each row's fold"},
     LC_OPTION_TEXT, LC_FIELD(study.fold_column), 0, 0},
    {{"outer-folds", "K", NULL, "sweep", "nested cross-validation: score the choice of a point on K folds that did not make it"},
     LC_OPTION_COUNT, LC_FIELD(study.outer_folds), 2, 1000},
    {{"test-rows", "N", NULL, "sweep", "with a generator: score on N fresh rows, not by folds"},
     LC_OPTION_COUNT, LC_FIELD(study.test_rows), 2, 1e9},
    {{"metric", "A,B", "accuracy", "sweep", "the scores, of which the first chooses the best point: " LC_METRIC_NAMES},
     LC_OPTION_TEXT, LC_FIELD(study.metric), 0, 0},
    {{"train-score", NULL, NULL, "sweep", "score the training rows too"},
     LC_OPTION_FLAG, LC_FIELD(study.train_score), 0, 0},
    {{"keep-splits", NULL, NULL, "library", "keep each split's scores, for lc_sweep_write_splits"},
     LC_OPTION_FLAG, LC_FIELD(study.keep_splits), 0, 0},
    {{"cold", NULL, NULL, "sweep", "start every fit afresh, not from the last value of C, and take no short cut in leave-one-out"},
     LC_OPTION_FLAG, LC_FIELD(study.cold), 0, 0},
    {{"shard", "K/N", NULL, "sweep", "do only share K of N, counted from 1"},
     LC_OPTION_TEXT, LC_FIELD(study.shard), 0, 0},

    {{"solvers", "A,B", NULL, "compare", "the solvers to run (default: all that can take the problem)"},
     LC_OPTION_TEXT, LC_FIELD(study.solvers), 0, 0},
    {{"against", "time|iterations|passes", "time", "compare", "the cost in convergence curves and profiles"},
     LC_OPTION_CHOICE, LC_FIELD(study.against), 0, 0},
    {{"slice", "A,B", NULL, "compare", "the two free parameters under the paths: features, or bias"},
     LC_OPTION_TEXT, LC_FIELD(study.slice), 0, 0},

    {{"scaled-weights", NULL, NULL, "outside", "another program's weights belong to the features after --scale, not in the file's units"},
     LC_OPTION_FLAG, LC_FIELD(study.scaled_weights), 0, 0},

    {{"repeats", "N", NULL, "repeats", "sweep: new folds or draws, N times (default 1); compare: timed runs (default 3)"},
     LC_OPTION_COUNT, LC_FIELD(study.repeats), 1, 1e6},
    {.info.name = NULL}};
/* clang-format on */

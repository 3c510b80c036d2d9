#include "base/options.h"

/* clang-format off */
const lc_option lc_study_option_rows[] = {
    {{"grid", "NAME=SPEC", NULL, "sweep", "an option's values: C=0.1,1,10 or C=1e-4:1e2:log13 or shrink=0.1:0.9:lin9; repeatable"},
     LC_OPTION_LIST, LC_FIELD(study.grid), 0, 0},
    {{"folds", "K|loo", "5", "sweep", "stratified folds, or leave-one-out"},
     LC_OPTION_TEXT, LC_FIELD(study.folds), 0, 0},
    {{"test-rows", "N", NULL, "sweep", "with a generator: score on N fresh rows, not by folds"},
     LC_OPTION_COUNT, LC_FIELD(study.test_rows), 2, 1e9},
    {{"metric", "accuracy|balanced-accuracy|log-loss|auc", "accuracy", "sweep", "the score that chooses the best point"},
     LC_OPTION_CHOICE, LC_FIELD(study.metric), 0, 0},
    {{"train-score", NULL, NULL, "sweep", "score the training rows too"},
     LC_OPTION_FLAG, LC_FIELD(study.train_score), 0, 0},
    {{"cold", NULL, NULL, "sweep", "start every fit afresh, not from the last value of C"},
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
    {{NULL}, 0, 0, 0, 0}};
/* clang-format on */

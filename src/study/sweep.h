/* A sweep's results: a row for each point of its grid. A number that does not exist is NaN. */
#ifndef LC_STUDY_SWEEP_H
#define LC_STUDY_SWEEP_H

#include <stdint.h>

#include "study/grid.h"
#include "study/metric.h"
#include "study/model_list.h"

#define LC_NO_POINT SIZE_MAX

/* What is noted of each fit. The score is the chosen metric. */
typedef enum {
    LC_SWEEP_ACCURACY,
    LC_SWEEP_SCORE,
    LC_SWEEP_TRAIN_SCORE,
    LC_SWEEP_OBJECTIVE,
    LC_SWEEP_MARGIN,
    LC_SWEEP_SUPPORT,
    LC_SWEEP_NONZERO,
    LC_SWEEP_ITERATIONS,
    LC_SWEEP_SECONDS,
    LC_SWEEP_ONE_CLASS, /* 1 where all the training and scored rows are predicted alike, else 0 */
    LC_SWEEP_FIGURES
} lc_sweep_figure;

typedef struct {
    bool finished;
    lc_outcome outcome;             /* the worst over the splits */
    const char *message;            /* why that is `limit`, `infeasible` or `failed`; or NULL */
    double value[LC_SWEEP_FIGURES]; /* the mean over the splits; for seconds, the sum */
    double mean[LC_METRIC_COUNT], sd[LC_METRIC_COUNT]; /* of the recorded metrics */
    double error_by_class;      /* the standard error, in a sweep that is scored by class */
    const double *split_scores; /* by split, then recorded metric; or NULL */
    const double *inner_scores, *outer_scores; /* nested: within and on each outer fold */
} lc_sweep_row;

static inline void lc_row_set_score(lc_sweep_row *row, int chooser, int metric, double mean,
                                    double sd) {
    row->mean[metric] = mean;
    row->sd[metric] = sd;
    if (metric == LC_ACCURACY)
        row->value[LC_SWEEP_ACCURACY] = mean;
    if (metric == chooser)
        row->value[LC_SWEEP_SCORE] = mean;
}

/* Tells the rows of one sweep from those of another. */
typedef struct {
    char data[16], options[16];
} lc_fingerprint;

/* The first letter of `options`. Where a split may lack a class, balanced accuracy is scored by
 * class. 0.1.0 scored it by split, wrongly, and the letter keeps those rows apart. */
enum { LC_SCORED_BY_SPLIT = 'o', LC_SCORED_BY_CLASS = 'p' };

static inline bool lc_scored_by_class(const lc_fingerprint *print) {
    return *print->options == LC_SCORED_BY_CLASS;
}

struct lc_sweep {
    lc_grid grid;
    lc_sweep_row *rows;
    lc_metric_list metrics;
    int metric;           /* the first of them, which chooses */
    size_t splits;        /* the fits at each point: folds × repeats */
    size_t folds, draws;  /* a file has no draws; both are 0 where stored rows do not say */
    size_t shard, shards; /* from 1; both 0 for a whole sweep */
    size_t shard_points;  /* how many are this shard's; 0 where they were dealt as by 0.1.0 */
    size_t outer_folds;   /* 0 unless nested */
    bool wants_splits;    /* the option keep-splits */
    lc_fingerprint fingerprint;
    lc_error_code failure;      /* the kind of error behind the first failed point, where known */
    struct lc_sweep_plan *plan; /* NULL where the sweep was merged from files */
    lc_pool pool;
};

lc_sweep *lc_sweep_alloc(lc_error *error);

/* At each point: the splits, and for each outer fold the splits again and one fit that it tests. */
static inline size_t lc_sweep_fits(const lc_sweep *sweep) {
    return sweep->splits + sweep->outer_folds * (sweep->splits + 1);
}

/* Whether rows keep each split's scores. */
bool lc_sweep_keeps_splits(const lc_sweep *sweep);

/* Part K of N equal ones reaches from lc_shard_end(K − 1) up to lc_shard_end(K). */
static inline size_t lc_shard_end(size_t points, size_t shard, size_t shards) {
    return points * shard / shards;
}

/* False without an axis of C, and for a model among several that has no penalty. */
bool lc_sweep_uses_c(const lc_sweep *sweep, size_t point);

/* The splits that score rows of their own: a repeat on the same rows adds none. */
size_t lc_sweep_distinct_splits(const lc_sweep *sweep);

/* Of the mean of a figure. Only the score and the accuracy have one. */
double lc_sweep_standard_error(const lc_sweep *sweep, size_t point, lc_sweep_figure figure);

/* The best score, and of equals the smallest C. LC_NO_POINT where no point has a score, and in a
 * shard, which cannot know. */
size_t lc_sweep_best(const lc_sweep *sweep);

/* The same by the splits within an outer fold, counted from 0. */
size_t lc_sweep_chosen(const lc_sweep *sweep, size_t outer);

/* Of the scores of those choices on their outer folds. NaN where one fold has no choice. */
typedef struct {
    double mean, sd;
} lc_nested;
lc_nested lc_sweep_nested(const lc_sweep *sweep);

/* The smallest C, all else as at the best point, that scores within one standard error of it. */
size_t lc_sweep_one_se(const lc_sweep *sweep);

/* Warns of points that did not end well, of a choice that predicts one class, and of a best C that
 * a wider grid might beat. */
void lc_sweep_remark(const lc_sweep *sweep, const lc_options *options);

#endif

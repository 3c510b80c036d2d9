/* The columns of a stored sweep, in order: the grid's axes; status; the mean and deviation of the
 * accuracy, and of each other metric; the figures; message; and what resuming and merging need:
 * point, points, splits, format, fingerprint and, in a shard, shard and shards.
 *
 * Files of 0.1.0 end there. Then come, each where it applies: shard_points; metrics, where there
 * are several; the lists split_scores, inner_scores and outer_scores, with spaces between and NA
 * for no score. Last are standard_error, one_class, folds and draws. A later release may add
 * columns after status, and must still read these. */
#ifndef LC_STORE_SWEEP_FILE_H
#define LC_STORE_SWEEP_FILE_H

#include "study/sweep.h"

enum { LC_SWEEP_FORMAT = 1 };

typedef struct {
    char text[32];
} lc_column_name;

/* Of a figure from the training score up to the seconds. */
const char *lc_figure_column(lc_sweep_figure figure);

/* `statistic` is "mean" or "sd". */
lc_column_name lc_metric_column(const char *statistic, int metric);

#endif

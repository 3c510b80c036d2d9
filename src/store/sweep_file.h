/* The columns of a stored sweep, in order: the grid's axes; status; the mean and deviation of the
 * accuracy, and of the metric where that is another; the figures; message; and what resuming and
 * merging need: point, points, splits, format, fingerprint and, in a shard, shard and shards.
 * Then come standard_error, one_class, folds and draws, which files of 0.1.0 lack. A later release
 * may add columns after status, and must still read these. */
#ifndef LC_STORE_SWEEP_FILE_H
#define LC_STORE_SWEEP_FILE_H

#include "study/sweep.h"

enum { LC_SWEEP_FORMAT = 1 };

typedef struct {
    char text[32];
} lc_column_name;

/* Of the mean of a figure up to the seconds, and of the deviation of the accuracy or the score. */
lc_column_name lc_sweep_column(lc_sweep_figure figure, int metric);
lc_column_name lc_sweep_sd_column(int metric);

#endif

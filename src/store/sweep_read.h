/* One row of a stored sweep, for resuming and merging. */
#ifndef LC_STORE_SWEEP_READ_H
#define LC_STORE_SWEEP_READ_H

#include "file/records.h"
#include "study/sweep.h"

typedef struct {
    const char *path;
    json_t *record; /* borrowed */
    size_t point;   /* from 0 */
    size_t points, splits, folds, draws, shard, shards, shard_points, outer_folds;
    lc_metric_list metrics;
    lc_fingerprint fingerprint;
    lc_sweep_row row; /* its message is the record's, and it has no lists yet */
} lc_stored_row;

bool lc_stored_row_parse(lc_stored_row *stored, json_t *records, size_t index, const char *path,
                         lc_error *error);

/* Copies the row into the sweep, if it belongs there. `other` names the sweep in a refusal. */
bool lc_stored_row_keep(const lc_stored_row *stored, lc_sweep *sweep, const char *other,
                        lc_error *error);

#endif

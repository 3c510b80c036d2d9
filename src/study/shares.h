/* How a sweep's work is cut up: into stretches for warm starts, and into shards. */
#ifndef LC_STUDY_SHARES_H
#define LC_STUDY_SHARES_H

#include "study/plan.h"

/* Each path is cut into stretches of a few values of C, numbered along the work order. */
size_t lc_stretches_in_path(const lc_sweep_plan *plan);
size_t lc_stretch_start(const lc_sweep_plan *plan, size_t stretch);

bool lc_starts_warm(const lc_sweep *sweep, size_t point);

/* Reads the option shard, and marks the places that are this run's. */
bool lc_plan_shard(lc_sweep *sweep, lc_error *error);

/* Marks those that version 0.1.0 gave to this shard, so that its file can be completed. */
void lc_share_evenly(lc_sweep *sweep);

#endif

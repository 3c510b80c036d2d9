/* One split of a sweep, fitted and scored at successive points of a path. */
#ifndef LC_STUDY_SPLIT_H
#define LC_STUDY_SPLIT_H

#include "classifier/fitter.h"
#include "data/folds.h"
#include "study/plan.h"
#include "study/summary.h"

/* Start one with its first three fields set and the rest zero. */
typedef struct {
    const lc_sweep *sweep;
    size_t index, threads;

    lc_setup setup;
    lc_fold fold;          /* no rows are listed where a test set is scored */
    lc_model *unpenalised; /* where C does not apply, the one fit that serves the whole path */
    lc_fitter *fitter;
    lc_pool pool;
} lc_sweep_split;

/* Fits at `point`, from the last fit where `warm`, and scores the model unless `record` is NULL.
 * `why` gets an empty message or the reason for the outcome, and a code only after an error. */
void lc_split_fit(lc_sweep_split *split, size_t point, bool warm, lc_fit_record *record,
                  lc_error *why);
void lc_split_free(lc_sweep_split *split);

#endif

/* One split of a sweep, fitted and scored at successive points of a path. */
#ifndef LC_STUDY_SPLIT_H
#define LC_STUDY_SPLIT_H

#include "classifier/fitter.h"
#include "study/plan.h"
#include "study/record.h"

/* Start one with its first three fields set and the rest zero. */
typedef struct {
    const lc_sweep *sweep;
    size_t index, threads; /* the index is below lc_sweep_fits */

    lc_setup setup;
    lc_fold fold;    /* no rows are listed where a test set is scored */
    lc_model *model; /* the last fit, which also serves other thresholds */
    lc_fitter *fitter;
    lc_pool pool;
} lc_sweep_split;

/* The model at `point`, started from the last fit where `warm`. It is the split's. */
const lc_model *lc_split_model(lc_sweep_split *split, size_t point, bool warm, lc_error *error);

/* Fits that model, and scores it unless `record` is NULL. `why` gets an empty message or the reason
 * for the outcome, and a code only after an error. */
void lc_split_fit(lc_sweep_split *split, size_t point, bool warm, lc_fit_record *record,
                  lc_error *why);
void lc_split_free(lc_sweep_split *split);

#endif

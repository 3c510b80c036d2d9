/* What each row was predicted to be, at the best point, by the fit that did not see it. */
#ifndef LC_STUDY_OUT_OF_FOLD_H
#define LC_STUDY_OUT_OF_FOLD_H

#include "study/sweep.h"

typedef struct {
    size_t repeat, row_number, fold;
    int label;
    size_t predicted;
    double *scores, *probabilities; /* the latter may be NULL */
} lc_row_prediction;

typedef struct {
    size_t count;
    lc_row_prediction *rows; /* by repeat, then by row */
    lc_model names;          /* has only the classes, the rule and the number of scores */
    lc_pool pool;
} lc_out_of_fold;

/* Fits the splits again. Free the pool whether or not this succeeds. */
bool lc_sweep_out_of_fold(const lc_sweep *sweep, lc_out_of_fold *out, lc_error *error);

#endif

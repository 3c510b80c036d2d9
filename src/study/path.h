/* The coefficient path: the weights on all the rows at each C, all else as at the best point. */
#ifndef LC_STUDY_PATH_H
#define LC_STUDY_PATH_H

#include "study/sweep.h"

typedef struct {
    size_t length;
    double *c;       /* rising */
    double *weights; /* of the features as scaled: by C, then score, then feature; no bias */
    double *theta;   /* the same in the file's units, each score's bias first */
    lc_model *model; /* the last fit, which names them; the caller frees it, also after failure */
} lc_path;

bool lc_sweep_path(const lc_sweep *sweep, lc_path *path, lc_pool *pool, lc_error *error);

#endif

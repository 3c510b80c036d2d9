/* What a fit to all the rows tells of the fits that leave out one. */
#ifndef LC_FIT_LEFT_OUT_H
#define LC_FIT_LEFT_OUT_H

#include "fit/training.h"

typedef struct {
    bool known;       /* else the row needs a fit of its own */
    double objective; /* without the row */
    size_t zeroed;    /* weights that are 0 only without it */

    /* Without row i, no score of row j moves by more than i's shift times j's reach. */
    double shift, reach;
} lc_row_left_out;

/* One entry for each row of the data. It comes to a model's hook as if no row mattered, but with
 * none known. */
typedef struct lc_left_out {
    lc_row_left_out *rows;
    double *scores; /* each row's own, from the fit without it */
} lc_left_out;

/* The hook of least squares and ridge. */
bool lc_leave_out_by_leverage(const lc_training *training, const lc_options *options,
                              const lc_model *model, lc_left_out *left);

#endif

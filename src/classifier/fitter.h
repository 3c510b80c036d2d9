/* Fitting one set of rows again and again, as a sweep does. */
#ifndef LC_CLASSIFIER_FITTER_H
#define LC_CLASSIFIER_FITTER_H

#include "base/options.h"
#include "model/model.h"

typedef struct lc_fitter lc_fitter;

/* For `count` rows of `data`, or all where `rows` is NULL; both must outlive the fitter. The
 * options scale, basis, kernel, start, inference, class-weight, multiclass and threads are fixed
 * here, and scaling and balanced weights are learnt from these rows alone. A class may be absent
 * from them: it is never predicted. */
lc_fitter *lc_fitter_new(const lc_model_type *type, const lc_data *data, const size_t *rows,
                         size_t count, const lc_options *options, lc_error *error);

/* With the solver auto, a fit starts from the last one's answer and factors; a named solver
 * always starts afresh, so that its iterations can be compared. */
lc_model *lc_fitter_fit(lc_fitter *fitter, const lc_options *options, lc_error *error);

/* The objective of a two-class problem at (b, w) in the file's units, for contour plots. NaN where
 * there is none, and after an error. */
double lc_fitter_objective(lc_fitter *fitter, const lc_options *options, const double *theta,
                           lc_error *error);

void lc_fitter_free(lc_fitter *fitter);

#endif

/* Sparse data with few non-zeros for their columns, as hashed features and small corpora have. A
 * column that no row uses has the weight 0, so a linear model is fitted without it. */
#ifndef LC_FIT_NARROWING_H
#define LC_FIT_NARROWING_H

#include "base/options.h"
#include "model/model.h"

/* A view of `data` with the columns in use and, last, one that is empty; or `data` itself, where
 * that saves nothing or the fit needs every column. NULL without memory. */
const lc_data *lc_narrow(const lc_data *data, const lc_model_type *type,
                         const lc_fit_options *options, lc_pool *pool);

/* Gives a model that was fitted to such a view all the features again. False without memory. */
bool lc_widen(const lc_data *view, lc_model *model);

#endif

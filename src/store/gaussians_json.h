/* Gaussian classes in a model file, under the key "gaussians". */
#ifndef LC_STORE_GAUSSIANS_JSON_H
#define LC_STORE_GAUSSIANS_JSON_H

#include "model/model.h"
#include "store/stored.h"

/* An object, which is empty for another kind of model. */
json_t *lc_gaussians_json(const lc_model *model);

/* After the schema and the pipeline. */
void lc_stored_gaussians(lc_stored *r, lc_model *model);

#endif

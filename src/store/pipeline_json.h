/* The pipeline's steps in a model file. A step that does nothing has no keys. */
#ifndef LC_STORE_PIPELINE_JSON_H
#define LC_STORE_PIPELINE_JSON_H

#include "model/model.h"
#include "store/stored.h"

json_t *lc_pipeline_json(const lc_model *model);

/* After the schema. Leaves the basis functions to be named. */
void lc_stored_pipeline(lc_stored *r, lc_model *model);

#endif

/* The parts of a model file, each written and read by its own NAME_json.c. */
#ifndef LC_STORE_PARTS_H
#define LC_STORE_PARTS_H

#include "model/model.h"
#include "store/stored.h"

/* ---- The training file's schema ---- */

/* All of it but the classes, which are in the file's head. */
json_t *lc_schema_json(const lc_schema *schema);

void lc_stored_schema(lc_stored *r, lc_schema *schema);

/* The oldest format that can hold the schema. Readers of format 1 merge the spellings of a number,
 * so they would misread a model that keeps two of them apart; nor do they fill gaps or merge
 * classes. 0 without memory. */
int lc_schema_format(const lc_schema *schema);

/* ---- The pipeline: a step that does nothing has no keys ---- */

json_t *lc_pipeline_json(const lc_model *model);

/* After the schema. Leaves the basis functions to be named. */
void lc_stored_pipeline(lc_stored *r, lc_model *model);

/* ---- Gaussian classes, under the key "gaussians" ---- */

/* An object, which is empty for another kind of model. */
json_t *lc_gaussians_json(const lc_model *model);

/* After the schema and the pipeline. */
void lc_stored_gaussians(lc_stored *r, lc_model *model);

/* ---- The predictor: to add a kind, see kind.h, and list it in predictor_json.c ---- */

/* The key "predictor", which names the kind, "bias", and the kind's own keys. */
json_t *lc_predictor_json(const lc_model *model);

/* Sets the score count and the predictor, of rows with so many features. It is read last. */
void lc_stored_predictor(lc_stored *r, lc_model *model, size_t features);

#endif

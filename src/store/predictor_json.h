/* A predictor in a model file. To add a kind, write its file (see kind.h) and list it in
 * predictor_json.c. */
#ifndef LC_STORE_PREDICTOR_JSON_H
#define LC_STORE_PREDICTOR_JSON_H

#include "model/model.h"
#include "store/stored.h"

/* The key "predictor", which names the kind, "bias", and the kind's own keys. */
json_t *lc_predictor_json(const lc_model *model);

/* Sets the score count and the predictor, of rows with so many features. All else is read before.
 */
void lc_stored_predictor(lc_stored *r, lc_model *model, size_t features);

#endif

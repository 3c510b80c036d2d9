/* How one kind of predictor is written to a model file, and read from it. */
#ifndef LC_STORE_KIND_H
#define LC_STORE_KIND_H

#include "model/model.h"
#include "store/stored.h"

typedef struct {
    const char *name;
    bool (*holds)(const lc_model *model);

    /* An object of its own keys; the biases are written for it. */
    json_t *(*save)(const lc_model *model);

    /* The model has all but its predictor, and `bias` has a value for each score. The result lives
     * in r->pool, and is not looked at after a fault. */
    lc_predictor *(*load)(lc_stored *r, lc_model *model, size_t features, const double *bias);
} lc_stored_kind;

#endif

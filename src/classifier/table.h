/* The models that a user can name. */
#ifndef LC_CLASSIFIER_TABLE_H
#define LC_CLASSIFIER_TABLE_H

#include "model/model.h"

enum { LC_MOST_MODEL_TYPES = 16 };

/* An unknown name is a usage error that lists the real ones. */
const lc_model_type *lc_model_type_find(const char *name, lc_error *error);

/* False for an option that only other models take. */
bool lc_type_takes(const lc_model_type *type, const char *option);

/* An option that is set but is for other models is a usage error that names them. */
bool lc_type_accepts(const lc_model_type *type, const lc_options *options, lc_error *error);

/* Resets those options instead, in a copy made by assignment. */
void lc_type_adapt(const lc_model_type *type, lc_options *options);

#endif

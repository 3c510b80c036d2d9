/* The model file; docs/commands.md describes its keys. */
#ifndef LC_STORE_MODEL_FILE_H
#define LC_STORE_MODEL_FILE_H

#include "linclass.h"

enum { LC_MODEL_FORMAT = 2 }; /* the latest; a file has the oldest that can hold it */

/* From a model file's text; `name` is for messages. */
lc_model *lc_model_parse(const char *text, const char *name, lc_error *error);

#endif

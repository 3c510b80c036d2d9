/* Between R's objects and the library's. */
#ifndef LINCLASS_R_CONVERT_H
#define LINCLASS_R_CONVERT_H

#include "session.h"

/* Fills s->data from the request's `rows` (see R/rows.R). A file is read for `model`, if any. */
void take_rows(session *s, const lc_model *model);

/* Both take over a text that the library has just returned, which is NULL after a failure. */
SEXP text_to_r(session *s, char *text);
SEXP json_to_r(session *s, char *json);

/* The request's string of this name, in UTF-8 or as a file's name; or NULL. */
const char *request_text(const session *s, const char *name);
const char *request_path(const session *s, const char *name);

#endif

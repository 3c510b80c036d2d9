/* One call from R into the library. R leaves a function by longjmp, on an error or an interrupt. A
 * session frees what it holds on any way out, and lets no jump pass over the library's frames. */
#ifndef LINCLASS_R_SESSION_H
#define LINCLASS_R_SESSION_H

#define R_NO_REMAP
#include <Rinternals.h>
#include <linclass.h>

typedef struct {
    SEXP request; /* a named list */
    lc_error error;

    lc_options *options;
    lc_data *data, *train, *test;
    char *text;
    lc_value *value;

    SEXP jump; /* where R was going, if `jumped` */
    bool jumped;
} session;

/* The request's `options` are a named character vector, with NA for a flag. Its function `listen`
 * gets the kind and the text of each note and warning. */
SEXP session_run(SEXP (*work)(session *), SEXP request);

/* Follows each call of the library: resumes a jump that was held back, or raises its error. */
void session_check(session *s, bool ok);

/* An element of a named list, or R's NULL. */
SEXP element(SEXP list, const char *name);

#endif

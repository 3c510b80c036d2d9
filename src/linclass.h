/* linclass: exact linear classifiers. GPL-3.0-or-later.
 *
 * A function that can fail takes an lc_error last, and returns false or NULL after filling it.
 * The library never prints, exits or keeps global state; threads may share const handles.
 * A path of "-" is standard input or output. Indices count from 0. */
#ifndef LINCLASS_H
#define LINCLASS_H

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* ---- Errors and outcomes ---- */

typedef enum {
    LC_ERROR_INPUT = 1, /* a file or array that cannot be used */
    LC_ERROR_USAGE,     /* an option or a combination that makes no sense */
    LC_ERROR_WRITE,
    LC_ERROR_MEMORY,
    LC_ERROR_INTERRUPTED
} lc_error_code;

typedef struct {
    lc_error_code code;
    char message[1024];
} lc_error;

/* How a solve ended, from best to worst. None of these is an error. */
typedef enum { LC_OPTIMAL, LC_SEPARATED, LC_LIMIT, LC_INFEASIBLE, LC_UNBOUNDED } lc_status;

const char *lc_status_name(lc_status status);

/* ---- Options: named as the program's flags are, without the dashes ---- */

typedef struct lc_options lc_options;

lc_options *lc_options_new(lc_error *error);
lc_options *lc_options_copy(const lc_options *options, lc_error *error);
void lc_options_free(lc_options *options);

/* `value` is NULL for a flag. */
bool lc_options_set(lc_options *options, const char *name, const char *value, lc_error *error);
bool lc_options_set_number(lc_options *options, const char *name, double value, lc_error *error);

/* The value last set, "" for a flag, or NULL where the option was never set. */
const char *lc_options_get(const lc_options *options, const char *name);

typedef enum { LC_NOTE, LC_WARNING, LC_PROGRESS } lc_message_kind;
typedef void lc_listener(void *context, lc_message_kind kind, const char *message);

/* Notes, warnings and progress go to `listener`, on the thread that called the library. */
void lc_options_listen(lc_options *options, lc_listener *listener, void *context);

/* Work ends with LC_ERROR_INTERRUPTED soon after *flag becomes non-zero. */
void lc_options_stop_on(lc_options *options, const volatile sig_atomic_t *flag);

typedef struct {
    const char *name;
    const char *argument; /* such as "N" or "l2|l1"; NULL for a flag */
    const char *initial;  /* the default, or NULL */
    const char *group;
    const char *help;
} lc_option_info;

/* The table of options, for help texts; NULL past its end. */
const lc_option_info *lc_option_at(size_t index);

/* ---- Handles ---- */

typedef struct lc_data lc_data;
typedef struct lc_model lc_model;

/* ---- Fitting ---- */

/* `model` is "lsq", "logistic", "svm", "perceptron" or "lda". `options` may be NULL. */
lc_model *lc_fit(const char *model, const lc_data *data, const lc_options *options,
                 lc_error *error);
void lc_model_free(lc_model *model);

/* The names of the models, and of each one's solvers; NULL past the end. */
const char *lc_model_name_at(size_t index);
const char *lc_solver_name_at(const char *model, size_t index);

#include "api/data.h"
#include "api/figure.h"
#include "api/model.h"
#include "api/qp.h"
#include "api/study.h"

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif

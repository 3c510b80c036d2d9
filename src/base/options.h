/* Every setting, in typed fields. The table's rows are in options_<topic>.c. */
#ifndef LC_BASE_OPTIONS_H
#define LC_BASE_OPTIONS_H

#include "base/error.h"
#include "base/option.h"
#include "base/options_data.h"
#include "base/options_figure.h"
#include "base/options_fit.h"
#include "base/options_study.h"
#include "base/pool.h"

/* A copy made by assignment may have its fields changed, but only lives as long as the original
 * and must not be given to lc_options_set; lc_options_copy makes one that may. */
struct lc_options {
    lc_data_options data;
    lc_fit_options fit;
    lc_figure_options figure;
    lc_study_options study;

    lc_listener *listener;
    void *listener_context;
    const volatile sig_atomic_t *stop_flag;

    struct lc_setting *settings; /* what was set, oldest first */
    lc_pool pool;
};

/* `options`, or where that is NULL the defaults, which are put in `storage` and own no memory. */
const lc_options *lc_options_or_defaults(const lc_options *options, lc_options *storage);

/* NULL for an unknown name. */
const lc_option *lc_option_find(const char *name);

void lc_notify(const lc_options *options, lc_message_kind kind, const char *format, ...)
    LC_PRINTF(3);

/* Whether the caller has asked to stop, or lc_clock() has passed the deadline. */
bool lc_time_is_up(const lc_options *options, double deadline);

/* False, with LC_ERROR_INTERRUPTED, once the caller has asked to stop. */
bool lc_may_continue(const lc_options *options, lc_error *error);

#endif

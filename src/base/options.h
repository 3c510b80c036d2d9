/* Every setting, in typed fields. The table's rows are in option_table_<topic>.c. */
#ifndef LC_BASE_OPTIONS_H
#define LC_BASE_OPTIONS_H

#include "base/error.h"
#include "base/option.h"
#include "base/options_data.h"
#include "base/options_figure.h"
#include "base/options_fit.h"
#include "base/options_study.h"
#include "base/pool.h"
#include "base/stop.h"
#include "base/text.h"

/* A copy made by assignment may have its fields changed, but only lives as long as the original
 * and must not be given to lc_options_set; lc_options_copy makes one that may. */
struct lc_options {
    lc_data_options data;
    lc_fit_options fit;
    lc_figure_options figure;
    lc_study_options study;

    lc_listener *listener;
    void *listener_context;
    lc_figure_sink *sink;
    void *sink_context;
    const lc_stop *stop_flag; /* NULL, or the `stop` of the options that it was set on */
    lc_stop stop;

    struct lc_setting *settings; /* what was set, oldest first */
    lc_pool pool;
};

/* `options`, or where that is NULL the defaults, which are put in `storage` and own no memory. */
const lc_options *lc_options_or_defaults(const lc_options *options, lc_options *storage);

/* NULL for an unknown name. */
const lc_option *lc_option_find(const char *name);

/* These go by the option's field, not by what lc_options_set was told. A text must outlive the
 * options that it is assigned to; lc_option_copy puts it in `pool`. */
bool lc_option_assign(lc_options *options, const lc_option *option, const char *value,
                      lc_error *error);
bool lc_option_is_default(const lc_options *options, const lc_option *option);
void lc_option_reset(lc_options *options, const lc_option *option);
void lc_option_copy(lc_options *to, const lc_options *from, const lc_option *option, lc_pool *pool);

/* The value as a user would write it, perhaps in `buffer`; NULL where there is none. Not for a
 * list.
 */
const char *lc_option_text(const lc_options *options, const lc_option *option,
                           lc_number_text *buffer);

/* An option's list of numbers, with commas between. */
double *lc_parse_numbers(lc_pool *pool, const char *flag, const char *text, size_t *count,
                         lc_error *error);

void lc_notify(const lc_options *options, lc_message_kind kind, const char *format, ...)
    LC_PRINTF(3);

/* The moment at which the option time-limit ends a solve that starts now; ∞ without it. */
double lc_time_limit_at(const lc_options *options);

/* False, with LC_ERROR_INTERRUPTED, once the caller has asked to stop. */
bool lc_may_continue(const lc_options *options, lc_error *error);

#endif

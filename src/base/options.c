#include "base/options.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"

struct lc_setting {
    const lc_option *option;
    const char *value;
    struct lc_setting *next;
};

static const lc_option *const topics[] = {lc_fit_option_rows, lc_data_option_rows,
                                          lc_figure_option_rows, lc_study_option_rows};

static const lc_option *option_at(size_t index) {
    for (size_t topic = 0; topic < LC_COUNT(topics); topic++)
        for (const lc_option *option = topics[topic]; option->info.name; option++)
            if (index-- == 0)
                return option;
    return NULL;
}

const lc_option_info *lc_option_at(size_t index) {
    const lc_option *option = option_at(index);
    return option ? &option->info : NULL;
}

double *lc_parse_numbers(lc_pool *pool, const char *flag, const char *text, size_t *count,
                         lc_error *error) {
    char **items = lc_split(pool, text, ',', count);
    double *numbers = items ? LC_NEW(pool, double, *count) : NULL;
    bool ok = numbers || lc_fail_memory(error);
    for (size_t j = 0; ok && j < *count; j++)
        ok = lc_parse_number(items[j], &numbers[j]) ||
             lc_fail(error, LC_ERROR_USAGE, "%s: '%s' is not a number", flag, items[j]);
    return ok ? numbers : NULL;
}

const lc_option *lc_option_find(const char *name) {
    for (size_t topic = 0; topic < LC_COUNT(topics); topic++)
        for (const lc_option *option = topics[topic]; option->info.name; option++)
            if (strcmp(option->info.name, name) == 0)
                return option;
    return NULL;
}

static bool refuse(const lc_option *option, const char *value, lc_error *error) {
    char wanted[128];
    if (option->type == LC_OPTION_CHOICE)
        lc_format(wanted, sizeof wanted, "one of %s", option->info.argument);
    else if (option->type == LC_OPTION_COUNT)
        lc_format(wanted, sizeof wanted, "a whole number from %.0f to %.0f", option->low,
                  option->high);
    else if (option->type == LC_OPTION_SHARE)
        lc_format(wanted, sizeof wanted, "a number from %g to %g", option->low, option->high);
    else if (isfinite(option->high))
        lc_format(wanted, sizeof wanted, "a number above %g and below %g", option->low,
                  option->high);
    else if (isfinite(option->low))
        lc_format(wanted, sizeof wanted, "a number above %g", option->low);
    else
        lc_format(wanted, sizeof wanted, "a number");
    return lc_fail(error, LC_ERROR_USAGE, "%s%s takes %s, not '%s'",
                   option->info.name[1] ? "--" : "-", option->info.name, wanted, value);
}

static bool append(lc_pool *pool, lc_option_list *list, const char *value, lc_error *error) {
    const char **values = LC_NEW(pool, const char *, list->count + 1);
    if (!values)
        return lc_fail_memory(error);
    for (size_t i = 0; i < list->count; i++)
        values[i] = list->values[i];
    values[list->count++] = value;
    list->values = values;
    return true;
}

bool lc_option_assign(lc_options *options, const lc_option *option, const char *value,
                      lc_error *error) {
    void *field = (char *)options + option->offset;
    double number;
    switch (option->type) {
    case LC_OPTION_FLAG:
        *(bool *)field = true;
        break;
    case LC_OPTION_COUNT:
        return lc_parse_count(value, option->low, option->high, field) ||
               refuse(option, value, error);
    case LC_OPTION_NUMBER:
    case LC_OPTION_SHARE:
        if (!lc_parse_number(value, &number) || number < option->low || number > option->high ||
            (option->type == LC_OPTION_NUMBER && (number == option->low || number == option->high)))
            return refuse(option, value, error);
        *(double *)field = number;
        break;
    case LC_OPTION_CHOICE:
        if (!lc_is_among(value, option->info.argument))
            return refuse(option, value, error);
        *(int *)field = lc_place_among(value, option->info.argument);
        break;
    case LC_OPTION_TEXT:
        *(const char **)field = value;
        break;
    case LC_OPTION_LIST:
        return append(&options->pool, field, value, error);
    }
    return true;
}

static size_t field_size(const lc_option *option) {
    static const size_t sizes[] = {
        [LC_OPTION_FLAG] = sizeof(bool),          [LC_OPTION_COUNT] = sizeof(size_t),
        [LC_OPTION_NUMBER] = sizeof(double),      [LC_OPTION_SHARE] = sizeof(double),
        [LC_OPTION_CHOICE] = sizeof(int),         [LC_OPTION_TEXT] = sizeof(const char *),
        [LC_OPTION_LIST] = sizeof(lc_option_list)};
    return sizes[option->type];
}

void lc_option_reset(lc_options *options, const lc_option *option) {
    void *field = (char *)options + option->offset;
    memset(field, 0, field_size(option));
    if (option->info.initial)
        lc_option_assign(options, option, option->info.initial, NULL);
    else if (option->type == LC_OPTION_NUMBER || option->type == LC_OPTION_SHARE)
        *(double *)field = NAN;
}

void lc_option_copy(lc_options *to, const lc_options *from, const lc_option *option,
                    lc_pool *pool) {
    void *field = (char *)to + option->offset;
    memcpy(field, (const char *)from + option->offset, field_size(option));
    if (option->type == LC_OPTION_TEXT && *(const char **)field)
        *(const char **)field = lc_pool_string(pool, *(const char **)field);
}

const char *lc_option_text(const lc_options *options, const lc_option *option,
                           lc_number_text *buffer) {
    const void *field = (const char *)options + option->offset;
    const char *choice = option->info.argument;
    switch (option->type) {
    case LC_OPTION_FLAG:
        return *(const bool *)field ? "" : NULL;
    case LC_OPTION_COUNT:
        *buffer = lc_digits((double)*(const size_t *)field);
        return *(const size_t *)field || option->info.initial ? buffer->text : NULL;
    case LC_OPTION_CHOICE:
        for (int place = *(const int *)field; place > 0; place--)
            choice += strcspn(choice, "|") + 1;
        lc_format(buffer->text, sizeof buffer->text, "%.*s", (int)strcspn(choice, "|"), choice);
        return buffer->text;
    case LC_OPTION_TEXT:
        return *(const char *const *)field;
    default:
        if (isnan(*(const double *)field))
            return NULL;
        *buffer = lc_digits(*(const double *)field);
        return buffer->text;
    }
}

bool lc_option_is_default(const lc_options *options, const lc_option *option) {
    lc_options initial;
    lc_number_text buffers[2];
    lc_option_reset(&initial, option);
    const char *own = lc_option_text(options, option, buffers);
    const char *usual = lc_option_text(&initial, option, buffers + 1);
    return own && usual ? strcmp(own, usual) == 0 : own == usual;
}

const lc_options *lc_options_or_defaults(const lc_options *options, lc_options *storage) {
    if (options)
        return options;
    *storage = (lc_options){0};
    const lc_option *option;
    for (size_t i = 0; (option = option_at(i)); i++)
        lc_option_reset(storage, option);
    return storage;
}

lc_options *lc_options_new(lc_error *error) {
    lc_options *options = malloc(sizeof *options);
    if (options)
        lc_options_or_defaults(NULL, options);
    else
        (void)lc_fail_memory(error);
    return options;
}

lc_options *lc_options_copy(const lc_options *options, lc_error *error) {
    lc_options *copy = lc_options_new(error);
    if (!copy || !options)
        return copy;
    lc_options_listen(copy, options->listener, options->listener_context);
    lc_options_draw_to(copy, options->sink, options->sink_context);
    if (options->stop_flag) {
        lc_options_stop_on(copy, options->stop_flag->flag);
        copy->stop.poll = lc_poll_share(options->stop_flag->poll);
    }
    for (const struct lc_setting *setting = options->settings; setting; setting = setting->next) {
        if (!lc_options_set(copy, setting->option->info.name, setting->value, error)) {
            lc_options_free(copy);
            return NULL;
        }
    }
    return copy;
}

void lc_options_free(lc_options *options) {
    if (!options)
        return;
    lc_poll_release(options->stop.poll);
    lc_pool_free(&options->pool);
    free(options);
}

bool lc_options_set(lc_options *options, const char *name, const char *value, lc_error *error) {
    const lc_option *option = lc_option_find(name);
    if (!option)
        return lc_fail(error, LC_ERROR_USAGE, "there is no option '%s'", name);
    if (option->type == LC_OPTION_FLAG ? value && *value : !value)
        return lc_fail(error, LC_ERROR_USAGE, "--%s takes %s value", name, value ? "no" : "a");
    struct lc_setting *setting = LC_NEW(&options->pool, struct lc_setting, 1);
    const char *kept = lc_pool_string(&options->pool, value ? value : "");
    if (!setting || !kept)
        return lc_fail_memory(error);
    if (!lc_option_assign(options, option, kept, error))
        return false;
    *setting = (struct lc_setting){option, kept, NULL};
    struct lc_setting **last = &options->settings;
    while (*last)
        last = &(*last)->next;
    *last = setting;
    return true;
}

bool lc_options_set_number(lc_options *options, const char *name, double value, lc_error *error) {
    return lc_options_set(options, name, lc_digits(value).text, error);
}

const char *lc_options_get(const lc_options *options, const char *name) {
    const char *value = NULL;
    for (const struct lc_setting *s = options ? options->settings : NULL; s; s = s->next)
        if (strcmp(s->option->info.name, name) == 0)
            value = s->value;
    return value;
}

void lc_options_listen(lc_options *options, lc_listener *listener, void *context) {
    options->listener = listener;
    options->listener_context = context;
}

void lc_options_stop_on(lc_options *options, const volatile sig_atomic_t *flag) {
    options->stop.flag = flag;
    options->stop_flag = &options->stop;
}

bool lc_options_cancel_on(lc_options *options, lc_canceller *canceller, void *context,
                          lc_error *error) {
    options->stop_flag = &options->stop;
    return lc_poll_set(&options->stop.poll, canceller, context) || lc_fail_memory(error);
}

void lc_options_draw_to(lc_options *options, lc_figure_sink *sink, void *context) {
    options->sink = sink;
    options->sink_context = context;
}

void lc_notify(const lc_options *options, lc_message_kind kind, const char *format, ...) {
    if (!options || !options->listener)
        return;
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    lc_vformat(message, sizeof message, format, arguments);
    va_end(arguments);
    options->listener(options->listener_context, kind, message);
}

double lc_time_limit_at(const lc_options *options) {
    return isnan(options->fit.time_limit) ? INFINITY : lc_clock() + options->fit.time_limit;
}

bool lc_may_continue(const lc_options *options, lc_error *error) {
    if (options && lc_stop_is_asked(options->stop_flag))
        return lc_fail(error, LC_ERROR_INTERRUPTED, "interrupted");
    return true;
}

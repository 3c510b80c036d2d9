#include "cli/command.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "cli/suggest.h"

const char *cli_flag_value_at(const cli_call *call, const char *name, size_t index) {
    for (const struct cli_given *flag = call->given; flag->name; flag++)
        if (strcmp(flag->name, name) == 0 && index-- == 0)
            return flag->value;
    return NULL;
}

const char *cli_flag_value(const cli_call *call, const char *name) {
    const char *last = NULL;
    for (const struct cli_given *flag = call->given; flag->name; flag++)
        last = strcmp(flag->name, name) == 0 ? flag->value : last;
    return last;
}

const lc_option_info *cli_option_named(const char *name) {
    const lc_option_info *info;
    for (size_t i = 0; (info = lc_option_at(i)); i++)
        if (strcmp(info->name, name) == 0)
            break;
    return info;
}

bool cli_is_command(const cli_call *call, const char *name) {
    return strcmp(call->command->name, name) == 0;
}

bool cli_is_listed(const char *word, const char *list) {
    const size_t length = strlen(word);
    for (const char *at = list; at; at = strchr(at, '|') ? strchr(at, '|') + 1 : NULL)
        if (strcspn(at, "|") == length && strncmp(at, word, length) == 0)
            return true;
    return false;
}

bool cli_is_stdout(const char *path) {
    return path && (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0);
}

int cli_exit_code(lc_status status) {
    if (status == LC_OPTIMAL || status == LC_SEPARATED)
        return CLI_EXIT_OK;
    return status == LC_LIMIT ? CLI_EXIT_LIMIT : CLI_EXIT_NO_SOLUTION;
}

int cli_usage_error(lc_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error->code = LC_ERROR_USAGE;
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return CLI_FAILED;
}

bool cli_check_model(const char *name, lc_error *error) {
    cli_suggestion suggestion = {.typed = name};
    for (size_t i = 0; lc_model_name_at(i); i++) {
        if (strcmp(name, lc_model_name_at(i)) == 0)
            return true;
        cli_consider(&suggestion, lc_model_name_at(i));
    }
    if (suggestion.best)
        return cli_refuse(error, "there is no model '%s'; did you mean '%s'?", name,
                          suggestion.best);
    char names[256] = "";
    for (size_t i = 0; lc_model_name_at(i); i++)
        (void)snprintf(strchr(names, '\0'), sizeof names - strlen(names), "%s%s",
                       !i                        ? ""
                       : lc_model_name_at(i + 1) ? ", "
                                                 : " and ",
                       lc_model_name_at(i));
    return cli_refuse(error, "there is no model '%s'; the models are %s", name, names);
}

/* Its steps are the ones worth watching. */
static bool has_active_set(const char *model, const lc_options *options) {
    const char *solver, *loss = lc_options_get(options, "loss");
    size_t index = 0;
    while ((solver = lc_solver_name_at(model, index)) && strcmp(solver, "active-set") != 0)
        index++;
    const char *kernel = lc_options_get(options, "kernel");
    return solver && (!kernel || strcmp(kernel, "none") == 0) &&
           (!loss || strcmp(loss, "hinge") == 0);
}

bool cli_watch_steps(const char *model, lc_options *options, lc_error *error) {
    const bool shows_working_set =
        has_active_set(model, options) && !lc_options_get(options, "solver");
    return lc_options_set(options, "keep-trace", NULL, error) &&
           (!shows_working_set || lc_options_set(options, "solver", "active-set", error));
}

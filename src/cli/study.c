#include "cli/study.h"

#include <string.h>
#include <unistd.h>

bool cli_is_generator(const char *source) {
    const char *name;
    for (size_t i = 0; (name = lc_generator_name_at(i)); i++)
        if (strcmp(name, source) == 0)
            return access(source, F_OK) != 0;
    return false;
}

/* The first option of the group that was given, or NULL. */
static const char *given_in(const cli_call *call, const char *group) {
    const lc_option_info *info;
    for (size_t i = 0; (info = lc_option_at(i)); i++)
        if (strcmp(info->group, group) == 0 && lc_options_get(call->options, info->name))
            return info->name;
    return NULL;
}

bool cli_check_sources(const cli_call *call, lc_error *error) {
    size_t generators = 0;
    for (size_t i = 1; i < call->operand_count; i++)
        generators += cli_is_generator(call->operands[i]);
    if (generators == 0 && given_in(call, "generator"))
        cli_usage_error(error, "--%s is for a generator, and %s is none",
                        given_in(call, "generator"), call->operands[1]);
    else if (generators == call->operand_count - 1 && given_in(call, "data"))
        cli_usage_error(error, "--%s is for a file, and %s is a generator", given_in(call, "data"),
                        call->operands[1]);
    else if (generators && (lc_options_get(call->options, "groups") ||
                            lc_options_get(call->options, "fold-column") ||
                            lc_options_get(call->options, "counts")))
        cli_usage_error(error, "a generator has no column for --groups, --fold-column or --counts");
    else
        return true;
    return false;
}

bool cli_check_study(const cli_call *call, const char *kinds, lc_error *error) {
    const char *plot = cli_flag_value(call, "plot"), *kind = cli_flag_value(call, "plot-kind");
    if (kind && !cli_is_listed(kind, kinds))
        cli_usage_error(error, "--plot-kind takes one of %s, not '%s'", kinds, kind);
    else if (kind && !plot)
        cli_usage_error(error, "--plot-kind needs --plot");
    else
        return cli_check_results(call, error);
    return false;
}

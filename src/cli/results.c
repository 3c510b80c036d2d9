/* The flags that fit, sweep and compare share: what to test on, and where the results go. */
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "cli/command.h"

/* All but the last take the place of the report when they go to standard output. */
static const char *const outputs[] = {"output",      "trace", "refit", "splits",
                                      "predictions", "path",  "plot"};
enum { OUTPUT_COUNT = sizeof outputs / sizeof *outputs };

static size_t claims_on_stdout(const cli_call *call, size_t count) {
    size_t claims = 0;
    for (size_t i = 0; i < count; i++)
        claims += cli_is_stdout(cli_flag_value(call, outputs[i]));
    return claims;
}

bool cli_prints_report(const cli_call *call) {
    return claims_on_stdout(call, OUTPUT_COUNT - 1) == 0;
}

static bool names_a_picture(const char *path) {
    static const char *const endings[] = {".svg", ".png", ".pdf", ".gif"};
    const char *ending = path ? strrchr(path, '.') : NULL;
    for (size_t i = 0; ending && i < sizeof endings / sizeof *endings; i++)
        if (strcasecmp(ending, endings[i]) == 0)
            return true;
    return false;
}

bool cli_check_results(const cli_call *call, lc_error *error) {
    const char *plot = cli_flag_value(call, "plot");
    for (size_t i = 0; i < OUTPUT_COUNT; i++) {
        const char *path = cli_flag_value(call, outputs[i]);
        if (i < OUTPUT_COUNT - 1 && names_a_picture(path))
            return cli_refuse(error, "--%s writes no picture; did you mean --plot %s?", outputs[i],
                              path);
        if (!cli_check_output(call, outputs[i], error))
            return false;
    }
    const char *table = cli_flag_value(call, "table");
    if (table && !(lc_table_check(table, error) && cli_check_output(call, "table", error)))
        return false;
    if (claims_on_stdout(call, OUTPUT_COUNT) + (cli_flag_value(call, "json") != NULL) > 1)
        cli_usage_error(error,
                        "only one of --json and the outputs named - can have standard output");
    else if (cli_flag_value(call, "test") && lc_options_get(call->options, "holdout"))
        cli_usage_error(error, "give only one of --test and --holdout");
    else if (cli_flag_value(call, "test-label-file") && !cli_flag_value(call, "test"))
        cli_usage_error(error, "--test-label-file needs --test");
    else
        return !plot || lc_plot_check(plot, call->options, error);
    return false;
}

bool cli_read_test(const cli_call *call, const lc_data *train, lc_data **test, lc_error *error) {
    const char *path = cli_flag_value(call, "test");
    if (!path)
        return true;
    *test = lc_data_read_like(train, path, cli_flag_value(call, "test-label-file"), call->options,
                              error);
    if (!*test || lc_data_has_labels(*test))
        return *test != NULL;
    error->code = LC_ERROR_INPUT;
    (void)snprintf(error->message, sizeof error->message,
                   "%s has no labels to test against; it needs its class column, or "
                   "--test-label-file",
                   path);
    return false;
}

bool cli_split_test(const cli_call *call, lc_data **train, lc_data **test, lc_error *error) {
    if (!lc_options_get(call->options, "holdout"))
        return cli_read_test(call, *train, test, error);
    lc_data *whole = *train;
    const bool split = lc_data_hold_out(whole, call->options, train, test, error);
    lc_data_free(whole);
    return split;
}

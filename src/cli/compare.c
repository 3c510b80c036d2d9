/* linclass compare: the solvers of one model, or several models, on the same data. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/study.h"

#define PLOT_KINDS "convergence|paths|profile|boundaries"

typedef struct {
    lc_data *train, *test;
} data_set;

static bool check_flags(const cli_call *call, lc_error *error) {
    const char *single = cli_flag_value(call, "test") ? "test" : "external";
    if (cli_flag_value(call, single) && call->operand_count > 2)
        return cli_refuse(error, "--%s goes with one data set, not several", single);
    return cli_check_sources(call, error) && cli_check_study(call, PLOT_KINDS, error);
}

static bool add_traces(const cli_call *call, lc_comparison *comparison, lc_error *error) {
    const char *given;
    for (size_t i = 0; (given = cli_flag_value_at(call, "external", i)); i++) {
        char name[256];
        const size_t length = strcspn(given, "=");
        if (!length || length >= sizeof name || !given[length] || !given[length + 1])
            return cli_refuse(error, "--external takes a short NAME=TRACE.csv, not '%s'", given);
        (void)snprintf(name, sizeof name, "%.*s", (int)length, given);
        if (!lc_comparison_add_trace(comparison, name, given + length + 1, error))
            return false;
    }
    return true;
}

/* All are read first, so that a fault in the last does not waste the others' runs. */
static bool read_sets(const cli_call *call, data_set *sets, size_t count, lc_error *error) {
    for (size_t i = 0; i < count; i++) {
        const char *source = call->operands[i + 1];
        sets[i].train = cli_is_generator(source) ? lc_data_generate(source, call->options, error)
                                                 : lc_data_read(source, call->options, error);
        if (!sets[i].train || !cli_split_test(call, &sets[i].train, &sets[i].test, error))
            return false;
    }
    return true;
}

static bool deliver(const cli_call *call, const lc_comparison *comparison, lc_error *error) {
    const char *output = cli_flag_value(call, "output"), *plot = cli_flag_value(call, "plot");
    bool ok = !output || lc_comparison_write(comparison, output, error);
    if (cli_flag_value(call, "table"))
        ok &= lc_comparison_write_table(comparison, cli_flag_value(call, "table"), error);
    if (cli_prints_report(call))
        ok &= cli_print(cli_flag_value(call, "json") ? lc_comparison_json(comparison, error)
                                                     : lc_comparison_text(comparison, error));
    return (!plot || lc_plot_comparison(comparison, cli_flag_value(call, "plot-kind"), plot,
                                        call->options, error)) &&
           ok;
}

static int run(const cli_call *call, lc_error *error) {
    if (!check_flags(call, error) ||
        (cli_flag_value(call, "plot") && !lc_options_set(call->options, "keep-trace", NULL, error)))
        return CLI_FAILED;
    const size_t count = call->operand_count - 1;
    data_set *sets = calloc(count, sizeof *sets);
    if (!sets) {
        (void)cli_out_of_memory(error);
        return CLI_FAILED;
    }
    lc_comparison *comparison = lc_comparison_new(call->operands[0], call->options, error);
    bool ok =
        comparison && add_traces(call, comparison, error) && read_sets(call, sets, count, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = lc_comparison_run(comparison, sets[i].train, sets[i].test, error);
    const int code = ok && deliver(call, comparison, error)
                         ? cli_exit_code(lc_comparison_status(comparison))
                         : CLI_FAILED;
    lc_comparison_free(comparison);
    for (size_t i = 0; i < count; i++) {
        lc_data_free(sets[i].train);
        lc_data_free(sets[i].test);
    }
    free(sets);
    return code;
}

static const cli_flag flags[] = {
    {"output", 'o', "CSV", "write a row for each data set and solver"},
    {"test", 0, "DATA", "also count errors on this file"},
    {"test-label-file", 0, "FILE", "the labels of the test rows, in a second file"},
    {"plot", 0, "FIG", "draw the result: .svg, .png, .pdf, .tex, .txt, .gp, or - for the terminal"},
    {"plot-kind", 0, PLOT_KINDS, "the figure to draw (default: the one that suits)"},
    {"external", 0, "NAME=TRACE.csv",
     "add another program's iterates, in the columns of fit --trace; repeatable"},
    {"table", 0, "FILE.tex|.md", "write the table for a paper, in LaTeX or Markdown"},
    {"json", 0, NULL, "print the results as one JSON object"},
    {0}};

const cli_command cli_compare = {
    .name = "compare",
    .operands = "MODEL[,MODEL...] DATA...",
    .min_operands = 2,
    .max_operands = (size_t)-1,
    .summary = "time the solvers of a model, or set several models side by side",
    .examples =
        "linclass compare logistic wdbc.csv -C 1 --scale standard --plot convergence.png\n"
        "linclass compare logistic ripley_train.csv --solvers steepest,newton --plot paths.png "
        "--plot-kind paths\n"
        "linclass compare svm wdbc.csv ripley_train.csv gaussian -C 1 --plot profile.png\n"
        "linclass compare lsq,logistic,svm ripley_train.csv -C 10 --test ripley_test.csv",
    .flags = flags,
    .groups =
        (const char *const[]){"compare", "outside", "repeats", "model", "data", "split", "file",
                              "generator", "solver", "limits", "figure", "seed", "threads", NULL},
    .print_choices = cli_print_models,
    .run = run};

/* linclass fit: a data file in; a report, a model, a trace and a figure out. */
#include <stdio.h>

#include "cli/console.h"

/* The model comes first: it is what an interruption must not lose. No failure skips the rest. */
static bool deliver(const cli_call *call, const lc_model *model, const lc_data *train,
                    const lc_data *test, lc_error *error) {
    const char *output = cli_flag_value(call, "output"), *trace = cli_flag_value(call, "trace");
    const char *plot = cli_flag_value(call, "plot"), *table = cli_flag_value(call, "table");
    bool ok = true;
    if (output && !lc_model_scores(model))
        (void)fprintf(stderr, "linclass: note: there is no model, so %s is not written\n", output);
    else if (output)
        ok = lc_model_save(model, output, error);
    if (table && lc_model_scores(model))
        ok &= lc_model_write_table(model, test ? test : train, table, error);
    else if (table)
        (void)fprintf(stderr, "linclass: note: there is no model, so %s is not written\n", table);
    if (trace)
        ok &= lc_model_write_trace(model, train, trace, error);
    cli_console_allow_sudden_stop(true);
    if (cli_prints_report(call))
        ok &= cli_print(cli_flag_value(call, "json") ? lc_model_json(model, train, test, error)
                                                     : lc_model_text(model, train, test, error));
    if (cli_flag_value(call, "steps"))
        ok &= cli_print(lc_model_steps_text(model, train, error));
    cli_console_allow_sudden_stop(false);
    return (!plot || lc_plot_fit(model, train, plot, call->options, error)) && ok;
}

static bool prepare_steps(const cli_call *call, lc_error *error) {
    if (!cli_flag_value(call, "json") && cli_prints_report(call))
        return cli_watch_steps(call->operands[0], call->options, error);
    return cli_refuse(error,
                      "--steps adds to the text report; --trace writes the steps for a program");
}

static int run(const cli_call *call, lc_error *error) {
    if (!cli_check_model(call->operands[0], error) || !cli_check_results(call, error) ||
        (cli_flag_value(call, "steps") && !prepare_steps(call, error)) ||
        (cli_flag_value(call, "trace") &&
         !lc_options_set(call->options, "keep-trace", NULL, error)))
        return CLI_FAILED;
    lc_data *train = lc_data_read(call->operands[1], call->options, error), *test = NULL;
    lc_model *model = train && cli_split_test(call, &train, &test, error)
                          ? lc_fit(call->operands[0], train, call->options, error)
                          : NULL;
    const int code = model && deliver(call, model, train, test, error)
                         ? cli_exit_code(lc_model_status(model))
                         : CLI_FAILED;
    lc_model_free(model);
    lc_data_free(test);
    lc_data_free(train);
    return code;
}

static const cli_flag flags[] = {
    {"output", 'o', "MODEL.json", "write the model, for predict and plot"},
    {"test", 0, "DATA", "also evaluate on this file"},
    {"test-label-file", 0, "FILE", "the labels of the test rows, in a second file"},
    {"plot", 0, "FIG", "draw the fit: .svg, .png, .pdf, .tex, .txt, .gp, or - for the terminal"},
    {"trace", 0, "CSV", "write a line for each iteration"},
    {"steps", 0, NULL,
     "print each step: the perceptron's updates, or an SVM's working set and multipliers"},
    {"table", 0, "FILE.tex|.md", "write the coefficients for a paper, in LaTeX or Markdown"},
    {"json", 0, NULL, "print the report as one JSON object"},
    {0}};

const cli_command cli_fit = {
    .name = "fit",
    .operands = "MODEL DATA",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "fit a model to a data file, check it and report",
    .examples = "linclass fit svm iris.csv --classes setosa,versicolor --plot svm.png\n"
                "linclass fit logistic wdbc.csv -C 1 --scale standard -o model.json\n"
                "linclass fit logistic ripley_train.csv --test ripley_test.csv --inference\n"
                "linclass fit lda iris.csv --json",
    .flags = flags,
    .groups = (const char *const[]){"model", "report", "data", "split", "file", "solver", "limits",
                                    "figure", "layers", "seed", "threads", NULL},
    .print_choices = cli_print_models,
    .run = run};

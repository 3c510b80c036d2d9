/* linclass predict: a model file and a data file in, a class for each row out. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/console.h"

static char *predictions(const cli_call *call, const lc_model *model, const lc_data *data,
                         lc_error *error) {
    const unsigned columns = (cli_flag_value(call, "scores") ? LC_WITH_SCORES : 0U) |
                             (cli_flag_value(call, "proba") ? LC_WITH_PROBABILITIES : 0U);
    if (cli_flag_value(call, "json"))
        return lc_predictions_json(model, data, columns, error);
    if (cli_flag_value(call, "evaluate"))
        return lc_predictions_text(model, data, error);
    return lc_predictions_csv(model, data, columns, error);
}

/* The option's setter reads the number, and refuses what is none. */
static bool override_threshold(const cli_call *call, lc_model *model, lc_error *error) {
    const char *threshold = cli_flag_value(call, "threshold");
    return !threshold || (lc_options_set(call->options, "threshold", threshold, error) &&
                          lc_model_set_threshold(model, strtod(threshold, NULL), error));
}

static bool choose_rows(const cli_call *call, lc_error *error) {
    const char *classes = cli_flag_value(call, "classes"),
               *rows = cli_flag_value(call, "drop-rows");
    return (!classes || lc_options_set(call->options, "classes", classes, error)) &&
           (!rows || lc_options_set(call->options, "drop-new-rows", rows, error));
}

static bool check_labelled(const cli_call *call, const lc_data *data, lc_error *error) {
    if (!cli_flag_value(call, "classes") || lc_data_has_labels(data))
        return true;
    return cli_refuse(error, "--classes chooses rows by their labels, and the data have none");
}

static int run(const cli_call *call, lc_error *error) {
    if (cli_flag_value(call, "evaluate") && !cli_flag_value(call, "json") &&
        (cli_flag_value(call, "scores") || cli_flag_value(call, "proba")))
        return cli_usage_error(error, "--evaluate prints no rows, so no --scores or --proba");
    if (cli_flag_value(call, "evaluate") && !cli_flag_value(call, "json") &&
        lc_options_get(call->options, "keep"))
        return cli_usage_error(error, "--evaluate prints no rows, so no --keep");
    if (strcmp(call->operands[0], "-") == 0 && strcmp(call->operands[1], "-") == 0)
        return cli_usage_error(error, "the model and the data cannot both be standard input");
    if (!cli_check_output(call, "output", error) || !choose_rows(call, error))
        return CLI_FAILED;

    const char *output = cli_flag_value(call, "output");
    lc_model *model = lc_model_load(call->operands[0], error);
    lc_data *data = model && override_threshold(call, model, error)
                        ? lc_data_read_for(model, call->operands[1],
                                           cli_flag_value(call, "label-file"), call->options, error)
                        : NULL;
    cli_console_allow_sudden_stop(true);
    char *text =
        data && check_labelled(call, data, error) ? predictions(call, model, data, error) : NULL;
    cli_console_allow_sudden_stop(false);
    const bool written = text && lc_write_text(text, output ? output : "-", error);
    free(text);
    lc_data_free(data);
    lc_model_free(model);
    return written ? CLI_EXIT_OK : CLI_FAILED;
}

static const cli_flag flags[] = {
    {"scores", 0, NULL, "add the score y(x), or one for each class or pair"},
    {"proba", 0, NULL, "add each class's probability (not of lsq, svm or perceptron)"},
    {"threshold", 0, "X", "positive from this probability (or score) on, not from the model's own"},
    {"evaluate", 0, NULL, "print the errors, the confusion matrix and more instead of the rows"},
    {"json", 0, NULL, "print that evaluation as one JSON object"},
    {"label-file", 0, "FILE", "the labels, row for row, in a second table or IDX file"},
    {"classes", 0, "A,B", "take only the rows that have these labels"},
    {"drop-rows", 0, "25,99", "leave out these rows, or ranges such as 1-10"},
    {"output", 'o', "FILE", "write there instead of to standard output"},
    {0}};

const cli_command cli_predict = {
    .name = "predict",
    .operands = "MODEL.json DATA",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "classify the rows of a file with a saved model",
    .examples = "linclass fit logistic ripley_train.csv -o model.json\n"
                "linclass predict model.json ripley_test.csv --proba -o predictions.csv\n"
                "linclass predict model.json ripley_test.csv --evaluate",
    .flags = flags,
    .groups = (const char *const[]){"predict", "file", "threads", NULL},
    .run = run};

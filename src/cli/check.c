/* linclass check: anyone's weights in; how far they are from the certified optimum out. */
#include <string.h>

#include "cli/command.h"

static int run(const cli_call *call, lc_error *error) {
    const char *solution = cli_flag_value(call, "solution");
    if (!solution)
        return cli_usage_error(error, "check needs --solution: b,w1,... or a file of weights");
    if (strcmp(solution, "-") == 0 && strcmp(call->operands[1], "-") == 0)
        return cli_usage_error(error, "the solution and the data cannot both be standard input");
    if (!cli_check_model(call->operands[0], error))
        return CLI_FAILED;
    lc_data *data = lc_data_read(call->operands[1], call->options, error);
    lc_judgement *judgement =
        data ? lc_judge(call->operands[0], data, solution, call->options, error) : NULL;
    const bool printed =
        judgement && cli_print(cli_flag_value(call, "json") ? lc_judgement_json(judgement, error)
                                                            : lc_judgement_text(judgement, error));
    const int code = printed ? cli_exit_code(lc_judgement_status(judgement)) : CLI_FAILED;
    lc_judgement_free(judgement);
    lc_data_free(data);
    return code;
}

static const cli_flag flags[] = {
    {"solution", 0, "b,w1,...|FILE", "the weights: a list, a CSV, our model file or LIBLINEAR's"},
    {"json", 0, NULL, "print the verdict as one JSON object"},
    {0}};

const cli_command cli_check = {
    .name = "check",
    .operands = "MODEL DATA",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "judge anyone's weights against the certified optimum",
    .examples = "linclass check logistic ripley_train.csv --solution -6.075,2.072,12 --tol 1e-4\n"
                "linclass fit svm wdbc.csv -C 1 --scale standard -o model.json\n"
                "linclass check svm wdbc.csv -C 1 --scale standard --solution model.json --json",
    .flags = flags,
    .groups = (const char *const[]){"outside", "model", "data", "file", "limits", "seed", "threads",
                                    NULL},
    .print_choices = cli_print_models,
    .run = run};

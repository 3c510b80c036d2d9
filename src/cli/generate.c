/* linclass generate NAME */
#include <stdio.h>

#include "cli/command.h"

static void print_generators(void) {
    printf("Generators:\n");
    for (size_t i = 0; lc_generator_name_at(i); i++)
        printf("  %-10s  %s\n", lc_generator_name_at(i), lc_generator_summary_at(i));
}

static bool write_bayes_error(const cli_call *call, const char *path, lc_error *error) {
    double rate, standard_error;
    char line[64];
    if (!lc_generator_bayes_error(call->operands[0], call->options, &rate, &standard_error, error))
        return false;
    (void)snprintf(line, sizeof line, "%.4f (standard error %.1g)\n", rate, standard_error);
    return lc_write_text(line, path, error);
}

static int run(const cli_call *call, lc_error *error) {
    const char *path = cli_flag_value(call, "output");
    if (!cli_check_output(call, "output", error) ||
        (cli_flag_value(call, "libsvm") &&
         !lc_options_set(call->options, "format", "libsvm", error)))
        return CLI_FAILED;
    if (cli_flag_value(call, "bayes-error"))
        return write_bayes_error(call, path ? path : "-", error) ? 0 : CLI_FAILED;
    lc_data *data = lc_data_generate(call->operands[0], call->options, error);
    const bool written = data && lc_data_write(data, path ? path : "-", call->options, error);
    lc_data_free(data);
    return written ? 0 : CLI_FAILED;
}

const cli_command cli_generate = {
    .name = "generate",
    .operands = "NAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "write an artificial data set",
    .examples = "linclass generate outliers -o outliers.csv\n"
                "linclass generate gaussian --rows 3000 --dims 10 --class-count 3 --seed 7\n"
                "linclass generate separable --margin 0.1 -o narrow.csv\n"
                "linclass generate gaussian --means '0,0;2,1' --covariances '1,0.5,0.5,1;0.3'\n"
                "linclass generate shell --dims 4 --noise-dims 6 --bayes-error\n",
    .flags =
        (const cli_flag[]){
            {"output", 'o', "FILE", "write here, not to standard output"},
            {"libsvm", 0, NULL, "write LIBSVM, not CSV; classes become 1, 2, ..."},
            {"bayes-error", 0, NULL, "write the least possible error rate, not rows"},
            {NULL, 0, NULL, NULL}},
    .groups = (const char *const[]){"generator", "seed", NULL},
    .print_choices = print_generators,
    .run = run};

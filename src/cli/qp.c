/* linclass qp: solves a general convex quadratic program. */
#include <stdio.h>

#include "cli/command.h"

/* The report comes first, so that a trace that cannot be written loses nothing else. */
static int report(const cli_call *call, const lc_qp_result *result, lc_error *error) {
    const char *trace = cli_flag_value(call, "trace");
    if (!cli_is_stdout(trace) &&
        !cli_print((cli_flag_value(call, "json") ? lc_qp_json : lc_qp_text)(result, error)))
        return CLI_FAILED;
    if (trace && !lc_qp_write_trace(result, trace, call->options, error))
        return CLI_FAILED;
    return cli_exit_code(lc_qp_status(result));
}

static int run(const cli_call *call, lc_error *error) {
    const char *trace = cli_flag_value(call, "trace");
    const char *start = cli_flag_value(call, "start");
    if (cli_is_stdout(trace) && cli_flag_value(call, "json"))
        return cli_usage_error(error, "--json and --trace - cannot share standard output");
    if ((trace && !lc_options_set(call->options, "keep-trace", NULL, error)) ||
        (start && !lc_options_set(call->options, "start", start, error)))
        return CLI_FAILED;

    lc_qp *qp = lc_qp_read(call->operands[0], call->options, error);
    lc_qp_result *result = qp ? lc_qp_solve(qp, NULL, call->options, error) : NULL;
    const int code = result ? report(call, result, error) : CLI_FAILED;
    lc_qp_result_free(result);
    lc_qp_free(qp);
    return code;
}

static void print_keys(void) {
    (void)fputs("Keys of the JSON file, which may be gzipped:\n"
                "  Q, c      minimise x'Qx/2 + c'x; Q is positive semidefinite, given by rows\n"
                "  constant  added to the objective\n"
                "  A, b      subject to A x <= b; null in b means no limit\n"
                "  Aeq, beq  subject to Aeq x = beq\n"
                "  lb, ub    subject to lb <= x <= ub; null means no bound\n",
                stdout);
}

static const cli_flag flags[] = {
    {"start", 0, "x1,x2,...", "a warm start, feasible or not"},
    {"trace", 0, "CSV", "write which constraint entered or left at each iteration"},
    {"json", 0, NULL, "print the result as one JSON object"},
    {NULL, 0, NULL, NULL}};

static const char *const groups[] = {"limits", "threads", NULL};

const cli_command cli_qp = {
    .name = "qp",
    .operands = "PROBLEM.json",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "solve a convex quadratic program, or prove that it has no solution",
    .examples = "linclass qp problem.json\n"
                "linclass qp problem.json --start 2,0 --trace steps.csv\n"
                "linclass qp problem.json.gz --json\n",
    .flags = flags,
    .groups = groups,
    .print_choices = print_keys,
    .run = run};

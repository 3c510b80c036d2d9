/* A QP's result as JSON, as text, and as a trace. */
#include <math.h>

#include "file/json.h"
#include "file/output.h"
#include "file/records.h"
#include "report/provenance.h"
#include "report/report.h"
#include "solver/qp_result.h"

static const char *const block_names[LC_QP_BLOCKS] = {"A", "Aeq", "lb", "ub"};

/* ---- JSON ---- */

static json_t *json_by_block(const lc_qp_result *result) {
    const size_t *first = result->layout.first;
    json_t *blocks = json_object();
    for (size_t k = 0; k < LC_QP_BLOCKS; k++)
        blocks =
            lc_record_put(blocks, block_names[k],
                          lc_json_numbers(result->answer.y + first[k], first[k + 1] - first[k]));
    return blocks;
}

static json_t *json_certificate(const lc_qp_result *result) {
    if (lc_qp_status(result) == LC_INFEASIBLE)
        return json_pack("{so}", "farkas", json_by_block(result));
    if (lc_qp_status(result) == LC_UNBOUNDED)
        return json_pack("{so so}", "point", lc_json_numbers(result->answer.x, result->n), "ray",
                         lc_json_numbers(result->answer.ray, result->n));
    return json_null();
}

char *lc_qp_json(const lc_qp_result *result, lc_error *error) {
    const lc_qp_verdict *verdict = &result->verdict;
    const bool has_point = lc_qp_multipliers(result, LC_QP_A) != NULL;
    /* clang-format off */
    return lc_json_dump(json_pack("{ss ss so so so s{sf sf} so so so so so}",
        "status", lc_status_name(verdict->status),
        "solver", result->solver,
        "iterations", lc_json_count(result->iterations),
        "objective", lc_json_number(verdict->objective),
        "gap", lc_json_number(verdict->gap),
        "seconds", "read", result->read_seconds, "solve", result->solve_seconds,
        "kkt", has_point ? lc_json_kkt(&verdict->kkt) : json_null(),
        "x", has_point ? lc_json_numbers(result->answer.x, result->n) : json_null(),
        "multipliers", has_point ? json_by_block(result) : json_null(),
        "certificate", json_certificate(result),
        "provenance", lc_provenance_json(result->provenance)), error);
    /* clang-format on */
}

/* ---- Text ---- */

typedef struct {
    char text[32];
} label;

/* Such as A3 or lb1, counted from 1; empty for LC_QP_NONE. */
static label label_of(const lc_qp_result *result, size_t constraint) {
    label name = {""};
    if (constraint != LC_QP_NONE) {
        const lc_qp_block block = lc_qp_block_of(&result->layout, constraint);
        lc_format(name.text, sizeof name.text, "%s%zu", block_names[block],
                  constraint - result->layout.first[block] + 1);
    }
    return name;
}

static void print_weights(lc_text *text, const lc_qp_result *result, const char *heading) {
    for (size_t i = 0; i < result->layout.first[LC_QP_BLOCKS]; i++)
        if (result->answer.y[i] != 0) {
            lc_text_printf(text, "%s  %-10s %.12g\n", heading, label_of(result, i).text,
                           result->answer.y[i]);
            heading = "";
        }
}

static void print_variables(lc_text *text, const lc_qp_result *result, const char *heading,
                            const double *values) {
    lc_text_printf(text, "\n%s\n", heading);
    for (size_t j = 0; j < result->n; j++)
        lc_text_printf(text, "  x%-9zu %.12g\n", j + 1, values[j]);
}

static void print_point(lc_text *text, const lc_qp_result *result) {
    const lc_qp_verdict *verdict = &result->verdict;
    lc_text_printf(text, "objective    %.12g\n", verdict->objective);
    if (isfinite(verdict->gap))
        lc_text_printf(text, "gap          %.2g\n", verdict->gap);
    lc_text_printf(text,
                   "residuals    stationarity %.2g, primal %.2g, dual %.2g, complementarity %.2g\n",
                   verdict->kkt.stationarity, verdict->kkt.primal, verdict->kkt.dual,
                   verdict->kkt.complementarity);
    const char *unsolved =
        verdict->feasible ? "Best point (feasible)" : "Best point (not feasible)";
    print_variables(text, result, verdict->status == LC_OPTIMAL ? "Solution" : unsolved,
                    result->answer.x);
    print_weights(text, result, "\nMultipliers that are not 0\n");
}

char *lc_qp_text(const lc_qp_result *result, lc_error *error) {
    lc_text text = {0};
    const lc_status status = lc_qp_status(result);
    lc_text_printf(&text, "status       %s\niterations   %zu (%s, %.2g s)\n",
                   lc_status_name(status), result->iterations, result->solver,
                   result->solve_seconds);
    if (status == LC_INFEASIBLE) {
        print_weights(&text, result,
                      "\nThese constraints conflict: with these weights they add up to 0 <= -1\n");
    } else if (status == LC_UNBOUNDED) {
        print_variables(&text, result, "From this feasible point", result->answer.x);
        print_variables(&text, result, "the objective falls for ever along this ray",
                        result->answer.ray);
    } else {
        print_point(&text, result);
    }
    return lc_text_finish(&text, error);
}

/* ---- The trace ---- */

static void print_event(lc_text *csv, const lc_qp_result *result, const lc_qp_event *event) {
    lc_text_printf(csv, "%zu,%d,%s,%s,%s,%s", event->iteration, event->phase,
                   label_of(result, event->entered).text, label_of(result, event->left).text,
                   lc_digits(event->objective).text, lc_digits(event->violation).text);
    for (size_t j = 0; event->x && j < result->n; j++)
        lc_text_printf(csv, ",%s", lc_digits(event->x[j]).text);
    lc_text_printf(csv, "\n");
}

bool lc_qp_write_trace(const lc_qp_result *result, const char *path, const lc_options *options,
                       lc_error *error) {
    if (!result->trace)
        return lc_fail(error, LC_ERROR_USAGE,
                       "there is no trace: solve with the option keep-trace");
    lc_text csv = {0};
    lc_text_printf(&csv, "iteration,phase,entered,left,objective,violation");
    for (size_t j = 0; result->trace->x && j < result->n; j++)
        lc_text_printf(&csv, ",x%zu", j + 1);
    lc_text_printf(&csv, "\n");
    for (const lc_qp_event *event = result->trace; event; event = event->next)
        print_event(&csv, result, event);
    return lc_text_write(&csv, path, options, error);
}

#include "fit/findings.h"

lc_row_set lc_rows_marked(const lc_design *design, const double *values, bool keep_values,
                          lc_pool *pool) {
    size_t count = 0;
    for (size_t i = 0; i < design->rows; i++)
        count += values[i] > 0;
    lc_row_set set = {0, LC_NEW(pool, size_t, count),
                      keep_values ? LC_NEW(pool, double, count) : NULL};
    for (size_t i = 0; !pool->failed && set.count < count; i++) {
        if (!(values[i] > 0))
            continue;
        if (set.values)
            set.values[set.count] = values[i];
        set.rows[set.count++] = lc_design_source(design, i);
    }
    return set;
}

lc_part lc_unsolved_part(bool trivial) {
    lc_part part = {.verdict = lc_no_verdict(),
                    .reason = trivial ? NULL : "it reached --time-limit"};
    part.verdict.status = trivial ? LC_OPTIMAL : LC_LIMIT;
    return part;
}

static void convert_trace(const lc_problem *problem, lc_trace *trace) {
    const lc_design *design = &problem->design;
    for (lc_trace_point *point = trace->first; point; point = point->next) {
        for (size_t k = 0; point->theta && k < problem->width; k++)
            lc_to_file_units(design, point->theta + k * design->cols);
        if (point->entered != LC_NO_ROW)
            point->entered = lc_design_source(design, point->entered);
        if (point->left != LC_NO_ROW)
            point->left = lc_design_source(design, point->left);
    }
}

static lc_row_set separated_rows(lc_solve *solve) {
    const lc_design *design = &solve->problem.design;
    lc_row_set set = {.rows = LC_NEW(&solve->results, size_t, design->rows)};
    for (size_t i = 0; set.rows && i < design->rows; i++)
        if (solve->separated[i])
            set.rows[set.count++] = lc_design_source(design, i);
    return set;
}

bool lc_record_part(lc_solve *solve, lc_part *part, lc_model *model, lc_error *error) {
    const lc_status status = solve->verdict.status;
    *part = (lc_part){.verdict = solve->verdict,
                      .solvers = solve->solvers,
                      .reason = solve->driver.reason,
                      .iterations = solve->driver.iterations,
                      .passes = lc_solve_passes(solve),
                      .trace = solve->trace};
    convert_trace(&solve->problem, &part->trace);
    if (status == LC_SEPARATED)
        part->separated = separated_rows(solve);
    if (status == LC_INFEASIBLE) {
        part->conflict =
            lc_rows_marked(&solve->problem.design, solve->lambda, true, &solve->results);
    } else if ((model->type->describe && !model->type->describe(solve, part, model)) ||
               (solve->driver.options->fit.inference && !lc_infer(solve, &model->inference))) {
        if (!lc_driver_excuses(&solve->driver, error))
            return false;
        part->verdict.status = LC_LIMIT;
        part->reason = solve->driver.reason;
    }
    return !solve->results.failed || lc_fail_memory(error);
}

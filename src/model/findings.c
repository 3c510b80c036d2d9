#include "model/findings.h"

#include <float.h>
#include <math.h>

#include "problem/hinge.h"

/* A row this close to the margin lies on it, even where the solver stopped at --tol. */
static const double NEAR_MARGIN = 1e-9;

/* The rows whose value is above 0, as rows of the data. */
static lc_row_set gather(const lc_design *design, const double *values, bool keep_values,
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

static void mark_margin(const lc_solve *solve, double *marks) {
    const lc_problem *problem = solve->problem;
    double near = fmax(NEAR_MARGIN, 4 * lc_margin_noise(problem, solve->theta));
    for (size_t j = 0; j < problem->size; j++) /* the file's decimals were rounded too */
        near += DBL_EPSILON * problem->design.magnitude[j] * fabs(solve->theta[j]);
    lc_design_scores(&problem->design, 1, solve->theta, marks);
    for (size_t i = 0; i < problem->design.rows; i++) {
        const bool free = solve->lambda[i] > 0 && solve->lambda[i] < lc_cap(problem, i);
        marks[i] = (free && solve->verdict.status == LC_OPTIMAL) ||
                   fabs(problem->t[i] * marks[i] - 1) <= near;
    }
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

bool lc_record_part(const lc_solve *solve, lc_part *part) {
    const lc_problem *problem = solve->problem;
    const lc_design *design = &problem->design;
    const lc_status status = solve->verdict.status;
    *part = (lc_part){.verdict = solve->verdict,
                      .solver = solve->solver,
                      .reason = solve->reason,
                      .iterations = solve->iterations,
                      .passes = lc_solve_passes(solve),
                      .mistakes = problem->kind == LC_PERCEPTRON ? solve->iterations : 0,
                      .trace = solve->trace};
    convert_trace(problem, &part->trace);
    if (status == LC_INFEASIBLE) {
        part->conflict = gather(design, solve->lambda, true, solve->pool);
        return !solve->pool->failed;
    }
    if (problem->kind != LC_SVM && status != LC_SEPARATED)
        return true;

    lc_pool scratch = {0};
    double *marks = LC_NEW(&scratch, double, design->rows);
    if (marks && status == LC_SEPARATED) {
        for (size_t i = 0; i < design->rows; i++)
            marks[i] = solve->separated[i];
        part->separated = gather(design, marks, false, solve->pool);
    } else if (marks) {
        mark_margin(solve, marks);
        part->on_margin = gather(design, marks, false, solve->pool);
        part->support = gather(design, solve->lambda, true, solve->pool);
        for (size_t end = 0; end < 2; end++)
            for (size_t j = 1; j < design->cols; j++)
                part->verdict.bias_interval[end] -=
                    design->centre[j - 1] * design->factor[j - 1] * solve->theta[j];
    }
    lc_pool_free(&scratch);
    return marks && !solve->pool->failed;
}

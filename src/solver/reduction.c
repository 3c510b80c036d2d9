#include "solver/reduction.h"

#include "linalg/vector.h"
#include "solver/solve.h"

static lc_step solve(const lc_reduction *reduction, double tol, lc_run *run, lc_solve *inner) {
    const lc_design *whole = &run->problem->design;
    const size_t width = run->problem->width;
    if (!lc_design_over(reduction->x, whole, width, &inner->problem.design, run->pool))
        return LC_GAVE_UP;
    inner->problem.size = width * inner->problem.design.cols;
    inner->problem.offset = inner->problem.origin = inner->problem.design.centre;
    if (!lc_solve_prepare(inner))
        return LC_GAVE_UP;
    if ((inner->warm = lc_largest(run->problem->size, run->theta) > 0))
        reduction->project(reduction->context, run, inner->theta);
    if (run->lambda)
        lc_copy(whole->rows, run->lambda, inner->lambda);

    const lc_limits limits = {tol, run->options->fit.grad_tol, run->steps_left};
    if (!lc_solve_within(inner, limits, whole->deadline, NULL))
        return LC_GAVE_UP;

    const lc_design *reduced = &inner->problem.design;
    *lc_design_rows_read(whole) +=
        *lc_design_rows_read(reduced) * lc_design_row_length(reduced) / lc_design_row_length(whole);
    run->further_steps = lc_max(1, inner->driver.iterations) - 1;
    run->name = lc_last_solver(&inner->solvers);
    if (run->lambda)
        lc_copy(whole->rows, inner->lambda, run->lambda);
    if (inner->verdict.status == LC_INFEASIBLE)
        return LC_FOUND_INFEASIBLE;
    reduction->lift(reduction->context, run, inner->theta);
    return LC_STEPPED;
}

lc_step lc_solve_reduced(const lc_reduction *reduction, double tol, lc_run *run) {
    if (reduction->x->cols == 0)
        return LC_STOPPED;
    lc_solve inner = {.problem = *run->problem};
    const lc_step step = solve(reduction, tol, run, &inner);
    lc_solve_free(&inner);
    return step;
}

#include "kernel/solve.h"

enum { FULL_TRACE = 2000 };

bool lc_kernel_trace_is_due(const lc_kernel_solve *solve) {
    const lc_trace *trace = &solve->trace;
    return solve->driver.options->fit.keep_trace &&
           (trace->count < FULL_TRACE ||
            solve->driver.iterations > trace->last->iteration + trace->last->iteration / 100);
}

void lc_kernel_trace(lc_kernel_solve *solve, double objective, size_t entered, size_t left) {
    const lc_driver *driver = &solve->driver;
    lc_trace *trace = &solve->trace;
    if (trace->last && trace->last->iteration == driver->iterations) {
        trace->last->objective = objective;
        return;
    }
    lc_trace_point *point =
        driver->options->fit.keep_trace ? LC_NEW(solve->results, lc_trace_point, 1) : NULL;
    if (!point)
        return;
    const lc_points points = solve->problem.points;
    *point = (lc_trace_point){.iteration = driver->iterations,
                              .seconds = lc_clock() - driver->started - driver->observing_seconds,
                              .passes = NAN,
                              .objective = objective,
                              .gradient_norm = NAN,
                              .entered = entered == LC_NO_ROW ? entered : lc_point(points, entered),
                              .left = left == LC_NO_ROW ? left : lc_point(points, left)};
    *(trace->last ? &trace->last->next : &trace->first) = point;
    trace->last = point;
    trace->count++;
}

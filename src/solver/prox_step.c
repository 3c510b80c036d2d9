#include "solver/prox_step.h"

#include <math.h>

#include "linalg/vector.h"

/* About as much as the parabola is wrong by, and no less than the next check can bear. Gains go as
 * the square of the gap. */
double lc_gain_to_leave(const lc_run *run, double gain) {
    const double fall = run->wanted_gap > 0 && run->gap > 0 ? run->wanted_gap / run->gap / 4 : 0;
    return gain * lc_clip(fmax(10 * gain / run->objective, fall * fall), 1e-8, 1e-2);
}

lc_step lc_prox_step(lc_descent *descent, lc_run *run, double *x, bool rough) {
    const lc_problem *problem = run->problem;
    const size_t n = problem->size;
    double decrement = 0;
    for (size_t j = 0; j < n; j++) {
        const double from = run->theta[j], step = descent->direction[j] = x[j] - from;
        if (step == 0)
            continue;
        const double kink = from * x[j] > 0 ? copysign(1, from) * step : fabs(x[j]) - fabs(from);
        decrement -=
            descent->gradient[j] * step + (lc_is_bias(problem, j) ? 0 : problem->penalty.l1 * kink);
    }
    const lc_step step = lc_descend(descent, run, decrement);

    double *slope = x;
    for (size_t j = 0; j < n; j++)
        slope[j] = lc_subgradient(problem, descent->gradient, run->theta, j);
    run->gradient_norm = lc_norm(n, slope);
    run->gap = lc_largest(n, slope) / problem->penalty.l1 / (rough ? 1 : 10);
    if (problem->penalty.l2 > 0)
        run->gap = fmin(run->gap, lc_gradient_gap(run) / problem->penalty.l2);
    return step;
}

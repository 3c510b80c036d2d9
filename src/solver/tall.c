#include "solver/tall.h"

#include <math.h>

#include "linalg/vector.h"
#include "problem/check.h"
#include "solver/band.h"

enum { MOST_BANDS = 6 };

/* Runs stages on another problem with the same θ, charging their steps to `solve`. */
static bool solve_aside(lc_solve *solve, const lc_problem *problem, double *lambda,
                        const lc_stage *stages, size_t count, lc_error *error) {
    lc_options options = *solve->options;
    options.fit.keep_trace = false;
    lc_solve aside = *solve;
    aside.problem = problem;
    aside.options = &options;
    aside.lambda = lambda;
    bool ok = true;
    for (size_t s = 0; ok && s < count && !aside.exhausted; s++)
        ok = lc_drive(&aside, &stages[s], error);
    solve->iterations = aside.iterations;
    solve->solver = aside.solver;
    return ok;
}

static bool has_enough_of_each_class(const lc_problem *problem) {
    for (size_t k = 0; k < lc_max(2, problem->width); k++) {
        size_t count = 0;
        for (size_t i = 0; i < problem->design.rows && count < 4 * problem->design.cols; i++)
            count += lc_class_of(problem, i) == k;
        if (count < 4 * problem->design.cols)
            return false;
    }
    return true;
}

bool lc_head_start(lc_solve *solve, const lc_stage *stage, lc_error *error) {
    if (solve->warm || solve->options->fit.max_iter || !lc_is_very_tall(solve->problem))
        return true;
    lc_pool pool = {0};
    lc_problem thin;
    double *lambda = LC_NEW(&pool, double, solve->problem->design.rows / LC_THINNING);
    bool ok = lc_problem_thin(solve->problem, &thin, &pool) || lc_fail_memory(error);
    solve->warm = ok && has_enough_of_each_class(&thin);
    ok = ok && (!solve->warm || solve_aside(solve, &thin, lambda, stage, 1, error));
    lc_pool_free(&pool);
    return ok;
}

lc_stage lc_alm_stage(const lc_problem *problem) {
    const double crowding = problem->mass / (double)problem->design.cols / 30;
    return (lc_stage){&lc_alm_opening, lc_clip(1e-7 / (crowding * crowding), 1e-12, 1e-7), 300,
                      true};
}

bool lc_solve_in_band(lc_solve *solve, lc_error *error) {
    const lc_problem *problem = solve->problem;
    /* The share of rows that a thin sample's θ puts on the wrong side of the margin, generously. */
    const double share = sqrt(100 * (double)problem->size / (double)problem->design.rows);
    double width = lc_band_width(problem, solve->theta, share);
    lc_band band = {.whole = problem};
    lc_pool pool = {0};
    bool ok = true, holds = false;
    for (size_t round = 0; ok && !holds && round < MOST_BANDS; round++) {
        const lc_stage rough = {&lc_alm, 1e-6, 30, true};
        const lc_stage exact[] = {lc_alm_stage(problem), {&lc_active_set, 0, 0, true}};
        if (round == 1) {
            lc_pool_free(&pool);
            band = (lc_band){.whole = problem};
            width /= 8;
        }
        ok = lc_band_gather(&band, solve->theta, width, &pool) || lc_fail_memory(error);
        if (!ok || band.problem.design.rows > problem->design.rows / 2)
            break;
        ok = solve_aside(solve, &band.problem, band.lambda, round ? exact : &rough, round ? 2 : 1,
                         error);
        holds = ok && round && lc_band_holds(&band, solve->theta);
    }
    if (holds)
        lc_band_spread(&band, solve->lambda);
    lc_pool_free(&pool);
    return ok && (!holds ||
                  lc_check(problem, solve->theta, solve->lambda, solve->options->fit.tol,
                           &solve->verdict) ||
                  lc_fail_memory(error));
}

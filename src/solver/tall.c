#include "solver/tall.h"

#include <math.h>

#include "linalg/sketch.h"
#include "linalg/vector.h"
#include "problem/hinge.h"
#include "solver/band.h"

enum { MOST_BANDS = 6 };

/* Up to EASY_COST, in units of 1 / ‖x‖², Newton's method needs few steps from anywhere. */
static const double EASY_COST = 100, COST_GROWTH = 10, MOST_EASING = 1e12;

/* A smaller gap on a sketch says nothing more of the data. */
static const double SKETCH_TOL = 1e-8;

/* One far entry leaves a sketch no digits for the rest of its column. With a larger gap than this
 * on the data themselves, alm goes on there. */
static const double OPENED_GAP = 2e-3;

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

/* Runs the stage on a thin sample, and sets `warm` if it could. */
static bool head_start(lc_solve *solve, lc_stage stage, lc_error *error) {
    lc_pool pool = {0};
    lc_problem thin;
    stage.unchecked = true;
    stage.reduced = &thin;
    stage.reduced_lambda = LC_NEW(&pool, double, solve->problem.design.rows / LC_THINNING);
    bool ok = lc_problem_thin(&solve->problem, &thin, &pool) || lc_fail_memory(error);
    solve->warm = ok && has_enough_of_each_class(&thin);
    ok = ok && (!solve->warm || lc_run_stage(solve, &stage, error));
    lc_pool_free(&pool);
    return ok;
}

/* A loss with a kink, under a large C, is nearly a wall, and steps from afar keep running into it.
 * The optimum at a smaller C has almost the right rows against it. */
static bool raise_cost_gradually(lc_solve *solve, lc_stage stage, lc_error *error) {
    lc_problem easier = solve->problem;
    const double length = lc_norm(easier.design.cols, easier.design.spread);
    stage = (lc_stage){stage.solver, 1e-3, 30, true, &easier, NULL, false};
    bool ok = true;
    easier.cost = fmax(EASY_COST / (length * length), solve->problem.cost / MOST_EASING);
    while (ok && easier.cost * COST_GROWTH < solve->problem.cost && !solve->driver.exhausted) {
        ok = lc_run_stage(solve, &stage, error);
        easier.cost *= COST_GROWTH;
    }
    return ok;
}

static bool run_on_sketch(lc_solve *solve, lc_stage stage, lc_error *error) {
    lc_pool pool = {0};
    lc_problem sketched = solve->problem;
    stage.unchecked = true;
    stage.reduced = &sketched;
    stage.reduced_lambda = solve->lambda;
    const bool ok = (lc_design_sketch(&sketched.design, &pool) || lc_fail_memory(error)) &&
                    lc_run_stage(solve, &stage, error);
    lc_pool_free(&pool);
    return ok;
}

static bool approach(lc_solve *solve, const lc_stage *stage, lc_error *error) {
    const lc_stage rough = {.solver = &lc_lbfgs, .tol = 1e-3, .max_iter = 10};
    return solve->warm ||
           ((solve->problem.loss->asymptotic || raise_cost_gradually(solve, *stage, error)) &&
            (!lc_is_very_tall(&solve->problem) || head_start(solve, rough, error)));
}

bool lc_run_from_sample(lc_solve *solve, const lc_stage *stage, lc_error *error) {
    return approach(solve, stage, error) &&
           (solve->driver.exhausted || lc_run_stage(solve, stage, error));
}

/* Without a penalty the optimum may lie far off, and the sketch's far from it. */
bool lc_run_from_sketch(lc_solve *solve, const lc_stage *stage, lc_error *error) {
    const lc_problem *problem = &solve->problem;
    if (solve->warm || problem->width > 1 || !lc_is_penalised(problem) ||
        !lc_sketch_pays(&problem->design))
        return lc_run_from_sample(solve, stage, error);
    lc_stage rough = *stage;
    rough.tol = fmax(stage->tol / 2, SKETCH_TOL);
    return approach(solve, stage, error) &&
           (solve->driver.exhausted || run_on_sketch(solve, rough, error)) &&
           (solve->driver.exhausted || lc_run_stage(solve, stage, error));
}

/* alm goes as far as the gap at which it has all but found the margin's rows: the more rows crowd
 * the margin, the smaller that is. */
static bool solve_exactly(lc_solve *solve, lc_stage finish, lc_error *error) {
    const lc_problem *problem = &solve->problem;
    const double crowding = problem->mass / (double)problem->design.cols / 30;
    lc_stage opening = finish;
    opening.solver = &lc_alm_opening;
    opening.tol = lc_clip(1e-7 / (crowding * crowding), 1e-12, 1e-7);
    opening.max_iter = 300;
    opening.unchecked = true;
    const bool sketched = !finish.reduced && lc_sketch_pays(&problem->design);
    if (sketched && !(run_on_sketch(solve, opening, error) && lc_solve_check(solve, error)))
        return false;
    const bool opened = sketched && solve->verdict.gap <= OPENED_GAP &&
                        !lc_is_crowded(problem, lc_count_free(problem, solve->lambda));
    return (opened || solve->driver.exhausted || lc_run_stage(solve, &opening, error)) &&
           (solve->driver.exhausted || lc_run_stage(solve, &finish, error));
}

/* From a head start: a wide band of rows, solved roughly, shows where to put a narrow one, which is
 * solved exactly. Where that fails, the verdict stays `limit`. */
static bool solve_in_band(lc_solve *solve, lc_error *error) {
    const lc_problem *problem = &solve->problem;
    /* The share of rows that a thin sample's θ puts on the wrong side of the margin, generously. */
    const double share = sqrt(100 * (double)problem->size / (double)problem->design.rows);
    double width = lc_band_width(problem, solve->theta, share);
    lc_band band = {.whole = problem};
    lc_pool pool = {0};
    bool ok = true, holds = false;
    for (size_t round = 0; ok && !holds && !solve->driver.exhausted && round < MOST_BANDS;
         round++) {
        if (round == 1) {
            lc_pool_free(&pool);
            band = (lc_band){.whole = problem};
            width /= 8;
        }
        ok = lc_band_gather(&band, solve->theta, width, &pool) || lc_fail_memory(error);
        if (!ok || band.problem.design.rows > problem->design.rows / 2)
            break;
        const lc_stage rough = {&lc_alm, 1e-6, 30, true, &band.problem, band.lambda, false};
        const lc_stage exact = {&lc_active_set, 0, 0, true, &band.problem, band.lambda, false};
        ok = round ? solve_exactly(solve, exact, error) : lc_run_stage(solve, &rough, error);
        holds = ok && round && !solve->driver.exhausted && lc_band_holds(&band, solve->theta);
    }
    if (holds)
        lc_band_spread(&band, solve->lambda);
    lc_pool_free(&pool);
    return ok && (!holds || lc_solve_check(solve, error));
}

bool lc_run_alm_then_active_set(lc_solve *solve, const lc_stage *stage, lc_error *error) {
    /* Another C's θ is further off than a sample's, so a warm start is of no use here. */
    const lc_stage rough = {.solver = &lc_alm, .tol = 1e-4, .max_iter = 30};
    if (lc_is_very_tall(&solve->problem) &&
        (!head_start(solve, rough, error) || (solve->warm && !solve_in_band(solve, error))))
        return false;
    return solve->verdict.status == LC_OPTIMAL || solve->driver.exhausted ||
           solve_exactly(solve, (lc_stage){.solver = &lc_active_set, .tol = stage->tol}, error);
}

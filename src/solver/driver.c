#include "solver/driver.h"

#include <math.h>

#include "base/clock.h"
#include "linalg/vector.h"
#include "problem/check.h"
#include "problem/hessian.h"

static const double PROGRESS_INTERVAL = 0.5; /* seconds */

/* A logistic loss this far below one row's means complete separation, and a model that is as sure
 * of every row as is useful. */
static const double NEGLIGIBLE_LOSS = 1e-6;

/* Multiplications for one Hessian. Who loosens --tol wants speed, and is given less polish. */
static const double SMALL_WORK = 3e8, TINY_WORK = 3e6, USUAL_TOL = 1e-9;

enum { FULL_TRACE = 4000, MOST_TRACED_WEIGHTS = 256 };

typedef struct {
    lc_solve *solve;
    const lc_stage *stage;
    lc_run run;
    double *centred; /* run.theta for the solve's own problem */
    double *best, best_objective;
    double check_below; /* the estimated gap at which the next check is due */
    double next_progress;
    bool checked; /* the verdict is of the current point */
} drive;

bool lc_run_must_stop(const lc_run *run) {
    return lc_time_is_up(run->options, run->deadline);
}

bool lc_solve_is_small(const lc_solve *solve) {
    return lc_hessian_work(solve->problem) <=
           (solve->options->fit.tol > USUAL_TOL ? TINY_WORK : SMALL_WORK);
}

double lc_solve_passes(const lc_solve *solve) {
    const lc_design *design = &solve->problem->design;
    return (*lc_design_rows_read(design) - solve->first_rows_read) / (double)design->rows;
}

static const double *centred_theta(drive *d) {
    if (!d->stage->solver->uncentred)
        return d->run.theta;
    lc_copy(d->run.problem->size, d->run.theta, d->centred);
    lc_shift_bias(d->solve->problem, +1, d->centred);
    return d->centred;
}

/* Past FULL_TRACE points, each must be a hundredth further on than the last. */
static void record(drive *d, bool last) {
    lc_solve *solve = d->solve;
    lc_trace *trace = &solve->trace;
    const lc_problem *problem = d->run.problem;
    const size_t previous = trace->last ? trace->last->iteration : 0;
    const size_t stride = last || trace->count < FULL_TRACE ? 1 : previous / 100;
    if (!solve->options->fit.keep_trace || (trace->last && solve->iterations < previous + stride))
        return;
    const double began = lc_clock(), rows_read = *lc_design_rows_read(&problem->design);
    lc_trace_point *point = LC_NEW(solve->pool, lc_trace_point, 1);
    if (!point)
        return;
    *point = (lc_trace_point){.iteration = solve->iterations,
                              .seconds = began - solve->started - solve->trace_seconds,
                              .passes = lc_solve_passes(solve),
                              .gradient_norm = d->run.gradient_norm,
                              .entered = d->run.entered,
                              .left = d->run.left};
    point->objective = lc_evaluate(problem, d->run.theta, NULL, NULL);
    if (problem->size <= MOST_TRACED_WEIGHTS)
        point->theta = lc_pool_copy(solve->pool, centred_theta(d), problem->size, sizeof(double));
    *(trace->last ? &trace->last->next : &trace->first) = point;
    trace->last = point;
    trace->count++;

    const double spent = lc_clock() - began;
    *lc_design_rows_read(&problem->design) = rows_read;
    solve->trace_seconds += spent;
    d->run.deadline = solve->deadline += spent;
}

static void report_progress(drive *d) {
    if (!d->solve->options->listener || lc_clock() < d->next_progress)
        return;
    d->next_progress = lc_clock() + PROGRESS_INTERVAL;
    const char *name = d->stage->solver->name;
    if (isfinite(d->run.gap))
        lc_notify(d->solve->options, LC_PROGRESS, "%s: iteration %zu, gap about %.1e", name,
                  d->solve->iterations, d->run.gap);
    else
        lc_notify(d->solve->options, LC_PROGRESS, "%s: iteration %zu", name, d->solve->iterations);
}

static bool check(drive *d) {
    lc_solve *solve = d->solve;
    d->checked = true;
    return lc_check(solve->problem, centred_theta(d), solve->lambda, d->stage->tol,
                    &solve->verdict);
}

static void keep_if_best(drive *d) {
    if (d->run.objective < d->best_objective) {
        d->best_objective = d->run.objective;
        lc_copy(d->run.problem->size, d->run.theta, d->best);
    }
}

static size_t iteration_limit(const drive *d) {
    const lc_design *design = &d->run.problem->design;
    if (d->stage->max_iter)
        return d->stage->max_iter;
    if (d->solve->options->fit.max_iter)
        return SIZE_MAX;
    /* An active-set method changes one row a step, and few rows more than a few times. */
    return d->stage->solver->max_iter ? d->stage->solver->max_iter
                                      : 1000 + 50 * (design->rows + design->cols);
}

static bool loss_has_vanished(const drive *d) {
    const lc_problem *problem = d->run.problem;
    return problem->kind == LC_LOGISTIC && problem->penalty == LC_UNPENALISED &&
           !d->stage->solver->uncentred &&
           d->run.objective < NEGLIGIBLE_LOSS * problem->mass / (double)problem->design.rows;
}

/* The limit that forbids another step, if any. */
static const char *limit_reached(drive *d, size_t own_steps) {
    const size_t user_limit = d->solve->options->fit.max_iter;
    d->solve->exhausted = true;
    if (user_limit && d->solve->iterations >= user_limit)
        return "it reached --max-iter";
    if (lc_run_must_stop(&d->run))
        return "it reached --time-limit";
    d->solve->exhausted = false;
    return own_steps >= iteration_limit(d) ? "it reached its usual limit, which --max-iter raises"
                                           : NULL;
}

static lc_step step_until_done(drive *d, void *state) {
    lc_solve *solve = d->solve;
    lc_run *run = &d->run;
    const double grad_tol = solve->options->fit.grad_tol;
    for (size_t steps = 0; !(solve->reason = limit_reached(d, steps)); steps++) {
        const lc_step step = d->stage->solver->iterate(state, run);
        d->checked = false;
        if (step != LC_STEPPED) {
            solve->reason = run->reason ? run->reason : "rounding left it no further progress";
            return step;
        }
        solve->iterations++;
        if (!lc_all_finite(run->problem->size, run->theta)) {
            solve->reason = "its numbers overflowed";
            break;
        }
        keep_if_best(d);
        record(d, false);
        report_progress(d);

        if (!isnan(grad_tol) && !isnan(run->gradient_norm)) {
            solve->reason = "the gradient fell below --grad-tol";
            if ((solve->exhausted = run->gradient_norm < grad_tol))
                break;
        } else if (loss_has_vanished(d)) {
            solve->reason = "the loss all but vanished";
            break;
        } else if (run->gap <= d->check_below) {
            if (d->stage->unchecked)
                break;
            if (!check(d))
                return LC_OUT_OF_MEMORY;
            if (solve->verdict.status == LC_OPTIMAL)
                break;
            d->check_below = run->gap * lc_clip(d->stage->tol / solve->verdict.gap, 1e-2, 0.5);
        }
    }
    return LC_STOPPED;
}

/* Ends on the best point that was seen, and has it checked. False without memory. */
static bool conclude(drive *d, lc_step step) {
    lc_solve *solve = d->solve;
    const size_t size = solve->problem->size;
    if (step == LC_FOUND_INFEASIBLE) {
        solve->reason = "the classes seem to touch, but rounding hides whether they do";
        return lc_check_infeasible(solve->problem, solve->lambda, &solve->verdict);
    }
    if (d->checked && solve->verdict.status == LC_OPTIMAL)
        return true;
    const bool worse = d->run.objective > d->best_objective * (1 + 1e-9) && !d->stage->unchecked;
    if (worse || !lc_all_finite(size, d->run.theta)) {
        lc_copy(size, d->best, d->run.theta);
        d->checked = false;
    }
    if (d->stage->unchecked && !solve->exhausted)
        return true;
    return d->checked || check(d);
}

bool lc_drive(lc_solve *solve, const lc_stage *stage, lc_error *error) {
    const lc_solver *solver = stage->solver;
    const lc_problem *problem = solve->problem, uncentred = lc_problem_uncentred(problem);
    const bool polishing = solver->polishes && !stage->unchecked && lc_solve_is_small(solve);
    if (solver->uncentred)
        lc_shift_bias(problem, -1, solve->theta);
    lc_pool pool = {0};
    drive d = {.solve = solve,
               .stage = stage,
               .run = {.problem = solver->uncentred ? &uncentred : problem,
                       .options = solve->options,
                       .pool = &pool,
                       .deadline = solve->deadline,
                       .theta = solve->theta,
                       .lambda = solve->lambda,
                       .objective = NAN,
                       .gradient_norm = NAN,
                       .gap = NAN,
                       .entered = LC_NO_ROW,
                       .left = LC_NO_ROW},
               .centred = LC_NEW(&pool, double, problem->size),
               .best = lc_pool_copy(&pool, solve->theta, problem->size, sizeof(double)),
               .best_objective = INFINITY,
               .check_below = polishing ? -1 : stage->tol,
               .next_progress = solve->started + PROGRESS_INTERVAL};
    solve->solver = solver->name;
    solve->verdict = lc_no_verdict();

    void *state = lc_pool_alloc(&pool, 1, solver->state_size);
    lc_step step = LC_OUT_OF_MEMORY;
    if (!pool.failed && solver->set(state, &d.run)) {
        keep_if_best(&d);
        record(&d, false);
        step = step_until_done(&d, state);
        record(&d, true);
        if (solver->finish)
            solver->finish(state, &d.run);
    }
    const bool ok = lc_may_continue(solve->options, error) &&
                    ((step != LC_OUT_OF_MEMORY && conclude(&d, step) && !solve->pool->failed) ||
                     lc_fail_memory(error));
    if (solver->uncentred)
        lc_shift_bias(problem, +1, solve->theta);
    lc_pool_free(&pool);
    return ok;
}

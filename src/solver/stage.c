/* Puts a classifier's solver under the driver: keeps its best point and its trace, and has its
 * answer checked when that looks worth while. */
#include "solver/stage.h"

#include <string.h>

#include "linalg/vector.h"
#include "problem/check.h"
#include "problem/hessian.h"

/* An asymptotic loss this far below one row's means complete separation, and a model that is as
 * sure of every row as is useful. */
static const double NEGLIGIBLE_LOSS = 1e-6;

static const double HURRIED_SHARE = 0.003;

/* Objectives that differ by less than this share may be in either order. */
static const double OBJECTIVE_NOISE = 1e-9;

/* A solver that does not know its objective has it worked out after each step where a pass reads no
 * more entries than this, and otherwise once in so many passes of its own. */
static const double CHEAP_PASS = 1e5, PASSES_BETWEEN_LOOKS = 4;

enum {
    QUICK_CHECKS = 3,
    FEWEST_FOR_A_PACE = 10,
    FULL_TRACE = 4000,
    MOST_TRACED_WEIGHTS = 256,
    MOST_TRACED_MULTIPLIERS = 256
};

typedef struct {
    lc_solve *solve;
    const lc_stage *stage;
    void *state;
    lc_run run;
    double *centred;    /* run.theta for the solve's own problem */
    double check_below; /* the estimated gap at which the next check is due */
    size_t checks, steps;
    double least_gap;
    double next_look; /* the passes at which the objective is next worked out */
} staging;

bool lc_solve_is_small(const lc_solve *solve) {
    return lc_hessian_work(&solve->problem) <=
           LC_SMALL_WORK * (lc_is_hurried(solve->driver.options) ? HURRIED_SHARE : 1);
}

double lc_solve_passes(const lc_solve *solve) {
    const lc_design *design = &solve->problem.design;
    return (*lc_design_rows_read(design) - solve->first_rows_read) / (double)design->rows;
}

bool lc_solve_check(lc_solve *solve, lc_error *error) {
    return lc_check(&solve->problem, solve->theta, solve->lambda, solve->driver.options->fit.tol,
                    &solve->verdict) ||
           lc_fail_memory(error);
}

static const double *centred_theta(staging *s) {
    if (!s->stage->solver->uncentred)
        return s->run.theta;
    lc_copy(s->run.problem->size, s->run.theta, s->centred);
    lc_shift_bias(&s->solve->problem, +1, s->centred);
    return s->centred;
}

/* Of the whole problem. The pass is not counted as the solver's. */
static double objective_now(const staging *s) {
    const lc_problem *problem = s->stage->reduced ? &s->solve->problem : s->run.problem;
    double *rows_read = lc_design_rows_read(&problem->design), before = *rows_read;
    const double objective = lc_evaluate(problem, s->run.theta, NULL, NULL);
    *rows_read = before;
    return objective;
}

static void record_multipliers(const lc_run *run, lc_trace_point *point, lc_pool *pool) {
    const lc_design *design = &run->problem->design;
    if (!run->lambda || design->rows > MOST_TRACED_MULTIPLIERS)
        return;
    point->support = LC_NEW(pool, size_t, design->rows);
    point->multipliers = LC_NEW(pool, double, design->rows);
    for (size_t i = 0; !pool->failed && i < design->rows; i++) {
        point->support[point->support_count] = lc_design_source(design, i);
        point->multipliers[point->support_count] = run->lambda[i];
        point->support_count += run->lambda[i] > 0;
    }
    if (point->support_count == 1) /* Σ λ t = 0, so a lone multiplier is rounding */
        point->support_count = 0;
}

/* Past FULL_TRACE points, each must be a hundredth further on than the last. */
static void record(staging *s, bool last) {
    lc_solve *solve = s->solve;
    lc_trace *trace = &solve->trace;
    const lc_driver *driver = &solve->driver;
    const size_t previous = trace->last ? trace->last->iteration : 0, size = solve->problem.size;
    const size_t stride = last || trace->count < FULL_TRACE ? 1 : previous / 100;
    if (!driver->options->fit.keep_trace || (trace->last && driver->iterations < previous + stride))
        return;
    lc_trace_point *point = LC_NEW(&solve->results, lc_trace_point, 1);
    if (!point)
        return;
    const bool whole = !s->stage->reduced;
    *point = (lc_trace_point){.iteration = driver->iterations,
                              .seconds = lc_clock() - driver->started - driver->observing_seconds,
                              .passes = lc_solve_passes(solve),
                              .gradient_norm = whole ? s->run.gradient_norm : NAN,
                              .entered = whole ? s->run.entered : LC_NO_ROW,
                              .left = whole ? s->run.left : LC_NO_ROW};
    point->objective = objective_now(s);
    if (size <= MOST_TRACED_WEIGHTS)
        point->theta = lc_pool_copy(&solve->results, centred_theta(s), size, sizeof(double));
    if (whole)
        record_multipliers(&s->run, point, &solve->results);
    *(trace->last ? &trace->last->next : &trace->first) = point;
    trace->last = point;
    trace->count++;
}

/* Short of a hard margin's optimum no θ is feasible, and the perceptron's variants differ in just
 * which θ they return. */
static bool has_a_best_point(const lc_problem *problem) {
    return isfinite(problem->cost) && problem->loss->family <= LC_HINGE;
}

static void keep_if_best(staging *s) {
    lc_solve *solve = s->solve;
    const lc_design *design = &solve->problem.design;
    double objective = s->stage->reduced ? NAN : s->run.objective;
    if (!has_a_best_point(&solve->problem))
        return;
    if (isnan(objective) && lc_solve_passes(solve) >= s->next_look) {
        objective = objective_now(s);
        if ((double)design->rows * lc_design_row_length(design) > CHEAP_PASS)
            s->next_look = lc_solve_passes(solve) + PASSES_BETWEEN_LOOKS;
    }
    if (objective < solve->best_objective) {
        solve->best_objective = objective;
        lc_copy(solve->problem.size, centred_theta(s), solve->best);
    }
}

static void observe(void *context) {
    keep_if_best(context);
    record(context, false);
}

/* A named solver's trace, and --grad-tol, want the gradient at every point. */
static bool may_leap(const staging *s) {
    const lc_fit_options *options = &s->run.options->fit;
    return strcmp(options->solver, "auto") == 0 && isnan(options->grad_tol) && !s->stage->unchecked;
}

static lc_step take_step(void *context) {
    staging *s = context;
    s->run.wanted_gap = may_leap(s) ? s->check_below : -1;
    lc_driver *driver = &s->solve->driver;
    const size_t max_iter = driver->options->fit.max_iter;
    s->run.steps_left = max_iter ? max_iter - driver->iterations : 0;
    s->run.further_steps = 0;
    const lc_step step = s->stage->solver->iterate(s->state, &s->run);
    driver->iterations += s->run.further_steps;
    const bool finite = lc_all_finite(s->run.problem->size, s->run.theta);
    driver->reason = !finite         ? "its numbers overflowed"
                     : s->run.reason ? s->run.reason
                                     : "rounding left it no further progress";
    return finite || step != LC_STEPPED ? step : LC_STOPPED;
}

/* Whether, after an eighth of its steps, the stage's pace cannot bring it in. */
static bool falls_short(staging *s) {
    const lc_stage *stage = s->stage;
    s->least_gap = fmin(s->least_gap, s->run.gap);
    s->steps++;
    return stage->solver->never_quickens && stage->sure_successor && !isnan(s->run.gap) &&
           s->steps >= lc_max(FEWEST_FOR_A_PACE, stage->max_iter / 8) &&
           pow(s->least_gap, (double)stage->max_iter / (double)s->steps) > stage->tol;
}

static lc_step assess(void *context) {
    staging *s = context;
    lc_solve *solve = s->solve;
    const lc_run *run = &s->run;
    const lc_problem *problem = run->problem;
    const double grad_tol = run->options->fit.grad_tol;
    if (!isnan(grad_tol) && !isnan(run->gradient_norm) && !s->stage->reduced) {
        solve->driver.reason = "the gradient fell below --grad-tol";
        solve->driver.exhausted = run->gradient_norm < grad_tol;
        return solve->driver.exhausted ? LC_STOPPED : LC_STEPPED;
    }
    if (lc_may_be_separated(problem) && !s->stage->solver->uncentred &&
        run->objective < NEGLIGIBLE_LOSS * problem->mass / (double)problem->design.rows) {
        solve->driver.reason = "the loss all but vanished";
        return LC_STOPPED;
    }
    if (falls_short(s))
        return LC_STOPPED;
    if (!(run->gap <= s->check_below))
        return LC_STEPPED;
    if (s->stage->unchecked)
        return LC_STOPPED;
    const bool quick = !lc_solve_is_small(solve) && ++s->checks <= QUICK_CHECKS;
    if (!(quick ? lc_check_quickly : lc_check)(&solve->problem, centred_theta(s), solve->lambda,
                                               s->stage->tol, &solve->verdict))
        return LC_GAVE_UP;
    s->check_below = run->gap * lc_clip(s->stage->tol / solve->verdict.gap, 1e-2, 0.5);
    return solve->verdict.status == LC_OPTIMAL ? LC_STOPPED : LC_STEPPED;
}

/* A check may cost more than the stage did. It is spared where another stage follows, and this one
 * knows that it has not arrived, went only downhill, and has no separation to look for. */
static bool is_handed_on(const staging *s) {
    const lc_solve *solve = s->solve;
    return s->stage->max_iter && !solve->driver.exhausted && s->run.gap > s->stage->tol &&
           !solve->lambda && lc_is_penalised(&solve->problem) &&
           lc_all_finite(solve->problem.size, solve->theta);
}

/* Ends on the best point that any stage has seen, and has it checked. */
static bool conclude(lc_solve *solve, const lc_stage *stage, lc_step step, lc_error *error) {
    const lc_problem *problem = &solve->problem;
    if (step == LC_FOUND_INFEASIBLE) {
        solve->driver.reason = "the classes seem to touch, but rounding hides whether they do";
        return lc_check_infeasible(problem, solve->lambda, &solve->verdict) ||
               lc_fail_memory(error);
    }
    if (!lc_all_finite(problem->size, solve->theta))
        lc_copy(problem->size, solve->best, solve->theta);
    if (solve->verdict.status == LC_OPTIMAL || (stage->unchecked && !solve->driver.exhausted))
        return true;
    if (!lc_solve_check(solve, error))
        return false;
    if (solve->verdict.status == LC_OPTIMAL || isinf(solve->best_objective) ||
        solve->verdict.objective <= solve->best_objective * (1 + OBJECTIVE_NOISE))
        return true;
    lc_copy(problem->size, solve->best, solve->theta);
    return lc_solve_check(solve, error);
}

static lc_step drive(staging *s) {
    const lc_solver *solver = s->stage->solver;
    const lc_design *design = &s->run.problem->design;
    /* An active-set method changes one row a step, and few rows more than a few times. */
    const size_t usual =
        solver->max_iter ? solver->max_iter : 1000 + 50 * (design->rows + design->cols);
    const lc_method method = {.name = s->run.name,
                              .max_iter = s->stage->max_iter ? s->stage->max_iter : usual,
                              .usual_limit = !s->stage->max_iter,
                              .gap = &s->run.gap,
                              .step = take_step,
                              .observe = observe,
                              .assess = assess};
    const lc_step step = lc_drive(&s->solve->driver, &method, s);
    record(s, true);
    if (solver->finish)
        solver->finish(s->state, &s->run);
    return step;
}

/* A dual solver's objective is only worth its cost where a limit may end the solve. */
static bool may_end_early(const lc_fit_options *options) {
    return options->max_iter || !isnan(options->time_limit) || strcmp(options->solver, "auto") != 0;
}

bool lc_run_stage(lc_solve *solve, const lc_stage *stage, lc_error *error) {
    const lc_solver *solver = stage->solver;
    const lc_options *options = solve->driver.options;
    const lc_problem *problem = stage->reduced ? stage->reduced : &solve->problem;
    const bool polishing = solver->polishes && !stage->unchecked && lc_solve_is_small(solve);
    lc_pool pool = {0};
    const lc_problem posed = solver->uncentred ? lc_problem_uncentred(problem, &pool) : *problem;
    lc_memo reduced_memo = {0};
    staging s = {.solve = solve,
                 .stage = stage,
                 .state = lc_pool_alloc(&pool, 1, solver->state_size),
                 .run = {.problem = solver->uncentred ? &posed : problem,
                         .options = options,
                         .pool = &pool,
                         .memo = stage->reduced ? &reduced_memo : &solve->memo,
                         .theta = solve->theta,
                         .lambda = stage->reduced ? stage->reduced_lambda : solve->lambda,
                         .objective = NAN,
                         .gradient_norm = NAN,
                         .gap = NAN,
                         .entered = LC_NO_ROW,
                         .left = LC_NO_ROW,
                         .name = solver->name},
                 .centred = LC_NEW(&pool, double, problem->size),
                 .least_gap = 1,
                 .check_below = polishing ? -1 : stage->tol,
                 .next_look = may_end_early(&options->fit) ? 0 : INFINITY};
    solve->verdict = lc_no_verdict();
    if (solver->uncentred)
        lc_shift_bias(problem, -1, solve->theta);
    const lc_step step = !pool.failed && solver->set(s.state, &s.run) ? drive(&s) : LC_GAVE_UP;
    if (solver->uncentred)
        lc_shift_bias(problem, +1, solve->theta);
    lc_pool_free(&pool);
    lc_solver_list_add(&solve->solvers, s.run.name);
    solve->rank = s.run.rank;
    if (step == LC_GAVE_UP ? !lc_driver_excuses(&solve->driver, error)
                           : !lc_may_continue(options, error))
        return false;
    if (solve->results.failed)
        return lc_fail_memory(error);
    return is_handed_on(&s) || conclude(solve, stage, step, error);
}

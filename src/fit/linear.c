#include "fit/linear.h"

#include <stdatomic.h>
#include <string.h>

#include "base/text.h"
#include "base/threads.h"
#include "fit/findings.h"
#include "linalg/vector.h"
#include "problem/hessian.h"

typedef struct {
    size_t count;
    lc_solve *solves; /* one a part; `warm` where it holds the last fit's optimum */
    lc_pool pool;
} parts;

typedef struct {
    const lc_training *training;
    const lc_options *options;
    lc_solve *solves;
    lc_model *model;
    double *start; /* in the file's units; or NULL */
    size_t start_count;
    double time_limit_at;
    atomic_bool failed;
    lc_error *error;
} fitting;

static lc_solve *solves_of(const lc_training *training, void **state) {
    if (!*state) {
        lc_pool pool = {0};
        parts *kept = LC_NEW(&pool, parts, 1);
        lc_solve *solves = LC_NEW(&pool, lc_solve, training->part_count);
        if (!kept || !solves) {
            lc_pool_free(&pool);
            return NULL;
        }
        *kept = (parts){training->part_count, solves, pool};
        *state = kept;
    }
    return ((parts *)*state)->solves;
}

static void release(void *state) {
    parts *kept = state;
    for (size_t index = 0; index < kept->count; index++)
        lc_solve_free(&kept->solves[index]);
    lc_pool_free(&kept->pool);
}

bool lc_pose_part(const lc_training *training, size_t part, const lc_fit_options *options,
                  lc_solve *solve, lc_error *error) {
    const lc_model_type *type = training->type;
    lc_problem *problem = &solve->problem;
    if (!problem->size && !lc_pose(training, part, problem, &solve->pool))
        return lc_fail_memory(error);
    problem->loss = type->losses[options->loss];
    problem->penalty = lc_penalty_of(options);
    problem->cost = isnan(options->C) ? 1 : options->C;
    if (options->inference && !lc_hessian_fits(problem))
        return lc_fail(error, LC_ERROR_USAGE,
                       "--inference needs a matrix too large for so many features");
    return (!type->pose || type->pose(problem, options, error)) &&
           (lc_solve_prepare(solve) || lc_fail_memory(error));
}

static bool start_afresh(const fitting *f, size_t index, lc_error *error) {
    lc_solve *solve = &f->solves[index];
    const lc_problem *problem = &solve->problem;
    const size_t p = problem->design.cols;
    lc_solve_forget(solve);
    lc_zero(problem->size, solve->theta);
    if (solve->lambda)
        lc_zero(problem->design.rows, solve->lambda);
    if (f->start && f->start_count != p &&
        f->start_count != f->training->part_count * problem->size)
        return lc_fail(error, LC_ERROR_USAGE,
                       "--start needs %zu numbers, the bias and a weight for each feature, not %zu",
                       p, f->start_count);
    for (size_t first = 0; f->start && first < problem->size; first += p) {
        lc_copy(p, f->start + (index * problem->size + first) % f->start_count,
                solve->theta + first);
        lc_from_file_units(&problem->design, solve->theta + first);
    }
    solve->warm = f->start;
    return true;
}

/* Only `auto` starts from the last optimum, so that a named solver's iterations can be compared. */
static bool pose_and_start(const fitting *f, size_t index, lc_error *error) {
    const lc_fit_options *options = &f->options->fit;
    lc_solve *solve = &f->solves[index];
    const lc_problem *problem = &solve->problem, before = solve->problem;
    if (!lc_pose_part(f->training, index, options, solve, error))
        return false;
    if (!solve->warm || isnan(options->C) || before.loss != problem->loss || f->start ||
        strcmp(options->solver, "auto") != 0)
        return start_afresh(f, index, error);
    solve->memo.on_path = true;
    for (size_t i = 0; solve->lambda && i < problem->design.rows; i++)
        solve->lambda[i] = solve->lambda[i] / lc_cap(&before, i) * lc_cap(problem, i);
    return true;
}

/* A class that the rows lack has no column in the problem, and is never predicted. */
static void write_weights(const fitting *f, size_t index) {
    const lc_solve *solve = &f->solves[index];
    const size_t p = solve->problem.design.cols;
    const bool joint = f->model->rule == LC_RULE_JOINT;
    const double *from = solve->theta;
    for (size_t k = 0; k < (joint ? f->model->score_count : 1); k++) {
        double *to = lc_linear_theta(lc_as_linear(f->model->predictor), index + k);
        if (joint && f->training->class_mass[k] == 0) {
            to[0] = -INFINITY;
            continue;
        }
        lc_copy(p, from, to);
        lc_to_file_units(&solve->problem.design, to);
        from += p;
    }
}

static bool solve_part(const fitting *f, size_t index, const lc_options *options, lc_error *error) {
    lc_model *model = f->model;
    lc_solve *solve = &f->solves[index];
    lc_part *part = &model->parts[index];
    const double bias = lc_trivial_bias(f->training, index);
    if (bias != 0 || (index > 0 && lc_is_past_grace(f->time_limit_at))) {
        *part = lc_unsolved_part(bias != 0);
        *lc_linear_theta(lc_as_linear(model->predictor), index) = bias;
        return true;
    }
    if (!pose_and_start(f, index, error) ||
        !lc_solve_problem(solve, options, f->time_limit_at, error) ||
        !lc_record_part(solve, part, model, error))
        return false;
    write_weights(f, index);
    solve->warm = !isnan(options->fit.C) && solve->verdict.status == LC_OPTIMAL;
    if (model->part_count > 1) /* so many factors could outweigh the data */
        lc_solve_forget(solve);
    return true;
}

static void fit_part(void *context, size_t index, size_t worker) {
    fitting *f = context;
    lc_options options = *f->options;
    if (worker > 0) /* the listener belongs to the calling thread */
        options.listener = NULL;
    lc_error error;
    if (f->failed || solve_part(f, index, &options, &error))
        return;
    f->solves[index].warm = false;
    if (!atomic_exchange(&f->failed, true) && f->error)
        *f->error = error;
}

static bool fit(const lc_training *training, void **state, const lc_options *options,
                lc_model *model, lc_error *error) {
    lc_linear *linear = lc_linear_new(training->data->x.cols, model->score_count, &model->pool);
    fitting f = {.training = training,
                 .options = options,
                 .solves = solves_of(training, state),
                 .model = model,
                 .time_limit_at = lc_time_limit_at(options),
                 .error = error};
    if (!linear || !f.solves)
        return lc_fail_memory(error);
    model->predictor = &linear->predictor;
    if (options->fit.start &&
        !(f.start =
              lc_parse_numbers(&model->pool, "--start", options->fit.start, &f.start_count, error)))
        return false;
    const size_t workers = lc_min(training->threads, training->part_count);
    lc_parallel_until(options->stop_flag, workers, training->part_count, fit_part, &f);
    for (lc_solve *solve = f.solves; solve < f.solves + training->part_count; solve++) {
        lc_pool_absorb(&model->pool, &solve->results);
        model->observing_seconds += solve->driver.observing_seconds / (double)workers;
    }
    return !f.failed;
}

const lc_fit_method lc_linear_method = {fit, release};

double lc_linear_objective(const lc_training *training, void **state, const lc_options *options,
                           const double *theta, lc_error *error) {
    if (training->rule != LC_RULE_SIGN || training->type->method != &lc_linear_method)
        return NAN;
    lc_solve *solve = solves_of(training, state);
    if (!(solve || lc_fail_memory(error)) ||
        !lc_pose_part(training, 0, &options->fit, solve, error))
        return NAN;
    solve->warm = false;
    lc_copy(solve->problem.size, theta, solve->theta);
    lc_from_file_units(&solve->problem.design, solve->theta);
    return lc_evaluate(&solve->problem, solve->theta, NULL, NULL);
}

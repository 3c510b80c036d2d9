#include "model/part.h"

#include <math.h>
#include <string.h>

#include "linalg/vector.h"
#include "model/findings.h"
#include "problem/check.h"
#include "problem/hessian.h"
#include "solver/discriminant.h"
#include "solver/solve.h"

bool lc_part_pose(lc_part_fitter *f, const lc_part_order *order) {
    lc_problem *problem = &f->problem;
    const lc_fit_options *options = &order->options->fit;
    const lc_kind kind = order->training->kind;
    if (!f->theta && lc_pose(order->training, order->index, order->threads, problem, &f->pool)) {
        f->lambda = kind == LC_SVM ? LC_NEW(&f->pool, double, problem->design.rows) : NULL;
        f->separated = kind == LC_LOGISTIC ? LC_NEW(&f->pool, bool, problem->design.rows) : NULL;
        f->theta = LC_NEW(&f->pool, double, problem->size);
        problem->cache = &f->cache;
    }
    if (isnan(options->C)) {
        problem->penalty = kind == LC_SVM ? LC_RIDGE : LC_UNPENALISED;
        problem->cost = kind == LC_SVM ? INFINITY : 1;
    } else {
        problem->penalty = options->penalty == LC_PENALTY_L1 ? LC_LASSO : LC_RIDGE;
        problem->cost = options->C;
    }
    return !f->pool.failed;
}

static bool start_afresh(lc_part_fitter *f, const lc_part_order *order, lc_error *error) {
    const lc_problem *problem = &f->problem;
    const size_t p = problem->design.cols;
    lc_hessian_cache_free(&f->cache);
    lc_zero(problem->size, f->theta);
    if (f->lambda)
        lc_zero(problem->design.rows, f->lambda);
    if (order->start && order->start_count != p && order->start_count != problem->size)
        return lc_fail(error, LC_ERROR_USAGE,
                       "--start needs %zu numbers, the bias and a weight for each feature, not %zu",
                       p, order->start_count);
    for (size_t first = 0; order->start && first < problem->size; first += p) {
        lc_copy(p, order->start + first % order->start_count, f->theta + first);
        lc_from_file_units(&problem->design, f->theta + first);
    }
    return true;
}

static bool is_manageable(const lc_problem *problem, const lc_options *options, lc_error *error) {
    if (problem->kind == LC_LDA && problem->mass <= (double)lc_max(2, problem->width))
        return lc_fail(error, LC_ERROR_INPUT,
                       "lda needs more rows than classes to estimate a covariance, and a row "
                       "counts by its weight");
    if (options->fit.inference && !lc_hessian_fits(problem))
        return lc_fail(error, LC_ERROR_USAGE,
                       "--inference needs a matrix too large for so many features");
    return true;
}

/* A class that the rows lack has no column in the problem, and is never predicted. */
static void write_weights(const lc_part_fitter *f, const lc_part_order *order, lc_model *model) {
    const size_t p = f->problem.design.cols;
    const bool joint = model->rule == LC_RULE_JOINT;
    const double *from = f->theta;
    for (size_t k = 0; k < (joint ? model->score_count : 1); k++) {
        double *to = model->theta + (order->index + k) * p;
        if (joint && order->training->class_mass[k] == 0) {
            to[0] = -INFINITY;
            continue;
        }
        lc_copy(p, from, to);
        lc_to_file_units(&f->problem.design, to);
        from += p;
    }
}

static bool add_directions(lc_part_fitter *f, lc_model *model) {
    const lc_design *design = &f->problem.design;
    const size_t d = design->cols - 1;
    lc_pool scratch = {0};
    model->directions = LC_NEW(&f->results, double, f->problem.width *d);
    if (model->directions)
        model->direction_count =
            lc_fisher_directions(&f->problem, f->theta, model->directions, &scratch);
    for (size_t c = 0; c < model->direction_count * d; c++)
        model->directions[c] *= design->factor[c % d];
    const bool ok = model->directions && !scratch.failed;
    lc_pool_free(&scratch);
    return ok;
}

static bool add_extras(lc_part_fitter *f, const lc_options *options, lc_model *model) {
    if (model->part_count > 1 || model->parts->verdict.status != LC_OPTIMAL)
        return true;
    if (options->fit.inference)
        return (model->inference = lc_infer(&f->problem, f->theta, &f->results));
    return model->kind != LC_LDA || add_directions(f, model);
}

bool lc_part_fit(lc_part_fitter *f, const lc_part_order *order, lc_model *model, lc_error *error) {
    const lc_options *options = order->options;
    const lc_problem *problem = &f->problem, before = f->problem;
    lc_part *part = &model->parts[order->index];
    const double walkover = lc_walkover(order->training, order->index);
    if (walkover != 0) {
        *part = (lc_part){.verdict = lc_no_verdict(), .solver = "none"};
        part->verdict.status = LC_OPTIMAL;
        model->theta[order->index * (model->schema.feature_count + 1)] = walkover;
        return true;
    }
    if (!lc_part_pose(f, order))
        return lc_fail_memory(error);

    const bool penalised = !isnan(options->fit.C);
    const bool warm = f->solved && penalised && before.penalty == problem->penalty &&
                      !order->start && strcmp(options->fit.solver, "auto") == 0;
    f->solved = false;
    if (!is_manageable(problem, options, error) || (!warm && !start_afresh(f, order, error)))
        return false;
    f->cache.on_path = warm;
    for (size_t i = 0; warm && f->lambda && i < problem->design.rows; i++)
        f->lambda[i] = f->lambda[i] / lc_cap(&before, i) * lc_cap(problem, i);

    lc_solve solve = {.problem = problem,
                      .options = options,
                      .pool = &f->results,
                      .theta = f->theta,
                      .lambda = f->lambda,
                      .separated = f->separated,
                      .warm = warm || order->start,
                      .deadline = order->deadline};
    if (!lc_solve_problem(&solve, error))
        return false;
    f->solved = penalised && solve.verdict.status == LC_OPTIMAL;
    f->trace_seconds = solve.trace_seconds;
    if (!lc_record_part(&solve, part) || !add_extras(f, options, model))
        return lc_fail_memory(error);
    write_weights(f, order, model);
    if (model->part_count > 1) /* so many factors could outweigh the data */
        lc_hessian_cache_free(&f->cache);
    return true;
}

void lc_part_fitter_free(lc_part_fitter *fitter) {
    lc_hessian_cache_free(&fitter->cache);
    lc_pool_free(&fitter->results);
    lc_pool_free(&fitter->pool);
}

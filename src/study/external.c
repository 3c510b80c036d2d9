#include "study/external.h"

#include <math.h>

#include "fit/basis.h"
#include "fit/linear.h"
#include "linalg/vector.h"

typedef struct {
    const lc_options *options;
    lc_training training;
    lc_solve *solves; /* one a part */
    double *margins;
    lc_pool pool;
} judge;

/* How good one point is. Only a hard margin has constraints to violate. */
typedef struct {
    double objective, violation;
} merit;

bool lc_can_judge(const lc_instance *instance, lc_error *error) {
    const lc_model *reference = instance->reference;
    if (!reference)
        return lc_fail(error, LC_ERROR_USAGE, "weights are judged for one model, not several");
    const lc_model_type *type = reference->type;
    if (type->method != &lc_linear_method || !type->losses[0]->terms)
        return lc_fail(error, LC_ERROR_USAGE, "%s has no objective to judge weights by",
                       type->name);
    return !reference->predictor || lc_model_weights(reference, 0) ||
           lc_fail(error, LC_ERROR_USAGE, "only a linear model's weights can be judged");
}

static double violation_of(judge *j, const lc_solve *solve) {
    const lc_problem *problem = &solve->problem;
    if (!isinf(problem->cost))
        return 0;
    lc_design_scores(&problem->design, 1, solve->theta, j->margins);
    double least = 1;
    for (size_t i = 0; i < problem->design.rows; i++)
        least = fmin(least, problem->t[i] * j->margins[i]);
    return 1 - least;
}

/* Adds a part's share. A class that has no rows has no share, and no column in a joint problem. */
static bool add_merit(judge *j, size_t part, const double *theta, merit *sum, lc_error *error) {
    lc_solve *solve = &j->solves[part];
    if (lc_trivial_bias(&j->training, part) != 0)
        return true;
    if (!solve->theta && !lc_pose_part(&j->training, part, &j->options->fit, solve, error))
        return false;
    const lc_design *design = &solve->problem.design;
    const bool joint = j->training.rule == LC_RULE_JOINT;
    double *to = solve->theta;
    for (size_t k = 0; k < (joint ? j->training.score_count : 1); k++) {
        if (joint && j->training.class_mass[k] == 0)
            continue;
        lc_copy(design->cols, theta + k * design->cols, to);
        lc_from_file_units(design, to);
        to += design->cols;
    }
    const double objective = lc_all_finite(solve->problem.size, solve->theta)
                                 ? lc_evaluate(&solve->problem, solve->theta, NULL, NULL)
                                 : INFINITY;
    sum->objective += isnan(objective) ? INFINITY : objective;
    sum->violation = fmax(sum->violation, violation_of(j, solve));
    return lc_may_continue(j->options, error);
}

/* The weights of scaled features, as weights in the file's units. */
static void unscale(const lc_pipeline *pipeline, size_t features, double *theta) {
    for (size_t f = 0; pipeline->factor && f < features; f++) {
        theta[f + 1] *= pipeline->factor[f];
        theta[0] -= pipeline->origin[f] * theta[f + 1];
    }
}

static bool fits_problem(const lc_instance *instance, const lc_iterates *given, lc_error *error) {
    const lc_model *reference = instance->reference;
    const size_t features = lc_model_terms(reference)->feature_count;
    const size_t scores = given->part && reference->part_count > 1 ? 1 : reference->score_count;
    if (given->features != features || given->scores != scores)
        return lc_fail(error, LC_ERROR_INPUT,
                       "%s has %zu × (a bias and %zu weights) in a row, but %s needs %zu × (a bias "
                       "and %zu)",
                       given->path, given->scores, given->features, instance->data->name, scores,
                       features);
    for (size_t i = 0; given->part && i < given->count; i++)
        if (given->part[i] >= reference->part_count)
            return lc_fail(error, LC_ERROR_INPUT, "%s: row %zu is of part %zu, but there are %zu",
                           given->path, i + 1, given->part[i] + 1, reference->part_count);
    return true;
}

/* It borrows its schema and settings from the reference. */
static lc_model *model_like(const lc_model *reference, const lc_iterates *given) {
    lc_pool pool = {0};
    lc_model *model = lc_pool_copy(&pool, reference, 1, sizeof *reference);
    const size_t part_count = given->part ? reference->part_count : 1;
    lc_part *parts = LC_NEW(&pool, lc_part, part_count);
    lc_linear *linear = lc_linear_new(given->features, reference->score_count, &pool);
    if (pool.failed) {
        lc_pool_free(&pool);
        return NULL;
    }
    model->predictor = &linear->predictor;
    model->solver = given->name;
    model->part_count = part_count;
    model->parts = parts;
    model->pool = pool;
    return model;
}

/* Judges the points of one of the model's parts, links them into its trace and keeps the best. A
 * hard margin's points are not all feasible, so there the last is kept. */
static bool follow_part(judge *j, const lc_iterates *given, size_t part, lc_model *model,
                        merit *best, lc_error *error) {
    const size_t p = given->features + 1, size = given->scores * p;
    const size_t parts_in_point = given->part ? 1 : j->training.part_count;
    lc_trace *trace = &model->parts[part].trace;
    for (size_t i = 0; i < given->count; i++) {
        if (given->part && given->part[i] != part)
            continue;
        lc_trace_point *point = lc_pool_copy(&model->pool, &given->points[i], 1, sizeof *point);
        double *theta = lc_pool_copy(&model->pool, given->points[i].theta, size, sizeof *theta);
        if (!point || !theta)
            return lc_fail_memory(error);
        for (size_t s = 0; j->options->study.scaled_weights && s < given->scores; s++)
            unscale(&model->pipeline, given->features, theta + s * p);
        merit own = {0};
        for (size_t k = 0; k < parts_in_point; k++)
            if (!add_merit(j, part + k, theta + k * p, &own, error))
                return false;
        if (!trace->count || own.objective <= best->objective ||
            isinf(j->solves[part].problem.cost)) {
            *best = own;
            lc_copy(size, theta, lc_linear_theta(lc_as_linear(model->predictor), part));
        }
        point->theta = theta;
        point->objective = own.objective;
        *(trace->count++ ? &trace->last->next : &trace->first) = point;
        trace->last = point;
    }
    return trace->count || lc_trivial_bias(&j->training, part) != 0 ||
           lc_fail(error, LC_ERROR_INPUT, "%s has no row for part %zu of %zu", given->path,
                   part + 1, model->part_count);
}

static bool follow(judge *j, const lc_iterates *given, lc_entry *entry, lc_error *error) {
    lc_model *model = entry->model;
    model->objective = 0;
    for (size_t part = 0; part < model->part_count; part++) {
        merit best = {0};
        if (!follow_part(j, given, part, model, &best, error))
            return false;
        model->objective += best.objective;
        entry->violation = fmax(entry->violation, best.violation);
        const lc_trace_point *last = model->parts[part].trace.last;
        entry->cost[LC_COST_TIME] += last ? last->seconds : 0;
        entry->cost[LC_COST_ITERATIONS] += last ? (double)last->iteration : 0;
        entry->cost[LC_COST_PASSES] += last ? last->passes : 0;
    }
    return true;
}

static void pronounce(const lc_instance *instance, double tol, lc_entry *entry) {
    entry->suboptimality = lc_suboptimality(instance, entry->model->objective);
    if (entry->violation > entry->suboptimality)
        entry->suboptimality = entry->violation;
    entry->outcome = entry->model->status = entry->suboptimality <= tol ? LC_OPTIMAL : LC_LIMIT;
    entry->message = entry->outcome == LC_OPTIMAL ? NULL
                     : entry->violation > tol     ? "it leaves rows inside the hard margin"
                     : isnan(instance->optimum)   ? "there is no certified optimum to reach"
                                                  : "it ends short of --tol";
}

bool lc_judge_iterates(const lc_options *options, const lc_instance *instance,
                       const lc_iterates *iterates, lc_entry *entry, lc_error *error) {
    if (!lc_can_judge(instance, error) || !fits_problem(instance, iterates, error))
        return false;
    const lc_model *reference = instance->reference;
    judge j = {.options = options};
    j.solves = LC_NEW(&j.pool, lc_solve, reference->part_count);
    j.margins = LC_NEW(&j.pool, double, instance->data->x.rows);
    *entry = (lc_entry){.type = reference->type,
                        .solver = iterates->name,
                        .model = model_like(reference, iterates),
                        .train_errors = NAN,
                        .test_errors = NAN};
    const bool ok = ((entry->model && !j.pool.failed) || lc_fail_memory(error)) &&
                    lc_training_prepare(&j.training, reference->type, instance->data, NULL, 0,
                                        &j.options->fit, &j.pool, error) &&
                    lc_training_expand(&j.training, j.options, &j.pool, error) &&
                    follow(&j, iterates, entry, error);
    if (ok)
        pronounce(instance, j.options->fit.tol, entry);
    for (size_t part = 0; j.solves && part < reference->part_count; part++)
        lc_solve_free(&j.solves[part]);
    lc_pool_free(&j.pool);
    return ok;
}

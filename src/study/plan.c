/* From the user's options to a plan, refusing what would fail at every point. */
#include "study/plan.h"

#include <math.h>
#include <string.h>

#include "data/spreads.h"
#include "data/subset.h"

static bool add_model_axis(lc_sweep *sweep, lc_error *error) {
    const lc_model_list *model_list = &sweep->plan->model_list;
    const char **names = LC_NEW(&sweep->pool, const char *, model_list->count);
    if (!names)
        return lc_fail_memory(error);
    for (size_t i = 0; i < model_list->count; i++)
        names[i] = model_list->types[i]->name;
    return lc_grid_add(&sweep->grid, (lc_grid_axis){LC_MODEL_AXIS, model_list->count, names},
                       error);
}

static bool plan_grid(lc_sweep *sweep, lc_error *error) {
    const lc_sweep_plan *plan = sweep->plan;
    const lc_option_list *specs = &plan->options->study.grid;
    lc_grid *grid = &sweep->grid;
    if (plan->model_list.count > 1 && !add_model_axis(sweep, error))
        return false;
    for (size_t i = 0; i < specs->count; i++) {
        if (!lc_grid_parse(grid, specs->values[i], &sweep->pool, error))
            return false;
        const char *name = grid->axes[grid->axis_count - 1].name;
        if (lc_options_get(plan->options, name) && strcmp(name, LC_FEATURES_AXIS) != 0)
            lc_notify(plan->options, LC_NOTE, "the grid's values of %s replace the option's", name);
    }
    const lc_fit_options *fit = lc_grid_has(grid, "loss") ? NULL : &plan->options->fit;
    const size_t solvers = lc_grid_find(grid, "solver");
    for (size_t i = 0; solvers < grid->axis_count && i < grid->axes[solvers].count; i++)
        if (!lc_model_list_has_solver(&plan->model_list, fit, grid->axes[solvers].values[i], error))
            return false;
    return lc_model_list_has_solver(&plan->model_list, fit, plan->options->fit.solver, error);
}

static bool plan_data(lc_sweep *sweep, lc_error *error) {
    lc_sweep_plan *plan = sweep->plan;
    if (plan->generator) {
        lc_setup first;
        if (lc_grid_has(&sweep->grid, LC_FEATURES_AXIS))
            return lc_fail(error, LC_ERROR_USAGE, "--grid features is for a file, not a generator");
        const bool drawn = lc_setup_make(&first, sweep, 0, 0, error);
        plan->data = plan->sample = first.drawn;
        first.drawn = NULL;
        lc_setup_free(&first);
        return drawn;
    }
    const lc_option_info *info;
    for (size_t i = 0; (info = lc_option_at(i)); i++)
        if ((lc_option_shapes_draw(info) || strcmp(info->name, "test-rows") == 0) &&
            (lc_grid_has(&sweep->grid, info->name) || lc_options_get(plan->options, info->name)))
            return lc_fail(error, LC_ERROR_USAGE, "'%s' is for a generator, and %s is none",
                           info->name, plan->data->name);
    return plan->data->label ||
           lc_fail(error, LC_ERROR_INPUT, "%s has no classes", plan->data->name);
}

static bool wants_default_c(const lc_sweep *sweep) {
    const lc_sweep_plan *plan = sweep->plan;
    const lc_options *options = plan->options;
    bool penalised = false;
    for (size_t i = 0; i < plan->model_list.count; i++)
        penalised |= lc_type_takes(plan->model_list.types[i], "C");
    return penalised && isnan(options->fit.C) && !lc_grid_has(&sweep->grid, "C") &&
           (options->study.grid.count == 0 || options->fit.penalty != LC_PENALTY_L2 ||
            lc_grid_has(&sweep->grid, "penalty"));
}

static bool check_metric(const lc_sweep *sweep, int metric, lc_error *error) {
    const lc_sweep_plan *plan = sweep->plan;
    const lc_metric_info *info = &lc_metric_table[metric];
    for (size_t i = 0; info->is_loss && i < plan->model_list.count; i++)
        if (!plan->model_list.types[i]->link)
            return lc_fail(error, LC_ERROR_USAGE, "%s needs probabilities, which %s does not give",
                           info->words, plan->model_list.types[i]->name);
    return info->kind != LC_OF_RANKS || plan->data->schema.class_count == 2 ||
           lc_fail(error, LC_ERROR_USAGE, "%s needs two classes; choose them with --classes",
                   info->words);
}

static bool plan_metrics(lc_sweep *sweep, lc_error *error) {
    bool ok = lc_metric_list_parse(&sweep->metrics, sweep->plan->options->study.metric, ',', error);
    sweep->metric = sweep->metrics.at[0];
    for (size_t i = 0; ok && i < sweep->metrics.count; i++)
        ok = check_metric(sweep, sweep->metrics.at[i], error);
    return ok;
}

static bool check_feature_sets(lc_sweep *sweep, lc_error *error) {
    const lc_data *data = sweep->plan->data;
    const size_t axis = lc_grid_find(&sweep->grid, LC_FEATURES_AXIS);
    if (axis == sweep->grid.axis_count)
        return true;
    if (!data->schema.column_count)
        return lc_fail(error, LC_ERROR_USAGE,
                       "--grid features names columns of a table, and %s is none", data->name);
    bool ok = true;
    for (size_t i = 0; ok && i < sweep->grid.axes[axis].count; i++)
        ok = lc_columns_named(data, sweep->grid.axes[axis].values[i], &sweep->pool, error);
    return ok;
}

static bool plan_order(lc_sweep *sweep, lc_error *error) {
    lc_sweep_plan *plan = sweep->plan;
    const lc_grid *grid = &sweep->grid;
    const size_t c = lc_grid_find(grid, "C"), threshold = lc_grid_find(grid, "threshold");
    const bool has_c = c < grid->axis_count, has_threshold = threshold < grid->axis_count;
    const size_t *rising = has_c ? lc_axis_rising(&grid->axes[c], &sweep->pool) : NULL;
    plan->thresholds = has_threshold ? grid->axes[threshold].count : 1;
    plan->path_length = plan->thresholds * (has_c ? grid->axes[c].count : 1);
    plan->order = LC_NEW(&sweep->pool, size_t, grid->point_count);
    sweep->rows = LC_NEW(&sweep->pool, lc_sweep_row, grid->point_count);
    if (sweep->pool.failed)
        return lc_fail_memory(error);
    for (size_t point = 0, next = 0; point < grid->point_count; point++) {
        if ((has_c && lc_grid_place(grid, c, point)) ||
            (has_threshold && lc_grid_place(grid, threshold, point)))
            continue;
        for (size_t i = 0; i < plan->path_length; i++) {
            const size_t fit =
                has_c ? lc_grid_move(grid, point, c, rising[i / plan->thresholds]) : point;
            plan->order[next++] =
                has_threshold ? lc_grid_move(grid, fit, threshold, i % plan->thresholds) : fit;
        }
    }
    return true;
}

bool lc_plan_make(lc_sweep *sweep, const char *models, lc_error *error) {
    lc_sweep_plan *plan = sweep->plan;
    const lc_study_options *study = &plan->options->study;
    sweep->wants_splits = study->keep_splits;
    plan->repeats = lc_max(study->repeats, 1);
    if (!lc_model_list_parse(&plan->model_list, models, error) || !plan_grid(sweep, error) ||
        !plan_data(sweep, error) || !check_feature_sets(sweep, error) ||
        !plan_metrics(sweep, error) || !lc_plan_splits(sweep, error))
        return false;
    if (wants_default_c(sweep) &&
        !lc_grid_add_default_c(&sweep->grid, plan->data, &plan->options->fit, &sweep->pool, error))
        return false;
    if (lc_grid_has(&sweep->grid, "C") && !lc_grid_has(&sweep->grid, "scale"))
        lc_spreads_remark(plan->data, plan->options);
    sweep->splits = plan->folds * plan->repeats;
    sweep->folds = plan->folds;
    sweep->draws = plan->generator ? plan->repeats : 0;
    sweep->fingerprint = lc_fingerprint_of(sweep);
    return plan_order(sweep, error);
}

/* From the user's options to a plan, refusing what would fail at every point. */
#include "study/plan.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "data/folds.h"
#include "data/spreads.h"

static bool parse_count(const char *text, double low, double high, size_t *count) {
    double number;
    if (!lc_parse_number(text, &number) || number != floor(number) || number < low || number > high)
        return false;
    *count = (size_t)number;
    return true;
}

static bool plan_shard(lc_sweep *sweep, const char *shard, lc_error *error) {
    if (!shard)
        return true;
    size_t count;
    char **parts = lc_split(&sweep->pool, shard, '/', &count);
    if (!parts)
        return lc_fail_memory(error);
    return (count == 2 && parse_count(parts[1], 1, LC_MAX_POINTS, &sweep->shards) &&
            parse_count(parts[0], 1, (double)sweep->shards, &sweep->shard)) ||
           lc_fail(error, LC_ERROR_USAGE, "--shard takes K/N with K from 1 to N, not '%s'", shard);
}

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
        if (lc_options_get(plan->options, name))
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

static bool check_test_classes(lc_sweep *sweep, lc_error *error) {
    lc_sweep_plan *plan = sweep->plan;
    const lc_data *test = plan->test;
    const size_t *sizes = lc_class_sizes(test, &sweep->pool);
    if (!sizes)
        return lc_fail_memory(error);
    size_t present = 0, unseen = test->x.rows;
    const char *absent = NULL;
    for (size_t k = 0; k < test->schema.class_count; k++) {
        present += sizes[k] > 0;
        unseen -= sizes[k];
        absent = sizes[k] ? absent : test->schema.classes[k];
    }
    plan->lacks_class |= absent || unseen;
    if (absent && present < 2 && (sweep->metric == LC_AUC || sweep->metric == LC_BALANCED_ACCURACY))
        return lc_fail(error, LC_ERROR_INPUT,
                       "the %s needs rows of two classes, and %s has none of class '%s'",
                       lc_metric_words(sweep->metric), test->name, absent);
    if (absent)
        lc_notify(plan->options, LC_WARNING, "%s has no row of class '%s', so the scores omit it",
                  test->name, absent);
    return true;
}

static bool plan_test(lc_sweep *sweep, lc_error *error) {
    lc_sweep_plan *plan = sweep->plan;
    plan->folds = 1;
    if (lc_options_get(plan->options, "folds") || (plan->test && plan->options->study.test_rows))
        return lc_fail(error, LC_ERROR_USAGE, "give only one of --folds, --test and --test-rows");
    if (plan->test && !plan->test->label)
        return lc_fail(error, LC_ERROR_INPUT, "%s has no classes to score by", plan->test->name);
    return !plan->test || check_test_classes(sweep, error);
}

static bool warn_of_small_classes(lc_sweep *sweep, lc_error *error) {
    lc_sweep_plan *plan = sweep->plan;
    const lc_schema *schema = &plan->data->schema;
    const size_t *sizes = lc_class_sizes(plan->data, &sweep->pool);
    if (!sizes)
        return lc_fail_memory(error);
    size_t rarest = 0;
    for (size_t k = 1; k < schema->class_count; k++)
        rarest = sizes[k] < sizes[rarest] ? k : rarest;
    plan->lacks_class |= sizes[rarest] < plan->folds;
    if (sizes[rarest] >= (plan->leave_one_out ? 2 : plan->folds))
        return true;
    if (sweep->metric == LC_AUC)
        return lc_fail(error, LC_ERROR_USAGE,
                       "AUC needs both classes in every fold, and class '%s' has only %zu rows; "
                       "use fewer folds",
                       schema->classes[rarest], sizes[rarest]);
    lc_notify(plan->options, LC_WARNING, "class '%s' has only %zu row%s, so some folds lack it",
              schema->classes[rarest], sizes[rarest], sizes[rarest] == 1 ? "" : "s");
    return true;
}

static bool plan_folds(lc_sweep *sweep, lc_error *error) {
    lc_sweep_plan *plan = sweep->plan;
    const char *folds = plan->options->study.folds;
    const size_t rows = plan->data->x.rows;
    const bool rows_vary = lc_grid_has(&sweep->grid, "rows");
    plan->folds = rows;
    if (strcmp(folds, "loo") == 0 && rows_vary)
        return lc_fail(error, LC_ERROR_USAGE,
                       "with rows in the grid, use a number of folds or --test-rows, not loo");
    if (strcmp(folds, "loo") != 0 && !parse_count(folds, 2, (double)rows, &plan->folds))
        return lc_fail(error, LC_ERROR_USAGE,
                       "--folds takes loo or a whole number from 2 to the %zu rows, not '%s'", rows,
                       folds);
    plan->leave_one_out = plan->folds == rows && !rows_vary;
    if (plan->leave_one_out && sweep->metric == LC_AUC)
        return lc_fail(error, LC_ERROR_USAGE,
                       "one row has no AUC, so leave-one-out has none; try --folds 10");
    if (plan->leave_one_out && plan->repeats > 1 && !plan->generator)
        return lc_fail(error, LC_ERROR_USAGE,
                       "leave-one-out has only one set of folds, so --repeats adds nothing");
    return warn_of_small_classes(sweep, error);
}

static bool check_metric(const lc_sweep *sweep, lc_error *error) {
    const lc_sweep_plan *plan = sweep->plan;
    for (size_t i = 0; sweep->metric == LC_LOG_LOSS && i < plan->model_list.count; i++)
        if (!plan->model_list.types[i]->link)
            return lc_fail(error, LC_ERROR_USAGE,
                           "log loss needs probabilities, which %s does not give",
                           plan->model_list.types[i]->name);
    return sweep->metric != LC_AUC || plan->data->schema.class_count == 2 ||
           lc_fail(error, LC_ERROR_USAGE, "AUC needs two classes; choose them with --classes");
}

static bool plan_order(lc_sweep *sweep, lc_error *error) {
    lc_sweep_plan *plan = sweep->plan;
    const lc_grid *grid = &sweep->grid;
    const size_t axis = lc_grid_find(grid, "C");
    const bool has_c = axis < grid->axis_count;
    const size_t *rising = has_c ? lc_axis_rising(&grid->axes[axis], &sweep->pool) : NULL;
    plan->path_length = has_c ? grid->axes[axis].count : 1;
    plan->order = LC_NEW(&sweep->pool, size_t, grid->point_count);
    sweep->rows = LC_NEW(&sweep->pool, lc_sweep_row, grid->point_count);
    if (sweep->pool.failed)
        return lc_fail_memory(error);
    for (size_t point = 0, next = 0; point < grid->point_count; point++) {
        if (!has_c)
            plan->order[next++] = point;
        else if (lc_grid_place(grid, axis, point) == 0)
            for (size_t i = 0; i < plan->path_length; i++)
                plan->order[next++] = lc_grid_move(grid, point, axis, rising[i]);
    }
    return true;
}

static bool make_plan(lc_sweep *sweep, const char *models, lc_error *error) {
    lc_sweep_plan *plan = sweep->plan;
    const lc_study_options *study = &plan->options->study;
    sweep->metric = study->metric;
    plan->repeats = lc_max(study->repeats, 1);
    plan->lacks_class = plan->generator != NULL; /* the rows are yet to be drawn */
    if (!lc_model_list_parse(&plan->model_list, models, error) ||
        !plan_shard(sweep, study->shard, error) || !plan_grid(sweep, error) ||
        !plan_data(sweep, error) || !check_metric(sweep, error))
        return false;
    if (!(plan->test || study->test_rows ? plan_test(sweep, error) : plan_folds(sweep, error)))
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

static lc_sweep *new_sweep(const char *models, lc_sweep_plan plan, const lc_options *options,
                           lc_error *error) {
    lc_sweep *sweep = lc_sweep_alloc(error);
    if (!sweep)
        return NULL;
    if (plan.generator)
        plan.generator = lc_pool_string(&sweep->pool, plan.generator);
    sweep->plan = lc_pool_copy(&sweep->pool, &plan, 1, sizeof plan);
    if ((!sweep->pool.failed || lc_fail_memory(error)) &&
        (sweep->plan->options = lc_options_copy(options, error)) && make_plan(sweep, models, error))
        return sweep;
    lc_sweep_free(sweep);
    return NULL;
}

lc_sweep *lc_sweep_new(const char *models, const lc_data *data, const lc_data *test,
                       const lc_options *options, lc_error *error) {
    return new_sweep(models, (lc_sweep_plan){.data = data, .test = test}, options, error);
}

lc_sweep *lc_sweep_new_generated(const char *models, const char *generator, const lc_data *test,
                                 const lc_options *options, lc_error *error) {
    return new_sweep(models, (lc_sweep_plan){.generator = generator, .test = test}, options, error);
}

void lc_sweep_free(lc_sweep *sweep) {
    if (!sweep)
        return;
    if (sweep->plan) {
        lc_data_free(sweep->plan->sample);
        lc_options_free(sweep->plan->options);
    }
    lc_pool_free(&sweep->pool);
}

lc_phrase lc_sweep_method(const lc_sweep *sweep) {
    const lc_sweep_plan *plan = sweep->plan;
    lc_phrase how, repeats = {""};
    if (plan && plan->repeats > 1)
        lc_format(repeats.text, sizeof repeats.text, ", %zu %s", plan->repeats,
                  plan->generator ? "draws" : "repeats");
    if (!plan)
        lc_format(how.text, sizeof how.text, "%zu fit%s a point", sweep->splits,
                  sweep->splits == 1 ? "" : "s");
    else if (plan->folds == 1)
        lc_format(how.text, sizeof how.text, "scored on %zu test rows%s",
                  plan->test ? plan->test->x.rows : plan->options->study.test_rows, repeats.text);
    else if (plan->leave_one_out)
        lc_format(how.text, sizeof how.text, "leave-one-out cross-validation%s", repeats.text);
    else
        lc_format(how.text, sizeof how.text, "%zu-fold cross-validation%s", plan->folds,
                  repeats.text);
    return how;
}

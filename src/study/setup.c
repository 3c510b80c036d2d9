/* A point of the grid is the sweep's own options with that point's values set. */
#include <string.h>

#include "data/subset.h"
#include "study/plan.h"

/* Seeds wrap round at the option's limit. Test draws take theirs from the far side. */
static const size_t SEEDS = 4294967295;

static bool draw(lc_setup *setup, const char *generator, lc_error *error) {
    const lc_options *options = setup->options;
    setup->data = setup->drawn = lc_data_generate(generator, options, error);
    if (!setup->drawn || !options->study.test_rows)
        return setup->drawn != NULL;
    const size_t seed = (options->fit.seed + SEEDS / 2) % SEEDS;
    lc_options *fresh = lc_options_copy(options, error);
    if (fresh && lc_options_set_number(fresh, "seed", (double)seed, error) &&
        lc_options_set_number(fresh, "rows", (double)options->study.test_rows, error))
        setup->test = setup->drawn_test = lc_data_generate(generator, fresh, error);
    lc_options_free(fresh);
    return setup->drawn_test != NULL;
}

size_t lc_seed_of_repeat(size_t seed, size_t repeat) {
    return (seed + repeat) % SEEDS;
}

static bool narrow(const lc_data **data, lc_data **own, const bool *chosen, lc_error *error) {
    lc_data *narrower = lc_data_subset(*data, NULL, 0, chosen, error);
    lc_data_free(*own);
    *data = *own = narrower;
    return narrower != NULL;
}

static bool choose_features(lc_setup *setup, const lc_grid *grid, size_t point, lc_error *error) {
    const size_t axis = lc_grid_find(grid, LC_FEATURES_AXIS);
    if (axis == grid->axis_count)
        return true;
    lc_pool pool = {0};
    const bool *chosen =
        lc_columns_named(setup->data, lc_grid_value(grid, axis, point), &pool, error);
    const bool ok = chosen && narrow(&setup->data, &setup->drawn, chosen, error) &&
                    (!setup->test || narrow(&setup->test, &setup->drawn_test, chosen, error));
    lc_pool_free(&pool);
    return ok;
}

bool lc_setup_make(lc_setup *setup, const lc_sweep *sweep, size_t point, size_t repeat,
                   lc_error *error) {
    const lc_sweep_plan *plan = sweep->plan;
    const lc_grid *grid = &sweep->grid;
    lc_options *options = lc_options_copy(plan->options, error);
    *setup = (lc_setup){plan->model_list.types[0], options, plan->data, plan->test, NULL, NULL};
    if (!options)
        return false;
    lc_options_listen(options, NULL, NULL);
    for (size_t axis = 0; axis < grid->axis_count; axis++) {
        const char *name = grid->axes[axis].name;
        if (strcmp(name, LC_MODEL_AXIS) == 0)
            setup->type = plan->model_list.types[lc_grid_place(grid, axis, point)];
        else if (!lc_options_set(options, name, lc_grid_value(grid, axis, point), error))
            return false;
    }
    options->fit.seed = lc_seed_of_repeat(options->fit.seed, repeat);
    lc_model_list_adapt(&plan->model_list, setup->type, options);
    if (plan->generator && !draw(setup, plan->generator, error))
        return false;
    const lc_data *data = setup->data, *test = setup->test;
    if (test &&
        (test->x.cols != data->x.cols || test->schema.class_count != data->schema.class_count))
        return lc_fail(error, LC_ERROR_INPUT, "%s and %s differ in their features or classes",
                       test->name, data->name);
    return choose_features(setup, grid, point, error);
}

void lc_setup_move(lc_setup *setup, const lc_sweep *sweep, size_t point) {
    const size_t axis = lc_grid_find(&sweep->grid, "C");
    if (axis < sweep->grid.axis_count)
        setup->options->fit.C = lc_grid_number(&sweep->grid, axis, point);
    const size_t threshold = lc_grid_find(&sweep->grid, "threshold");
    if (threshold < sweep->grid.axis_count)
        setup->options->fit.threshold = lc_grid_number(&sweep->grid, threshold, point);
    lc_model_list_adapt(&sweep->plan->model_list, setup->type, setup->options);
}

void lc_setup_free(lc_setup *setup) {
    lc_data_free(setup->drawn);
    lc_data_free(setup->drawn_test);
    lc_options_free(setup->options);
    *setup = (lc_setup){0};
}

static bool has_plan(const lc_sweep *sweep, const char *purpose, lc_error *error) {
    return sweep->plan ||
           lc_fail(error, LC_ERROR_USAGE,
                   "%s needs the data: run the sweep's own command on the merged file, with -o "
                   "FILE --resume, and it will find nothing left to score",
                   purpose);
}

bool lc_sweep_can_refit(const lc_sweep *sweep, const char *purpose, lc_error *error) {
    return has_plan(sweep, purpose, error) &&
           (lc_sweep_best(sweep) != LC_NO_POINT ||
            lc_fail(error, LC_ERROR_USAGE, "%s needs the scores of a whole sweep", purpose));
}

lc_model *lc_sweep_refit(const lc_sweep *sweep, const char *choice, lc_error *error) {
    const bool best = strcmp(choice, "best") == 0;
    const size_t point = best ? lc_sweep_best(sweep) : lc_sweep_one_se(sweep);
    if (!lc_sweep_can_refit(sweep, "refitting", error))
        return NULL;
    if (!best && strcmp(choice, "one-se") != 0)
        return lc_null(error, LC_ERROR_USAGE, "the choice is best or one-se, not '%s'", choice);
    const lc_options *options = sweep->plan->options;
    lc_setup setup;
    lc_model *model = NULL;
    if (lc_setup_make(&setup, sweep, point, 0, error)) {
        lc_options_listen(setup.options, options->listener, options->listener_context);
        model = lc_fit(setup.type->name, setup.data, setup.options, error);
    }
    lc_setup_free(&setup);
    return model;
}

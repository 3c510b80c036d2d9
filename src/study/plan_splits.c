/* Which rows each fit of a sweep trains on and scores, and what is wrong with that. */
#include <math.h>
#include <string.h>

#include "data/groups.h"
#include "study/plan.h"

lc_split_place lc_split_place_of(const lc_sweep *sweep, size_t index) {
    const size_t folds = sweep->plan->folds, splits = sweep->splits;
    const size_t outer = index < splits ? 0 : 1 + (index - splits) / (splits + 1);
    const size_t inner = outer ? (index - splits) % (splits + 1) : index;
    return inner == splits ? (lc_split_place){.outer = outer, .tests_outer = true}
                           : (lc_split_place){outer, inner / folds, inner % folds, false};
}

static lc_dealing usual_dealing(const lc_sweep_plan *plan, size_t seed) {
    return (lc_dealing){NULL, 0, plan->folds, plan->options->study.holdout, seed};
}

/* All points share the outer folds, even where their own seeds differ. */
static lc_dealing outer_dealing(const lc_sweep *sweep) {
    return (lc_dealing){NULL, 0, sweep->outer_folds, NAN, sweep->plan->options->fit.seed};
}

bool lc_split_rows(const lc_sweep *sweep, const lc_data *data, lc_split_place place, size_t seed,
                   lc_fold *fold, lc_pool *pool, lc_error *error) {
    lc_dealing dealing = usual_dealing(sweep->plan, seed);
    if (place.outer) {
        if (!lc_fold_make(fold, data, outer_dealing(sweep), place.outer - 1, pool, error))
            return false;
        dealing.rows = fold->train;
        dealing.count = fold->train_count;
    }
    return place.tests_outer || lc_fold_make(fold, data, dealing, place.fold, pool, error);
}

static bool check_conflicts(const lc_sweep *sweep, lc_error *error) {
    const lc_sweep_plan *plan = sweep->plan;
    const lc_study_options *study = &plan->options->study;
    const struct {
        const char *flag;
        bool given;
    } ways[] = {{"--folds", lc_options_get(plan->options, "folds") != NULL},
                {"--fold-column", plan->data->fold.count > 0},
                {"--holdout", !isnan(study->holdout)},
                {"--test", plan->test != NULL},
                {"--test-rows", study->test_rows > 0}};
    const char *way = NULL;
    for (size_t i = 0; i < LC_COUNT(ways); i++) {
        if (ways[i].given && way)
            return lc_fail(error, LC_ERROR_USAGE, "give only one of %s and %s", way, ways[i].flag);
        way = ways[i].given ? ways[i].flag : way;
    }
    if (plan->data->fold.count && plan->repeats > 1)
        return lc_fail(error, LC_ERROR_USAGE,
                       "--fold-column is one set of folds, so --repeats adds nothing");
    if (study->outer_folds && plan->generator)
        return lc_fail(error, LC_ERROR_USAGE,
                       "--outer-folds needs a file; a generator has fresh rows, by --test-rows");
    if (study->outer_folds &&
        (plan->test || plan->data->fold.count || strcmp(study->folds, "loo") == 0))
        return lc_fail(error, LC_ERROR_USAGE,
                       "--outer-folds deals each training set again, so it takes a number of "
                       "--folds or --holdout, not %s",
                       ways[0].given ? "loo" : way);
    return true;
}

/* The first metric that one set of scored rows must hold two classes for, or LC_METRIC_COUNT. */
static int needs_two_classes(const lc_metric_list *metrics, bool can_pool) {
    const int ranked = lc_metric_of_kind(metrics, LC_OF_RANKS);
    return ranked < LC_METRIC_COUNT || can_pool ? ranked
                                                : lc_metric_of_kind(metrics, LC_OF_CLASSES);
}

static bool check_test_classes(lc_sweep *sweep, lc_error *error) {
    lc_sweep_plan *plan = sweep->plan;
    const lc_data *test = plan->test;
    if (!test->label)
        return lc_fail(error, LC_ERROR_INPUT, "%s has no classes to score by", test->name);
    const size_t *sizes = lc_class_sizes(test, NULL, 0, &sweep->pool);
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
    const int metric = needs_two_classes(&sweep->metrics, false);
    if (absent && present < 2 && metric < LC_METRIC_COUNT)
        return lc_fail(error, LC_ERROR_INPUT,
                       "the %s needs rows of two classes, and %s has none of class '%s'",
                       lc_metric_words(metric), test->name, absent);
    if (absent)
        lc_notify(plan->options, LC_WARNING, "%s has no row of class '%s', so the scores omit it",
                  test->name, absent);
    return true;
}

/* Stratified folds of single rows lack a class only where it is this small. */
static bool check_small_classes(lc_sweep *sweep, lc_error *error) {
    lc_sweep_plan *plan = sweep->plan;
    const lc_schema *schema = &plan->data->schema;
    const size_t *sizes = lc_class_sizes(plan->data, NULL, 0, &sweep->pool);
    if (!sizes)
        return lc_fail_memory(error);
    size_t rarest = 0;
    for (size_t k = 1; k < schema->class_count; k++)
        rarest = sizes[k] < sizes[rarest] ? k : rarest;
    plan->lacks_class |= sizes[rarest] < plan->folds;
    if (sizes[rarest] >= (plan->leave_one_out ? 2 : plan->folds))
        return true;
    const int metric = needs_two_classes(&sweep->metrics, true);
    if (metric < LC_METRIC_COUNT)
        return lc_fail(error, LC_ERROR_USAGE,
                       "%s needs both classes in every fold, and class '%s' has only %zu rows; "
                       "use fewer folds",
                       lc_metric_words(metric), schema->classes[rarest], sizes[rarest]);
    lc_notify(plan->options, LC_WARNING, "class '%s' has only %zu row%s, so some folds lack it",
              schema->classes[rarest], sizes[rarest], sizes[rarest] == 1 ? "" : "s");
    return true;
}

typedef struct {
    lc_sweep *sweep;
    bool warned_of_training, warned_of_scoring;
    lc_error *error;
} inspection;

static lc_phrase name_split(const lc_sweep *sweep, lc_split_place place) {
    const lc_key *column = &sweep->plan->data->fold;
    lc_phrase name;
    if (place.outer)
        lc_format(name.text, sizeof name.text, "%souter fold %zu",
                  place.tests_outer ? "" : "a split within ", place.outer);
    else if (column->count)
        lc_format(name.text, sizeof name.text, "fold '%.40s'", column->names[place.fold]);
    else if (sweep->plan->folds == 1)
        lc_format(name.text, sizeof name.text, "the holdout");
    else
        lc_format(name.text, sizeof name.text, "fold %zu", place.fold + 1);
    return name;
}

/* `all` and `scored` are the sizes of the classes in the dealt rows, and in this split's share. */
static bool inspect_split(inspection *in, lc_split_place place, const size_t *all,
                          const size_t *scored) {
    const lc_sweep *sweep = in->sweep;
    const lc_schema *schema = &sweep->plan->data->schema;
    const lc_options *options = sweep->plan->options;
    const lc_metric_list first = {1, {sweep->metric}}; /* nesting scores no other */
    const int metric = needs_two_classes(place.outer ? &first : &sweep->metrics,
                                         !place.tests_outer && sweep->plan->folds > 1);
    for (size_t k = 0; k < schema->class_count; k++) {
        if (scored[k] > 0 && scored[k] < all[k])
            continue;
        const lc_phrase split = name_split(sweep, place);
        const char *name = schema->classes[k];
        if (scored[k] == all[k] && schema->class_count == 2)
            return lc_fail(in->error, LC_ERROR_INPUT, "%s leaves no row of class '%s' to train on",
                           split.text, name);
        if (!scored[k] && metric < LC_METRIC_COUNT)
            return lc_fail(in->error, LC_ERROR_USAGE,
                           "the %s needs every class among the scored rows, and %s has none of "
                           "class '%s'",
                           lc_metric_words(metric), split.text, name);
        bool *warned = scored[k] ? &in->warned_of_training : &in->warned_of_scoring;
        if (!*warned)
            lc_notify(options, LC_WARNING,
                      scored[k] ? "%s leaves no row of class '%s' to train on"
                                : "%s has no row of class '%s' to score",
                      split.text, name);
        *warned = true;
        sweep->plan->lacks_class = true;
    }
    return true;
}

static bool inspect_deal(inspection *in, lc_dealing dealing, lc_split_place place) {
    const lc_data *data = in->sweep->plan->data;
    const size_t classes = data->schema.class_count;
    lc_pool pool = {0};
    const size_t *all = lc_class_sizes(data, dealing.rows, dealing.count, &pool);
    size_t *scored = LC_NEW(&pool, size_t, lc_product(dealing.folds + 1, classes));
    const size_t *fold_of = lc_deal(data, dealing, &pool, in->error);
    bool ok = fold_of && ((all && scored) || lc_fail_memory(in->error));
    for (size_t i = 0; ok && i < (dealing.rows ? dealing.count : data->x.rows); i++)
        scored[fold_of[i] * classes + (size_t)data->label[dealing.rows ? dealing.rows[i] : i]]++;
    for (size_t fold = 0; ok && fold < dealing.folds; fold++) {
        if (place.tests_outer)
            place.outer = fold + 1;
        else
            place.fold = fold;
        ok = inspect_split(in, place, all, scored + fold * classes);
    }
    lc_pool_free(&pool);
    return ok;
}

static bool inspect_repeats(inspection *in, size_t outer) {
    const lc_sweep_plan *plan = in->sweep->plan;
    lc_pool pool = {0};
    lc_fold fold = {0};
    bool ok = !outer || lc_fold_make(&fold, plan->data, outer_dealing(in->sweep), outer - 1, &pool,
                                     in->error);
    const size_t unlike = plan->data->group.count ? plan->repeats : 1; /* in the classes' sizes */
    for (size_t repeat = 0; ok && repeat < unlike; repeat++) {
        lc_dealing dealing =
            usual_dealing(plan, lc_seed_of_repeat(plan->options->fit.seed, repeat));
        dealing.rows = fold.train;
        dealing.count = fold.train_count;
        ok = inspect_deal(in, dealing, (lc_split_place){.outer = outer});
    }
    lc_pool_free(&pool);
    return ok;
}

static bool inspect(lc_sweep *sweep, lc_error *error) {
    inspection in = {.sweep = sweep, .error = error};
    bool ok = !sweep->outer_folds ||
              inspect_deal(&in, outer_dealing(sweep), (lc_split_place){.tests_outer = true});
    for (size_t outer = 0; ok && outer <= sweep->outer_folds; outer++)
        ok = inspect_repeats(&in, outer);
    return ok;
}

static bool check_fold_column(lc_sweep *sweep, lc_error *error) {
    const lc_data *data = sweep->plan->data;
    const lc_key *group = &data->group, *fold = &data->fold;
    if (fold->count < 2)
        return lc_fail(error, LC_ERROR_INPUT,
                       "--fold-column needs two values or more, not only '%s'", fold->names[0]);
    int *fold_of_group = LC_NEW(&sweep->pool, int, group->count); /* from 1 */
    if (!fold_of_group)
        return lc_fail_memory(error);
    for (size_t row = 0; group->count && row < data->x.rows; row++) {
        int *known = &fold_of_group[group->of_row[row]];
        if (*known && *known != fold->of_row[row] + 1)
            return lc_fail(error, LC_ERROR_INPUT,
                           "--fold-column puts the group '%s' in both fold '%s' and fold '%s'",
                           group->names[group->of_row[row]], fold->names[*known - 1],
                           fold->names[fold->of_row[row]]);
        *known = fold->of_row[row] + 1;
    }
    return true;
}

static bool count_folds(lc_sweep *sweep, lc_error *error) {
    lc_sweep_plan *plan = sweep->plan;
    const char *folds = plan->options->study.folds;
    const size_t groups = plan->data->group.count, most = groups ? groups : plan->data->x.rows;
    const bool rows_vary = lc_grid_has(&sweep->grid, "rows");
    plan->folds = most;
    if (strcmp(folds, "loo") == 0 && rows_vary)
        return lc_fail(error, LC_ERROR_USAGE,
                       "with rows in the grid, use a number of folds or --test-rows, not loo");
    if (strcmp(folds, "loo") != 0 && !lc_parse_count(folds, 2, (double)most, &plan->folds))
        return lc_fail(error, LC_ERROR_USAGE,
                       "--folds takes loo or a whole number from 2 to the %zu %s, not '%s'", most,
                       groups ? "groups" : "rows", folds);
    plan->leave_one_out = plan->folds == plan->data->x.rows && !rows_vary;
    const int ranked = lc_metric_of_kind(&sweep->metrics, LC_OF_RANKS);
    if (plan->leave_one_out && ranked < LC_METRIC_COUNT)
        return lc_fail(error, LC_ERROR_USAGE,
                       "one row has no %s, so leave-one-out has none; try --folds 10",
                       lc_metric_words(ranked));
    if (plan->folds == most && !rows_vary && plan->repeats > 1 && !plan->generator)
        return lc_fail(error, LC_ERROR_USAGE,
                       "leave-one-out has only one set of folds, so --repeats adds nothing");
    return plan->folds == most ||
           lc_groups_remark(plan->data, 1 / (double)plan->folds, "a fold", plan->options, error);
}

bool lc_plan_splits(lc_sweep *sweep, lc_error *error) {
    lc_sweep_plan *plan = sweep->plan;
    const lc_data *data = plan->data;
    const lc_study_options *study = &plan->options->study;
    plan->folds = lc_max(data->fold.count, 1);
    plan->lacks_class = plan->generator || data->group.count; /* other seeds may yet show one */
    sweep->outer_folds = study->outer_folds;
    if (!check_conflicts(sweep, error))
        return false;
    if (plan->test || study->test_rows)
        return !plan->test || check_test_classes(sweep, error);
    if (data->fold.count)
        return check_fold_column(sweep, error) && inspect(sweep, error);
    if (!isnan(study->holdout))
        return lc_groups_remark(data, study->holdout, "the holdout", plan->options, error) &&
               inspect(sweep, error);
    return count_folds(sweep, error) &&
           (data->group.count || sweep->outer_folds ? inspect : check_small_classes)(sweep, error);
}

lc_phrase lc_sweep_method(const lc_sweep *sweep) {
    const lc_sweep_plan *plan = sweep->plan;
    lc_phrase how, more = {""};
    if (!plan) {
        lc_format(how.text, sizeof how.text, "%zu fit%s a point", sweep->splits,
                  sweep->splits == 1 ? "" : "s");
        return how;
    }
    const char *grouped = plan->data->group.count ? " by group" : "";
    if (plan->repeats > 1)
        lc_format(more.text, sizeof more.text, ", %zu %s", plan->repeats,
                  plan->generator ? "draws" : "repeats");
    if (!isnan(plan->options->study.holdout))
        lc_format(how.text, sizeof how.text, "scored on a holdout of %.3g%%%s%s",
                  100 * plan->options->study.holdout, grouped, more.text);
    else if (plan->folds == 1)
        lc_format(how.text, sizeof how.text, "scored on %zu test rows%s",
                  plan->test ? plan->test->x.rows : plan->options->study.test_rows, more.text);
    else if (plan->leave_one_out)
        lc_format(how.text, sizeof how.text, "leave-one-out cross-validation%s", more.text);
    else
        lc_format(how.text, sizeof how.text, "%zu-fold cross-validation%s%s", plan->folds,
                  plan->data->fold.count ? " on the file's folds" : grouped, more.text);
    return how;
}

/* Solvers run one after another, each with all the threads, so that their times compare. */
#include "study/compare.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "data/spreads.h"
#include "model/metrics.h"
#include "solver/table.h"
#include "study/external.h"

/* The default time limit: this many seconds, or so many times what the reference took. */
static const double LEAST_TIME_LIMIT = 5, REFERENCE_TIMES = 20;

/* Unless repeats are asked for, a run this long is timed well enough by itself. */
static const double LONG_RUN_SECONDS = 1;
enum { DEFAULT_REPEATS = 3 };

static bool enter_named_solvers(lc_comparison *c, const char *list, lc_error *error) {
    c->solvers = (const char **)lc_split(&c->pool, list, ',', &c->solver_count);
    if (!c->solvers)
        return lc_fail_memory(error);
    for (size_t i = 0; i < c->solver_count; i++) {
        if (!lc_model_list_has_solver(&c->model_list, &c->options->fit, c->solvers[i], error))
            return false;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (strcmp(c->solvers[earlier], c->solvers[i]) == 0)
                return lc_fail(error, LC_ERROR_USAGE, "--solvers names %s twice", c->solvers[i]);
    }
    return true;
}

static bool enter_solvers(lc_comparison *c, lc_error *error) {
    const char *list = c->options->study.solvers, *one = lc_options_get(c->options, "solver");
    if (c->model_list.count > 1)
        return !(list || one) || lc_fail(error, LC_ERROR_USAGE,
                                         "compare several models or several solvers, not both");
    if (list && one)
        return lc_fail(error, LC_ERROR_USAGE, "give --solvers or --solver, not both");
    if (list || one)
        return enter_named_solvers(c, list ? list : one, error);
    const lc_model_type *type = c->model_list.types[0];
    if (!lc_type_accepts(type, c->options, error))
        return false;
    if (c->options->fit.kernel) /* it has one way of solving */
        return enter_named_solvers(c, "auto", error);
    const lc_loss *loss = type->losses[c->options->fit.loss];
    while (lc_solver_name_for(loss, c->solver_count))
        c->solver_count++;
    c->solvers = LC_NEW(&c->pool, const char *, c->solver_count);
    for (size_t i = 0; c->solvers && i < c->solver_count; i++)
        c->solvers[i] = lc_solver_name_for(loss, i);
    return c->solvers || lc_fail_memory(error);
}

lc_comparison *lc_comparison_new(const char *models, const lc_options *options, lc_error *error) {
    lc_pool pool = {0};
    lc_comparison *c = LC_NEW(&pool, lc_comparison, 1);
    if (!c)
        return lc_null_memory(error);
    c->pool = pool;
    if ((c->options = lc_options_copy(options, error)) &&
        lc_model_list_parse(&c->model_list, models, error) && enter_solvers(c, error))
        return c;
    lc_comparison_free(c);
    return NULL;
}

static void free_models(lc_instance *instance) {
    lc_model_free(instance->reference);
    for (size_t i = 0; i < instance->count; i++)
        lc_model_free(instance->entries[i].model);
}

void lc_comparison_free(lc_comparison *comparison) {
    if (!comparison)
        return;
    for (lc_instance *instance = comparison->instances; instance; instance = instance->next)
        free_models(instance);
    lc_options_free(comparison->options);
    lc_pool_free(&comparison->pool);
}

bool lc_comparison_has_run(const lc_comparison *comparison, lc_error *error) {
    return comparison->instances ||
           lc_fail(error, LC_ERROR_USAGE, "the comparison has not been run");
}

bool lc_entry_solved(const lc_comparison *comparison, const lc_entry *entry) {
    return entry->outcome == LC_OPTIMAL ||
           (entry->outcome == LC_LIMIT && entry->suboptimality <= comparison->options->fit.tol);
}

lc_status lc_comparison_status(const lc_comparison *comparison) {
    lc_status worst = LC_OPTIMAL;
    for (const lc_instance *c = comparison->instances; c; c = c->next)
        if (c->reference && c->reference->status > worst)
            worst = c->reference->status;
    return worst;
}

/* The table tells how each fit ended, so only progress is passed on. */
static void pass_progress(void *context, lc_message_kind type, const char *message) {
    if (type == LC_PROGRESS)
        lc_notify(context, type, "%s", message);
}

static lc_options options_for(const lc_comparison *c, const lc_model_type *type,
                              const char *solver) {
    lc_options options = *c->options;
    lc_options_listen(&options, pass_progress, c->options);
    lc_model_list_adapt(&c->model_list, type, &options);
    options.fit.solver = solver;
    return options;
}

static void warn_of_reference(const lc_comparison *c, const lc_instance *instance) {
    static const char *const troubles[] = {
        [LC_SEPARATED] = "the classes are separated, so there is no optimum and the losses are "
                         "compared; -C 1 would give one",
        [LC_LIMIT] = "no optimum could be certified, so only the objectives are compared",
        [LC_INFEASIBLE] = "no hard margin separates the classes, so there is no optimum; use a "
                          "soft margin, such as -C 1"};
    const lc_status status = instance->reference->status;
    if (status != LC_OPTIMAL && status < LC_COUNT(troubles))
        lc_notify(c->options, LC_WARNING, "%s: %s", instance->data->name, troubles[status]);
}

static bool find_optimum(const lc_comparison *c, lc_instance *instance, lc_error *error) {
    const lc_model_type *type = c->model_list.types[0];
    lc_options options = options_for(c, type, "auto");
    options.fit.tol = fmin(options.fit.tol, LC_REFERENCE_TOL);
    options.fit.time_limit = options.fit.grad_tol = NAN;
    options.fit.max_iter = 0;
    options.fit.start = NULL;
    options.fit.keep_trace = false;
    lc_model *reference = lc_fit(type->name, instance->data, &options, error);
    if (!(instance->reference = reference))
        return false;
    if (reference->status == LC_LIMIT && reference->gap <= c->options->fit.tol)
        reference->status = LC_OPTIMAL;
    if (reference->status == LC_OPTIMAL)
        instance->optimum = reference->objective;
    warn_of_reference(c, instance);
    return true;
}

/* Keeps the quickest run, whose trace the rest of the machine disturbed least. */
static bool time_runs(lc_entry *entry, const lc_data *data, const lc_options *options,
                      lc_pool *pool, lc_error *error) {
    const double first = entry->model->solve_seconds;
    const size_t asked = options->study.repeats;
    size_t runs = asked ? asked : DEFAULT_REPEATS;
    if (first >= options->fit.time_limit || (first >= LONG_RUN_SECONDS && !asked))
        runs = 1;
    double *seconds = LC_NEW(pool, double, runs);
    if (!seconds)
        return lc_fail_memory(error);
    seconds[0] = first;
    for (size_t run = 1; run < runs; run++) {
        lc_model *again = lc_fit(entry->type->name, data, options, error);
        if (!again)
            return false;
        seconds[run] = again->solve_seconds;
        const bool quicker = again->solve_seconds < entry->model->solve_seconds;
        lc_model_free(quicker ? entry->model : again);
        entry->model = quicker ? again : entry->model;
    }
    entry->cost[LC_COST_TIME] = gsl_stats_median(seconds, 1, runs);
    return true;
}

static bool count_errors(const lc_model *model, const lc_data *data, double *errors,
                         lc_error *error) {
    if (!data || !model->predictor)
        return true;
    lc_pool pool = {0};
    lc_metrics metrics;
    const bool measured = lc_measure(model, data, NULL, data->x.rows, &metrics, &pool, error);
    if (measured)
        *errors = (double)metrics.errors;
    lc_pool_free(&pool);
    return measured;
}

static bool record(lc_comparison *c, const lc_instance *instance, lc_entry *entry,
                   const lc_options *options, lc_error *error) {
    if (!time_runs(entry, instance->data, options, &c->pool, error))
        return false;
    const lc_model *model = entry->model;
    entry->solver = c->model_list.count > 1 ? model->solver : entry->solver;
    entry->outcome = (lc_outcome)model->status;
    entry->message = model->predictor ? lc_model_reason(model) : "no hard margin exists; try -C 1";
    entry->suboptimality = lc_suboptimality(instance, model->objective);
    entry->cost[LC_COST_ITERATIONS] = (double)model->iterations;
    entry->cost[LC_COST_PASSES] = model->passes;
    return count_errors(model, instance->data, &entry->train_errors, error) &&
           count_errors(model, instance->test, &entry->test_errors, error);
}

/* An entry that fails is a row of the table, unless it is a solver that nobody asked for and
 * that cannot take the problem. */
static bool run_entry(lc_comparison *c, lc_instance *instance, const lc_model_type *type,
                      const char *solver, lc_error *error) {
    lc_options options = options_for(c, type, solver);
    if (instance->reference && isnan(options.fit.time_limit))
        options.fit.time_limit =
            fmax(LEAST_TIME_LIMIT, REFERENCE_TIMES * instance->reference->solve_seconds);
    lc_error why;
    lc_model *model = lc_fit(type->name, instance->data, &options, &why);
    if (!model && why.code == LC_ERROR_INTERRUPTED)
        return lc_fail(error, why.code, "%s", why.message);
    if (!model && error)
        *error = why;
    if (!model && why.code == LC_ERROR_USAGE && instance->reference && !options.study.solvers)
        return true;
    lc_entry *entry = &instance->entries[instance->count++];
    *entry = (lc_entry){type, solver, LC_FAILED, NULL, model, NAN, {NAN, NAN, NAN}, NAN, NAN, 0};
    if (!model)
        entry->message = lc_pool_string(&c->pool, why.message);
    return !model || record(c, instance, entry, &options, error);
}

bool lc_comparison_enter(lc_comparison *c, lc_iterates *iterates, lc_error *error) {
    if (c->model_list.count > 1)
        return lc_can_judge(&(lc_instance){0}, error);
    if (c->instances)
        return lc_fail(error, LC_ERROR_USAGE, "a trace is added before the comparison is run");
    const char **solvers = LC_NEW(&c->pool, const char *, c->solver_count + 1);
    for (size_t i = 0; solvers && i < c->solver_count; i++)
        if (strcmp(solvers[i] = c->solvers[i], iterates->name) == 0)
            return lc_fail(error, LC_ERROR_USAGE,
                           "the comparison already has a solver '%s'; give the trace another name",
                           iterates->name);
    if (!solvers)
        return lc_fail_memory(error);
    solvers[c->solver_count++] = iterates->name;
    c->solvers = solvers;
    c->external_count++;
    lc_iterates **last = &c->external;
    while (*last)
        last = &(*last)->next;
    *last = iterates;
    return true;
}

bool lc_comparison_judge(const lc_comparison *c, lc_instance *instance, const lc_iterates *iterates,
                         lc_error *error) {
    lc_entry *entry = &instance->entries[instance->count++];
    if (!lc_judge_iterates(c->options, instance, iterates, entry, error))
        return false;
    return isinf(entry->model->objective) || /* its scores overflow */
           (count_errors(entry->model, instance->data, &entry->train_errors, error) &&
            count_errors(entry->model, instance->test, &entry->test_errors, error));
}

/* Where all fail, `error` is left with the last one's reason. */
static bool run_instance(lc_comparison *c, lc_instance *instance, lc_error *error) {
    const bool models = c->model_list.count > 1;
    const size_t count = models ? c->model_list.count : c->solver_count - c->external_count;
    if (!(instance->entries = LC_NEW(&c->pool, lc_entry, count + c->external_count + 1)))
        return lc_fail_memory(error);
    if (!models && !find_optimum(c, instance, error))
        return false;
    for (const lc_iterates *iterates = c->external; iterates; iterates = iterates->next)
        if (!lc_comparison_judge(c, instance, iterates, error)) /* first, as a file may be wrong */
            return false;
    if (!count)
        return true;
    if (models ? !isnan(c->options->fit.C) : c->model_list.types[0]->losses[0]->terms != NULL)
        lc_spreads_remark(instance->data, c->options);
    for (size_t i = 0; i < count; i++)
        if (!run_entry(c, instance, c->model_list.types[models ? i : 0],
                       models ? "auto" : c->solvers[i], error))
            return false;
    for (size_t turn = 0; turn < c->external_count; turn++) { /* they go last in the table */
        const lc_entry first = instance->entries[0];
        memmove(instance->entries, instance->entries + 1, (instance->count - 1) * sizeof first);
        instance->entries[instance->count - 1] = first;
    }
    for (size_t i = 0; i < instance->count; i++)
        if (instance->entries[i].model)
            return true;
    return false;
}

bool lc_comparison_run(lc_comparison *comparison, const lc_data *data, const lc_data *test,
                       lc_error *error) {
    lc_instance *instance = LC_NEW(&comparison->pool, lc_instance, 1);
    if (!instance)
        return lc_fail_memory(error);
    if (test && !test->label)
        return lc_fail(error, LC_ERROR_INPUT, "%s has no classes to count errors by", test->name);
    if (comparison->external && comparison->instances)
        return lc_fail(error, LC_ERROR_USAGE, "a trace goes with one data set, not several");
    *instance = (lc_instance){.data = data, .test = test, .optimum = NAN};
    if (!run_instance(comparison, instance, error)) {
        free_models(instance);
        return false;
    }
    lc_instance **last = &comparison->instances;
    while (*last)
        last = &(*last)->next;
    *last = instance;
    comparison->instance_count++;
    return true;
}

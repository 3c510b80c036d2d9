#include "classifier/fitter.h"

#include "base/provenance.h"
#include "classifier/table.h"
#include "data/digest.h"
#include "fit/basis.h"
#include "fit/findings.h"
#include "fit/kernel.h"
#include "fit/linear.h"
#include "fit/narrowing.h"

struct lc_fitter {
    lc_training training;
    void *state;          /* the method's */
    void *kernel_state;   /* likewise, with a kernel */
    double setup_seconds; /* charged to the first fit */
    lc_pool pool;
};

lc_fitter *lc_fitter_new(const lc_model_type *type, const lc_data *data, const size_t *rows,
                         size_t count, const lc_options *options, lc_error *error) {
    const double began = lc_clock();
    lc_pool pool = {0};
    lc_fitter *fitter = LC_NEW(&pool, lc_fitter, 1);
    data = lc_narrow(data, type, &options->fit, &pool);
    if (!((fitter && data) || lc_fail_memory(error)) ||
        !lc_training_prepare(&fitter->training, type, data, rows, count, &options->fit, &pool,
                             error) ||
        !lc_training_expand(&fitter->training, options, &pool, error)) {
        lc_pool_free(&pool);
        return NULL;
    }
    fitter->setup_seconds = lc_clock() - began;
    fitter->pool = pool;
    return fitter;
}

void lc_fitter_free(lc_fitter *fitter) {
    if (fitter && fitter->state)
        fitter->training.type->method->release(fitter->state);
    if (fitter && fitter->kernel_state)
        lc_kernel_method.release(fitter->kernel_state);
    if (fitter)
        lc_pool_free(&fitter->pool);
}

static const char *misuse(const lc_training *training, const lc_fit_options *options) {
    if (options->penalty != LC_PENALTY_L2 && isnan(options->C))
        return "--penalty needs -C, the weight of the loss against it";
    if (options->penalty != LC_PENALTY_ELASTIC && !isnan(options->l1_ratio))
        return "--l1-ratio needs --penalty elastic";
    if (options->inference && !isnan(options->C))
        return "--inference needs a fit without -C: a penalty biases the estimates";
    if (options->inference && training->rule != LC_RULE_SIGN)
        return "--inference needs two classes; choose them with --classes";
    return lc_kernel_misuse(training->type, options);
}

static lc_model *new_model(const lc_training *training, const lc_options *options) {
    lc_pool pool = {0};
    lc_model *model = LC_NEW(&pool, lc_model, 1);
    if (!model)
        return NULL;
    *model = (lc_model){.type = training->type,
                        .rule = training->rule,
                        .C = options->fit.C,
                        .pipeline = lc_pipeline_of(&training->expansion, &training->scaling, &pool),
                        .score_count = training->score_count,
                        .rows = training->count,
                        .read_seconds = training->data->read_seconds,
                        .part_count = training->part_count,
                        .parts = LC_NEW(&pool, lc_part, training->part_count)};
    lc_schema_copy(&model->schema, &training->source->schema, &pool);
    lc_options_or_defaults(NULL, &model->settings);
    for (const char *const *name = training->type->options; *name; name++)
        lc_option_copy(&model->settings, options, lc_option_find(*name), &pool);
    model->pool = pool;
    if (!pool.failed)
        return model;
    lc_pool_free(&pool);
    return NULL;
}

static void sum_up(lc_model *model) {
    model->objective = model->gap = NAN;
    bool gaps_known = true, objectives_known = true;
    for (const lc_part *part = model->parts; part < model->parts + model->part_count; part++) {
        const lc_verdict *verdict = &part->verdict;
        for (size_t s = 0; s < part->solvers.count; s++)
            lc_solver_list_add(&model->solvers, part->solvers.names[s]);
        model->status = verdict->status > model->status ? verdict->status : model->status;
        model->iterations += part->iterations;
        model->passes += part->passes;
        if (!isnan(verdict->objective))
            model->objective = verdict->objective + fmax(0, model->objective);
        model->gap = fmax(model->gap, verdict->gap);
        gaps_known &= verdict->status == LC_OPTIMAL || !isnan(verdict->gap);
        objectives_known &= verdict->status == LC_OPTIMAL || !isnan(verdict->objective);
    }
    model->solver = lc_last_solver(&model->solvers);
    model->gap = gaps_known ? model->gap : NAN;
    model->objective = objectives_known ? model->objective : NAN;
    if (model->status == LC_INFEASIBLE)
        model->predictor = NULL;
}

lc_model *lc_fitter_fit(lc_fitter *fitter, const lc_options *options, lc_error *error) {
    const lc_training *training = &fitter->training;
    const double began = lc_clock() - fitter->setup_seconds;
    const char *objection = misuse(training, &options->fit);
    if (!lc_type_accepts(training->type, options, error) ||
        (objection && !lc_fail(error, LC_ERROR_USAGE, "%s", objection)))
        return NULL;
    lc_model *model = new_model(training, options);
    if (!(model || lc_fail_memory(error)) ||
        !lc_model_set_threshold(model, options->fit.threshold, error) ||
        !(options->fit.kernel
              ? lc_kernel_method.fit(training, &fitter->kernel_state, options, model, error)
              : training->type->method->fit(training, &fitter->state, options, model, error)) ||
        !(lc_widen(training->data, model) || lc_fail_memory(error))) {
        lc_model_free(model);
        return NULL;
    }
    sum_up(model);
    model->solve_seconds = lc_clock() - began - model->observing_seconds;
    fitter->setup_seconds = 0;
    if (lc_explain(training, model, options))
        return model;
    (void)lc_fail_memory(error);
    lc_model_free(model);
    return NULL;
}

double lc_fitter_objective(lc_fitter *fitter, const lc_options *options, const double *theta,
                           lc_error *error) {
    if (options->fit.kernel || fitter->training.data->feature_of_column)
        return NAN;
    return lc_linear_objective(&fitter->training, &fitter->state, options, theta, error);
}

lc_model *lc_fit(const char *model, const lc_data *data, const lc_options *options,
                 lc_error *error) {
    lc_options storage;
    options = lc_options_or_defaults(options, &storage);
    const lc_model_type *type = lc_model_type_find(model, error);
    lc_fitter *fitter = type ? lc_fitter_new(type, data, NULL, 0, options, error) : NULL;
    lc_model *fitted = fitter ? lc_fitter_fit(fitter, options, error) : NULL;
    lc_fitter_free(fitter);
    if (fitted &&
        !(fitted->provenance = lc_provenance_new(
              options, false, lc_data_digest(data, options->fit.threads), &fitted->pool))) {
        (void)lc_fail_memory(error);
        lc_model_free(fitted);
        return NULL;
    }
    return fitted;
}

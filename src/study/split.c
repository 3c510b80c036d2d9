#include "study/split.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "model/metrics.h"

static bool make_fold(lc_sweep_split *split, lc_error *error) {
    const lc_data *data = split->setup.data;
    const size_t folds = split->sweep->plan->folds;
    if (folds > data->x.rows)
        return lc_fail(error, LC_ERROR_USAGE, "%zu rows cannot make %zu folds", data->x.rows,
                       folds);
    return lc_fold_make(&split->fold, data, folds, split->index % folds,
                        split->setup.options->fit.seed, &split->pool) ||
           lc_fail_memory(error);
}

static bool prepare(lc_sweep_split *split, size_t point, lc_error *error) {
    lc_setup *setup = &split->setup;
    const size_t repeat = split->index / split->sweep->plan->folds;
    if (!lc_setup_make(setup, split->sweep, point, repeat, error))
        return false;
    setup->options->fit.threads = split->threads;
    split->fold = (lc_fold){NULL, NULL, setup->data->x.rows, setup->test ? setup->test->x.rows : 0};
    return setup->test || make_fold(split, error);
}

static lc_model *fit(lc_sweep_split *split, size_t point, bool warm, lc_error *error) {
    lc_setup *setup = &split->setup;
    if (!setup->options && !prepare(split, point, error)) {
        lc_split_free(split);
        return NULL;
    }
    if (!warm || !split->fitter) {
        lc_fitter_free(split->fitter);
        split->fitter = lc_fitter_new(setup->type, setup->data, split->fold.train,
                                      split->fold.train_count, setup->options, error);
    }
    lc_setup_move(setup, split->sweep, point);
    return split->fitter ? lc_fitter_fit(split->fitter, setup->options, error) : NULL;
}

static double score_of(const lc_metrics *metrics, int metric) {
    const double scores[LC_METRIC_COUNT] = {metrics->accuracy, metrics->balanced_accuracy,
                                            metrics->log_loss, metrics->auc};
    return scores[metric];
}

/* A class has a precision only if it is predicted. */
static bool predicts_one_class(const lc_metrics *a, const lc_metrics *b) {
    size_t predicted = 0;
    for (size_t k = 0; k < a->class_count; k++)
        predicted += !isnan(a->precision[k]) || !isnan(b->precision[k]);
    return predicted == 1;
}

/* Rows of classes that the model never saw count as one more class. */
static bool keep_recalls(const lc_metrics *metrics, lc_fit_record *record, lc_error *error) {
    const size_t classes = metrics->class_count;
    if (!(record->recall = calloc(classes + 1, sizeof *record->recall)))
        return lc_fail_memory(error);
    memcpy(record->recall, metrics->recall, classes * sizeof *record->recall);
    record->recall[classes] = metrics->unseen ? 0 : NAN;
    record->class_count = classes + 1;
    return true;
}

static bool score(const lc_sweep_split *split, const lc_model *model, lc_fit_record *record,
                  lc_pool *pool, lc_error *error) {
    const lc_setup *setup = &split->setup;
    const lc_fold *fold = &split->fold;
    const int metric = split->sweep->metric;
    const bool train_too = setup->options->study.train_score;
    lc_metrics test;
    if (!lc_measure(model, setup->test ? setup->test : setup->data, fold->test, fold->test_count,
                    &test, pool, error))
        return false;
    lc_metrics train = test; /* a few scored rows may be of one class by chance */
    if ((train_too || predicts_one_class(&test, &test)) &&
        !lc_measure(model, setup->data, fold->train, fold->train_count, &train, pool, error))
        return false;
    double *value = record->value;
    value[LC_SWEEP_ACCURACY] = test.accuracy;
    value[LC_SWEEP_SCORE] = score_of(&test, metric);
    value[LC_SWEEP_TRAIN_SCORE] = train_too ? score_of(&train, metric) : NAN;
    value[LC_SWEEP_ONE_CLASS] = predicts_one_class(&test, &train);
    if (lc_scored_by_class(&split->sweep->fingerprint))
        return keep_recalls(&test, record, error);
    return isfinite(value[LC_SWEEP_SCORE]) ||
           lc_fail(error, LC_ERROR_INPUT,
                   "the %s does not exist here: the model has no probabilities, or a class is "
                   "absent from the training or the scored rows",
                   lc_metric_words(metric));
}

/* Of several SVMs: the narrowest margin, and the rows that support any of them. */
static bool describe_svm(const lc_model *model, size_t rows, double *value, lc_error *error) {
    lc_pool pool = {0};
    bool *supports = LC_NEW(&pool, bool, rows);
    if (!supports)
        return lc_fail_memory(error);
    size_t count = 0;
    for (size_t p = 0; p < model->part_count; p++) {
        const lc_part *part = &model->parts[p];
        value[LC_SWEEP_MARGIN] = fmin(value[LC_SWEEP_MARGIN], part->verdict.margin);
        for (size_t i = 0; i < part->support.count; i++) {
            count += !supports[part->support.rows[i]];
            supports[part->support.rows[i]] = true;
        }
    }
    value[LC_SWEEP_SUPPORT] = count ? (double)count : NAN; /* pegasos has no multipliers */
    lc_pool_free(&pool);
    return true;
}

static bool describe(const lc_model *model, const lc_data *data, double *value, lc_error *error) {
    size_t nonzero = 0;
    const double *w;
    for (size_t k = 0; (w = lc_model_weights(model, k)); k++)
        for (size_t j = 0; j < model->predictor->features; j++)
            nonzero += w[j] != 0;
    value[LC_SWEEP_NONZERO] = lc_model_weights(model, 0) ? (double)nonzero : NAN;
    value[LC_SWEEP_OBJECTIVE] = model->objective;
    value[LC_SWEEP_ITERATIONS] = (double)model->iterations;
    return !(model->type->reports & LC_REPORTS_MARGIN) ||
           describe_svm(model, data->x.rows, value, error);
}

static lc_outcome judge(const lc_sweep_split *split, const lc_model *model, lc_fit_record *record,
                        lc_error *why) {
    const char *reason = model->predictor
                             ? lc_model_reason(model)
                             : "no hard margin separates the classes; give -C, or sweep C";
    lc_pool pool = {0};
    const bool judged =
        !model->predictor || (score(split, model, record, &pool, why) &&
                              describe(model, split->setup.data, record->value, why));
    lc_pool_free(&pool);
    if (!judged)
        return LC_FAILED;
    lc_format(why->message, sizeof why->message, "%s", reason ? reason : "");
    return (lc_outcome)model->status;
}

void lc_split_fit(lc_sweep_split *split, size_t point, bool warm, lc_fit_record *record,
                  lc_error *why) {
    const double began = lc_clock();
    *why = (lc_error){0};
    lc_model *model = split->unpenalised ? split->unpenalised : fit(split, point, warm, why);
    if (record) {
        for (size_t i = 0; i < LC_SWEEP_FIGURES; i++)
            record->value[i] = NAN;
        record->outcome = model ? judge(split, model, record, why) : LC_FAILED;
        record->value[LC_SWEEP_SECONDS] = lc_clock() - began;
    }
    if (lc_sweep_uses_c(split->sweep, point))
        lc_model_free(model);
    else
        split->unpenalised = model;
}

void lc_split_free(lc_sweep_split *split) {
    lc_model_free(split->unpenalised);
    split->unpenalised = NULL;
    lc_fitter_free(split->fitter);
    split->fitter = NULL;
    lc_setup_free(&split->setup);
    lc_pool_free(&split->pool);
}

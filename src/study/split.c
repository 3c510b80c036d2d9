#include "study/split.h"

#include <math.h>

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
        split->fitter = lc_fitter_new(setup->kind, setup->data, split->fold.train,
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

/* One row has no balanced accuracy. Weighted so, the rows' mean is that of all the predictions. */
static double balancing_weight(const lc_data *data, size_t row) {
    size_t peers = 0;
    for (size_t i = 0; i < data->x.rows; i++)
        peers += data->label[i] == data->label[row];
    return (double)data->x.rows / (double)(data->schema.class_count * peers);
}

static bool score(const lc_sweep_split *split, const lc_model *model, double *value,
                  lc_error *error) {
    const lc_setup *setup = &split->setup;
    const lc_fold *fold = &split->fold;
    const int metric = split->sweep->metric;
    const bool train_too = setup->options->study.train_score;
    lc_pool pool = {0};
    lc_metrics test, train;
    const bool measured = lc_measure(model, setup->test ? setup->test : setup->data, fold->test,
                                     fold->test_count, &test, &pool, error) &&
                          (!train_too || lc_measure(model, setup->data, fold->train,
                                                    fold->train_count, &train, &pool, error));
    lc_pool_free(&pool);
    if (!measured)
        return false;
    value[LC_SWEEP_ACCURACY] = test.accuracy;
    value[LC_SWEEP_SCORE] = score_of(&test, metric);
    value[LC_SWEEP_TRAIN_SCORE] = train_too ? score_of(&train, metric) : NAN;
    if (metric == LC_BALANCED_ACCURACY && split->sweep->plan->leave_one_out)
        value[LC_SWEEP_SCORE] = test.accuracy * balancing_weight(setup->data, fold->test[0]);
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
    const size_t width = data->x.cols + 1;
    size_t nonzero = 0;
    for (size_t j = 0; j < model->score_count * width; j++)
        nonzero += j % width != 0 && model->theta[j] != 0;
    value[LC_SWEEP_NONZERO] = (double)nonzero;
    value[LC_SWEEP_OBJECTIVE] = model->objective;
    value[LC_SWEEP_ITERATIONS] = (double)model->iterations;
    return model->kind != LC_SVM || describe_svm(model, data->x.rows, value, error);
}

static lc_outcome judge(const lc_sweep_split *split, const lc_model *model, double *value,
                        lc_error *why) {
    const char *reason = model->theta ? lc_limit_reason(model)
                                      : "no hard margin separates the classes; give -C, or sweep C";
    if (model->theta &&
        !(score(split, model, value, why) && describe(model, split->setup.data, value, why)))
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
        record->outcome = model ? judge(split, model, record->value, why) : LC_FAILED;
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

static double sample_sd(const lc_fit_record *records, size_t count, lc_sweep_figure figure,
                        double mean) {
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (records[i].value[figure] - mean) * (records[i].value[figure] - mean);
    return count > 1 ? sqrt(squares / (double)(count - 1)) : NAN;
}

void lc_row_summarise(lc_sweep_row *row, const lc_fit_record *records, size_t count) {
    for (size_t figure = 0; figure < LC_SWEEP_FIGURES; figure++) {
        long double sum = 0;
        for (size_t i = 0; i < count; i++)
            sum += records[i].value[figure];
        row->value[figure] = figure == LC_SWEEP_SECONDS  ? (double)sum
                             : row->outcome == LC_FAILED ? NAN
                                                         : (double)(sum / (long double)count);
    }
    row->sd_accuracy = sample_sd(records, count, LC_SWEEP_ACCURACY, row->value[LC_SWEEP_ACCURACY]);
    row->sd_score = sample_sd(records, count, LC_SWEEP_SCORE, row->value[LC_SWEEP_SCORE]);
}

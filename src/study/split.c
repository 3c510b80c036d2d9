#include "study/split.h"

#include <math.h>

#include "base/clock.h"
#include "base/text.h"

static bool prepare(lc_sweep_split *split, size_t point, lc_error *error) {
    lc_setup *setup = &split->setup;
    const lc_split_place place = lc_split_place_of(split->sweep, split->index);
    if (!lc_setup_make(setup, split->sweep, point, place.repeat, error))
        return false;
    setup->options->fit.threads = split->threads;
    split->fold = (lc_fold){NULL, NULL, setup->data->x.rows, setup->test ? setup->test->x.rows : 0};
    return setup->test || lc_split_rows(split->sweep, setup->data, place, setup->options->fit.seed,
                                        &split->fold, &split->pool, error);
}

const lc_model *lc_split_model(lc_sweep_split *split, size_t point, bool warm, lc_error *error) {
    lc_setup *setup = &split->setup;
    if (!setup->options && !prepare(split, point, error)) {
        lc_split_free(split);
        return NULL;
    }
    lc_setup_move(setup, split->sweep, point);
    const lc_fit_options *options = &setup->options->fit;
    if (split->model && (split->model->C == options->C || isnan(options->C)))
        return lc_model_set_threshold(split->model, options->threshold, error) ? split->model
                                                                               : NULL;
    lc_model_free(split->model);
    if (!warm || !split->fitter) {
        lc_fitter_free(split->fitter);
        split->fitter = lc_fitter_new(setup->type, setup->data, split->fold.train,
                                      split->fold.train_count, setup->options, error);
    }
    split->model = split->fitter ? lc_fitter_fit(split->fitter, setup->options, error) : NULL;
    return split->model;
}

static bool predicts_one_class(const lc_metrics *a, const lc_metrics *b) {
    size_t predicted = 0;
    for (size_t k = 0; k < a->class_count; k++)
        predicted += a->counts[k].predicted + b->counts[k].predicted > 0;
    return predicted == 1;
}

static bool score(const lc_sweep_split *split, const lc_model *model, lc_fit_record *record,
                  lc_pool *pool, lc_error *error) {
    const lc_setup *setup = &split->setup;
    const lc_fold *fold = &split->fold;
    const bool train_too = setup->options->study.train_score;
    lc_metrics test;
    if (!lc_measure(model, setup->test ? setup->test : setup->data, fold->test, fold->test_count,
                    &test, pool, error))
        return false;
    lc_metrics train = test; /* a few scored rows may be of one class by chance */
    if ((train_too || predicts_one_class(&test, &test)) &&
        !lc_measure(model, setup->data, fold->train, fold->train_count, &train, pool, error))
        return false;
    if (train_too)
        record->value[LC_SWEEP_TRAIN_SCORE] = lc_metric_value(&train, split->sweep->metric);
    record->value[LC_SWEEP_ONE_CLASS] = predicts_one_class(&test, &train);
    return lc_record_score(record, split->sweep, &test, error);
}

static lc_outcome judge(const lc_sweep_split *split, const lc_model *model, lc_fit_record *record,
                        lc_error *why) {
    const char *reason = model->predictor
                             ? lc_model_reason(model)
                             : "no hard margin separates the classes; give -C, or sweep C";
    lc_pool pool = {0};
    const bool judged =
        !model->predictor || (score(split, model, record, &pool, why) &&
                              lc_record_describe(record, model, split->setup.data->x.rows, why));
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
    const lc_model *model = lc_split_model(split, point, warm, why);
    if (!record)
        return;
    *record = lc_record_blank();
    if (model)
        record->outcome = judge(split, model, record, why);
    record->value[LC_SWEEP_SECONDS] = lc_clock() - began;
}

void lc_split_free(lc_sweep_split *split) {
    lc_model_free(split->model);
    split->model = NULL;
    lc_fitter_free(split->fitter);
    split->fitter = NULL;
    lc_setup_free(&split->setup);
    lc_pool_free(&split->pool);
}

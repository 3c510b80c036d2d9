#include "study/record.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

lc_fit_record lc_record_blank(void) {
    lc_fit_record record = {.outcome = LC_FAILED};
    for (size_t i = 0; i < LC_SWEEP_FIGURES; i++)
        record.value[i] = NAN;
    for (size_t i = 0; i < LC_METRIC_COUNT; i++)
        record.score[i] = NAN;
    return record;
}

bool lc_record_score(lc_fit_record *record, const lc_sweep *sweep, const lc_metrics *metrics,
                     lc_error *error) {
    for (int metric = 0; metric < LC_METRIC_COUNT; metric++)
        record->score[metric] = lc_metric_value(metrics, metric);
    if (lc_metric_of_kind(&sweep->metrics, LC_OF_CLASSES) < LC_METRIC_COUNT) {
        const size_t bytes = (metrics->class_count + 1) * sizeof *record->counts;
        if (!(record->counts = malloc(bytes)))
            return lc_fail_memory(error);
        memcpy(record->counts, metrics->counts, bytes);
        record->class_count = metrics->class_count;
    }
    return isfinite(record->score[sweep->metric]) ||
           (lc_metric_table[sweep->metric].kind == LC_OF_CLASSES && sweep->splits > 1) ||
           lc_fail(error, LC_ERROR_INPUT,
                   "the %s does not exist here: the model has no probabilities, or a class is "
                   "absent from the training or the scored rows",
                   lc_metric_words(sweep->metric));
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

bool lc_record_describe(lc_fit_record *record, const lc_model *model, size_t rows,
                        lc_error *error) {
    double *value = record->value;
    size_t nonzero = 0;
    const double *w;
    for (size_t k = 0; (w = lc_model_weights(model, k)); k++)
        for (size_t j = 0; j < model->predictor->features; j++)
            nonzero += w[j] != 0;
    value[LC_SWEEP_NONZERO] = lc_model_weights(model, 0) ? (double)nonzero : NAN;
    value[LC_SWEEP_OBJECTIVE] = model->objective;
    value[LC_SWEEP_ITERATIONS] = (double)model->iterations;
    return !(model->type->reports & LC_REPORTS_MARGIN) || describe_svm(model, rows, value, error);
}

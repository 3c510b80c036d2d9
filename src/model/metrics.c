#include "model/metrics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "linalg/sort.h"
#include "model/predict.h"

/* Each row's class as the model numbers them, or class_count for one that it never saw. Data that
 * were not read for this model may number the same names otherwise. */
static size_t *actual_classes(const lc_model *model, const lc_data *data, const size_t *rows,
                              size_t count, lc_pool *pool) {
    const lc_schema *own = &model->schema, *given = &data->schema;
    size_t *place = LC_NEW(pool, size_t, given->class_count);
    size_t *actual = LC_NEW(pool, size_t, count);
    if (!place || !actual)
        return NULL;
    for (size_t k = 0; k < given->class_count; k++) {
        place[k] = own->class_count;
        for (size_t turn = 0; turn < own->class_count && place[k] == own->class_count; turn++)
            if (strcmp(own->classes[(k + turn) % own->class_count], given->classes[k]) == 0)
                place[k] = (k + turn) % own->class_count;
    }
    for (size_t i = 0; i < count; i++) {
        const int label = data->label[rows ? rows[i] : i];
        actual[i] = label == LC_UNSEEN_CLASS ? own->class_count : place[label];
    }
    return actual;
}

static double ratio(size_t part, size_t whole) {
    return whole ? (double)part / (double)whole : NAN;
}

static void tally(const lc_model *model, const double *scores, const size_t *actual,
                  size_t *predicted_count, lc_metrics *metrics) {
    const size_t classes = metrics->class_count;
    for (size_t i = 0; i < metrics->rows; i++) {
        const size_t predicted = lc_class_of_scores(model, scores + i * model->score_count);
        predicted_count[predicted]++;
        metrics->errors += predicted != actual[i];
        if (actual[i] < classes)
            metrics->confusion[actual[i] * classes + predicted]++;
        else
            metrics->unseen++;
    }
    metrics->accuracy = ratio(metrics->rows - metrics->errors, metrics->rows);
}

static void rate_classes(const size_t *predicted_count, lc_metrics *metrics) {
    const size_t classes = metrics->class_count;
    size_t present = metrics->unseen > 0; /* as one more class, never recalled */
    double recall_sum = 0;
    for (size_t k = 0; k < classes; k++) {
        const size_t *row = metrics->confusion + k * classes;
        size_t actual_count = 0;
        for (size_t j = 0; j < classes; j++)
            actual_count += row[j];
        metrics->precision[k] = ratio(row[k], predicted_count[k]);
        metrics->recall[k] = ratio(row[k], actual_count);
        metrics->f1[k] = ratio(2 * row[k], actual_count + predicted_count[k]);
        present += actual_count > 0;
        recall_sum += actual_count ? metrics->recall[k] : 0;
    }
    metrics->balanced_accuracy = present > 1 ? recall_sum / (double)present : NAN;
}

static double mean_log_loss(const lc_model *model, const double *scores, const size_t *actual,
                            size_t count, double *log_p) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        lc_log_probabilities_of_scores(model, scores + i * model->score_count, log_p);
        sum -= log_p[actual[i]];
    }
    return sum / (double)count;
}

/* The chance that a positive row outscores a negative one, a tie counting half. */
static double area_under_roc(const double *scores, const size_t *actual, size_t count,
                             double *sorted) {
    size_t negatives = 0, positives = 0;
    for (size_t i = 0; i < count; i++) {
        if (actual[i] == 0)
            sorted[negatives++] = scores[i];
        else if (actual[i] == 1)
            sorted[count - ++positives] = scores[i];
    }
    double *negative = sorted, *positive = sorted + count - positives;
    lc_sort(negatives, negative, sorted + count);
    lc_sort(positives, positive, sorted + count);
    size_t below = 0, not_above = 0, half_wins = 0;
    for (size_t i = 0; i < positives; i++) {
        while (below < negatives && negative[below] < positive[i])
            below++;
        while (not_above < negatives && negative[not_above] <= positive[i])
            not_above++;
        half_wins += below + not_above;
    }
    return ratio(half_wins, 2 * negatives * positives);
}

static bool measure(const lc_model *model, const lc_data *data, const size_t *rows,
                    lc_metrics *metrics, lc_pool *scratch, lc_error *error) {
    const size_t count = metrics->rows;
    const double *scores = lc_score_rows(model, data, rows, count, scratch, error);
    if (!scores)
        return false;
    const size_t *actual = actual_classes(model, data, rows, count, scratch);
    size_t *predicted_count = LC_NEW(scratch, size_t, metrics->class_count);
    double *work = LC_NEW(scratch, double, lc_max(2 * count, metrics->class_count));
    if (!actual || !predicted_count || !work)
        return lc_fail_memory(error);
    tally(model, scores, actual, predicted_count, metrics);
    rate_classes(predicted_count, metrics);
    if (lc_model_has_probabilities(model) && !metrics->unseen)
        metrics->log_loss = mean_log_loss(model, scores, actual, count, work);
    if (model->rule == LC_RULE_SIGN)
        metrics->auc = area_under_roc(scores, actual, count, work);
    return true;
}

bool lc_measure(const lc_model *model, const lc_data *data, const size_t *rows, size_t count,
                lc_metrics *metrics, lc_pool *pool, lc_error *error) {
    if (!data->label)
        return lc_fail(error, LC_ERROR_INPUT, "%s has no labels to evaluate against", data->name);
    const size_t classes = model->schema.class_count;
    *metrics = (lc_metrics){.class_count = classes,
                            .rows = rows ? count : data->x.rows,
                            .confusion = LC_NEW(pool, size_t, lc_product(classes, classes)),
                            .precision = LC_NEW(pool, double, classes),
                            .recall = LC_NEW(pool, double, classes),
                            .f1 = LC_NEW(pool, double, classes),
                            .log_loss = NAN,
                            .auc = NAN};
    if (pool->failed)
        return lc_fail_memory(error);
    lc_pool scratch = {0};
    const bool measured = measure(model, data, rows, metrics, &scratch, error);
    lc_pool_free(&scratch);
    return measured;
}

typedef struct {
    lc_metrics metrics;
    lc_pool pool;
} owned_metrics;

lc_metrics *lc_model_evaluate(const lc_model *model, const lc_data *data, lc_error *error) {
    owned_metrics *owned = calloc(1, sizeof *owned);
    if (!owned) {
        (void)lc_fail_memory(error);
        return NULL;
    }
    if (lc_measure(model, data, NULL, 0, &owned->metrics, &owned->pool, error) &&
        (owned->metrics.unseen < owned->metrics.rows ||
         lc_fail(error, LC_ERROR_INPUT,
                 "%s: no label is one of the model's classes, so nothing can be evaluated",
                 data->name)))
        return &owned->metrics;
    lc_metrics_free(&owned->metrics);
    return NULL;
}

void lc_metrics_free(lc_metrics *metrics) {
    if (metrics)
        lc_pool_free(&((owned_metrics *)metrics)->pool);
    free(metrics);
}

size_t lc_metrics_errors(const lc_metrics *metrics) {
    return metrics->errors;
}

double lc_metrics_accuracy(const lc_metrics *metrics) {
    return metrics->accuracy;
}

double lc_metrics_log_loss(const lc_metrics *metrics) {
    return metrics->log_loss;
}

double lc_metrics_auc(const lc_metrics *metrics) {
    return metrics->auc;
}

size_t lc_metrics_confusion(const lc_metrics *metrics, size_t actual, size_t predicted) {
    const size_t classes = metrics->class_count;
    return lc_max(actual, predicted) < classes ? metrics->confusion[actual * classes + predicted]
                                               : 0;
}

double lc_metrics_precision(const lc_metrics *metrics, size_t index) {
    return index < metrics->class_count ? metrics->precision[index] : NAN;
}

double lc_metrics_recall(const lc_metrics *metrics, size_t index) {
    return index < metrics->class_count ? metrics->recall[index] : NAN;
}

double lc_metrics_f1(const lc_metrics *metrics, size_t index) {
    return index < metrics->class_count ? metrics->f1[index] : NAN;
}

#include "model/metrics.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "linalg/sigmoid.h"
#include "linalg/sort.h"
#include "linalg/vector.h"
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

static double ratio(double part, double whole) {
    return whole > 0 ? part / whole : NAN;
}

double lc_f1_of(const lc_class_counts *counts, size_t classes) {
    if (classes == 2)
        return ratio(2 * counts[1].right, counts[1].actual + counts[1].predicted);
    double sum = 0, present = 0;
    for (const lc_class_counts *c = counts; c <= counts + classes; c++) {
        present += c->actual + c->predicted > 0;
        sum += c->right > 0 ? 2 * c->right / (c->actual + c->predicted) : 0;
    }
    return ratio(sum, present);
}

double lc_mcc_of(const lc_class_counts *counts, size_t classes) {
    double rows = 0, covariance = 0, actual = 0, predicted = 0;
    for (size_t k = 0; k <= classes; k++)
        rows += counts[k].actual;
    for (const lc_class_counts *c = counts; c <= counts + classes; c++) {
        covariance += rows * c->right - c->actual * c->predicted;
        actual += c->actual * (rows - c->actual);
        predicted += c->predicted * (rows - c->predicted);
    }
    return actual == 0 ? NAN : predicted == 0 ? 0 : covariance / sqrt(actual * predicted);
}

typedef struct {
    const lc_model *model;
    size_t count;
    const double *scores;
    const size_t *actual;
    const double *times; /* NULL where each row counts once */
} scored_rows;

static double times_of(const scored_rows *s, size_t i) {
    return s->times ? s->times[i] : 1;
}

static void tally(const scored_rows *s, lc_metrics *metrics) {
    const size_t classes = metrics->class_count;
    for (size_t i = 0; i < s->count; i++) {
        const size_t predicted =
            lc_class_of_scores(s->model, s->scores + i * s->model->score_count);
        const size_t actual = s->actual[i], times = (size_t)times_of(s, i);
        metrics->counts[predicted].predicted += (double)times;
        metrics->counts[actual].actual += (double)times;
        metrics->counts[actual].right += predicted == actual ? (double)times : 0;
        metrics->rows += times;
        metrics->errors += predicted == actual ? 0 : times;
        if (actual < classes)
            metrics->confusion[actual * classes + predicted] += times;
        else
            metrics->unseen += times;
    }
}

static void rate_classes(lc_metrics *metrics) {
    size_t present = metrics->unseen > 0; /* as one more class, never recalled */
    double recall_sum = 0;
    for (size_t k = 0; k < metrics->class_count; k++) {
        const lc_class_counts *c = &metrics->counts[k];
        metrics->precision[k] = ratio(c->right, c->predicted);
        metrics->recall[k] = ratio(c->right, c->actual);
        metrics->f1[k] = ratio(2 * c->right, c->actual + c->predicted);
        present += c->actual > 0;
        recall_sum += c->actual > 0 ? metrics->recall[k] : 0;
    }
    metrics->balanced_accuracy = present > 1 ? recall_sum / (double)present : NAN;
}

/* Brier's score of two classes takes only one error: the probability of the wrong class. */
static void sum_two_probabilities(const scored_rows *s, lc_metrics *metrics) {
    double right[LC_SIGMOID_BLOCK], wrong[LC_SIGMOID_BLOCK];
    for (size_t first = 0; first < s->count; first += LC_SIGMOID_BLOCK) {
        const size_t count = lc_min(LC_SIGMOID_BLOCK, s->count - first);
        for (size_t i = 0; i < count; i++) {
            right[i] = (2 * (double)s->actual[first + i] - 1) * s->scores[first + i];
            wrong[i] = -right[i];
        }
        lc_log_probabilities_of_positive(s->model, count, right);
        lc_log_probabilities_of_positive(s->model, count, wrong);
        lc_exp_negative(count, wrong);
        for (size_t i = 0; i < count; i++) {
            const double times = times_of(s, first + i);
            metrics->log_loss -= times > 0 ? times * right[i] : 0;
            metrics->brier += times * wrong[i] * wrong[i];
        }
    }
}

/* Of more classes, it sums the squared errors. */
static void sum_probabilities(const scored_rows *s, double *log_p, lc_metrics *metrics) {
    if (s->model->rule == LC_RULE_SIGN) {
        sum_two_probabilities(s, metrics);
        return;
    }
    for (size_t i = 0; i < s->count; i++) {
        if (times_of(s, i) == 0)
            continue;
        lc_log_probabilities_of_scores(s->model, s->scores + i * s->model->score_count, log_p);
        metrics->log_loss -= times_of(s, i) * log_p[s->actual[i]];
        lc_exp_negative(metrics->class_count, log_p);
        log_p[s->actual[i]] -= 1;
        metrics->brier += times_of(s, i) * lc_dot(metrics->class_count, log_p, log_p);
    }
}

/* One class's scores, rising. */
typedef struct {
    size_t count;
    double *scores, *times;
} ranking;

static ranking rank_class(const scored_rows *s, size_t k, lc_pool *pool) {
    ranking r = {0, LC_NEW(pool, double, s->count), LC_NEW(pool, double, s->count)};
    for (size_t i = 0; r.scores && r.times && i < s->count; i++) {
        if (s->actual[i] == k) {
            r.scores[r.count] = s->scores[i];
            r.times[r.count++] = times_of(s, i);
        }
    }
    if (r.count && s->times)
        gsl_sort2(r.scores, 1, r.times, 1, r.count);
    else if (r.count)
        lc_sort(r.count, r.scores, r.times);
    r.times = s->times ? r.times : NULL;
    return r;
}

/* Takes away the rows that score at least `bar`, and counts them. */
static double take_from(ranking *r, double bar) {
    double taken = 0;
    for (; r->count && r->scores[r->count - 1] >= bar; r->count--)
        taken += r->times ? r->times[r->count - 1] : 1;
    return taken;
}

/* Lowers a bar through the positive rows' scores. The AUC is the chance that a positive row
 * outscores a negative one, a tie counting half. */
static void rate_ranking(ranking negative, ranking positive, lc_metrics *metrics) {
    const double negatives = metrics->counts[0].actual, positives = metrics->counts[1].actual;
    double hits = 0, alarms = 0, wins = 0, precisions = 0;
    while (positive.count) {
        const double bar = positive.scores[positive.count - 1], found = take_from(&positive, bar);
        alarms += take_from(&negative, nextafter(bar, INFINITY));
        const double ties = take_from(&negative, bar);
        wins += found * (negatives - alarms - ties / 2);
        alarms += ties;
        hits += found;
        precisions += found > 0 ? found * hits / (hits + alarms) : 0;
    }
    metrics->auc = ratio(wins, negatives * positives);
    metrics->average_precision = negatives > 0 ? ratio(precisions, positives) : NAN;
}

/* Rows that have no scores yet get them a block at a time, since many classes make many scores. */
static bool sum_blocks(const scored_rows *s, const lc_data *data, const size_t *rows, double *log_p,
                       lc_metrics *metrics, lc_error *error) {
    enum { BLOCK_SCORES = 1 << 18, FEWEST_ROWS = 256 };
    const size_t height =
        s->scores ? s->count : lc_max(FEWEST_ROWS, BLOCK_SCORES / lc_max(1, s->model->score_count));
    bool ok = true;
    for (size_t first = 0; ok && first < s->count; first += height) {
        lc_pool pool = {0};
        scored_rows block = {s->model, lc_min(height, s->count - first), s->scores,
                             s->actual + first, s->times ? s->times + first : NULL};
        size_t *chosen = block.scores ? NULL : LC_NEW(&pool, size_t, block.count);
        for (size_t i = 0; chosen && i < block.count; i++)
            chosen[i] = rows ? rows[first + i] : first + i;
        if (chosen)
            block.scores = lc_score_rows(s->model, data, chosen, block.count, &pool, error);
        ok = pool.failed ? lc_fail_memory(error) : block.scores != NULL;
        if (ok)
            tally(&block, metrics);
        if (ok && lc_model_has_probabilities(s->model) && !metrics->unseen)
            sum_probabilities(&block, log_p, metrics);
        lc_pool_free(&pool);
    }
    return ok;
}

static bool measure(scored_rows *s, const lc_data *data, const size_t *rows, lc_metrics *metrics,
                    lc_pool *scratch, lc_error *error) {
    s->actual = actual_classes(s->model, data, rows, s->count, scratch);
    double *times = data->counted ? LC_NEW(scratch, double, s->count) : NULL;
    double *log_p = LC_NEW(scratch, double, metrics->class_count);
    if (!s->actual || scratch->failed)
        return lc_fail_memory(error);
    for (size_t i = 0; times && i < s->count; i++)
        times[i] = data->weight[rows ? rows[i] : i];
    s->times = times;
    if (!sum_blocks(s, data, rows, log_p, metrics, error))
        return false;
    rate_classes(metrics);
    const double judged =
        lc_model_has_probabilities(s->model) && !metrics->unseen ? (double)metrics->rows : 0;
    metrics->log_loss = ratio(metrics->log_loss, judged);
    metrics->brier = ratio(metrics->brier, judged);
    metrics->accuracy = ratio((double)(metrics->rows - metrics->errors), (double)metrics->rows);
    if (s->model->rule == LC_RULE_SIGN)
        rate_ranking(rank_class(s, 0, scratch), rank_class(s, 1, scratch), metrics);
    return !scratch->failed || lc_fail_memory(error);
}

bool lc_measure_scores(const lc_model *model, const lc_data *data, const size_t *rows, size_t count,
                       const double *scores, lc_metrics *metrics, lc_pool *pool, lc_error *error) {
    const size_t classes = model->schema.class_count;
    *metrics = (lc_metrics){.class_count = classes,
                            .confusion = LC_NEW(pool, size_t, lc_product(classes, classes)),
                            .precision = LC_NEW(pool, double, classes),
                            .recall = LC_NEW(pool, double, classes),
                            .f1 = LC_NEW(pool, double, classes),
                            .counts = LC_NEW(pool, lc_class_counts, classes + 1),
                            .auc = NAN,
                            .average_precision = NAN};
    scored_rows s = {.model = model, .count = rows ? count : data->x.rows, .scores = scores};
    lc_pool scratch = {0};
    const bool measured =
        pool->failed ? lc_fail_memory(error) : measure(&s, data, rows, metrics, &scratch, error);
    lc_pool_free(&scratch);
    return measured;
}

bool lc_measure(const lc_model *model, const lc_data *data, const size_t *rows, size_t count,
                lc_metrics *metrics, lc_pool *pool, lc_error *error) {
    if (!data->label)
        return lc_fail(error, LC_ERROR_INPUT, "%s has no labels to evaluate against", data->name);
    if (model->rule != LC_RULE_SIGN) /* only a ranking needs all the scores at once */
        return lc_measure_scores(model, data, rows, count, NULL, metrics, pool, error);
    lc_pool scratch = {0};
    const double *scores = lc_score_rows(model, data, rows, count, &scratch, error);
    const bool measured =
        scores && lc_measure_scores(model, data, rows, count, scores, metrics, pool, error);
    lc_pool_free(&scratch);
    return measured;
}

typedef struct {
    lc_metrics metrics;
    lc_pool pool;
} owned_metrics;

lc_metrics *lc_model_evaluate(const lc_model *model, const lc_data *data, lc_error *error) {
    owned_metrics *owned = calloc(1, sizeof *owned);
    if (!owned)
        return lc_null_memory(error);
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

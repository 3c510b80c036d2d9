#include "store/sweep_read.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "store/sweep_file.h"
#include "study/shares.h"

static const double MOST_SPLITS = 1e15;

/* Remembers the first cell that cannot be used. */
typedef struct {
    const json_t *record;
    lc_column_name damaged;
} cells;

static void note_damage(cells *c, const char *key) {
    if (!*c->damaged.text)
        lc_format(c->damaged.text, sizeof c->damaged.text, "%s", key);
}

static const char *text_at(cells *c, const char *key) {
    const char *text = json_string_value(json_object_get(c->record, key));
    if (!text)
        note_damage(c, key);
    return text ? text : "";
}

/* R writes an empty number back as NA. */
static double number_at(cells *c, const char *key) {
    const char *text = text_at(c, key);
    double number = NAN;
    if (*text && strcmp(text, "NA") != 0 && !lc_parse_number(text, &number))
        note_damage(c, key);
    return number;
}

static size_t count_at(cells *c, const char *key, double most) {
    const double number = number_at(c, key);
    if (number >= 1 && number <= most && number == floor(number))
        return (size_t)number;
    note_damage(c, key);
    return 1;
}

/* Of a column that files of 0.1.0 lack. */
static double later_number_at(cells *c, const char *key) {
    return json_object_get(c->record, key) ? number_at(c, key) : NAN;
}

static size_t later_count_at(cells *c, const char *key, size_t most) {
    return isnan(later_number_at(c, key)) ? 0 : count_at(c, key, (double)most);
}

static lc_outcome outcome_at(cells *c) {
    for (lc_outcome outcome = 0; outcome <= LC_FAILED; outcome++)
        if (strcmp(text_at(c, "status"), lc_outcome_name(outcome)) == 0)
            return outcome;
    note_damage(c, "status");
    return LC_FAILED;
}

static lc_fingerprint fingerprint_at(cells *c) {
    const char *text = text_at(c, "fingerprint");
    const size_t half = strcspn(text, "-");
    lc_fingerprint print = {"", ""};
    if (half >= sizeof print.data || strlen(text) != 2 * half + 1) {
        note_damage(c, "fingerprint");
        return print;
    }
    memcpy(print.data, text, half);
    memcpy(print.options, text + half + 1, half);
    return print;
}

static lc_sweep_row row_at(cells *c, const lc_metric_list *metrics) {
    const char *message = text_at(c, "message");
    lc_sweep_row row = {
        .finished = true, .outcome = outcome_at(c), .message = *message ? message : NULL};
    const lc_metric_list recorded = lc_metrics_recorded(metrics);
    for (const int *metric = recorded.at; metric < recorded.at + recorded.count; metric++) {
        const double mean = number_at(c, lc_metric_column("mean", *metric).text);
        lc_row_set_score(&row, metrics->at[0], *metric, mean,
                         number_at(c, lc_metric_column("sd", *metric).text));
    }
    for (lc_sweep_figure figure = LC_SWEEP_TRAIN_SCORE; figure <= LC_SWEEP_SECONDS; figure++)
        row.value[figure] = number_at(c, lc_figure_column(figure));
    row.error_by_class = later_number_at(c, "standard_error");
    row.value[LC_SWEEP_ONE_CLASS] = later_number_at(c, "one_class");
    return row;
}

/* A single metric shows in the names of the columns. */
static lc_metric_list metrics_at(cells *c) {
    lc_metric_list metrics = {1, {LC_ACCURACY}};
    for (int metric = 0; metric < LC_METRIC_COUNT; metric++)
        if (json_object_get(c->record, lc_metric_column("sd", metric).text))
            metrics.at[0] = metric;
    if (json_object_get(c->record, "metrics") &&
        !lc_metric_list_parse(&metrics, text_at(c, "metrics"), ' ', NULL))
        note_damage(c, "metrics");
    return metrics;
}

static size_t list_length(const json_t *record, const char *key) {
    const char *text = json_string_value(json_object_get(record, key));
    size_t length = text && *text;
    for (; text && *text; text++)
        length += *text == ' ';
    return length;
}

/* NULL for an empty cell, and without memory. */
static const double *list_at(cells *c, const char *key, size_t count, lc_pool *pool) {
    size_t length = list_length(c->record, key);
    if (length && length != count)
        note_damage(c, key);
    if (!length || length != count)
        return NULL;
    lc_pool scratch = {0};
    char **items = lc_split(&scratch, text_at(c, key), ' ', &length);
    double *scores = LC_NEW(pool, double, count);
    pool->failed |= !items;
    for (size_t i = 0; items && scores && i < count; i++) {
        scores[i] = NAN;
        if (i >= length || (strcmp(items[i], "NA") != 0 && !lc_parse_number(items[i], &scores[i])))
            note_damage(c, key);
    }
    lc_pool_free(&scratch);
    return scores;
}

static bool read_lists(const lc_stored_row *stored, lc_sweep *sweep, lc_sweep_row *row,
                       lc_error *error) {
    cells c = {stored->record, {""}};
    const size_t scores = sweep->splits * lc_metrics_recorded(&sweep->metrics).count;
    row->split_scores = list_at(&c, "split_scores", scores, &sweep->pool);
    row->inner_scores = list_at(&c, "inner_scores", sweep->outer_folds, &sweep->pool);
    row->outer_scores = list_at(&c, "outer_scores", sweep->outer_folds, &sweep->pool);
    if (sweep->pool.failed)
        return lc_fail_memory(error);
    if (sweep->outer_folds && !(row->inner_scores && row->outer_scores))
        note_damage(&c, row->inner_scores ? "outer_scores" : "inner_scores");
    return !*c.damaged.text ||
           lc_fail(error, LC_ERROR_INPUT, "%s: point %zu: the column '%s' is missing or damaged",
                   stored->path, stored->point + 1, c.damaged.text);
}

bool lc_stored_row_parse(lc_stored_row *stored, json_t *records, size_t index, const char *path,
                         lc_error *error) {
    json_t *record = json_array_get(records, index);
    cells c = {record, {""}};
    if (number_at(&c, "format") > LC_SWEEP_FORMAT)
        return lc_fail(error, LC_ERROR_INPUT, "%s is a sweep of format %s, from a later release",
                       path, text_at(&c, "format"));
    count_at(&c, "format", LC_SWEEP_FORMAT);
    *stored = (lc_stored_row){.path = path, .record = record};
    stored->metrics = metrics_at(&c);
    stored->outer_folds = list_length(record, "inner_scores");
    stored->points = count_at(&c, "points", LC_MAX_POINTS);
    stored->point = count_at(&c, "point", (double)stored->points) - 1;
    stored->splits = count_at(&c, "splits", MOST_SPLITS);
    stored->folds = later_count_at(&c, "folds", stored->splits);
    stored->draws = later_count_at(&c, "draws", stored->splits);
    if (json_object_get(record, "shards")) {
        stored->shards = count_at(&c, "shards", LC_MAX_POINTS);
        stored->shard = count_at(&c, "shard", (double)stored->shards);
        stored->shard_points = later_count_at(&c, "shard_points", stored->points);
    }
    stored->fingerprint = fingerprint_at(&c);
    stored->row = row_at(&c, &stored->metrics);
    return !*c.damaged.text ||
           lc_fail(error, LC_ERROR_INPUT, "%s: row %zu: the column '%s' is missing or damaged",
                   path, index + 1, c.damaged.text);
}

bool lc_stored_row_keep(const lc_stored_row *stored, lc_sweep *sweep, const char *other,
                        lc_error *error) {
    if (strcmp(stored->fingerprint.data, sweep->fingerprint.data) != 0)
        return lc_fail(error, LC_ERROR_INPUT, "%s holds rows from other data than %s", stored->path,
                       other);
    if (strcmp(stored->fingerprint.options + 1, sweep->fingerprint.options + 1) != 0 ||
        stored->points != sweep->grid.point_count ||
        stored->metrics.count != sweep->metrics.count ||
        memcmp(stored->metrics.at, sweep->metrics.at, sizeof sweep->metrics.at) != 0)
        return lc_fail(error, LC_ERROR_INPUT,
                       "%s holds rows from another model, grid or options than %s", stored->path,
                       other);
    if (*stored->fingerprint.options != *sweep->fingerprint.options)
        return sweep->plan /* which can score the point again */ ||
               lc_fail(
                   error, LC_ERROR_INPUT,
                   "%s holds balanced accuracies of version 0.1.0, which misjudged a split that "
                   "lacks a class; score them again with that shard's command and --resume",
                   lc_scored_by_class(&stored->fingerprint) ? other : stored->path);
    if (!sweep->folds) {
        sweep->folds = stored->folds;
        sweep->draws = stored->draws;
    }
    lc_sweep_row *row = &sweep->rows[stored->point];
    if (sweep->plan && sweep->wants_splits && !list_length(stored->record, "split_scores"))
        return true; /* it is scored again, for those */
    *row = stored->row;
    if (row->message)
        row->message = lc_pool_string(&sweep->pool, row->message);
    row->finished = read_lists(stored, sweep, row, error);
    return row->finished;
}

static bool is_same_shard(const lc_stored_row *stored, const lc_sweep *sweep, lc_error *error) {
    if (!sweep->shards || (stored->shard == sweep->shard && stored->shards == sweep->shards))
        return true;
    return lc_fail(error, LC_ERROR_INPUT, "%s is not shard %zu/%zu; give each shard its own file",
                   stored->path, sweep->shard, sweep->shards);
}

bool lc_sweep_resume(lc_sweep *sweep, const char *path, lc_error *error) {
    json_t *records = lc_records_read(path, "fingerprint", NULL, error);
    bool ok = records != NULL, outdated = false, lacking = false;
    for (size_t i = 0; ok && i < json_array_size(records); i++) {
        lc_stored_row stored;
        ok = lc_stored_row_parse(&stored, records, i, path, error) &&
             lc_stored_row_keep(&stored, sweep, "this sweep's", error) &&
             is_same_shard(&stored, sweep, error);
        outdated |= ok && *stored.fingerprint.options != *sweep->fingerprint.options;
        lacking |= ok && !sweep->rows[stored.point].finished;
        if (ok && sweep->shards && sweep->shard_points && !stored.shard_points)
            lc_share_evenly(sweep);
    }
    if (ok && outdated)
        lc_notify(
            sweep->plan->options, LC_NOTE,
            "the rows of %s are scored again: version 0.1.0 misjudged the balanced accuracy of "
            "a split that lacks a class",
            path);
    else if (ok && lacking)
        lc_notify(sweep->plan->options, LC_NOTE,
                  "the rows of %s are scored again: they were stored without --splits", path);
    json_decref(records);
    return ok;
}

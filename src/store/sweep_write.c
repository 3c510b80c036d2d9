/* A sweep as JSON and as CSV. */
#include <math.h>

#include "base/text.h"
#include "file/records.h"
#include "report/provenance.h"
#include "report/report.h"
#include "store/sweep_file.h"
#include "study/plan.h"

const char *lc_figure_column(lc_sweep_figure figure) {
    static const char *const names[] = {"train_score",     "objective",       "margin",
                                        "support_vectors", "nonzero_weights", "iterations",
                                        "seconds"};
    return names[figure - LC_SWEEP_TRAIN_SCORE];
}

lc_column_name lc_metric_column(const char *statistic, int metric) {
    lc_column_name name;
    lc_format(name.text, sizeof name.text, "%s_%s", statistic, lc_metric_key(metric));
    return name;
}

static json_t *parameter(const char *name, const char *value) {
    double number;
    if (!lc_axis_is_numeric(name) || !lc_parse_number(value, &number))
        return lc_record_text(value);
    return lc_option_find(name)->type == LC_OPTION_COUNT ? lc_record_whole(number)
                                                         : lc_json_number(number);
}

static json_t *parameters_of(const lc_sweep *sweep, size_t point) {
    json_t *record = json_object();
    for (size_t axis = 0; axis < sweep->grid.axis_count; axis++) {
        const char *name = sweep->grid.axes[axis].name;
        record =
            lc_record_put(record, name, parameter(name, lc_grid_value(&sweep->grid, axis, point)));
    }
    return record;
}

static json_t *put_figures(json_t *record, const lc_sweep *sweep, const lc_sweep_row *row) {
    const lc_metric_list recorded = lc_metrics_recorded(&sweep->metrics);
    for (const int *metric = recorded.at; metric < recorded.at + recorded.count; metric++) {
        record = lc_record_put(record, lc_metric_column("mean", *metric).text,
                               lc_json_number(row->mean[*metric]));
        record = lc_record_put(record, lc_metric_column("sd", *metric).text,
                               lc_json_number(row->sd[*metric]));
    }
    for (lc_sweep_figure figure = LC_SWEEP_TRAIN_SCORE; figure <= LC_SWEEP_SECONDS; figure++)
        record =
            lc_record_put(record, lc_figure_column(figure), lc_json_number(row->value[figure]));
    return record;
}

static json_t *cell_of(lc_text *text) {
    json_t *cell = text->failed ? NULL : lc_record_text(text->chars);
    lc_text_free(text);
    return cell;
}

static json_t *list_of(const double *scores, size_t count) {
    lc_text text = {0};
    for (size_t i = 0; scores && i < count; i++)
        lc_text_printf(&text, "%s%s", i ? " " : "",
                       isfinite(scores[i]) ? lc_digits(scores[i]).text : "NA");
    return cell_of(&text);
}

static json_t *put_lists(json_t *record, const lc_sweep *sweep, const lc_sweep_row *row) {
    lc_text keys = {0};
    for (size_t i = 0; sweep->metrics.count > 1 && i < sweep->metrics.count; i++)
        lc_text_printf(&keys, "%s%s", i ? " " : "", lc_metric_key(sweep->metrics.at[i]));
    if (sweep->metrics.count > 1)
        record = lc_record_put(record, "metrics", cell_of(&keys));
    const size_t scores = sweep->splits * lc_metrics_recorded(&sweep->metrics).count;
    if (lc_sweep_keeps_splits(sweep))
        record = lc_record_put(record, "split_scores", list_of(row->split_scores, scores));
    if (!sweep->outer_folds)
        return record;
    record = lc_record_put(record, "inner_scores", list_of(row->inner_scores, sweep->outer_folds));
    return lc_record_put(record, "outer_scores", list_of(row->outer_scores, sweep->outer_folds));
}

static json_t *put_bookkeeping(json_t *record, const lc_sweep *sweep, size_t point) {
    record = lc_record_put(record, "point", lc_json_count(point + 1));
    record = lc_record_put(record, "points", lc_json_count(sweep->grid.point_count));
    record = lc_record_put(record, "splits", lc_json_count(sweep->splits));
    record = lc_record_put(record, "format", lc_json_count(LC_SWEEP_FORMAT));
    record =
        lc_record_put(record, "fingerprint",
                      json_sprintf("%s-%s", sweep->fingerprint.data, sweep->fingerprint.options));
    if (!sweep->shards)
        return record;
    record = lc_record_put(record, "shard", lc_json_count(sweep->shard));
    record = lc_record_put(record, "shards", lc_json_count(sweep->shards));
    return sweep->shard_points
               ? lc_record_put(record, "shard_points", lc_json_count(sweep->shard_points))
               : record;
}

static json_t *record_of(const lc_sweep *sweep, size_t point) {
    if (point == LC_NO_POINT)
        return json_null();
    const lc_sweep_row *row = &sweep->rows[point];
    json_t *record = parameters_of(sweep, point);
    record = lc_record_put(record, "status", json_string(lc_outcome_name(row->outcome)));
    record = put_figures(record, sweep, row);
    record = lc_record_put(record, "message", lc_record_text(row->message));
    record = put_lists(put_bookkeeping(record, sweep, point), sweep, row);
    record = lc_record_put(record, "standard_error",
                           lc_json_number(lc_sweep_standard_error(sweep, point, LC_SWEEP_SCORE)));
    record = lc_record_put(record, "one_class", lc_json_number(row->value[LC_SWEEP_ONE_CLASS]));
    record =
        lc_record_put(record, "folds", sweep->folds ? lc_json_count(sweep->folds) : json_null());
    return lc_record_put(record, "draws", sweep->draws ? lc_json_count(sweep->draws) : json_null());
}

static json_t *finished_records(const lc_sweep *sweep) {
    json_t *records = json_array();
    for (size_t point = 0; point < sweep->grid.point_count; point++)
        if (sweep->rows[point].finished)
            records = lc_json_push(records, record_of(sweep, point));
    return records;
}

static json_t *nested_json(const lc_sweep *sweep) {
    const lc_nested nested = lc_sweep_nested(sweep);
    if (isnan(nested.mean))
        return json_null();
    json_t *chosen = json_array();
    for (size_t outer = 0; outer < sweep->outer_folds; outer++) {
        const size_t point = lc_sweep_chosen(sweep, outer);
        const lc_sweep_row *row = &sweep->rows[point];
        json_t *choice = lc_record_put(parameters_of(sweep, point), "inner_score",
                                       lc_json_number(row->inner_scores[outer]));
        chosen = lc_json_push(
            chosen, lc_record_put(choice, "score", lc_json_number(row->outer_scores[outer])));
    }
    return json_pack("{so so so}", "mean", lc_json_number(nested.mean), "sd",
                     lc_json_number(nested.sd), "chosen", chosen);
}

/* Of the first repeat. */
static json_t *holdout_json(const lc_sweep *sweep) {
    const lc_sweep_plan *plan = sweep->plan;
    lc_pool pool = {0};
    lc_fold fold;
    json_t *json = lc_split_rows(sweep, plan->data, (lc_split_place){0}, plan->options->fit.seed,
                                 &fold, &pool, NULL)
                       ? lc_json_holdout(plan->data, fold.test, fold.test_count)
                       : NULL;
    lc_pool_free(&pool);
    return json;
}

char *lc_sweep_json(const lc_sweep *sweep, lc_error *error) {
    json_t *root =
        lc_record_put(json_object(), "metric", json_string(lc_metric_key(sweep->metric)));
    root = lc_record_put(root, "results", finished_records(sweep));
    root = lc_record_put(root, "best", record_of(sweep, lc_sweep_best(sweep)));
    root = lc_record_put(root, "one_se", record_of(sweep, lc_sweep_one_se(sweep)));
    if (sweep->outer_folds)
        root = lc_record_put(root, "nested", nested_json(sweep));
    const lc_sweep_plan *plan = sweep->plan;
    if (plan && !isnan(plan->options->study.holdout))
        root = lc_json_merge(root, holdout_json(sweep));
    root = lc_record_put(root, "provenance",
                         plan ? lc_provenance_of(plan->options, plan->data, plan->test)
                              : lc_provenance_of(NULL, NULL, NULL));
    return lc_json_dump(root, error);
}

bool lc_sweep_write(const lc_sweep *sweep, const char *csv_path, lc_error *error) {
    return lc_records_write(record_of(sweep, 0), finished_records(sweep), csv_path, error);
}

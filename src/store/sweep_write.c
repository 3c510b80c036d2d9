/* A sweep as JSON and as CSV. */
#include "base/text.h"
#include "file/records.h"
#include "report/provenance.h"
#include "store/sweep_file.h"
#include "study/plan.h"

lc_column_name lc_sweep_column(lc_sweep_figure figure, int metric) {
    static const char *const names[] = {"mean_accuracy",   "mean_",      "train_score",
                                        "objective",       "margin",     "support_vectors",
                                        "nonzero_weights", "iterations", "seconds"};
    lc_column_name name;
    lc_format(name.text, sizeof name.text, "%s%s", names[figure],
              figure == LC_SWEEP_SCORE ? lc_metric_key(metric) : "");
    return name;
}

lc_column_name lc_sweep_sd_column(int metric) {
    lc_column_name name;
    lc_format(name.text, sizeof name.text, "sd_%s", lc_metric_key(metric));
    return name;
}

static json_t *parameter(const char *name, const char *value) {
    double number;
    if (!lc_axis_is_numeric(name) || !lc_parse_number(value, &number))
        return lc_record_text(value);
    return lc_option_find(name)->type == LC_OPTION_COUNT ? lc_record_whole(number)
                                                         : lc_json_number(number);
}

/* Where the metric is the accuracy, its two columns are simply set twice. */
static json_t *put_figures(json_t *record, const lc_sweep_row *row, int metric) {
    for (lc_sweep_figure figure = 0; figure <= LC_SWEEP_SECONDS; figure++) {
        record = lc_record_put(record, lc_sweep_column(figure, metric).text,
                               lc_json_number(row->value[figure]));
        if (figure == LC_SWEEP_ACCURACY)
            record = lc_record_put(record, lc_sweep_sd_column(LC_ACCURACY).text,
                                   lc_json_number(row->sd_accuracy));
        if (figure == LC_SWEEP_SCORE)
            record = lc_record_put(record, lc_sweep_sd_column(metric).text,
                                   lc_json_number(row->sd_score));
    }
    return record;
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
    return lc_record_put(record, "shards", lc_json_count(sweep->shards));
}

static json_t *record_of(const lc_sweep *sweep, size_t point) {
    if (point == LC_NO_POINT)
        return json_null();
    const lc_sweep_row *row = &sweep->rows[point];
    json_t *record = json_object();
    for (size_t axis = 0; axis < sweep->grid.axis_count; axis++) {
        const char *name = sweep->grid.axes[axis].name;
        record =
            lc_record_put(record, name, parameter(name, lc_grid_value(&sweep->grid, axis, point)));
    }
    record = lc_record_put(record, "status", json_string(lc_outcome_name(row->outcome)));
    record = put_figures(record, row, sweep->metric);
    record = lc_record_put(record, "message", lc_record_text(row->message));
    record = put_bookkeeping(record, sweep, point);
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

char *lc_sweep_json(const lc_sweep *sweep, lc_error *error) {
    json_t *root =
        lc_record_put(json_object(), "metric", json_string(lc_metric_key(sweep->metric)));
    root = lc_record_put(root, "results", finished_records(sweep));
    root = lc_record_put(root, "best", record_of(sweep, lc_sweep_best(sweep)));
    root = lc_record_put(root, "one_se", record_of(sweep, lc_sweep_one_se(sweep)));
    const lc_sweep_plan *plan = sweep->plan;
    root = lc_record_put(root, "provenance",
                         plan ? lc_provenance_of(plan->options, plan->data, plan->test)
                              : lc_provenance_of(NULL, NULL, NULL));
    return lc_json_dump(root, error);
}

bool lc_sweep_write(const lc_sweep *sweep, const char *csv_path, lc_error *error) {
    return lc_records_write(record_of(sweep, 0), finished_records(sweep), csv_path, error);
}

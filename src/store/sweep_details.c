/* The CSV files behind a sweep's table: each split's scores, the best point's predictions, and the
 * weights along C. */
#include <math.h>

#include "file/output.h"
#include "report/report.h"
#include "study/out_of_fold.h"
#include "study/path.h"

static void add_text(lc_text *csv, const char *text) {
    lc_text_append(csv, ",", 1);
    lc_csv_text(csv, text);
}

static void add_split(lc_text *csv, const lc_sweep *sweep, size_t point, size_t split) {
    const size_t width = lc_metrics_recorded(&sweep->metrics).count;
    const size_t folds = sweep->folds ? sweep->folds : sweep->splits;
    for (size_t axis = 0; axis < sweep->grid.axis_count; axis++) {
        const char *value = lc_grid_value(&sweep->grid, axis, point);
        if (isnan(lc_grid_number(&sweep->grid, axis, point)))
            lc_csv_text(csv, value);
        else
            lc_text_printf(csv, "%s", value);
        lc_text_append(csv, ",", 1);
    }
    lc_text_printf(csv, "%zu,%zu,%zu,%zu", point + 1, split + 1, split / folds + 1,
                   split % folds + 1);
    lc_csv_numbers(csv, sweep->rows[point].split_scores + split * width, width);
    lc_text_append(csv, "\n", 1);
}

bool lc_sweep_write_splits(const lc_sweep *sweep, const char *csv_path, lc_error *error) {
    for (size_t point = 0; point < sweep->grid.point_count; point++)
        if (sweep->rows[point].finished && !sweep->rows[point].split_scores)
            return lc_fail(error, LC_ERROR_USAGE,
                           "the rows do not hold each split's scores; run the sweep's own command, "
                           "or its shards, with --splits");
    const lc_metric_list recorded = lc_metrics_recorded(&sweep->metrics);
    lc_text csv = {0};
    for (size_t axis = 0; axis < sweep->grid.axis_count; axis++)
        lc_text_printf(&csv, "%s,", sweep->grid.axes[axis].name);
    lc_text_printf(&csv, "point,split,repeat,fold");
    for (size_t i = 0; i < recorded.count; i++)
        add_text(&csv, lc_metric_key(recorded.at[i]));
    lc_text_append(&csv, "\n", 1);
    for (size_t point = 0; point < sweep->grid.point_count; point++)
        for (size_t split = 0; sweep->rows[point].finished && split < sweep->splits; split++)
            add_split(&csv, sweep, point, split);
    return lc_text_write(&csv, csv_path, NULL, error);
}

static void add_predictions(lc_text *csv, const lc_out_of_fold *out) {
    const lc_model *names = &out->names;
    const char *const *classes = names->schema.classes;
    const size_t probabilities = out->rows->probabilities ? names->schema.class_count : 0;
    lc_text_printf(csv, "row,repeat,fold,actual,");
    lc_csv_prediction_names(csv, names, names->score_count, probabilities);
    for (const lc_row_prediction *row = out->rows; row < out->rows + out->count; row++) {
        lc_text_printf(csv, "\n%zu,%zu,%zu", row->row_number, row->repeat + 1, row->fold + 1);
        add_text(csv, row->label == LC_UNSEEN_CLASS ? "" : classes[row->label]);
        add_text(csv, classes[row->predicted]);
        lc_csv_numbers(csv, row->scores, names->score_count);
        lc_csv_numbers(csv, row->probabilities, probabilities);
    }
    lc_text_append(csv, "\n", 1);
}

bool lc_sweep_write_predictions(const lc_sweep *sweep, const char *csv_path, lc_error *error) {
    lc_out_of_fold out;
    lc_text csv = {0};
    const bool predicted = lc_sweep_out_of_fold(sweep, &out, error);
    if (predicted)
        add_predictions(&csv, &out);
    lc_pool_free(&out.pool);
    return predicted && lc_text_write(&csv, csv_path, NULL, error);
}

static void add_path(lc_text *csv, const lc_path *path, lc_pool *pool) {
    const lc_schema *terms = lc_model_terms(path->model);
    const size_t scores = path->model->score_count, width = 1 + terms->feature_count;
    char buffer[LC_NAME_BUFFER];
    lc_text_printf(csv, "C%s,bias", scores > 1 ? ",class" : "");
    for (size_t j = 0; j < terms->feature_count; j++)
        add_text(csv, lc_feature_name(terms, j, buffer));
    for (size_t line = 0; line < path->length * scores; line++) {
        lc_text_printf(csv, "\n%s", lc_digits(path->c[line / scores]).text);
        if (scores > 1)
            add_text(csv, lc_score_name(path->model, line % scores, pool));
        lc_csv_numbers(csv, path->theta + line * width, width);
    }
    lc_text_append(csv, "\n", 1);
    csv->failed |= pool->failed;
}

bool lc_sweep_write_path(const lc_sweep *sweep, const char *csv_path, lc_error *error) {
    lc_pool pool = {0};
    lc_path path;
    lc_text csv = {0};
    const bool walked = lc_sweep_path(sweep, &path, &pool, error);
    if (walked)
        add_path(&csv, &path, &pool);
    lc_model_free(path.model);
    lc_pool_free(&pool);
    return walked && lc_text_write(&csv, csv_path, NULL, error);
}

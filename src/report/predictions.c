/* A model's predictions for each row, as CSV and as JSON. */
#include "file/output.h"
#include "file/records.h"
#include "model/predict.h"
#include "report/provenance.h"
#include "report/report.h"

typedef struct {
    const lc_model *model;
    const lc_data *data;
    size_t score_columns, probability_columns; /* 0 where not asked for */
    bool numbered; /* rows were left out, so that a line's place no longer tells its row */
    const double *scores;
    double *probabilities;
    lc_pool pool;
} predictions;

static bool predict(predictions *p, const lc_model *model, const lc_data *data, unsigned columns,
                    lc_error *error) {
    const size_t rows = data->x.rows, classes = model->schema.class_count;
    *p = (predictions){.model = model,
                       .data = data,
                       .score_columns = columns & LC_WITH_SCORES ? model->score_count : 0,
                       .probability_columns = columns & LC_WITH_PROBABILITIES ? classes : 0,
                       .numbered = rows && lc_row_number(data, rows - 1) != rows};
    if (p->probability_columns && !lc_require_probabilities(model, error))
        return false;
    p->scores = lc_score_rows(model, data, NULL, 0, &p->pool, error);
    if (!p->scores)
        return false;
    p->probabilities = LC_NEW(&p->pool, double, lc_product(rows, p->probability_columns));
    if (!p->probabilities)
        return lc_fail_memory(error);
    for (size_t i = 0; p->probability_columns && i < rows; i++)
        lc_probabilities_of_scores(model, p->scores + i * model->score_count,
                                   p->probabilities + i * classes);
    return true;
}

static const char *class_of_row(const predictions *p, size_t row) {
    const lc_model *model = p->model;
    return model->schema.classes[lc_class_of_scores(model, p->scores + row * model->score_count)];
}

/* Line 0 has the names. */
static void write_kept(lc_text *csv, const lc_data *data, size_t line) {
    for (size_t k = 0; k < data->kept_count; k++) {
        lc_csv_text(csv, data->kept[line * data->kept_count + k]);
        lc_text_append(csv, ",", 1);
    }
}

void lc_csv_prediction_names(lc_text *csv, const lc_model *model, size_t scores, size_t classes) {
    lc_pool pool = {0};
    lc_text_printf(csv, "class%s", scores == 1 ? ",score" : "");
    for (size_t s = 0; scores > 1 && s < scores; s++) {
        lc_text_append(csv, ",", 1);
        lc_csv_text(csv, lc_pool_printf(&pool, "score_%s", lc_score_name(model, s, &pool)));
    }
    for (size_t k = 0; k < classes; k++) {
        lc_text_append(csv, ",", 1);
        lc_csv_text(csv, lc_pool_printf(&pool, "p_%s", model->schema.classes[k]));
    }
    csv->failed |= pool.failed;
    lc_pool_free(&pool);
}

/* Seventeen digits always read back exactly, and cost a fifth of the search for the fewest. */
static void write_numbers(lc_text *csv, const double *values, size_t row, size_t count) {
    for (size_t j = 0; j < count; j++) {
        char cell[32];
        lc_text_append(csv, cell, lc_format(cell, sizeof cell, ",%.17g", values[row * count + j]));
    }
}

static char *csv_of(const predictions *p, lc_error *error) {
    lc_text csv = {0};
    write_kept(&csv, p->data, 0);
    lc_csv_prediction_names(&csv, p->model, p->score_columns, p->probability_columns);
    lc_text_printf(&csv, "%s\n", p->numbered ? ",row" : "");
    for (size_t i = 0; i < p->data->x.rows; i++) {
        write_kept(&csv, p->data, i + 1);
        lc_csv_text(&csv, class_of_row(p, i));
        write_numbers(&csv, p->scores, i, p->score_columns);
        write_numbers(&csv, p->probabilities, i, p->probability_columns);
        if (p->numbered)
            lc_text_printf(&csv, ",%zu", lc_row_number(p->data, i));
        lc_text_append(&csv, "\n", 1);
    }
    return lc_text_finish(&csv, error);
}

char *lc_predictions_csv(const lc_model *model, const lc_data *data, unsigned columns,
                         lc_error *error) {
    predictions p;
    char *csv = predict(&p, model, data, columns, error) ? csv_of(&p, error) : NULL;
    lc_pool_free(&p.pool);
    return csv;
}

static json_t *numbers_json(const char *key, const double *values, size_t rows, size_t columns) {
    return columns ? json_pack("{so}", key, lc_json_rows(values, rows, columns, columns))
                   : json_object();
}

static json_t *kept_json(const lc_data *data) {
    json_t *columns = json_object();
    for (size_t k = 0; k < data->kept_count; k++) {
        json_t *cells = json_array();
        for (size_t i = 1; i <= data->x.rows; i++)
            cells = lc_json_push(cells, json_string(data->kept[i * data->kept_count + k]));
        columns = lc_json_merge(columns, json_pack("{so}", data->kept[k], cells));
    }
    return data->kept_count ? json_pack("{so}", "kept", columns) : columns;
}

static json_t *rows_json(const predictions *p) {
    const size_t rows = p->data->x.rows;
    json_t *classes = json_array(), *numbers = lc_json_row_numbers(p->data, NULL, rows);
    for (size_t i = 0; i < rows; i++)
        classes = lc_json_push(classes, json_string(class_of_row(p, i)));
    json_t *json = json_pack("{so so}", "row_numbers", numbers, "predictions", classes);
    json = lc_json_merge(json, kept_json(p->data));
    json = lc_json_merge(json, numbers_json("scores", p->scores, rows, p->score_columns));
    return lc_json_merge(
        json, numbers_json("probabilities", p->probabilities, rows, p->probability_columns));
}

char *lc_predictions_json(const lc_model *model, const lc_data *data, unsigned columns,
                          lc_error *error) {
    const bool with_rows = columns || !data->label || data->kept_count;
    predictions p = {0};
    char *text = NULL;
    json_t *json = data->label ? lc_json_metrics(model, data, error)
                               : json_pack("{so sn sn sn}", "rows", lc_json_count(data->x.rows),
                                           "errors", "accuracy", "confusion");
    if ((json || !data->label) && (!with_rows || predict(&p, model, data, columns, error))) {
        const lc_schema *schema = &model->schema;
        json =
            lc_json_merge(json, json_pack("{so}", "classes",
                                          lc_json_strings(schema->classes, schema->class_count)));
        json = lc_record_put(json, "provenance", lc_predictions_provenance(model, data));
        text = lc_json_dump(with_rows ? lc_json_merge(json, rows_json(&p)) : json, error);
    } else {
        json_decref(json);
    }
    lc_pool_free(&p.pool);
    return text;
}

char *lc_predictions_text(const lc_model *model, const lc_data *data, lc_error *error) {
    lc_text text = {0};
    if (!lc_text_metrics(&text, data->name, model, data, true, error))
        return NULL;
    return lc_text_finish(&text, error);
}

/* An evaluation as JSON and as text. */
#include <math.h>

#include "report/coefficients.h"
#include "report/report.h"

/* Beyond this a confusion matrix no longer fits a screen, and is left to the JSON. */
enum { MOST_CLASSES_TABULATED = 30 };

static json_t *confusion_json(const lc_metrics *metrics) {
    json_t *matrix = json_array();
    const size_t classes = metrics->class_count;
    for (size_t actual = 0; actual < classes; actual++)
        matrix =
            lc_json_push(matrix, lc_json_counts(metrics->confusion + actual * classes, classes));
    return matrix;
}

json_t *lc_json_row_numbers(const lc_data *data, const size_t *rows, size_t count) {
    json_t *numbers = json_array();
    for (size_t i = 0; i < count; i++)
        numbers = lc_json_push(numbers, lc_json_count(lc_row_number(data, rows ? rows[i] : i)));
    return numbers;
}

json_t *lc_json_holdout(const lc_data *data, const size_t *rows, size_t count) {
    return json_pack("{so}", "holdout_rows", lc_json_row_numbers(data, rows, count));
}

json_t *lc_json_metrics(const lc_model *model, const lc_data *data, lc_error *error) {
    lc_metrics *m = lc_model_evaluate(model, data, error);
    if (!m)
        return NULL;
    /* clang-format off */
    json_t *json = json_pack("{so so so so so so so so so so so so so so}",
        "rows", lc_json_count(m->rows),
        "errors", lc_json_count(m->errors),
        "accuracy", lc_json_number(m->accuracy),
        "confusion", confusion_json(m),
        "unseen", lc_json_count(m->unseen),
        "balanced_accuracy", lc_json_number(m->balanced_accuracy),
        "precision", lc_json_numbers(m->precision, m->class_count),
        "recall", lc_json_numbers(m->recall, m->class_count),
        "f1", lc_json_numbers(m->f1, m->class_count),
        "log_loss", lc_json_number(m->log_loss),
        "auc", lc_json_number(m->auc),
        "average_precision", lc_json_number(m->average_precision),
        "brier", lc_json_number(m->brier),
        "mcc", lc_json_number(lc_mcc_of(m->counts, m->class_count)));
    /* clang-format on */
    lc_metrics_free(m);
    if (!json)
        (void)lc_fail_memory(error);
    return json;
}

void lc_tabulate_metrics(lc_text_table *table, const lc_metrics *metrics,
                         const char *const *classes) {
    const size_t columns =
        metrics->class_count <= MOST_CLASSES_TABULATED ? metrics->class_count : 0;
    lc_table_cell(table, columns ? "actual \\ predicted" : "class");
    for (size_t k = 0; k < columns; k++)
        lc_table_cell(table, "%s", classes[k]);
    lc_table_headings(table, "precision|recall|F1");
    lc_table_end_row(table);
    for (size_t actual = 0; actual < metrics->class_count; actual++) {
        lc_table_cell(table, "%s", classes[actual]);
        for (size_t k = 0; k < columns; k++)
            lc_table_cell(table, "%zu", lc_metrics_confusion(metrics, actual, k));
        lc_table_number(table, "%.4f", metrics->precision[actual]);
        lc_table_number(table, "%.4f", metrics->recall[actual]);
        lc_table_number(table, "%.4f", metrics->f1[actual]);
        lc_table_end_row(table);
    }
}

bool lc_text_metrics(lc_text *text, const char *heading, const lc_model *model, const lc_data *data,
                     bool details, lc_error *error) {
    lc_metrics *m = lc_model_evaluate(model, data, error);
    if (!m)
        return false;
    lc_text_printf(text, "%s: %zu error%s in %zu rows, accuracy %.4f", heading, m->errors,
                   m->errors == 1 ? "" : "s", m->rows, m->accuracy);
    if (!isnan(m->log_loss))
        lc_text_printf(text, ", log loss %.4g", m->log_loss);
    if (!isnan(m->auc))
        lc_text_printf(text, ", AUC %.4f", m->auc);
    lc_text_printf(text, "\n");
    lc_text_table table = {0};
    if (details)
        lc_tabulate_metrics(&table, m, model->schema.classes);
    lc_table_finish(&table, text);
    if (m->unseen)
        lc_text_printf(text, "  The errors include %zu of classes that the model never saw.\n",
                       m->unseen);
    lc_metrics_free(m);
    return true;
}

#include "report/coefficients.h"

#include <math.h>

#include "report/report.h"

/* Coefficient 0 is the bias. */
static void name_coefficient(lc_text_table *table, const lc_model *model, size_t j) {
    char buffer[LC_NAME_BUFFER];
    if (j == 0)
        lc_table_cell(table, model->inference ? "(Intercept)" : "(bias b)");
    else
        lc_table_cell(table, "%s", lc_feature_name(lc_model_terms(model), j - 1, buffer));
}

/* A bias that was solved from t y = 1 is known only to a few roundings of 1. */
static bool bias_is_zero(const lc_model *model, size_t score) {
    static const double ROUNDING = 1e-14;
    return score < model->part_count && model->parts[score].on_margin.count &&
           fabs(lc_model_bias(model, score)) < ROUNDING;
}

void lc_tabulate_weights(lc_text_table *table, const lc_model *model) {
    const size_t size = lc_model_terms(model)->feature_count + 1, scores = model->score_count;
    const double *theta = lc_model_weights(model, 0) - 1;
    lc_pool pool = {0};
    if (scores > 1 || table->for_paper) {
        lc_table_cell(table, "%s", "");
        for (size_t s = 0; s < scores; s++)
            lc_table_cell(table, "%s", scores > 1 ? lc_score_name(model, s, &pool) : "weight");
        lc_table_end_row(table);
    }
    for (size_t j = 0; j < size; j++) {
        name_coefficient(table, model, j);
        for (size_t s = 0; s < scores; s++)
            lc_table_number(table, scores > 1 ? "%.6g" : "%.10g",
                            j == 0 && bias_is_zero(model, s) ? 0 : theta[s * size + j]);
        lc_table_end_row(table);
    }
    table->cells.failed |= pool.failed;
    lc_pool_free(&pool);
}

static const char *stars(double p) {
    return p <= 0.001 ? "***" : p <= 0.01 ? "** " : p <= 0.05 ? "*  " : p <= 0.1 ? ".  " : "";
}

void lc_tabulate_inference(lc_text_table *table, const lc_model *model) {
    const lc_inference *inference = model->inference;
    lc_table_headings(table, "|Estimate|Std. Error|z value");
    lc_table_cell(table, "Pr(>|z|)");
    lc_table_end_row(table);
    for (size_t j = 0; j <= lc_model_terms(model)->feature_count; j++) {
        name_coefficient(table, model, j);
        if (isnan(inference->std_errors[j])) {
            lc_table_headings(table, inference->infinite[j] ? "separated|NA|NA|NA" : "NA|NA|NA|NA");
        } else {
            lc_table_number(table, "%.7g",
                            j ? lc_model_weights(model, 0)[j - 1] : lc_model_bias(model, 0));
            lc_table_number(table, "%.7g", inference->std_errors[j]);
            lc_table_number(table, "%.3f", inference->z[j]);
            lc_table_number(table, inference->p[j] < 2e-16 ? "<2e-16" : "%.3g", inference->p[j]);
            if (!table->for_paper)
                lc_table_cell(table, "%s", stars(inference->p[j]));
        }
        lc_table_end_row(table);
    }
}

bool lc_model_write_table(const lc_model *model, const lc_data *data, const char *path,
                          lc_error *error) {
    lc_text_table table = {.for_paper = true};
    if (model->predictor && model->inference) {
        lc_tabulate_inference(&table, model);
    } else if (lc_model_weights(model, 0)) {
        lc_tabulate_weights(&table, model);
    } else {
        lc_metrics *metrics = lc_model_evaluate(model, data, error);
        if (!metrics)
            return false;
        lc_tabulate_metrics(&table, metrics, model->schema.classes);
        lc_metrics_free(metrics);
    }
    return lc_table_write(&table, path, error);
}

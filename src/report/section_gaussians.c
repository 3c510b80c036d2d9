/* The priors, means and spreads of Gaussian classes. */
#include <math.h>

#include "model/gaussians.h"
#include "report/section.h"
#include "report/text_table.h"

/* Beyond these a table no longer fits a screen, and covariances would swamp the JSON. */
enum { MOST_CLASSES = 12, MOST_LINES = 60, MOST_COVARIANCES = 100000 };

static bool applies(const lc_model *model) {
    return model->gaussians;
}

static json_t *covariances_json(const lc_gaussians *g) {
    const size_t d = g->features, count = g->shape == LC_ONE_COVARIANCE ? 1 : g->classes;
    if (!g->roots || count * d * d > MOST_COVARIANCES)
        return json_null();
    json_t *all = json_array();
    for (size_t k = 0; k < count; k++) {
        json_t *matrix = json_array();
        for (size_t i = 0; i < d; i++) {
            json_t *row = json_array();
            for (size_t j = 0; j < d; j++)
                row = lc_json_push(row, lc_json_number(lc_gaussian_covariance(g, k, i, j)));
            matrix = lc_json_push(matrix, row);
        }
        all = lc_json_push(all, matrix);
    }
    return all;
}

static json_t *gaussians_json(const lc_model *model, const lc_data *train) {
    (void)train;
    const lc_gaussians *g = model->gaussians;
    const size_t d = g->features;
    /* clang-format off */
    json_t *json = json_pack("{so so so}",
        "priors", lc_json_numbers(g->priors, g->classes),
        "means", lc_json_rows(g->means, g->classes, d, d),
        "shrinkages", lc_json_numbers(g->shrinkages, g->classes));
    return lc_json_merge(json, g->shape != LC_OWN_VARIANCES
        ? json_pack("{so}", "covariances", covariances_json(g))
        : json_pack("{so so}", "deviations", lc_json_rows(g->roots, g->classes, d, d),
                    "frequencies", lc_json_rows(g->frequencies, g->classes, g->levels, g->levels)));
    /* clang-format on */
}

/* Ends a line with a value for each class. */
static void write_values(lc_text_table *table, const lc_gaussians *g, const double *first,
                         size_t stride) {
    for (size_t k = 0; k < g->classes; k++)
        lc_table_number(table, "%.6g", g->priors[k] > 0 ? first[k * stride] : NAN);
    lc_table_end_row(table);
}

static void write_features(lc_text_table *table, const lc_gaussians *g, const lc_schema *terms) {
    char buffer[LC_NAME_BUFFER];
    for (size_t c = 0, j = 0, place = 0; c < (g->levels ? terms->column_count : g->features); c++) {
        const size_t levels = g->levels ? terms->columns[c].level_count : 0;
        for (size_t level = 0; level < levels; level++) {
            lc_table_cell(table, "p(%s = %s)", terms->columns[c].name,
                          terms->columns[c].levels[level]);
            write_values(table, g, g->frequencies + place++, g->levels);
        }
        if (!levels) {
            lc_table_cell(table, "mean %s", lc_feature_name(terms, j, buffer));
            write_values(table, g, g->means + j, g->features);
        }
        if (!levels && g->shape == LC_OWN_VARIANCES) {
            lc_table_cell(table, "  deviation");
            write_values(table, g, g->roots + j, g->features);
        }
        j += levels ? levels - 1 : 1;
    }
}

static void gaussians_text(lc_text *text, const lc_model *model, const lc_data *train) {
    (void)train;
    const lc_gaussians *g = model->gaussians;
    const bool shrunk = model->settings.fit.shrinkage;
    if (model->settings.fit.rank)
        lc_text_printf(text, "\nRows are classified in the first %zu of Fisher's directions.\n",
                       model->settings.fit.rank);
    if (g->classes > MOST_CLASSES) {
        lc_text_printf(text, "\nGaussian classes: --json has their priors%s and means\n",
                       shrunk ? ", shrinkages" : "");
        return;
    }
    lc_text_table table = {0};
    lc_table_cell(&table, "%s", "");
    for (size_t k = 0; k < g->classes; k++)
        lc_table_cell(&table, "%s", model->schema.classes[k]);
    lc_table_end_row(&table);
    lc_table_cell(&table, "prior");
    write_values(&table, g, g->priors, 1);
    if (shrunk) {
        lc_table_cell(&table, "shrinkage");
        write_values(&table, g, g->shrinkages, 1);
    }
    if (g->features <= MOST_LINES)
        write_features(&table, g, lc_model_terms(model));
    lc_text_printf(text, "\nGaussian classes%s\n",
                   g->features <= MOST_LINES ? "" : " (--json has their means)");
    lc_table_finish(&table, text);
}

const lc_report_section lc_gaussians_section = {applies, gaussians_json, gaussians_text};

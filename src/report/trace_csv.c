/* The path of a fit as CSV, a line for each iteration. */
#include <math.h>

#include "file/output.h"
#include "report/report.h"

static void write_row_number(lc_text *csv, const lc_data *train, size_t row) {
    if (row == LC_NO_ROW)
        lc_text_printf(csv, ",");
    else
        lc_text_printf(csv, ",%zu", lc_row_number(train, row));
}

/* How many (b, w) each point holds: none where the weights were too many to keep. */
static size_t scores_traced(const lc_model *model) {
    for (size_t i = 0; i < model->part_count; i++)
        if (model->parts[i].trace.first && model->parts[i].trace.first->theta)
            return model->score_count / model->part_count;
    return 0;
}

/* Numbered rather than named, so that no feature's name can clash with another column's. */
static void write_header(lc_text *csv, const lc_model *model, size_t scores) {
    lc_text_printf(csv, "iteration,seconds,passes,objective,gradient_norm,entered,left%s",
                   model->part_count > 1 ? ",part" : "");
    for (size_t s = 0; s < scores; s++) {
        char suffix[LC_NAME_BUFFER] = "";
        if (scores > 1)
            lc_format(suffix, sizeof suffix, "_%zu", s + 1);
        lc_text_printf(csv, ",b%s", suffix);
        for (size_t j = 0; j < lc_model_terms(model)->feature_count; j++)
            lc_text_printf(csv, ",w%zu%s", j + 1, suffix);
    }
    lc_text_printf(csv, "\n");
}

bool lc_model_write_trace(const lc_model *model, const lc_data *train, const char *path,
                          lc_error *error) {
    if (!lc_has_report(model, train, error))
        return false;
    const size_t scores = scores_traced(model),
                 size = scores * (lc_model_terms(model)->feature_count + 1);
    lc_text csv = {0};
    write_header(&csv, model, scores);
    for (size_t i = 0; i < model->part_count; i++) {
        for (const lc_trace_point *at = model->parts[i].trace.first; at; at = at->next) {
            lc_text_printf(&csv, "%zu,%.6g", at->iteration, at->seconds);
            lc_csv_numbers(&csv, (double[]){at->passes, at->objective, at->gradient_norm}, 3);
            write_row_number(&csv, train, at->entered);
            write_row_number(&csv, train, at->left);
            if (model->part_count > 1)
                lc_text_printf(&csv, ",%zu", i + 1);
            for (size_t j = 0; j < size; j++)
                lc_csv_numbers(&csv, at->theta ? at->theta + j : &(double){NAN}, 1);
            lc_text_append(&csv, "\n", 1);
        }
    }
    return lc_text_write(&csv, path, NULL, error);
}

/* The basis functions that a model's features are. */
#include "report/section.h"

static bool applies(const lc_model *model) {
    return lc_model_is_expanded(model);
}

static json_t *basis_json(const lc_model *model, const lc_data *train) {
    (void)train;
    const lc_expansion *e = &model->pipeline.expansion;
    const size_t count = e->outputs.feature_count;
    json_t *json = json_pack("{so}", "basis",
                             e->degree ? json_sprintf("poly:%zu", e->degree)
                                       : json_sprintf("gauss:%zu", count));
    if (e->degree)
        return json;
    return lc_json_merge(json,
                         json_pack("{so so}", "basis_width", lc_json_number(e->width), "centres",
                                   lc_json_rows(e->centres, count, e->inputs, e->inputs)));
}

static void basis_text(lc_text *text, const lc_model *model, const lc_data *train) {
    (void)train;
    const lc_expansion *e = &model->pipeline.expansion;
    lc_text_printf(text, "\nBasis: %zu ", e->outputs.feature_count);
    if (e->degree)
        lc_text_printf(text, "monomials of the scaled features, up to degree %zu\n", e->degree);
    else
        lc_text_printf(text, "Gaussian bumps of width %.6g; --json has their centres\n", e->width);
}

const lc_report_section lc_basis_section = {applies, basis_json, basis_text};

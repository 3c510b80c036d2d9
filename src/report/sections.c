#include "report/section.h"

extern const lc_report_section lc_linear_section, lc_kernel_section, lc_gaussians_section;

static const lc_report_section *const sections[] = {
    &lc_linear_section,
    &lc_kernel_section,
    &lc_basis_section,
    &lc_gaussians_section,
};

json_t *lc_sections_json(const lc_model *model, const lc_data *train) {
    json_t *json = json_object();
    for (size_t s = 0; model->predictor && s < LC_COUNT(sections); s++)
        if (sections[s]->applies(model))
            json = lc_json_merge(json, sections[s]->json(model, train));
    return json;
}

void lc_sections_text(lc_text *text, const lc_model *model, const lc_data *train) {
    for (size_t s = 0; model->predictor && s < LC_COUNT(sections); s++)
        if (sections[s]->text && sections[s]->applies(model))
            sections[s]->text(text, model, train);
}

/* What one kind of model adds to the report of its fit. To add a section, write its file and list
 * it in sections.c. */
#ifndef LC_REPORT_SECTION_H
#define LC_REPORT_SECTION_H

#include "base/text.h"
#include "file/json.h"
#include "model/model.h"

typedef struct {
    /* Asked only of a model that has a predictor. */
    bool (*applies)(const lc_model *model);

    /* An object of keys, which replace any of the same name. */
    json_t *(*json)(const lc_model *model, const lc_data *train);

    /* Lines after the outcome and the weights, beginning with an empty one; or NULL. */
    void (*text)(lc_text *text, const lc_model *model, const lc_data *train);
} lc_report_section;

/* The model file has its keys too. */
extern const lc_report_section lc_basis_section;

/* All the sections that apply to a model. */
json_t *lc_sections_json(const lc_model *model, const lc_data *train);
void lc_sections_text(lc_text *text, const lc_model *model, const lc_data *train);

#endif

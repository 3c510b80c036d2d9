/* All the sections (see section.h) that apply to a model. */
#ifndef LC_REPORT_SECTIONS_H
#define LC_REPORT_SECTIONS_H

#include "report/section.h"

json_t *lc_sections_json(const lc_model *model, const lc_data *train);
void lc_sections_text(lc_text *text, const lc_model *model, const lc_data *train);

#endif

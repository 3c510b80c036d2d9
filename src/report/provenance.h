/* Provenance as JSON: {version, options, data}. Each function gives NULL without memory. */
#ifndef LC_REPORT_PROVENANCE_H
#define LC_REPORT_PROVENANCE_H

#include "base/provenance.h"
#include "file/json.h"

/* null for NULL. */
json_t *lc_provenance_json(const lc_provenance *provenance);

/* The reverse; NULL where `json` is none. */
const lc_provenance *lc_provenance_from_json(const json_t *json, lc_pool *pool);

/* With no options where they are NULL. `data` and `test` may be NULL too. */
json_t *lc_provenance_of(const lc_options *options, const lc_data *data, const lc_data *test);

/* The fit's own, with the digest of `test` if there is one. */
json_t *lc_model_provenance(const lc_model *model, const lc_data *test);

/* Of predictions for `data`: the threshold in force, and the model's own provenance as `model`. */
json_t *lc_predictions_provenance(const lc_model *model, const lc_data *data);

/* One digest stands for all the data sets, in their order. */
json_t *lc_comparison_provenance(const lc_comparison *comparison);

#endif

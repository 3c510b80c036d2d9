/* The weights of a linear predictor. */
#include "model/linear.h"
#include "report/section.h"

static bool applies(const lc_model *model) {
    return lc_as_linear(model->predictor);
}

static json_t *weights_json(const lc_model *model, const lc_data *train) {
    (void)train;
    const lc_linear *linear = lc_as_linear(model->predictor);
    const size_t d = linear->predictor.features;
    json_t *json =
        json_pack("{so}", "weights", lc_json_rows(linear->theta + 1, model->score_count, d, d + 1));
    if (!linear->direction_count)
        return json;
    return lc_json_merge(
        json, json_pack("{so}", "directions",
                        lc_json_rows(linear->directions, linear->direction_count, d, d)));
}

const lc_report_section lc_linear_section = {applies, weights_json, NULL};

/* The linear predictor in a model file. */
#include "model/linear.h"
#include "store/kind.h"

static bool holds(const lc_model *model) {
    return lc_as_linear(model->predictor);
}

static json_t *save(const lc_model *model) {
    const lc_linear *linear = lc_as_linear(model->predictor);
    const size_t d = linear->predictor.features;
    /* clang-format off */
    return json_pack("{so so}",
        "weights", lc_json_rows(linear->theta + 1, model->score_count, d, d + 1),
        "directions", lc_json_rows(linear->directions, linear->direction_count, d, d));
    /* clang-format on */
}

static lc_predictor *load(lc_stored *r, lc_model *model, size_t features, const double *bias) {
    lc_linear *linear = lc_linear_new(0, 0, &r->pool); /* sizes are not yet to be trusted */
    if (!linear)
        return NULL;
    linear->predictor.features = features;
    linear->predictor.scores = model->score_count;
    linear->theta = lc_stored_rows(r, "weights", model->score_count, features, 1);
    for (size_t s = 0; linear->theta && s < model->score_count; s++)
        *lc_linear_theta(linear, s) = bias[s];
    linear->direction_count = json_array_size(lc_stored_get(r, "directions"));
    linear->directions = lc_stored_rows(r, "directions", linear->direction_count, features, 0);
    return &linear->predictor;
}

const lc_stored_kind lc_stored_linear = {"linear", holds, save, load};

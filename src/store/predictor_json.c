#include "store/parts.h"

#include <math.h>

#include "store/kind.h"

extern const lc_stored_kind lc_stored_linear, lc_stored_kernel, lc_stored_bayes;

/* A file that names no kind has the first. */
static const lc_stored_kind *const kinds[] = {
    &lc_stored_linear,
    &lc_stored_kernel,
    &lc_stored_bayes,
};

json_t *lc_predictor_json(const lc_model *model) {
    size_t k = 0;
    while (k + 1 < LC_COUNT(kinds) && !kinds[k]->holds(model))
        k++;
    json_t *bias = json_array();
    for (size_t s = 0; s < model->score_count; s++) {
        const double b = lc_model_bias(model, s); /* infinite for a class that had no weight */
        bias =
            lc_json_push(bias, isinf(b) ? json_string(b > 0 ? "inf" : "-inf") : lc_json_number(b));
    }
    /* jansson's optional "s*" would leave the name out, unnoticed, without memory. */
    json_t *name = k ? json_pack("{ss}", "predictor", kinds[k]->name) : json_object();
    return lc_json_merge(lc_json_merge(name, json_pack("{so}", "bias", bias)),
                         lc_json_merge(kinds[k]->save(model), lc_gaussians_json(model)));
}

static const double *read_bias(lc_stored *r, size_t count, bool by_pairs) {
    const json_t *array = lc_stored_get(r, "bias");
    double *bias = lc_stored_require(r, json_array_size(array) == count, "bias")
                       ? LC_NEW(&r->pool, double, count)
                       : NULL;
    for (size_t s = 0; bias && s < count; s++) {
        const json_t *b = json_array_get(array, s);
        const bool never = lc_json_equals(b, "-inf"), always = by_pairs && lc_json_equals(b, "inf");
        lc_stored_require(r, never || always || json_is_number(b), "bias");
        bias[s] = never ? -INFINITY : always ? INFINITY : json_number_value(b);
    }
    return bias;
}

void lc_stored_predictor(lc_stored *r, lc_model *model, size_t features) {
    const size_t classes = model->schema.class_count;
    lc_stored_require(r, (model->rule == LC_RULE_SIGN) == (classes == 2), "classes");
    const bool by_pairs = model->rule == LC_RULE_SIGN || model->rule == LC_RULE_OVO;
    model->score_count = by_pairs ? classes * (classes - 1) / 2 : classes;
    const double *bias = read_bias(r, model->score_count, by_pairs);
    lc_stored_gaussians(r, model);
    const json_t *name = lc_stored_get(r, "predictor");
    size_t k = 0;
    while (name && k < LC_COUNT(kinds) && !lc_json_equals(name, kinds[k]->name))
        k++;
    lc_stored_require(r, k < LC_COUNT(kinds), "predictor");
    if (k < LC_COUNT(kinds) && lc_stored_is_sound(r))
        model->predictor = kinds[k]->load(r, model, features, bias);
}

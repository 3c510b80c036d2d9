#include "store/parts.h"

#include <string.h>

#include "report/section.h"

static json_t *scale_json(const char *key, const double *origin, const double *factor, size_t d) {
    if (!factor)
        return json_object();
    return json_pack("{s{so so}}", key, "origin", lc_json_numbers(origin, d), "factor",
                     lc_json_numbers(factor, d));
}

json_t *lc_pipeline_json(const lc_model *model) {
    const lc_pipeline *pipeline = &model->pipeline;
    const lc_expansion *e = &pipeline->expansion;
    json_t *json = scale_json("basis_scale", e->origin, e->factor, e->inputs);
    if (lc_basis_section.applies(model))
        json = lc_json_merge(json, lc_basis_section.json(model, NULL));
    return lc_json_merge(json, scale_json("scale", pipeline->origin, pipeline->factor,
                                          lc_model_terms(model)->feature_count));
}

static void read_scale(lc_stored *r, const char *key, size_t d, double **origin, double **factor) {
    const json_t *scale = lc_stored_get(r, key);
    *origin = lc_stored_numbers(r, json_object_get(scale, "origin"), d, key);
    *factor = lc_stored_numbers(r, json_object_get(scale, "factor"), d, key);
}

static void read_expansion(lc_stored *r, const lc_schema *schema, lc_expansion *e) {
    const char *basis = lc_stored_string(r, lc_stored_get(r, "basis"), "basis");
    e->inputs = schema->feature_count;
    read_scale(r, "basis_scale", e->inputs, &e->origin, &e->factor);
    double degree = 0, count = (double)json_array_size(lc_stored_get(r, "centres"));
    if (basis && strncmp(basis, "poly:", 5) == 0 && lc_parse_number(basis + 5, &degree) &&
        degree >= 1 && degree <= LC_MOST_DEGREE) {
        e->degree = (size_t)degree;
        count = lc_monomial_count(e->inputs, e->degree);
    } else if (lc_stored_require(r, basis && strncmp(basis, "gauss:", 6) == 0, "basis")) {
        e->centres = lc_stored_rows(r, "centres", (size_t)count, e->inputs, 0);
        e->width = lc_stored_number_or_null(r, "basis_width");
        lc_stored_require(r, e->width > 0, "basis_width");
    }
    if (lc_stored_require(r, count >= 1 && count <= LC_MAX_FEATURES, "basis"))
        e->outputs.feature_count = (size_t)count;
}

void lc_stored_pipeline(lc_stored *r, lc_model *model) {
    lc_pipeline *pipeline = &model->pipeline;
    if (lc_stored_get(r, "basis"))
        read_expansion(r, &model->schema, &pipeline->expansion);
    if (lc_stored_get(r, "scale"))
        read_scale(r, "scale", lc_model_terms(model)->feature_count, &pipeline->origin,
                   &pipeline->factor);
}

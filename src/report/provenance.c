#include "report/provenance.h"

#include <inttypes.h>
#include <math.h>

#include "data/digest.h"
#include "file/records.h"
#include "study/compare.h"

static json_t *value_json(const lc_option *option, const char *text) {
    double number;
    if (option && option->type == LC_OPTION_FLAG)
        return json_true();
    const bool numeric =
        option && (option->type == LC_OPTION_COUNT || option->type == LC_OPTION_NUMBER ||
                   option->type == LC_OPTION_SHARE);
    if (!numeric || !lc_parse_number(text, &number))
        return lc_record_text(text);
    const bool whole = option->type == LC_OPTION_COUNT && number >= 0 && number <= option->high;
    return whole ? lc_record_whole(number) : json_real(number);
}

json_t *lc_provenance_json(const lc_provenance *p) {
    if (!p)
        return json_null();
    json_t *options = json_object();
    for (size_t i = 0; options && i < p->count; i++) {
        const lc_option *option = lc_option_find(p->names[i]);
        json_t *value = value_json(option, p->values[i]);
        if (option && option->type == LC_OPTION_LIST) {
            json_t *earlier = json_object_get(options, p->names[i]);
            value = lc_json_push(earlier ? json_incref(earlier) : json_array(), value);
        }
        options = lc_record_put(options, p->names[i], value);
    }
    return json_pack("{ss so ss?}", "version", p->version, "options", options, "data",
                     *p->data ? p->data : NULL);
}

const lc_provenance *lc_provenance_from_json(const json_t *json, lc_pool *pool) {
    const char *version = json_string_value(json_object_get(json, "version")), *name;
    const char *data = json_string_value(json_object_get(json, "data"));
    json_t *options = json_object_get(json, "options"), *value;
    lc_provenance *p = version && data ? LC_NEW(pool, lc_provenance, 1) : NULL;
    if (!p)
        return NULL;
    p->version = lc_pool_string(pool, version);
    lc_format(p->data, sizeof p->data, "%s", data);
    p->names = LC_NEW(pool, const char *, json_object_size(options));
    p->values = LC_NEW(pool, const char *, json_object_size(options));
    json_object_foreach(options, name, value) {
        if (pool->failed || json_is_array(value))
            continue;
        const lc_number_text number = lc_digits(json_number_value(value));
        p->names[p->count] = lc_pool_string(pool, name);
        p->values[p->count++] =
            lc_pool_string(pool, json_is_string(value)   ? json_string_value(value)
                                 : json_is_number(value) ? number.text
                                                         : "");
    }
    return p;
}

static json_t *with_test(json_t *json, const lc_data *test) {
    if (!test || !json_is_object(json))
        return json;
    return lc_record_put(json, "test", json_sprintf("%016" PRIx64, lc_data_digest(test, 1)));
}

static json_t *from_digest(const lc_options *options, const uint64_t *digest) {
    lc_pool pool = {0};
    lc_options defaults;
    lc_provenance *p = lc_provenance_new(lc_options_or_defaults(options, &defaults), true,
                                         digest ? *digest : 0, &pool);
    if (p && !options)
        p->count = 0;
    if (p && !digest)
        *p->data = '\0';
    json_t *json = p ? lc_provenance_json(p) : NULL;
    lc_pool_free(&pool);
    return json;
}

json_t *lc_provenance_of(const lc_options *options, const lc_data *data, const lc_data *test) {
    const uint64_t digest = data ? lc_data_digest(data, options ? options->fit.threads : 1) : 0;
    return with_test(from_digest(options, data ? &digest : NULL), test);
}

json_t *lc_model_provenance(const lc_model *model, const lc_data *test) {
    return with_test(lc_provenance_json(model->provenance), test);
}

json_t *lc_predictions_provenance(const lc_model *model, const lc_data *data) {
    const double threshold = lc_model_threshold(model);
    json_t *options = isnan(threshold) ? json_object() : json_pack("{sf}", "threshold", threshold);
    return lc_json_merge(
        lc_provenance_of(NULL, data, NULL),
        json_pack("{so so}", "options", options, "model", lc_provenance_json(model->provenance)));
}

json_t *lc_comparison_provenance(const lc_comparison *comparison) {
    const lc_instance *first = comparison->instances;
    uint64_t digest = 0;
    for (const lc_instance *instance = first; instance; instance = instance->next) {
        const uint64_t own = lc_data_digest(instance->data, comparison->options->fit.threads);
        digest = instance == first ? own : lc_digest_join(digest, own);
    }
    return with_test(from_digest(comparison->options, first ? &digest : NULL),
                     first ? first->test : NULL);
}

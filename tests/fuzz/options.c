/* An option's list or range is refused with a message, or else used. The first byte, as a digit,
 * chooses the option. */
#include "fuzz.h"

/* A model, or NULL for the options of generators and figures. */
static const char *const uses[][2] = {
    {"start", "logistic"}, {"class-weight", "lsq"}, {"priors", "lda"}, {"basis", "lsq"},
    {"scale", "lsq"},      {"shrinkage", "lda"},    {"means", NULL},   {"covariances", NULL},
    {"xrange", NULL},      {"size", NULL}};

static bool fit(const char *name, const lc_options *options, lc_error *error) {
    static const double x[] = {0, 0, 1, 0, 0, 1, 3, 3, 4, 3, 3, 4};
    static const char *const labels[] = {"a", "a", "b", "b", "a", "b"};
    lc_data *data = lc_data_from_dense(6, 2, x, NULL, NULL, NULL);
    require(data && lc_data_set_text_labels(data, labels, NULL));
    lc_model *model = lc_fit(name, data, options, error);
    const bool fitted = model;
    lc_model_free(model);
    lc_data_free(data);
    return fitted;
}

static bool generate(const lc_options *options, lc_error *error) {
    lc_data *data = lc_data_generate("gaussian", options, error);
    const bool generated = data;
    if (generated)
        require_sound(data, true);
    lc_data_free(data);
    return generated;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (!size)
        return 0;
    const char *const *use = uses[(uint8_t)(bytes[0] - '0') % LC_COUNT(uses)];
    char *value = strndup((const char *)bytes + 1, size - 1);
    lc_options *options = lc_options_new(NULL);
    require(value && options && lc_options_set(options, "time-limit", "1", NULL));
    lc_error error = {0};
    const bool used =
        lc_options_set(options, use[0], value, &error) &&
        (use[1] ? fit(use[1], options, &error)
                : lc_plot_check("a.svg", options, &error) && generate(options, &error));
    require(used || has_message(&error));
    lc_options_free(options);
    free(value);
    return 0;
}

#include "classifier/table.h"

#include <string.h>

#include "base/text.h"
#include "solver/table.h"

extern const lc_model_type lc_lsq, lc_logistic, lc_svm, lc_perceptron_model, lc_lda, lc_probit,
    lc_qda, lc_naive_bayes;

/* New models go last, since programs may count on the places. */
static const lc_model_type *const types[] = {&lc_lsq, &lc_logistic, &lc_svm, &lc_perceptron_model,
                                             &lc_lda, &lc_probit,   &lc_qda, &lc_naive_bayes};

_Static_assert(LC_COUNT(types) <= LC_MOST_MODEL_TYPES, "a list of models must hold them all");

const char *lc_model_name_at(size_t index) {
    return index < LC_COUNT(types) ? types[index]->name : NULL;
}

static bool lists(const lc_model_type *type, const char *option) {
    const char *const *name = type->options;
    while (*name && strcmp(*name, option) != 0)
        name++;
    return *name;
}

/* Writes "a, b and c": the models that list the option, or all where it is NULL. Returns how many.
 */
static size_t name_models(const char *option, char *text, size_t size) {
    const char *names[LC_COUNT(types)];
    size_t count = 0;
    for (size_t t = 0; t < LC_COUNT(types); t++)
        if (!option || lists(types[t], option))
            names[count++] = types[t]->name;
    for (size_t i = 0, length = 0; size && i < count; i++)
        length += lc_format(text + length, size - length, "%s%s",
                            i == 0          ? ""
                            : i + 1 < count ? ", "
                                            : " and ",
                            names[i]);
    return count;
}

const lc_model_type *lc_model_type_find(const char *name, lc_error *error) {
    for (size_t t = 0; t < LC_COUNT(types); t++)
        if (strcmp(name, types[t]->name) == 0)
            return types[t];
    char names[256];
    name_models(NULL, names, sizeof names);
    return lc_null(error, LC_ERROR_USAGE, "there is no model '%s'; the models are %s", name, names);
}

const char *lc_solver_name_at(const char *model, size_t index) {
    const lc_model_type *type = lc_model_type_find(model, NULL);
    return type ? lc_solver_name_for(type->losses[0], index) : NULL;
}

bool lc_type_takes(const lc_model_type *type, const char *option) {
    return lists(type, option) || name_models(option, NULL, 0) == 0;
}

bool lc_model_takes(const char *model, const char *option) {
    const lc_model_type *type = lc_model_type_find(model, NULL);
    return type && lc_type_takes(type, option);
}

static const lc_option *foreign_option(const lc_model_type *type, const lc_options *options) {
    for (size_t t = 0; t < LC_COUNT(types); t++)
        for (const char *const *name = types[t]->options; *name; name++)
            if (!lists(type, *name) && !lc_option_is_default(options, lc_option_find(*name)))
                return lc_option_find(*name);
    return NULL;
}

bool lc_type_accepts(const lc_model_type *type, const lc_options *options, lc_error *error) {
    const lc_option *option = foreign_option(type, options);
    if (!option)
        return true;
    const char *name = option->info.name;
    char names[256];
    name_models(name, names, sizeof names);
    return lc_fail(error, LC_ERROR_USAGE, "%s%s is for %s", name[1] ? "--" : "-", name, names);
}

void lc_type_adapt(const lc_model_type *type, lc_options *options) {
    for (const lc_option *option; (option = foreign_option(type, options));)
        lc_option_reset(options, option);
}

#include "study/model_list.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "solver/table.h"

const char *lc_outcome_name(lc_outcome outcome) {
    return outcome == LC_FAILED ? "failed" : lc_status_name((lc_status)outcome);
}

static bool enter(lc_model_list *model_list, const char *name, lc_error *error) {
    const lc_model_type *type = lc_model_type_find(name, error);
    if (!type)
        return false;
    for (size_t i = 0; i < model_list->count; i++)
        if (model_list->types[i] == type)
            return lc_fail(error, LC_ERROR_USAGE, "the model %s is named twice", name);
    model_list->types[model_list->count++] = type;
    return true;
}

bool lc_model_list_parse(lc_model_list *model_list, const char *models, lc_error *error) {
    lc_pool pool = {0};
    size_t count;
    char **names = lc_split(&pool, models, ',', &count);
    bool ok = names || lc_fail_memory(error);
    model_list->count = 0;
    for (size_t i = 0; ok && i < count; i++)
        ok = enter(model_list, names[i], error);
    lc_pool_free(&pool);
    return ok;
}

bool lc_model_list_has_solver(const lc_model_list *model_list, const lc_fit_options *options,
                              const char *solver, lc_error *error) {
    bool found = strcmp(solver, "auto") == 0;
    lc_text names = {0};
    for (size_t i = 0; i < model_list->count; i++) {
        const lc_model_type *type = model_list->types[i];
        const char *name, *separator = "";
        lc_text_printf(&names, "; %s has", type->name);
        for (size_t l = 0; l < LC_COUNT(type->losses) && type->losses[l]; l++)
            for (size_t s = 0; (!options || !type->losses[1] || (int)l == options->loss) &&
                               (name = lc_solver_name_for(type->losses[l], s));
                 s++) {
                found |= strcmp(name, solver) == 0;
                lc_text_printf(&names, "%s %s", separator, name);
                separator = ",";
            }
    }
    if (!found)
        lc_error_set(error, LC_ERROR_USAGE, "there is no solver '%s'%s", solver,
                     names.failed ? "" : names.chars);
    lc_text_free(&names);
    return found;
}

void lc_model_list_adapt(const lc_model_list *model_list, const lc_model_type *type,
                         lc_options *options) {
    if (model_list->count > 1)
        lc_type_adapt(type, options);
}

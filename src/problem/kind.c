#include "problem/kind.h"

#include <string.h>

#include "base/error.h"

const char *lc_model_name_at(size_t index) {
    static const char *const names[LC_KIND_COUNT] = {"lsq", "logistic", "svm", "perceptron", "lda"};
    return index < LC_KIND_COUNT ? names[index] : NULL;
}

bool lc_kind_parse(const char *name, lc_kind *kind, lc_error *error) {
    for (*kind = 0; *kind < LC_KIND_COUNT; ++*kind)
        if (strcmp(name, lc_model_name_at(*kind)) == 0)
            return true;
    return lc_fail(error, LC_ERROR_USAGE,
                   "there is no model '%s'; the models are lsq, logistic, svm, perceptron and lda",
                   name);
}

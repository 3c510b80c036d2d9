#ifndef LC_PROBLEM_KIND_H
#define LC_PROBLEM_KIND_H

#include "linclass.h"

typedef enum { LC_LSQ, LC_LOGISTIC, LC_SVM, LC_PERCEPTRON, LC_LDA, LC_KIND_COUNT } lc_kind;

/* The inverse is lc_model_name_at. An unknown name is a usage error that lists the real ones. */
bool lc_kind_parse(const char *name, lc_kind *kind, lc_error *error);

#endif

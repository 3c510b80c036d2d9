#ifndef LC_BASE_OPTIONS_STUDY_H
#define LC_BASE_OPTIONS_STUDY_H

#include "base/option.h"

typedef struct {
    bool unused;
} lc_study_options;

extern const lc_option lc_study_option_rows[];

#endif

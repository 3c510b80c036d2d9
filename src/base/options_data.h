#ifndef LC_BASE_OPTIONS_DATA_H
#define LC_BASE_OPTIONS_DATA_H

#include "base/option.h"

typedef struct {
    bool unused;
} lc_data_options;

extern const lc_option lc_data_option_rows[];

#endif

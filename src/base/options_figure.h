#ifndef LC_BASE_OPTIONS_FIGURE_H
#define LC_BASE_OPTIONS_FIGURE_H

#include "base/option.h"

typedef struct {
    bool unused;
} lc_figure_options;

extern const lc_option lc_figure_option_rows[];

#endif

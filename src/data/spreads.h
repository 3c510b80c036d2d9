/* How widely the features vary, once scaled. */
#ifndef LC_DATA_SPREADS_H
#define LC_DATA_SPREADS_H

#include "base/options.h"
#include "data/data.h"

typedef struct {
    double widest, typical; /* as powers of ten; the typical one is the geometric mean */
    size_t widest_feature;
} lc_spreads;

bool lc_spreads_measure(lc_spreads *spreads, const lc_data *data, const lc_fit_options *options,
                        lc_error *error);

/* Suggests scaling where none was chosen and one feature dwarfs the others. */
void lc_spreads_remark(const lc_data *data, const lc_options *options);

#endif

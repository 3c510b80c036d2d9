#include "data/spreads.h"

#include <math.h>

#include "base/threads.h"
#include "data/scaling.h"

/* A feature this much wider than the typical one is hardly penalised beside it. */
static const double DWARFING = 20;

/* A sparse feature's variance is mostly that of its zeros, so its typical size is its reach. A
 * table is judged alike however it is stored. */
static lc_spreads measure(const lc_design *design, bool sparse) {
    double sum = 0, count = 0;
    size_t widest = 1;
    for (size_t j = 1; j < design->cols; j++) {
        if (design->spread[j] > 0) {
            widest = design->spread[j] > design->spread[widest] ? j : widest;
            sum += log10(sparse ? design->reach[j] : design->spread[j]);
            count++;
        }
    }
    return count > 0 ? (lc_spreads){log10(design->spread[widest]), sum / count, widest - 1}
                     : (lc_spreads){0};
}

bool lc_spreads_measure(lc_spreads *spreads, const lc_data *data, const lc_fit_options *options,
                        lc_error *error) {
    lc_pool pool = {0};
    lc_scaling scaling;
    const bool learnt = lc_scaling_learn(&scaling, data, NULL, data->x.rows, options->scale,
                                         lc_thread_count(options->threads), &pool, error);
    if (learnt)
        *spreads = measure(&scaling.design, data->x.start && !data->schema.column_count);
    lc_pool_free(&pool);
    return learnt;
}

void lc_spreads_remark(const lc_data *data, const lc_options *options) {
    lc_spreads spreads;
    /* Features without names, such as pixels and word counts, are in one unit. */
    if (lc_options_get(options, "scale") || !data->schema.feature_names ||
        !lc_spreads_measure(&spreads, data, &options->fit, NULL))
        return;
    const double ratio = pow(10, spreads.widest - spreads.typical);
    if (ratio >= DWARFING)
        lc_notify(options, LC_NOTE,
                  "'%s' varies %.0f times as widely as a typical feature, which skews a penalty "
                  "and slows some solvers; --scale standard evens that out",
                  data->schema.feature_names[spreads.widest_feature], ratio);
}

/* The range of C where none is given. A feature of variance v gives the loss a curvature of about
 * C·n·v against the penalty's 1. So the range starts where that is small for the widest feature,
 * and ends where one row alone outweighs the penalty on a typical feature. */
#include <math.h>

#include "base/text.h"
#include "base/threads.h"
#include "data/scaling.h"
#include "study/plan.h"

static const double NEGLIGIBLE_LOSS = 0.1, DOMINANT_LOSS = 30;

/* Up to this many decades get two values each; wider ranges get one. */
enum { FINE_DECADES = 10, MOST_VALUES = 31, LARGEST_DECADE = 99 };

/* A sparse feature's variance is mostly that of its zeros, so its typical size is its reach. */
static void measure(const lc_design *design, double *widest, double *typical) {
    double sum = 0, count = 0;
    *widest = -INFINITY;
    for (size_t j = 1; j < design->cols; j++) {
        if (design->spread[j] > 0) {
            *widest = fmax(*widest, log10(design->spread[j]));
            sum += log10(design->x->start ? design->reach[j] : design->spread[j]);
            count++;
        }
    }
    *widest = count > 0 ? *widest : 0;
    *typical = count > 0 ? sum / count : 0;
}

bool lc_grid_add_default_c(lc_grid *grid, const lc_data *data, const lc_fit_options *options,
                           lc_pool *pool, lc_error *error) {
    lc_scaling scaling;
    if (!lc_scaling_learn(&scaling, data, NULL, data->x.rows, options->scale,
                          lc_thread_count(options->threads), pool, error))
        return false;
    double widest, typical;
    measure(&scaling.design, &widest, &typical);

    /* Under the L1 penalty it is the loss's slope that counts, which grows as √v. */
    const double power = options->penalty == LC_PENALTY_L1 ? 1 : 2;
    const double start = log10(NEGLIGIBLE_LOSS / (double)data->x.rows) - power * widest;
    const double end = log10(DOMINANT_LOSS) - power * typical;
    const double low = fmin(fmax(round(start), -LARGEST_DECADE), LARGEST_DECADE - 1);
    const double high = fmin(fmax(ceil(end), low + 1), LARGEST_DECADE);
    const double steps = high - low > FINE_DECADES ? high - low : 2 * (high - low);

    char spec[64];
    lc_format(spec, sizeof spec, "C=1e%.0f:1e%.0f:log%.0f", low, high,
              fmin(steps + 1, MOST_VALUES));
    return lc_grid_parse(grid, spec, pool, error);
}

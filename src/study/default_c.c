/* The range of C where none is given. A feature of variance v gives the loss a curvature of about
 * C·n·v against the penalty's 1. So the range starts where that is small for the widest feature,
 * and ends where one row alone outweighs the penalty on a typical feature. */
#include <math.h>

#include "base/text.h"
#include "data/spreads.h"
#include "study/plan.h"

static const double NEGLIGIBLE_LOSS = 0.1, DOMINANT_LOSS = 30;

/* Up to this many decades get two values each; wider ranges get one. */
enum { FINE_DECADES = 10, MOST_VALUES = 31, LARGEST_DECADE = 99 };

bool lc_grid_add_default_c(lc_grid *grid, const lc_data *data, const lc_fit_options *options,
                           lc_pool *pool, lc_error *error) {
    lc_spreads spreads;
    if (!lc_spreads_measure(&spreads, data, options, error))
        return false;

    /* Under the L1 penalty it is the loss's slope that counts, which grows as √v. */
    const double power = options->penalty != LC_PENALTY_L2 ? 1 : 2;
    const double start = log10(NEGLIGIBLE_LOSS / (double)data->x.rows) - power * spreads.widest;
    const double end = log10(DOMINANT_LOSS) - power * spreads.typical;
    const double low = fmin(fmax(round(start), -LARGEST_DECADE), LARGEST_DECADE - 1);
    const double high = fmin(fmax(ceil(end), low + 1), LARGEST_DECADE);
    const double steps = high - low > FINE_DECADES ? high - low : 2 * (high - low);

    char spec[64];
    lc_format(spec, sizeof spec, "C=1e%.0f:1e%.0f:log%.0f", low, high,
              fmin(steps + 1, MOST_VALUES));
    return lc_grid_parse(grid, spec, pool, error);
}

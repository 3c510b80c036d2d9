#include "data/scaling.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "linalg/columns.h"

/* Beyond these, squares and their products with C leave the range of a double. */
static const double LARGEST = 1e100, SMALLEST = 1e-100;

typedef struct {
    bool standard, minmax;
    double divisor;
} scale_rule;

static bool parse(const char *scale, scale_rule *rule, lc_error *error) {
    *rule = (scale_rule){strcmp(scale, "standard") == 0, strcmp(scale, "minmax") == 0, 1};
    if (rule->standard || rule->minmax || strcmp(scale, "none") == 0 ||
        (lc_parse_number(scale, &rule->divisor) && rule->divisor > 0))
        return true;
    return lc_fail(error, LC_ERROR_USAGE,
                   "--scale takes none, standard, minmax or a number above 0, not '%s'", scale);
}

static bool within_range(const lc_data *data, size_t j, double size, double range,
                         lc_error *error) {
    char buffer[LC_NAME_BUFFER];
    if (size <= LARGEST && (range == 0 || range >= SMALLEST))
        return true;
    return lc_fail(error, LC_ERROR_INPUT,
                   "%s: feature '%s' is too %s to compute with (the limits are %g and %g); give it "
                   "in other units, or use --scale minmax",
                   data->name, lc_feature_name(&data->schema, j, buffer),
                   size <= LARGEST ? "small" : "large", SMALLEST, LARGEST);
}

bool lc_scaling_learn(lc_scaling *scaling, const lc_data *data, const size_t *rows, size_t count,
                      const char *scale, size_t threads, lc_pool *pool, lc_error *error) {
    scale_rule rule;
    if (!parse(scale, &rule, error))
        return false;
    const size_t d = data->x.cols;
    double *centre = LC_NEW(pool, double, d), *factor = LC_NEW(pool, double, d);
    double *reach = LC_NEW(pool, double, d + 1), *spread = LC_NEW(pool, double, d + 1);
    double *magnitude = LC_NEW(pool, double, d + 1);
    *scaling = (lc_scaling){{&data->x, rows, count, d + 1, centre, factor, true, reach, spread,
                             magnitude, 1, NULL, NULL},
                            LC_NEW(pool, double, d),
                            LC_NEW(pool, double, d + 1),
                            LC_NEW(pool, double, d)};
    lc_pool scratch = {0};
    lc_columns c;
    bool ok = (!pool->failed &&
               lc_columns_measure(&data->x, rows, count, data->weight, threads, &c, &scratch)) ||
              lc_fail_memory(error);
    if (ok)
        reach[0] = spread[0] = magnitude[0] = 1;
    for (size_t j = 0; ok && j < d; j++) {
        const double range = c.high[j] - c.low[j];
        const double sd = c.sd[j] > 0 && isfinite(c.sd[j]) ? c.sd[j] : range; /* squares overflow */
        const double divisor = rule.standard ? sd : rule.minmax ? range : rule.divisor;
        factor[j] = divisor > 0 ? 1 / divisor : 1;
        scaling->dense_origin[j] = rule.standard ? c.mean[j] : rule.minmax ? c.low[j] : 0;
        if (c.full[j]) /* shifting a sparse column would fill its gaps */
            centre[j] = c.mean[j];
        if (c.full[j] || data->schema.column_count) /* a table is posed alike however stored */
            scaling->origin[j] = scaling->dense_origin[j];
        scaling->offset[j + 1] = (centre[j] - scaling->origin[j]) * factor[j];
        scaling->design.plain &= centre[j] == 0 && factor[j] == 1 && scaling->origin[j] == 0;
        reach[j + 1] = fmax(c.high[j] - centre[j], centre[j] - c.low[j]) * factor[j];
        spread[j + 1] = sd * factor[j];
        magnitude[j + 1] = fmax(fabs(c.low[j]), fabs(c.high[j])) * factor[j];
        ok = within_range(data, j, magnitude[j + 1] + reach[j + 1], range * factor[j], error);
    }
    lc_pool_free(&scratch);
    return ok;
}

void lc_to_file_units(const lc_design *design, double *theta) {
    long double bias = theta[0];
    for (size_t j = 1; j < design->cols; j++) {
        theta[j] = theta[j] * design->factor[j - 1] + 0.0; /* adding 0 turns −0 into 0 */
        bias -= (long double)design->centre[j - 1] * theta[j];
    }
    theta[0] = (double)bias;
}

void lc_from_file_units(const lc_design *design, double *theta) {
    long double bias = theta[0];
    for (size_t j = 1; j < design->cols; j++) {
        bias += (long double)design->centre[j - 1] * theta[j];
        theta[j] /= design->factor[j - 1];
    }
    theta[0] = (double)bias;
}

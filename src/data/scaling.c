#include "data/scaling.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "linalg/columns.h"
#include "linalg/vector.h"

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
    j = data->feature_of_column ? data->feature_of_column[j] : j;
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
                             magnitude, .threads = 1},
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
        reach[j + 1] = lc_larger(c.high[j] - centre[j], centre[j] - c.low[j]) * factor[j];
        spread[j + 1] = sd * factor[j];
        magnitude[j + 1] = lc_larger(fabs(c.low[j]), fabs(c.high[j])) * factor[j];
        ok = within_range(data, j, magnitude[j + 1] + reach[j + 1], range * factor[j], error);
    }
    lc_pool_free(&scratch);
    return ok;
}

/* ---- Beside an offset such as a timestamp's, the bias in the file's units is huge, and rounding
 * it moves every score. But the last bits of that column's weight move the bias by as much, and
 * the scores by next to nothing. So they are chosen to give a bias that a double can hold. ---- */

/* How far a score may move on the way: what the SVM's check allows a margin for rounding. */
static const double MOST_DRIFT = 1e-7;

/* So many steps in its last bit change a weight by about 1e-11 of itself. */
enum { MOST_NUDGES = 1 << 16 };

typedef struct {
    double rounded, rest;
} wide_sum;

static wide_sum add(double a, double b) {
    const double sum = a + b, b_taken = sum - a;
    return (wide_sum){sum, (a - (sum - b_taken)) + (b - b_taken)};
}

static wide_sum add_product(wide_sum sum, double a, double b) {
    const double product = a * b;
    const wide_sum top = add(sum.rounded, product);
    return add(top.rounded, top.rest + sum.rest + fma(a, b, -product));
}

typedef struct {
    double bias, drift;
    size_t nudged; /* the entry of θ, or 0 for none */
    double weight; /* its value */
} writing;

static writing best_writing(const lc_design *design, const double *theta) {
    wide_sum bias = {theta[0], 0};
    size_t heaviest = 0;
    double most = 0;
    for (size_t j = 1; j < design->cols; j++) {
        const double centre = design->centre[j - 1], weight = theta[j] * design->factor[j - 1];
        if (centre != 0)
            bias = add_product(bias, -centre, weight);
        if (fabs(centre * weight) > most) {
            most = fabs(centre * weight);
            heaviest = j;
        }
    }
    writing best = {.bias = bias.rounded, .drift = fabs(bias.rest)};
    if (!heaviest || best.drift <= MOST_DRIFT)
        return best;
    const double factor = design->factor[heaviest - 1], exact = theta[heaviest] * factor;
    double weight = exact, tilt = 0; /* how far the nudge itself moves a score */
    for (int k = 0; k < MOST_NUDGES && tilt < best.drift; k++) {
        weight = nextafter(weight, 2 * weight);
        const wide_sum moved = add_product(bias, design->centre[heaviest - 1], exact - weight);
        tilt = fabs(weight - exact) * design->reach[heaviest] / factor;
        if (tilt + fabs(moved.rest) < best.drift)
            best = (writing){moved.rounded, tilt + fabs(moved.rest), heaviest, weight};
    }
    return best;
}

bool lc_survives_file_units(const lc_design *design, const double *theta) {
    return best_writing(design, theta).drift <= MOST_DRIFT;
}

void lc_to_file_units(const lc_design *design, double *theta) {
    const writing best = best_writing(design, theta);
    for (size_t j = 1; j < design->cols; j++) /* adding 0 turns −0 into 0 */
        theta[j] = j == best.nudged ? best.weight : theta[j] * design->factor[j - 1] + 0.0;
    theta[0] = best.bias;
}

void lc_from_file_units(const lc_design *design, double *theta) {
    wide_sum bias = {theta[0], 0};
    for (size_t j = 1; j < design->cols; j++) {
        bias = add_product(bias, design->centre[j - 1], theta[j]);
        theta[j] /= design->factor[j - 1];
    }
    theta[0] = bias.rounded;
}

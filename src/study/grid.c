#include "study/grid.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <string.h>

#include "base/text.h"

/* Few enough that 1e-4:1e2:log13 holds 0.001 itself, whatever the last bits of pow() are. */
enum { RANGE_DIGITS = 13 };

bool lc_option_shapes_fit(const lc_option_info *info) {
    return lc_is_among(info->group, "model|solver|limits|seed");
}

bool lc_option_shapes_draw(const lc_option_info *info) {
    return strcmp(info->group, "generator") == 0;
}

static bool may_vary(const lc_option_info *info) {
    return info->argument && (lc_option_shapes_fit(info) || lc_option_shapes_draw(info) ||
                              strcmp(info->name, LC_FEATURES_AXIS) == 0);
}

bool lc_axis_is_numeric(const char *name) {
    const lc_option *option = lc_option_find(name);
    return option && (option->type == LC_OPTION_NUMBER || option->type == LC_OPTION_SHARE ||
                      option->type == LC_OPTION_COUNT);
}

static bool refuse_name(const char *name, lc_error *error) {
    lc_text names = {0};
    const lc_option_info *info;
    for (size_t i = 0; (info = lc_option_at(i)); i++)
        if (may_vary(info))
            lc_text_printf(&names, "%s%s", names.length ? ", " : "", info->name);
    lc_error_set(error, LC_ERROR_USAGE, "--grid cannot vary '%s'; it can vary %s", name,
                 names.failed ? "a model's options" : names.chars);
    lc_text_free(&names);
    return false;
}

static bool refuse_size(lc_error *error) {
    return lc_fail(error, LC_ERROR_USAGE, "a grid may have at most %d points", LC_MAX_POINTS);
}

static bool parse_list(lc_grid_axis *axis, const char *list, lc_pool *pool, lc_error *error) {
    size_t count;
    char **values = lc_split(pool, list, ',', &count);
    axis->values = LC_NEW(pool, const char *, count);
    for (size_t i = 0; i < count && values && axis->values; i++) {
        const char *value = values[i];
        double number;
        if (!*value)
            return lc_fail(error, LC_ERROR_USAGE, "--grid %s has an empty value", axis->name);
        if (lc_axis_is_numeric(axis->name) && lc_parse_number(value, &number))
            value = lc_pool_string(pool, lc_digits(number).text);
        if (!value)
            break;
        size_t earlier = 0;
        while (earlier < axis->count && strcmp(axis->values[earlier], value) != 0)
            earlier++;
        if (earlier == axis->count)
            axis->values[axis->count++] = value;
    }
    return !pool->failed || lc_fail_memory(error);
}

typedef struct {
    double first, last, count;
    bool logarithmic;
} range;

static bool read_range(range *r, char *const *parts, size_t count) {
    if (count != 3 || !lc_parse_number(parts[0], &r->first) || !lc_parse_number(parts[1], &r->last))
        return false;
    r->logarithmic = strncmp(parts[2], "log", 3) == 0;
    return (r->logarithmic || strncmp(parts[2], "lin", 3) == 0) &&
           lc_parse_number(parts[2] + 3, &r->count) && r->count >= 1 && r->count == floor(r->count);
}

static double range_value(const range *r, size_t place) {
    if (place == 0)
        return r->first;
    const double before = (double)place, after = r->count - 1 - before;
    if (after == 0)
        return r->last;
    if (r->logarithmic)
        return pow(10, (after * log10(r->first) + before * log10(r->last)) / (r->count - 1));
    const double sum = after * r->first + before * r->last;
    const bool cancels = fabs(sum) < pow(10, -RANGE_DIGITS) * fabs(after * r->first);
    return cancels ? 0 : sum / (r->count - 1);
}

static bool parse_range(lc_grid_axis *axis, const char *spec, bool whole, lc_pool *pool,
                        lc_error *error) {
    size_t part_count;
    char **parts = lc_split(pool, spec, ':', &part_count);
    range r;
    if (!parts)
        return lc_fail_memory(error);
    if (!read_range(&r, parts, part_count))
        return lc_fail(error, LC_ERROR_USAGE,
                       "'%s' is no range; write FIRST:LAST:logN or FIRST:LAST:linN for N values, "
                       "as in C=1e-4:1e2:log13",
                       spec);
    if (r.logarithmic && (r.first <= 0 || r.last <= 0))
        return lc_fail(error, LC_ERROR_USAGE, "both ends of the range '%s' must be above 0", spec);
    if (r.count > LC_MAX_POINTS)
        return refuse_size(error);
    axis->values = LC_NEW(pool, const char *, (size_t)r.count);
    for (size_t place = 0; place < (size_t)r.count && !pool->failed; place++) {
        const double value = range_value(&r, place);
        lc_number_text number;
        lc_format(number.text, sizeof number.text, "%.*g", RANGE_DIGITS,
                  whole ? round(value) : value);
        if (!axis->count || strcmp(axis->values[axis->count - 1], number.text) != 0)
            axis->values[axis->count++] = lc_pool_string(pool, number.text);
    }
    return !pool->failed || lc_fail_memory(error);
}

bool lc_axis_is_allowed(const lc_grid_axis *axis, lc_error *error) {
    bool allowed = true;
    for (size_t i = 0; allowed && i < axis->count; i++) {
        lc_options *trial = lc_options_new(error);
        allowed = trial && lc_options_set(trial, axis->name, axis->values[i], error);
        lc_options_free(trial);
    }
    return allowed;
}

bool lc_grid_parse(lc_grid *grid, const char *spec, lc_pool *pool, lc_error *error) {
    size_t count;
    char **sides = lc_split(pool, spec, '=', &count);
    if (!sides)
        return lc_fail_memory(error);
    if (count < 2)
        return lc_fail(error, LC_ERROR_USAGE,
                       "--grid takes NAME=VALUES, as in C=0.1,1,10 or C=1e-4:1e2:log13, not '%s'",
                       spec);
    const lc_option *option = lc_option_find(sides[0]);
    if (!option || !may_vary(&option->info))
        return refuse_name(sides[0], error);
    const char *values = strchr(spec, '=') + 1;
    lc_grid_axis axis = {.name = option->info.name};
    const bool parsed =
        strchr(values, ':') && strcmp(axis.name, "basis") != 0 &&
                strcmp(axis.name, LC_FEATURES_AXIS) != 0
            ? parse_range(&axis, values, option->type == LC_OPTION_COUNT, pool, error)
            : parse_list(&axis, values, pool, error);
    return parsed && lc_axis_is_allowed(&axis, error) && lc_grid_add(grid, axis, error);
}

bool lc_grid_add(lc_grid *grid, lc_grid_axis axis, lc_error *error) {
    if (lc_grid_has(grid, axis.name))
        return lc_fail(error, LC_ERROR_USAGE, "the grid names %s twice", axis.name);
    if (grid->axis_count == LC_MAX_AXES ||
        lc_product(grid->point_count, axis.count) > LC_MAX_POINTS)
        return refuse_size(error);
    grid->axes[grid->axis_count++] = axis;
    grid->point_count *= axis.count;
    return true;
}

size_t lc_grid_find(const lc_grid *grid, const char *name) {
    size_t axis = 0;
    while (axis < grid->axis_count && strcmp(grid->axes[axis].name, name) != 0)
        axis++;
    return axis;
}

/* How far apart two points are that differ by one place along `axis`. */
static size_t stride_of(const lc_grid *grid, size_t axis) {
    size_t stride = 1;
    while (++axis < grid->axis_count)
        stride *= grid->axes[axis].count;
    return stride;
}

size_t lc_grid_place(const lc_grid *grid, size_t axis, size_t point) {
    return point / stride_of(grid, axis) % grid->axes[axis].count;
}

const char *lc_grid_value(const lc_grid *grid, size_t axis, size_t point) {
    return grid->axes[axis].values[lc_grid_place(grid, axis, point)];
}

double lc_grid_number(const lc_grid *grid, size_t axis, size_t point) {
    return axis < grid->axis_count ? lc_number_or_nan(lc_grid_value(grid, axis, point)) : NAN;
}

lc_phrase lc_grid_label(const lc_grid *grid, size_t axis, size_t point) {
    const char *value = lc_grid_value(grid, axis, point);
    const double number = lc_grid_number(grid, axis, point);
    lc_phrase label;
    if (isnan(number) || (number == floor(number) && fabs(number) < 1e10))
        lc_format(label.text, sizeof label.text, "%s", value);
    else
        lc_format(label.text, sizeof label.text, "%.4g", number);
    return label;
}

size_t lc_grid_move(const lc_grid *grid, size_t point, size_t axis, size_t place) {
    const size_t stride = stride_of(grid, axis);
    return point - lc_grid_place(grid, axis, point) * stride + place * stride;
}

size_t *lc_axis_rising(const lc_grid_axis *axis, lc_pool *pool) {
    double *numbers = LC_NEW(pool, double, axis->count);
    size_t *places = LC_NEW(pool, size_t, axis->count);
    if (!numbers || !places)
        return NULL;
    for (size_t i = 0; i < axis->count; i++)
        lc_parse_number(axis->values[i], &numbers[i]);
    gsl_sort_index(places, numbers, 1, axis->count);
    return places;
}

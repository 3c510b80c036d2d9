/* A grid of option values. Points are numbered as an odometer counts: the last axis is fastest. */
#ifndef LC_STUDY_GRID_H
#define LC_STUDY_GRID_H

#include "base/options.h"

/* Axes: more than there are options to vary. Points: far more than anyone reads or plots. */
enum { LC_MAX_AXES = 32, LC_MAX_POINTS = 100000 };

/* The one axis that is no option: several models in one sweep. */
#define LC_MODEL_AXIS "model"

/* Its values are sets of columns, such as "a+b", which choose among those that were read. */
#define LC_FEATURES_AXIS "features"

typedef struct {
    const char *name;
    size_t count;
    const char **values; /* distinct; numbers are in their shortest form */
} lc_grid_axis;

typedef struct {
    size_t axis_count, point_count;
    lc_grid_axis axes[LC_MAX_AXES];
} lc_grid;

#define LC_EMPTY_GRID ((lc_grid){.point_count = 1})

/* Adds "NAME=a,b,c" or "NAME=low:high:logN" or "…:linN". */
bool lc_grid_parse(lc_grid *grid, const char *spec, lc_pool *pool, lc_error *error);
bool lc_grid_add(lc_grid *grid, lc_grid_axis axis, lc_error *error);

/* The axis's place, or axis_count where there is none. */
size_t lc_grid_find(const lc_grid *grid, const char *name);

static inline bool lc_grid_has(const lc_grid *grid, const char *name) {
    return lc_grid_find(grid, name) < grid->axis_count;
}

size_t lc_grid_place(const lc_grid *grid, size_t axis, size_t point);
const char *lc_grid_value(const lc_grid *grid, size_t axis, size_t point);

/* A few words for people to read. */
typedef struct {
    char text[256];
} lc_phrase;

/* The value, a number to four digits. */
lc_phrase lc_grid_label(const lc_grid *grid, size_t axis, size_t point);

/* The value as a number; NaN where it is none, or there is no such axis. */
double lc_grid_number(const lc_grid *grid, size_t axis, size_t point);

/* The point that equals `point` but for its place along `axis`. */
size_t lc_grid_move(const lc_grid *grid, size_t point, size_t axis, size_t place);

bool lc_axis_is_numeric(const char *name);

/* Whether its option takes every value of the axis. */
bool lc_axis_is_allowed(const lc_grid_axis *axis, lc_error *error);

/* The places of a numeric axis, from its smallest value up; NULL without memory. */
size_t *lc_axis_rising(const lc_grid_axis *axis, lc_pool *pool);

/* Whether an option shapes a fit or a draw, and so may be an axis. */
bool lc_option_shapes_fit(const lc_option_info *info);
bool lc_option_shapes_draw(const lc_option_info *info);

#endif

/* Values that vary over a panel, such as a model's scores, and the regions into which any rule
 * divides them. Nothing is assumed of either, not even continuity. */
#ifndef LC_FIGURE_FIELD_H
#define LC_FIGURE_FIELD_H

#include "figure/figure.h"

/* The field's values at each point, in `pool`; NULL after an error. */
typedef double *lc_sampler(const void *context, const lc_point *points, size_t count, lc_pool *pool,
                           lc_error *error);

typedef struct {
    lc_panel *panel;
    size_t width; /* values at a point */
    bool level;   /* they do not change from bottom to top */
    lc_sampler *sample;
    const void *context;
    lc_error *error;
    bool failed; /* stays set once sampling has filled in `error` */

    size_t across, up; /* the nodes of a grid, and the values there, once they were needed */
    double *values;
} lc_field;

/* Frames the panel and fills the grid, unless that is done. */
bool lc_field_sample(lc_field *field);

/* The number of the region that has these values. LC_NOWHERE has no border and no shade. */
enum { LC_NOWHERE = -1 };
typedef int lc_divider(const void *context, const double *values);

/* Adds the curves between regions to `borders`, and shades region r in shades[r]. Either may be
 * NULL. A region narrower than a cell of the grid, a few pixels, may be missed. */
void lc_field_draw(lc_field *field, lc_divider *divide, const void *context, lc_series *borders,
                   const lc_style *shades);

#endif

/* Ranges and ticks. */
#ifndef LC_FIGURE_AXIS_H
#define LC_FIGURE_AXIS_H

#include "figure/figure.h"

enum { LC_MOST_TICKS = 64 };

typedef struct {
    size_t count;
    double at[LC_MOST_TICKS];
    const char *text[LC_MOST_TICKS];
    double step; /* where ticks are plain multiples of it, to `digits` digits; else 0 */
    int digits;
} lc_ticks;

/* How many places along the axis have a name. */
size_t lc_axis_named(const lc_axis *axis);

/* About `wanted` ticks at round values of a framed axis, or its names. */
void lc_axis_ticks(lc_figure *figure, const lc_axis *axis, double wanted, lc_ticks *ticks);

enum { LC_CLOUD = 150 }; /* so many marks overlap */
bool lc_panel_is_shaded(const lc_panel *panel);

/* Whether the point has a place on the panel's axes. */
bool lc_point_shows(const lc_panel *panel, const lc_series *series, lc_point point);
bool lc_series_shows(const lc_panel *panel, const lc_series *series);

/* Reads "LOW:HIGH", where a side left empty stays as it is. */
bool lc_parse_range(const char *text, double *low, double *high);

/* Reads "1280x720", "12x8cm" (or mm, in, pt) or a slide's "16:9", as pixels. */
bool lc_parse_size(const char *text, double *width, double *height);

#endif

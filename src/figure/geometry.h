/* Lines, regions and hulls on a panel. A line is (b, w₁, w₂), and its score is b + w₁x + w₂y.
 * Lines and regions frame the panel, and are cut to it. */
#ifndef LC_FIGURE_GEOMETRY_H
#define LC_FIGURE_GEOMETRY_H

#include "figure/figure.h"
#include "model/model.h"

static inline double lc_line_score(const double line[3], lc_point p) {
    return line[0] + line[1] * p.x + line[2] * p.y;
}

/* The point of the segment that is nearest to p, with its distance as z. */
lc_point lc_nearest_on_segment(lc_point from, lc_point to, lc_point p);

/* Where the line's score is `level`: two points, or none if that is off the panel. */
lc_series *lc_draw_level(lc_panel *panel, lc_style style, const double line[3], double level);

/* Fills where the line's score is at least `level`, or else below it. */
void lc_draw_side(lc_panel *panel, lc_style style, const double line[3], double level, bool above);

/* The borders between the classes that `model` predicts from the lines `flat`, one a score; with
 * `shaded`, each region in its class's colour. */
void lc_draw_regions(lc_panel *panel, lc_style border, bool shaded, const lc_model *model,
                     const double *flat);

/* The convex hull of the points, which it reorders, filled and outlined. */
void lc_draw_hull(lc_panel *panel, int colour, lc_point *points, size_t count);

void lc_draw_segment(lc_panel *panel, lc_style style, lc_point from, lc_point to);

#endif

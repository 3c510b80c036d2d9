/* A model's scores over the plane of a scene. Where they are linear there, lines and regions are
 * exact polygons; otherwise they are traced from the scores themselves. */
#ifndef LC_FIGURE_RELIEF_H
#define LC_FIGURE_RELIEF_H

#include "figure/field.h"
#include "figure/view.h"

typedef struct {
    const lc_model *model;
    const lc_view *view;
    const double *flat; /* (b, w₁, w₂) for each score; NULL where they are curved */
    lc_field field;
} lc_relief;

/* NULL where a point of the plane does not decide the class, or without memory. `error` is filled
 * in if the field fails later. */
lc_relief *lc_relief_new(lc_panel *panel, const lc_view *view, const lc_model *model,
                         lc_error *error);

/* One for each class, as lc_field_draw takes them. NULL without memory. */
lc_style *lc_class_shades(lc_figure *figure, size_t classes);

/* The borders between the predicted classes; with `shaded`, each region in its class's colour. */
void lc_relief_regions(lc_relief *relief, lc_style border, bool shaded);

/* Where a score, less the score `rival` unless that is LC_NO_RIVAL, equals `value`. */
#define LC_NO_RIVAL SIZE_MAX
typedef struct {
    size_t score, rival;
    double value;
} lc_level;

/* Returns the curve, which is cut to the panel. */
lc_series *lc_relief_level(lc_relief *relief, lc_style style, lc_level level);

/* The lines where an SVM's score is +1 and −1: first that of the negative class. */
void lc_relief_margin(lc_relief *relief, lc_series *curves[2]);

/* The point nearest to p at which the first score is `value`; `curve` is that level as drawn. NaN
 * where there is none. */
lc_point lc_relief_foot(const lc_relief *relief, const lc_series *curve, double value, lc_point p);

#endif

/* A plane through the space of features, on which rows are drawn. */
#ifndef LC_FIGURE_VIEW_H
#define LC_FIGURE_VIEW_H

#include "figure/figure.h"
#include "model/model.h"

typedef enum {
    LC_VIEW_STRIPS,   /* one feature across, and a strip for each class */
    LC_VIEW_FEATURES, /* two features */
    LC_VIEW_PROJECTED
} lc_view_kind;

/* Row x is at (axis[0]·x + offset[0], axis[1]·x + offset[1]). */
typedef struct {
    lc_view_kind kind;
    const lc_data *data;
    size_t count; /* the rows to draw: all, or a sample that keeps every class */
    size_t *rows;
    double *axis[2], offset[2];
    const char *label[2];
    bool lengths_hold; /* both coordinates are in one unit */
} lc_view;

/* The features themselves where there are one or two, unless `project` is set. Otherwise the plane
 * that says most about the model, or with no model about the data. False without memory. */
bool lc_view_choose(lc_figure *figure, const lc_model *model, const lc_data *data, bool project,
                    lc_view *view);

/* Whether --scale gives each feature a factor of its own; and those factors, or else NULL. */
bool lc_scales_by_feature(const lc_figure *figure);
const double *lc_scale_factors(lc_figure *figure, const lc_data *data);

lc_point lc_view_point(const lc_view *view, size_t row);

/* Writes (b, w₁, w₂) for each score, so that points of the plane get the classes of the rows that
 * fall on them. False where that is impossible, because the scores depend on more. */
bool lc_view_flatten(const lc_view *view, const lc_model *model, double *flat);

#endif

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
    const double *scores; /* of a curved model, by row: they replace the first coordinate */
    double rug;           /* unless it is 0, the strips lie between 0 and minus this */
    const char *label[2];
    bool lengths_hold; /* both coordinates are in one unit */
} lc_view;

/* The features themselves where there are one or two, unless `project` is set. Otherwise the plane
 * that says most about the model, or with no model about the data. False without memory. */
bool lc_view_choose(lc_figure *figure, const lc_model *model, const lc_data *data, bool project,
                    lc_view *view);

/* The plane of two of Fisher's directions, counted from 0: the model's own, or else the data's. */
bool lc_view_directions(lc_figure *figure, const lc_model *model, const lc_data *data,
                        const size_t pair[2], lc_view *view, lc_error *error);

/* Whether --scale gives each feature a factor of its own; and those factors, or else NULL. */
bool lc_scales_by_feature(const lc_figure *figure);
const double *lc_scale_factors(lc_figure *figure, const lc_data *data);

/* Its name, or such as "feature 3". */
const char *lc_feature_label(lc_figure *figure, const lc_data *data, size_t feature);

lc_point lc_view_point(const lc_view *view, size_t row);

/* The height that stands for a class, or for a place between classes. */
static inline double lc_view_strip(const lc_view *view, double place) {
    return view->rug > 0 ? -view->rug * (place + 0.5) / (double)view->data->schema.class_count
                         : place;
}

/* The model's scores at points of a view that is not projected, in `pool`. */
double *lc_view_scores(const lc_view *view, const lc_model *model, const lc_point *points,
                       size_t count, lc_pool *pool, lc_error *error);

/* Writes (b, w₁, w₂) for each score, so that points of the plane get the classes of the rows that
 * fall on them. False where that is impossible, because the scores are curved or depend on more. */
bool lc_view_flatten(const lc_view *view, const lc_model *model, double *flat, lc_pool *pool);

#endif

#include "figure/relief.h"

#include <math.h>

#include "figure/geometry.h"
#include "model/predict.h"

static double *sample_flat(const void *context, const lc_point *points, size_t count, lc_pool *pool,
                           lc_error *error) {
    const lc_relief *relief = context;
    const size_t width = relief->field.width;
    double *scores = LC_NEW(pool, double, lc_product(count, width));
    if (!scores)
        (void)lc_fail_memory(error);
    for (size_t k = 0; scores && k < count * width; k++)
        scores[k] = lc_line_score(relief->flat + 3 * (k % width), points[k / width]);
    return scores;
}

static double *sample_model(const void *context, const lc_point *points, size_t count,
                            lc_pool *pool, lc_error *error) {
    const lc_relief *relief = context;
    return lc_may_continue(relief->field.panel->figure->options, error)
               ? lc_view_scores(relief->view, relief->model, points, count, pool, error)
               : NULL;
}

lc_relief *lc_relief_new(lc_panel *panel, const lc_view *view, const lc_model *model,
                         lc_error *error) {
    lc_relief *relief = LC_NEW(&panel->figure->pool, lc_relief, 1);
    double *flat = LC_NEW(&panel->figure->pool, double, 3 * model->score_count);
    if (!relief || !flat || !model->predictor)
        return NULL;
    const bool flattens = lc_view_flatten(view, model, flat, &panel->figure->pool);
    *relief = (lc_relief){model,
                          view,
                          flattens ? flat : NULL,
                          {panel, model->score_count, view->kind == LC_VIEW_STRIPS,
                           flattens ? sample_flat : sample_model, relief, .error = error}};
    return flattens || view->kind != LC_VIEW_PROJECTED ? relief : NULL;
}

static int predicted_class(const void *model, const double *scores) {
    return (int)lc_class_of_scores(model, scores);
}

lc_style *lc_class_shades(lc_figure *figure, size_t classes) {
    lc_style *shades = LC_NEW(&figure->pool, lc_style, classes);
    for (size_t k = 0; shades && k < classes; k++)
        shades[k] = lc_style_at(LC_SHADE, k, NULL);
    return shades;
}

void lc_relief_regions(lc_relief *relief, lc_style border, bool shaded) {
    lc_panel *panel = relief->field.panel;
    if (relief->flat) {
        lc_draw_regions(panel, border, shaded, relief->model, relief->flat);
        return;
    }
    const size_t classes = relief->model->schema.class_count;
    lc_field_draw(&relief->field, predicted_class, relief->model, lc_panel_series(panel, border),
                  shaded ? lc_class_shades(panel->figure, classes) : NULL);
}

static int side_of_level(const void *context, const double *scores) {
    const lc_level *level = context;
    return scores[level->score] - (level->rival == LC_NO_RIVAL ? 0 : scores[level->rival]) >=
           level->value;
}

lc_series *lc_relief_level(lc_relief *relief, lc_style style, lc_level level) {
    if (relief->flat) {
        double line[3];
        for (size_t j = 0; j < 3; j++)
            line[j] = relief->flat[3 * level.score + j] -
                      (level.rival == LC_NO_RIVAL ? 0 : relief->flat[3 * level.rival + j]);
        return lc_draw_level(relief->field.panel, style, line, level.value);
    }
    lc_series *curve = lc_panel_series(relief->field.panel, style);
    lc_field_draw(&relief->field, side_of_level, &level, curve, NULL);
    return curve;
}

void lc_relief_margin(lc_relief *relief, lc_series *curves[2]) {
    curves[1] = lc_relief_level(
        relief, (lc_style){LC_LINE, LC_BLUE, .dash = LC_DASHED, .size = 0.85, .label = "score +1"},
        (lc_level){0, LC_NO_RIVAL, 1});
    curves[0] = lc_relief_level(
        relief, (lc_style){LC_LINE, LC_RED, .dash = LC_DASH_DOT, .size = 0.85, .label = "score −1"},
        (lc_level){0, LC_NO_RIVAL, -1});
}

lc_point lc_relief_foot(const lc_relief *relief, const lc_series *curve, double value, lc_point p) {
    const double *line = relief->flat;
    if (line) {
        const double length = hypot(line[1], line[2]);
        const double away = (lc_line_score(line, p) - value) / length;
        return (lc_point){p.x - away * line[1] / length, p.y - away * line[2] / length, 0};
    }
    lc_point foot = {NAN, NAN, INFINITY};
    for (size_t i = 0; i + 1 < curve->count; i++) {
        const lc_point near = lc_nearest_on_segment(curve->points[i], curve->points[i + 1], p);
        if (near.z < foot.z)
            foot = near;
    }
    return foot;
}

/* Where a direction comes from: Fisher's from the spread of the classes, and the SVM's from the
 * nearest points of their hulls. */
#include <math.h>

#include "figure/kinds.h"

enum { BINS = 28 };

static double coordinate(const lc_scene *scene, size_t row, lc_point centre, lc_point direction) {
    const lc_point p = lc_view_point(&scene->view, row);
    return (p.x - centre.x) * direction.x + (p.y - centre.y) * direction.y;
}

static void draw_histograms(const lc_scene *scene, lc_point centre, lc_point direction) {
    const lc_data *data = scene->view.data;
    lc_panel *panel = lc_figure_panel(scene->panel->figure, "position along the arrow", "rows");
    panel->x.secondary = panel->y.secondary = panel->y.whole = true;
    panel->y.low = 0;
    double reach = 0, counts[2][BINS] = {{0}};
    for (size_t i = 0; i < data->x.rows; i++)
        reach = fmax(reach, fabs(coordinate(scene, i, centre, direction)));
    const double width = 2 * reach / BINS;
    for (size_t i = 0; i < data->x.rows && width > 0; i++)
        if (data->label[i] != LC_UNSEEN_CLASS)
            counts[data->label[i]][lc_min(
                BINS - 1, (size_t)((coordinate(scene, i, centre, direction) + reach) / width))]++;
    for (size_t k = 0; k < 2; k++) {
        lc_series *bars = lc_panel_series(panel, (lc_style){LC_AREA, (int)k, .size = 1.7});
        lc_series *outline = lc_panel_series(panel, (lc_style){LC_LINE, (int)k, .size = 0.7});
        lc_series_add(outline, -reach, 0);
        for (int bin = 0; bin < BINS; bin++) {
            lc_series_add(outline, bin * width - reach, counts[k][bin]);
            lc_series_add(outline, (bin + 1) * width - reach, counts[k][bin]);
        }
        lc_series_add(outline, reach, 0);
        for (size_t i = 0; i < outline->count; i++)
            lc_series_add(bars, outline->points[i].x, outline->points[i].y);
    }
}

static void draw_direction(const lc_scene *scene, const lc_point means[2], lc_point direction) {
    lc_panel *panel = scene->panel;
    lc_panel_frame(panel);
    const lc_point centre = {(means[0].x + means[1].x) / 2, (means[0].y + means[1].y) / 2, 0};
    const double length = hypot(direction.x, direction.y);
    if (length > 0)
        direction = (lc_point){direction.x / length, direction.y / length, 0};
    const double reach = 0.38 / fmax(fabs(direction.x / (panel->x.high - panel->x.low)),
                                     fabs(direction.y / (panel->y.high - panel->y.low)));
    lc_draw_level(
        panel, (lc_style){LC_LINE, LC_BLACK, .dash = LC_DASHED, .size = 0.7, .label = "midway"},
        (double[]){0, direction.x, direction.y}, direction.x * centre.x + direction.y * centre.y);
    lc_draw_segment(panel, (lc_style){LC_ARROWS, LC_BLACK, .label = "direction"},
                    (lc_point){centre.x - reach * direction.x, centre.y - reach * direction.y, 0},
                    (lc_point){centre.x + reach * direction.x, centre.y + reach * direction.y, 0});
    for (size_t k = 0; k < 2; k++) {
        lc_panel_mark(panel, (lc_style){LC_POINTS, LC_WHITE, 3, .size = 1.9}, means[k].x,
                      means[k].y);
        lc_panel_mark(panel, (lc_style){LC_POINTS, LC_BLACK, 3, .size = 1.3, .label = "class mean"},
                      means[k].x, means[k].y);
    }
    draw_histograms(scene, centre, direction);
}

static bool require_straight(const lc_model *model, lc_error *error) {
    return lc_model_theta(model, 0) || (!model->predictor && !lc_model_is_expanded(model)) ||
           lc_fail(error, LC_ERROR_USAGE,
                   "this figure needs a straight boundary, and that of this model is curved; the "
                   "figure 'boundary' draws it");
}

bool lc_paint_fisher(lc_figure *figure, const lc_plot_item *items, size_t count, lc_error *error) {
    (void)count;
    const lc_model *model = items->model;
    if (!require_straight(model, error))
        return false;
    figure->title = "Two directions to project on";
    for (int own = 0; own < 2; own++) {
        lc_scene scene;
        if (!lc_scene_of_plane(figure, items, &scene, error))
            return false;
        const lc_point means[2] = {lc_scene_mean(&scene, NULL, 0), lc_scene_mean(&scene, NULL, 1)};
        scene.panel->title = !own ? "The line between the means"
                             : model->type->reports & LC_REPORTS_DIRECTIONS
                                 ? "Fisher's direction"
                                 : lc_model_title(figure, model);
        draw_direction(&scene, means,
                       own ? (lc_point){lc_model_theta(model, 0)[1], lc_model_theta(model, 0)[2], 0}
                           : (lc_point){means[1].x - means[0].x, means[1].y - means[0].y, 0});
        if (own)
            lc_scene_admit_sample(&scene);
    }
    return true;
}

/* The multipliers, normalised within each class, are the weights of its hull's nearest point. */
static const char *draw_nearest_points(lc_scene *scene, const lc_model *model, lc_error *error) {
    const lc_row_set *support = &model->parts[0].support;
    const lc_point a = lc_scene_mean(scene, support, 0), b = lc_scene_mean(scene, support, 1);
    lc_relief *relief = lc_relief_new(scene->panel, &scene->view, model, error);
    if (relief) {
        lc_relief_regions(relief, (lc_style){LC_LINE, LC_BLACK, .label = "boundary"}, false);
        lc_relief_margin(relief, scene->margin);
    }
    lc_draw_segment(scene->panel,
                    (lc_style){LC_LINE_POINTS, 2, 3, .size = 1.5, .label = "nearest points"}, a, b);
    return lc_figure_text(scene->panel->figure, "the hulls are %.3g apart: twice the margin",
                          2 * model->parts[0].verdict.margin);
}

bool lc_paint_hulls(lc_figure *figure, const lc_plot_item *items, size_t count, lc_error *error) {
    for (size_t i = 0; i < count; i++) {
        const lc_model *model = items[i].model;
        if (!(model->type->reports & LC_REPORTS_MARGIN) || !isnan(model->C) || !model->part_count ||
            model->rows != items[i].data->x.rows)
            return lc_fail(error, LC_ERROR_USAGE,
                           "hulls need svm without -C, fitted now on the rows that are drawn");
        lc_scene scene;
        if (!require_straight(model, error) || !lc_scene_of_plane(figure, &items[i], &scene, error))
            return false;
        lc_scene_draw_hull(&scene, NULL, 0, false);
        lc_scene_draw_hull(&scene, NULL, 1, false);
        lc_caption(scene.panel, items, count, i,
                   lc_model_theta(model, 0) ? draw_nearest_points(&scene, model, error)
                                            : lc_scene_draw_model(&scene, model, error));
        if (i == count - 1)
            lc_scene_admit_sample(&scene);
    }
    figure->title = "The two convex hulls";
    return true;
}

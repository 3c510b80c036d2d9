/* Arrows, segments and rings: the geometry behind a score. */
#include <math.h>

#include "figure/layer.h"
#include "model/predict.h"

enum { MOST_NAMED_SLACKS = 10 };
static const double ARROW_LENGTH = 0.2; /* as a share of the panel */

static lc_point between(lc_point a, lc_point b, double share) {
    return (lc_point){a.x + share * (b.x - a.x), a.y + share * (b.y - a.y), 0};
}

/* A copy of the boundary that is not drawn, to measure against. */
static lc_series boundary_of(const lc_scene *scene) {
    lc_series *drawn = lc_relief_level(scene->relief, (lc_style){.mark = LC_LINE},
                                       (lc_level){0, LC_NO_RIVAL, scene->model->boundary});
    const lc_series copy = *drawn;
    drawn->count = 0;
    return copy;
}

/* To the nearest row or end of a segment, in shares of the panel; 0 outside the panel. */
static double room_around(const lc_panel *panel, lc_point p) {
    const double width = panel->x.high - panel->x.low, height = panel->y.high - panel->y.low;
    const double u = (p.x - panel->x.low) / width, v = (p.y - panel->y.low) / height;
    double room = fmax(0, fmin(fmin(u, 1 - u), fmin(v, 1 - v)));
    for (const lc_series *series = panel->series; series; series = series->next)
        for (size_t i = 0; series->style.mark == LC_POINTS && i < series->count; i++)
            room = fmin(room, hypot((series->points[i].x - p.x) / width,
                                    (series->points[i].y - p.y) / height));
    return room;
}

/* The arrow stands on the boundary where it has most room. Only its direction means anything. */
bool lc_layer_w(lc_scene *scene, const lc_layer_values *values, lc_error *error) {
    enum { PLACES = 20, STEPS = 4 };
    (void)values, (void)error;
    lc_panel *panel = scene->panel;
    const double *w = scene->relief->flat + 1;
    const lc_series boundary = boundary_of(scene);
    const double width = panel->x.high - panel->x.low, height = panel->y.high - panel->y.low;
    const double scale = ARROW_LENGTH / hypot(w[0] / width, w[1] / height);
    lc_point tail = {(panel->x.low + panel->x.high) / 2, (panel->y.low + panel->y.high) / 2, 0};
    double best = 0;
    for (int place = 1; boundary.count == 2 && place < PLACES; place++) {
        const lc_point from =
            between(boundary.points[0], boundary.points[1], (double)place / PLACES);
        const lc_point to = {from.x + scale * w[0], from.y + scale * w[1], 0};
        double room = INFINITY;
        for (int step = 0; step <= STEPS; step++)
            room = fmin(room, room_around(panel, between(from, to, (double)step / STEPS)));
        if (room > best) {
            best = room;
            tail = from;
        }
    }
    const lc_point head = {tail.x + scale * w[0], tail.y + scale * w[1], 0};
    if (isfinite(scale))
        lc_draw_segment(panel, (lc_style){LC_ARROWS, LC_BLACK, .size = 1.1}, tail, head);
    lc_label_point(panel, head, "w", LC_BLACK);
    return true;
}

/* The segment from p to the boundary, with its length, which has the sign of `sign`. */
static void measure(const lc_scene *scene, lc_point p, double sign, lc_style style) {
    const lc_series boundary = boundary_of(scene);
    const lc_point foot = lc_relief_foot(scene->relief, &boundary, scene->model->boundary, p);
    const double length = hypot(p.x - foot.x, p.y - foot.y);
    lc_draw_segment(scene->panel, style, p, foot);
    lc_panel_mark(scene->panel, (lc_style){LC_POINTS, style.colour, .size = 0.6}, foot.x, foot.y);
    lc_label_point(scene->panel, between(p, foot, 0.5),
                   lc_figure_text(scene->panel->figure, "%s%.3g", sign < 0 ? "−" : "", length),
                   style.colour);
}

bool lc_layer_offset(lc_scene *scene, const lc_layer_values *values, lc_error *error) {
    (void)values, (void)error;
    const double level = scene->model->boundary;
    measure(scene, (lc_point){0}, level - scene->relief->flat[0],
            (lc_style){LC_LINE, LC_INDIGO, .dash = LC_DASHED,
                       .label = level == 0 ? "offset −b / ‖w‖" : "offset"});
    return true;
}

/* The row with the highest score. */
static size_t surest_row(const lc_scene *scene) {
    size_t best = scene->view.rows[0];
    for (size_t i = 1; i < scene->view.count; i++)
        if (scene->scores[scene->view.rows[i]] > scene->scores[best])
            best = scene->view.rows[i];
    return best;
}

bool lc_layer_distance(lc_scene *scene, const lc_layer_values *values, lc_error *error) {
    const bool plain = scene->relief->flat && scene->model->boundary == 0;
    const lc_style style = {LC_LINE, LC_WINE, .size = 1.1,
                            .label = plain ? "distance: score / ‖w‖" : "distance"};
    for (size_t i = 0; i < lc_max(values->count, 1); i++) {
        size_t row = surest_row(scene);
        if (values->count && !lc_layer_row(scene, values, i, &row, error))
            return false;
        measure(scene, lc_view_point(&scene->view, row),
                scene->scores[row] - scene->model->boundary, style);
    }
    return true;
}

bool lc_layer_slack(lc_scene *scene, const lc_layer_values *values, lc_error *error) {
    (void)values, (void)error;
    const lc_view *view = &scene->view;
    if (!scene->margin[0])
        lc_relief_margin(scene->relief, scene->margin);
    size_t count = 0;
    for (size_t i = 0; i < view->count; i++)
        count += lc_scene_shortfall(scene, view->rows[i]) > 0;
    const bool few = count <= MOST_NAMED_SLACKS;
    lc_series *segments = lc_panel_series(
        scene->panel, (lc_style){LC_LINE, LC_GREEN, .size = few ? 1.1 : 0.6, .label = "slack ξ"});
    for (size_t i = 0; i < view->count; i++) {
        const size_t row = view->rows[i];
        const double slack = lc_scene_shortfall(scene, row);
        if (!(slack > 0))
            continue;
        const int label = view->data->label[row];
        const lc_point p = lc_view_point(view, row);
        const lc_point foot =
            lc_relief_foot(scene->relief, scene->margin[label], label ? 1 : -1, p);
        lc_series_add(segments, p.x, p.y);
        lc_series_add(segments, foot.x, foot.y);
        lc_series_gap(segments);
        if (few)
            lc_scene_say(scene, row, lc_figure_text(scene->panel->figure, "ξ = %.3g", slack));
    }
    return true;
}

/* By the multipliers where the fit is at hand. Otherwise a row on the margin counts, though its
 * multiplier may be 0. */
bool lc_layer_support(lc_scene *scene, const lc_layer_values *values, lc_error *error) {
    (void)values, (void)error;
    const lc_model *model = scene->model;
    const size_t rows = scene->view.data->x.rows;
    const lc_row_set *known =
        model->part_count && model->rows == rows ? &model->parts->support : NULL;
    bool *supports = LC_NEW(&scene->panel->figure->pool, bool, rows);
    if (!supports)
        return lc_fail_memory(error);
    size_t count = known ? known->count : 0;
    for (size_t i = 0; i < count; i++)
        supports[known->rows[i]] = true;
    for (size_t row = 0; !known && row < rows; row++)
        count += supports[row] = lc_scene_shortfall(scene, row) >= 0;
    const char *name = known ? "support vector" : "on or past the margin";
    lc_series *rings = lc_scene_marks(scene, (lc_style){LC_RINGS, LC_BLACK, .label = name});
    for (size_t i = 0; i < scene->view.count; i++)
        if (supports[scene->view.rows[i]])
            lc_scene_mark(scene, rings, scene->view.rows[i]);
    if (known)
        lc_scene_remark(scene, lc_figure_text(scene->panel->figure, "%zu support vectors", count));
    return true;
}

/* Of the drawn rows that are given the same class as `from`. */
static size_t furthest_alike(const lc_scene *scene, size_t from) {
    const lc_model *model = scene->model;
    const size_t class = lc_class_of_scores(model, scene->scores + from * model->score_count);
    const lc_point start = lc_view_point(&scene->view, from);
    size_t furthest = from;
    double most = 0;
    for (size_t i = 0; i < scene->view.count; i++) {
        const size_t row = scene->view.rows[i];
        const lc_point p = lc_view_point(&scene->view, row);
        if (hypot(p.x - start.x, p.y - start.y) > most &&
            lc_class_of_scores(model, scene->scores + row * model->score_count) == class) {
            most = hypot(p.x - start.x, p.y - start.y);
            furthest = row;
        }
    }
    return furthest;
}

bool lc_layer_segment(lc_scene *scene, const lc_layer_values *values, lc_error *error) {
    size_t ends[2] = {furthest_alike(scene, scene->view.rows[0])};
    ends[1] = furthest_alike(scene, ends[0]);
    if (values->count && values->count != 2)
        return lc_fail(error, LC_ERROR_USAGE, "--show segment takes two rows, as in segment=3:17");
    for (size_t i = 0; i < values->count; i++)
        if (!lc_layer_row(scene, values, i, &ends[i], error))
            return false;
    const char *label = lc_figure_text(scene->panel->figure, "from row %zu to %zu",
                                       lc_row_number(scene->view.data, ends[0]),
                                       lc_row_number(scene->view.data, ends[1]));
    lc_draw_segment(scene->panel,
                    (lc_style){LC_LINE_POINTS, LC_INDIGO, 3, .size = 1.5, .label = label},
                    lc_view_point(&scene->view, ends[0]), lc_view_point(&scene->view, ends[1]));
    return true;
}

#include "figure/scene.h"

#include <math.h>

#include "linalg/vector.h"

enum { MOST_NAMED_CLASSES = 30 }; /* a longer legend would crowd out the picture */

static double point_size(size_t count) {
    return lc_clip(pow(120.0 / (double)count, 0.22), 0.45, 1);
}

static void lay_out_strips(lc_panel *panel, const lc_schema *schema) {
    panel->y = (lc_axis){schema->label_name, -0.6, (double)schema->class_count - 0.4,
                         .name_count = schema->class_count, .names = schema->classes};
}

/* Such a row is drawn where the model sees it, which is not where it was observed. */
static void mark_filled_rows(const lc_scene *scene) {
    const lc_data *data = scene->view.data;
    lc_series *marks = lc_scene_marks(
        scene, (lc_style){LC_RINGS, LC_GREY, 2, .size = 1.2, .label = "has a filled value"});
    for (const size_t *row = scene->view.rows; row < scene->view.rows + scene->view.count; row++)
        if (lc_filled_from(data, *row, 0) != lc_filled_from(data, *row + 1, 0))
            lc_scene_mark(scene, marks, *row);
}

void lc_scene_open(lc_figure *figure, lc_scene *scene) {
    const lc_view *view = &scene->view;
    const lc_schema *schema = &view->data->schema;
    scene->point_size = point_size(view->count);
    scene->panel = lc_figure_panel(figure, view->label[0], view->label[1]);
    scene->panel->spatial = view->lengths_hold;
    figure->right_angles |= view->kind == LC_VIEW_PROJECTED;
    if (view->kind == LC_VIEW_STRIPS)
        lay_out_strips(scene->panel, schema);

    lc_series **series = LC_NEW(&figure->pool, lc_series *, schema->class_count + 1);
    if (!series)
        return;
    for (size_t k = 0; k < schema->class_count; k++) {
        const char *name = schema->class_count <= MOST_NAMED_CLASSES ? schema->classes[k] : NULL;
        series[k + 1] = lc_scene_marks(scene, lc_style_at(LC_POINTS, k, name));
    }
    series[LC_UNSEEN_CLASS + 1] =
        lc_scene_marks(scene, (lc_style){LC_POINTS, LC_GREY, 6, .label = "another class"});
    for (size_t i = 0; i < view->count; i++)
        lc_scene_mark(scene, series[view->data->label[view->rows[i]] + 1], view->rows[i]);
    if (view->data->filled_count)
        mark_filled_rows(scene);
}

bool lc_scene_of(lc_figure *figure, const lc_plot_item *item, bool project, lc_scene *scene,
                 lc_error *error) {
    *scene = (lc_scene){.model = item->model};
    if (!lc_view_choose(figure, item->model, item->data, project, &scene->view))
        return lc_fail_memory(error);
    lc_scene_open(figure, scene);
    return true;
}

bool lc_scene_of_plane(lc_figure *figure, const lc_plot_item *item, lc_scene *scene,
                       lc_error *error) {
    const lc_schema *schema = &item->data->schema;
    if (schema->class_count != 2 || schema->feature_count != 2)
        return lc_fail(error, LC_ERROR_USAGE,
                       "this figure needs two classes and two features, and %s has %zu and %zu; "
                       "choose with --classes A,B and --features X,Y",
                       item->data->name, schema->class_count, schema->feature_count);
    figure->right_angles = true;
    return lc_scene_of(figure, item, false, scene, error);
}

void lc_scene_remark(lc_scene *scene, const char *phrase) {
    scene->remark = scene->remark
                        ? lc_figure_text(scene->panel->figure, "%s; %s", scene->remark, phrase)
                        : phrase;
}

lc_series *lc_scene_marks(const lc_scene *scene, lc_style style) {
    style.size = scene->point_size * (style.size > 0 ? style.size : 1);
    return lc_panel_series(scene->panel, style);
}

void lc_scene_mark(const lc_scene *scene, lc_series *marks, size_t row) {
    const lc_point point = lc_view_point(&scene->view, row);
    lc_series_add(marks, point.x, point.y);
}

lc_point lc_scene_mean(const lc_scene *scene, const lc_row_set *set, int class) {
    const lc_data *data = scene->view.data;
    lc_point sum = {0};
    for (size_t i = 0; i < (set ? set->count : data->x.rows); i++) {
        const size_t row = set ? set->rows[i] : i;
        if (data->label[row] != class)
            continue;
        const double weight = set ? set->values[i] : data->weight ? data->weight[row] : 1;
        const lc_point point = lc_view_point(&scene->view, row);
        sum = (lc_point){sum.x + weight * point.x, sum.y + weight * point.y, sum.z + weight};
    }
    return (lc_point){sum.x / sum.z, sum.y / sum.z, 0};
}

void lc_scene_draw_hull(const lc_scene *scene, const lc_row_set *set, int class, bool others) {
    const lc_data *data = scene->view.data;
    const size_t most = set ? set->count : data->x.rows;
    lc_point *points = LC_NEW(&scene->panel->figure->pool, lc_point, most);
    size_t count = 0;
    int colour = class;
    for (size_t i = 0; points && i < most; i++) {
        const size_t row = set ? set->rows[i] : i;
        if ((data->label[row] == class) == others)
            continue;
        colour = count && colour != data->label[row] ? LC_GREY : data->label[row];
        points[count++] = lc_view_point(&scene->view, row);
    }
    lc_draw_hull(scene->panel, colour, points, count);
}

void lc_scene_admit_sample(const lc_scene *scene) {
    lc_figure *figure = scene->panel->figure;
    const char *before = figure->subtitle;
    if (scene->view.count < scene->view.data->x.rows)
        figure->subtitle =
            lc_figure_text(figure, "%s%s%zu of %zu rows are drawn", before ? before : "",
                           before ? "; " : "", scene->view.count, scene->view.data->x.rows);
}

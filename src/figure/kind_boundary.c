/* Rows, alone or with the regions of one model or several. */
#include <math.h>
#include <string.h>

#include "figure/axis.h"
#include "figure/kinds.h"
#include "figure/layers.h"

static bool same_features(const lc_scene *scenes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (scenes[i].view.kind != LC_VIEW_FEATURES ||
            strcmp(scenes[i].view.label[0], scenes[0].view.label[0]) != 0 ||
            strcmp(scenes[i].view.label[1], scenes[0].view.label[1]) != 0)
            return false;
    return true;
}

static void share_ranges(lc_figure *figure, const lc_scene *scenes, size_t count) {
    figure->shared = same_features(scenes, count);
    figure->animated = true;
    for (size_t i = 0; i < count; i++)
        lc_panel_frame(scenes[i].panel); /* before any panel gets lines that reach its edges */
    figure->shared = false;              /* layers may add panels of other quantities */
}

/* A margin that was found on scaled features is no distance in the file's units. */
static bool shows_true_margin(const lc_figure *figure, const lc_plot_item *items, size_t count) {
    bool margin = false;
    for (size_t i = 0; i < count; i++)
        margin |= items[i].model && lc_has_margin(items[i].model);
    return margin && !lc_scales_by_feature(figure);
}

/* The pairs of the option directions, such as 1:3,2:3, counted from 0. */
static size_t *read_pairs(lc_figure *figure, size_t *count, lc_error *error) {
    const char *text = figure->options->figure.directions;
    char **words = lc_split(&figure->pool, text, ',', count);
    size_t *pairs = words ? LC_NEW(&figure->pool, size_t, 2 * *count) : NULL;
    bool ok = pairs || lc_fail_memory(error);
    for (size_t i = 0; ok && i < *count; i++) {
        double ends[2] = {0, 0};
        ok = lc_parse_range(words[i], &ends[0], &ends[1]) && ends[0] != ends[1];
        for (size_t k = 0; ok && k < 2; k++) {
            ok = ends[k] >= 1 && ends[k] <= LC_MAX_CLASSES && ends[k] == floor(ends[k]);
            pairs[2 * i + k] = ok ? (size_t)ends[k] - 1 : 0;
        }
        if (!ok)
            lc_error_set(error, LC_ERROR_USAGE,
                         "--directions takes pairs of different numbers, such as 1:3,2:3, not '%s'",
                         text);
    }
    return ok ? pairs : NULL;
}

static bool open_scene(lc_figure *figure, const lc_plot_item *item, const size_t *pair,
                       bool project, lc_scene *scene, lc_error *error) {
    if (!pair)
        return lc_scene_of(figure, item, project, scene, error);
    scene->model = item->model;
    if (!lc_view_directions(figure, item->model, item->data, pair, &scene->view, error))
        return false;
    lc_scene_open(figure, scene);
    return true;
}

static bool paint_scenes(lc_figure *figure, const lc_plot_item *items, size_t count, bool project,
                         lc_error *error) {
    size_t views = 1;
    const size_t *pairs = NULL;
    lc_layers layers;
    if (!lc_layers_read(figure, items, count, &layers, error) ||
        (figure->options->figure.directions && !(pairs = read_pairs(figure, &views, error))))
        return false;
    lc_scene *scenes = LC_NEW(&figure->pool, lc_scene, count * views);
    if (!scenes)
        return lc_fail_memory(error);
    for (size_t s = 0; s < count * views; s++)
        if (!open_scene(figure, &items[s / views], pairs ? pairs + 2 * (s % views) : NULL, project,
                        &scenes[s], error) ||
            !lc_layers_draw_under(&layers, &scenes[s], error))
            return false;
    figure->right_angles |= shows_true_margin(figure, items, count);
    share_ranges(figure, scenes, count * views);
    for (size_t s = 0; s < count * views; s++) {
        lc_scene *scene = &scenes[s];
        if ((scene->model && !(scene->remark = lc_scene_draw_model(scene, scene->model, error))) ||
            !lc_layers_draw_over(&layers, scene, error))
            return false;
        lc_caption(scene->panel, items, count, s / views, scene->remark);
    }
    lc_scene_admit_sample(&scenes[0]);
    return lc_layers_all_drawn(&layers, error);
}

bool lc_paint_boundary(lc_figure *figure, const lc_plot_item *items, size_t count,
                       lc_error *error) {
    return paint_scenes(figure, items, count, false, error);
}

bool lc_paint_projection(lc_figure *figure, const lc_plot_item *items, size_t count,
                         lc_error *error) {
    return paint_scenes(figure, items, count, true, error);
}

/* Lines keep clear of the first classes' colours. */
static lc_style line_style(size_t index, size_t classes, const char *label) {
    lc_style style = lc_style_at(LC_LINE, index, label);
    style.colour = index ? (int)(classes + index - 1) : LC_BLACK;
    style.size = 1.15;
    return style;
}

static bool overlay(lc_scene *scene, const lc_plot_item *items, size_t count, lc_error *error) {
    lc_figure *figure = scene->panel->figure;
    for (size_t i = 0; i < count; i++) {
        const lc_model *model = items[i].model;
        const char *label = lc_item_label(figure, items, count, i);
        lc_relief *relief = lc_relief_new(scene->panel, &scene->view, model, error);
        if (relief)
            lc_relief_regions(relief, line_style(i, model->schema.class_count, label), false);
        else
            lc_scene_remark(scene, lc_figure_text(figure, "%s: no solution", label));
        if (relief && relief->field.failed)
            return false;
    }
    return true;
}

/* Each saved model reads its own copy of a file. */
static bool same_rows(const lc_data *a, const lc_data *b) {
    bool same = strcmp(a->name, b->name) == 0 && a->x.rows == b->x.rows && a->x.cols == b->x.cols;
    for (size_t i = 0; same && i < a->x.rows; i++)
        for (size_t j = 0; j < a->x.cols; j++)
            same &= lc_matrix_get(&a->x, i, j) == lc_matrix_get(&b->x, i, j);
    return same;
}

/* How many items, from the first, have the same data. */
static size_t run_length(const lc_plot_item *items, size_t count) {
    size_t length = 1;
    while (length < count && same_rows(items[length].data, items[0].data))
        length++;
    return length;
}

/* A panel for each data set. No one plane shows several models of more than two features: each
 * model then gets its own panel. */
bool lc_paint_boundaries(lc_figure *figure, const lc_plot_item *items, size_t count,
                         lc_error *error) {
    for (size_t i = 0; i < count; i++)
        if (items[i].data->x.cols > 2 || figure->options->figure.directions)
            return lc_paint_boundary(figure, items, count, error);
    lc_layers layers;
    if (!lc_layers_read(figure, items, count, &layers, error))
        return false;
    lc_scene *scenes = LC_NEW(&figure->pool, lc_scene, count);
    if (!scenes)
        return lc_fail_memory(error);
    size_t panels = 0;
    for (size_t i = 0; i < count; i += run_length(items + i, count - i), panels++)
        if (!lc_scene_of(figure, &(lc_plot_item){.data = items[i].data}, false, &scenes[panels],
                         error) ||
            !lc_layers_draw_under(&layers, &scenes[panels], error))
            return false;
    share_ranges(figure, scenes, panels);
    figure->title = "Decision boundaries";
    for (size_t i = 0, p = 0; p < panels; p++) {
        const size_t length = run_length(items + i, count - i);
        scenes[p].without_regions = true; /* they would seem to be one of the models' */
        if (panels > 1)
            scenes[p].panel->title = lc_data_title(figure, items[i].data);
        if (!overlay(&scenes[p], items + i, length, error) ||
            !lc_layers_draw_over(&layers, &scenes[p], error))
            return false;
        scenes[p].panel->remark = scenes[p].remark;
        i += length;
    }
    lc_scene_admit_sample(&scenes[0]);
    return lc_layers_all_drawn(&layers, error);
}

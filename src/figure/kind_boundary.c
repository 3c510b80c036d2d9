/* Rows, alone or with the regions of one model or several. */
#include <string.h>

#include "figure/kinds.h"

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
}

/* A margin that was found on scaled features is no distance in the file's units. */
static bool shows_true_margin(const lc_figure *figure, const lc_plot_item *items, size_t count) {
    bool margin = false;
    for (size_t i = 0; i < count; i++)
        margin |= items[i].model && lc_has_margin(items[i].model);
    return margin && !lc_scales_by_feature(figure);
}

static bool paint_scenes(lc_figure *figure, const lc_plot_item *items, size_t count, bool project,
                         lc_error *error) {
    lc_scene *scenes = LC_NEW(&figure->pool, lc_scene, count);
    if (!scenes)
        return lc_fail_memory(error);
    for (size_t i = 0; i < count; i++)
        if (!lc_scene_of(figure, &items[i], project, &scenes[i], error))
            return false;
    figure->right_angles |= shows_true_margin(figure, items, count);
    share_ranges(figure, scenes, count);
    for (size_t i = 0; i < count; i++) {
        const char *summary = NULL;
        if (items[i].model && !(summary = lc_scene_draw_model(&scenes[i], items[i].model, error)))
            return false;
        lc_caption(scenes[i].panel, items, count, i, summary);
    }
    lc_scene_admit_sample(&scenes[0]);
    return true;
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

static bool overlay(const lc_scene *scene, const lc_plot_item *items, size_t count,
                    lc_error *error) {
    lc_figure *figure = scene->panel->figure;
    for (size_t i = 0; i < count; i++) {
        const lc_model *model = items[i].model;
        double *flat = LC_NEW(&figure->pool, double, 3 * model->score_count);
        if (!flat)
            return lc_fail_memory(error);
        const char *label = lc_item_label(figure, items, count, i), *said = scene->panel->remark;
        if (model->predictor && lc_view_flatten(&scene->view, model, flat))
            lc_draw_regions(scene->panel, line_style(i, model->schema.class_count, label), false,
                            model, flat);
        else
            scene->panel->remark = lc_figure_text(figure, "%s%s%s: no solution", said ? said : "",
                                                  said ? "; " : "", label);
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
        if (items[i].data->x.cols > 2)
            return lc_paint_boundary(figure, items, count, error);
    lc_scene *scenes = LC_NEW(&figure->pool, lc_scene, count);
    if (!scenes)
        return lc_fail_memory(error);
    size_t panels = 0;
    for (size_t i = 0; i < count; i += run_length(items + i, count - i))
        if (!lc_scene_of(figure, &items[i], false, &scenes[panels++], error))
            return false;
    share_ranges(figure, scenes, panels);
    figure->title = "Decision boundaries";
    for (size_t i = 0, p = 0; p < panels; p++) {
        const size_t length = run_length(items + i, count - i);
        if (panels > 1)
            scenes[p].panel->title = lc_data_title(figure, items[i].data);
        if (!overlay(&scenes[p], items + i, length, error))
            return false;
        i += length;
    }
    lc_scene_admit_sample(&scenes[0]);
    return true;
}

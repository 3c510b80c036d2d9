/* What a model adds to a scene. Rows are judged by their scores alone, so that a saved model, or
 * one shown on test rows, is drawn like any other. */
#include <float.h>
#include <math.h>

#include "figure/scene.h"
#include "linalg/vector.h"
#include "model/predict.h"

static const double ON_MARGIN = 1e-6; /* |t y − 1|: far above rounding, far below a pixel */
/* With no regions to explain them, crosses on more than this share of rows only hide the classes.
 */
static const double MOST_CROSSED = 0.1;
enum { MOST_LISTED_ROWS = 6, MOST_MEANS = 30 };

typedef struct {
    size_t errors, inside, on_margin;
    size_t listed[MOST_LISTED_ROWS];
    lc_series *rings, *squares, *crosses;
} tally;

bool lc_has_margin(const lc_model *model) {
    return model->type->reports & LC_REPORTS_MARGIN && model->rule == LC_RULE_SIGN;
}

static const char *list_rows(const lc_scene *scene, const size_t *rows, size_t count) {
    lc_figure *figure = scene->panel->figure;
    if (count > MOST_LISTED_ROWS || count == 0)
        return lc_figure_text(figure, "%zu rows", count);
    const char *list = count == 1 ? "row" : "rows";
    for (size_t i = 0; i < count; i++)
        list = lc_figure_text(figure, "%s%s %zu", list,
                              i == 0           ? ""
                              : i + 1 == count ? " and"
                                               : ",",
                              lc_row_number(scene->view.data, rows[i]));
    return list;
}

/* Marks a row that the sample left out, which must be drawn first. */
static void mark_extra(const lc_scene *scene, lc_series *marks, size_t row) {
    lc_series *own = scene->panel->series;
    for (int k = 0; k < scene->view.data->label[row] && own->next; k++)
        own = own->next;
    if (scene->view.count < scene->view.data->x.rows)
        lc_scene_mark(scene, own, row);
    lc_scene_mark(scene, marks, row);
}

static const char *draw_conflict(const lc_scene *scene, const lc_model *model) {
    const lc_data *data = scene->view.data;
    size_t part = 0;
    while (part < model->part_count && !model->parts[part].conflict.count)
        part++;
    if (part == model->part_count || model->rows != data->x.rows)
        return "no solution";
    const lc_row_set *conflict = &model->parts[part].conflict;
    const int class = (int)lc_sides_of_score(model, part).positive;
    lc_scene_draw_hull(scene, conflict, class, true);
    lc_scene_draw_hull(scene, conflict, class, false);
    lc_series *rings = lc_scene_marks(
        scene, (lc_style){LC_RINGS, LC_BLACK, .size = 1.1, .label = "conflicting rows"});
    for (size_t i = 0; i < conflict->count; i++)
        mark_extra(scene, rings, conflict->rows[i]);
    const lc_point shared = lc_scene_mean(scene, conflict, class);
    /* Hulls that meet among Gaussian bumps need not meet here. */
    if (scene->view.kind != LC_VIEW_STRIPS && !model->pipeline.expansion.centres)
        lc_panel_mark(scene->panel,
                      (lc_style){LC_POINTS, LC_BLACK, 3, .size = 1.1, .label = "in both hulls"},
                      shared.x, shared.y);
    return lc_figure_text(scene->panel->figure, "no hard margin: %s conflict",
                          list_rows(scene, conflict->rows, conflict->count));
}

double lc_scene_shortfall(const lc_scene *scene, size_t row) {
    const int label = scene->view.data->label[row];
    const double shortfall = 1 - (label ? scene->scores[row] : -scene->scores[row]);
    /* Large features, such as timestamps, leave more rounding in a score than ON_MARGIN allows. */
    const double tolerance = ON_MARGIN + 16 * DBL_EPSILON * fabs(lc_model_bias(scene->model, 0));
    return label == LC_UNSEEN_CLASS ? NAN : fabs(shortfall) <= tolerance ? 0 : shortfall;
}

static void place_against_margin(const lc_scene *scene, tally *t, size_t row, bool drawn) {
    const double shortfall = lc_scene_shortfall(scene, row);
    if (shortfall == 0) {
        if (t->on_margin < MOST_LISTED_ROWS)
            t->listed[t->on_margin] = row;
        if (drawn)
            lc_scene_mark(scene, t->rings, row);
        else if (t->on_margin < MOST_LISTED_ROWS)
            mark_extra(scene, t->rings, row);
        t->on_margin++;
    } else if (shortfall > 0) {
        t->inside++;
        if (drawn)
            lc_scene_mark(scene, t->squares, row);
    }
}

static tally mark_rows(const lc_scene *scene, const lc_model *model) {
    const lc_view *view = &scene->view;
    tally t = {0};
    t.rings = lc_scene_marks(scene,
                             (lc_style){LC_RINGS, LC_BLACK, .size = 1.1, .label = "on the margin"});
    t.squares =
        lc_scene_marks(scene, (lc_style){LC_RINGS, LC_GREY, 1, .label = "violates the margin"});
    t.crosses = lc_scene_marks(scene, (lc_style){LC_CROSSES, LC_BLACK, .label = "misclassified"});
    for (size_t row = 0, next = 0; row < view->data->x.rows; row++) {
        const bool drawn = next < view->count && view->rows[next] == row;
        next += drawn;
        const int label = view->data->label[row];
        const bool wrong =
            (int)lc_class_of_scores(model, scene->scores + row * model->score_count) != label;
        t.errors += wrong;
        if (wrong && drawn)
            lc_scene_mark(scene, t.crosses, row);
        if (lc_has_margin(model))
            place_against_margin(scene, &t, row, drawn);
    }
    return t;
}

static const char *summarise(const lc_scene *scene, const lc_model *model, const tally *t) {
    lc_figure *figure = scene->panel->figure;
    const size_t rows = scene->view.data->x.rows;
    const char *errors = t->errors
                             ? lc_figure_text(figure, "%zu of %zu misclassified", t->errors, rows)
                             : "none misclassified";
    if (model->status == LC_LIMIT)
        return lc_figure_text(figure, "%s; stopped at a limit", errors);
    if (!lc_has_margin(model))
        return errors;
    const double margin = lc_model_margin(model, 0);
    if (isnan(margin))
        return lc_model_weights(model, 0) ? lc_figure_text(figure, "w = 0; %s", errors) : errors;
    if (t->inside || !isnan(model->C))
        return lc_figure_text(figure, "margin %.3g; %s", margin, errors);
    return lc_figure_text(figure, "margin %.3g, at %s", margin,
                          list_rows(scene, t->listed, t->on_margin));
}

void lc_scene_draw_means(const lc_scene *scene) {
    const size_t classes = scene->view.data->schema.class_count;
    for (size_t k = 0; k < classes && classes <= MOST_MEANS; k++) {
        const lc_point mean = lc_scene_mean(scene, NULL, (int)k);
        if (scene->margin[0]) { /* where rings are taken */
            lc_panel_mark(scene->panel,
                          (lc_style){LC_POINTS, LC_BLACK, 3, .size = 1.6, .label = "class mean"},
                          mean.x, mean.y);
            continue;
        }
        lc_style style = lc_style_at(LC_POINTS, k, NULL);
        style.size = 1.3;
        lc_panel_mark(scene->panel, (lc_style){LC_POINTS, LC_WHITE, .size = 2.5}, mean.x, mean.y);
        lc_panel_mark(scene->panel, style, mean.x, mean.y);
        lc_panel_mark(scene->panel,
                      (lc_style){LC_RINGS, LC_BLACK, .size = 1.2, .label = "class mean"}, mean.x,
                      mean.y);
    }
}

bool lc_scene_draw_regions(lc_scene *scene, const lc_model *model, lc_error *error) {
    lc_figure *figure = scene->panel->figure;
    scene->model = model;
    scene->scores = lc_score_rows(model, scene->view.data, NULL, 0, &figure->pool, error);
    scene->relief = lc_relief_new(scene->panel, &scene->view, model, error);
    if (!scene->scores || !scene->relief || scene->without_regions)
        return scene->scores;
    const double threshold = lc_model_threshold(model);
    const char *label =
        isnan(threshold) ? "boundary" : lc_figure_text(figure, "threshold %g", threshold);
    lc_relief_regions(scene->relief, (lc_style){LC_LINE, LC_BLACK, .label = label}, true);
    if (lc_has_margin(model))
        lc_relief_margin(scene->relief, scene->margin);
    return !scene->relief->field.failed;
}

const char *lc_scene_draw_model(lc_scene *scene, const lc_model *model, lc_error *error) {
    if (!model->predictor)
        return draw_conflict(scene, model);
    if (!lc_scene_draw_regions(scene, model, error))
        return NULL;
    const tally t = mark_rows(scene, model);
    if (scene->without_marks)
        t.rings->count = t.squares->count = t.crosses->count = 0;
    if (!scene->relief) {
        lc_scene_draw_means(scene);
        if ((double)t.errors > MOST_CROSSED * (double)scene->view.data->x.rows)
            t.crosses->count = 0;
    }
    return summarise(scene, model, &t);
}

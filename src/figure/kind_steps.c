/* A solver at work, from its trace. */
#include <math.h>
#include <string.h>

#include "figure/kinds.h"
#include "figure/layers.h"
#include "model/linear.h"

enum { USUAL_PANELS = 6, USUAL_FRAMES = 60, DESCENT_LINES = 3 };

static bool require_trace(const lc_plot_item *item, lc_error *error) {
    const lc_model *model = item->model;
    const lc_trace_point *first = model->part_count ? model->parts[0].trace.first : NULL;
    if (model->predictor && !lc_model_weights(model, 0))
        return lc_fail(error, LC_ERROR_USAGE,
                       "this figure needs steps that move a vector of weights, and this model has "
                       "none; the figure 'boundary' draws it");
    return (first && first->next && first->theta && model->rows == item->data->x.rows) ||
           lc_fail(error, LC_ERROR_USAGE,
                   "this figure needs the steps of a solver on the rows that are drawn: name a "
                   "model, not a saved one, and an iterative --solver");
}

typedef struct {
    const lc_model *model;
    const lc_trace_point *previous, *point;
    bool *working; /* by row; NULL unless the solver keeps a working set and the trace is whole */
} moment;

static const char *describe_rows(const lc_scene *scene, const moment *now) {
    lc_figure *figure = scene->panel->figure;
    const lc_data *data = scene->view.data;
    const size_t entered = now->point->entered, left = now->point->left;
    if (now->model->type->reports & LC_REPORTS_MISTAKES && entered != LC_NO_ROW)
        return lc_figure_text(figure, "row %zu; then %.0f misclassified",
                              lc_row_number(data, entered), now->point->objective);
    if (now->model->type->reports & LC_REPORTS_MISTAKES)
        return lc_figure_text(figure, "%.0f misclassified", now->point->objective);
    if (entered != LC_NO_ROW && left != LC_NO_ROW)
        return lc_figure_text(figure, "row %zu enters, row %zu leaves",
                              lc_row_number(data, entered), lc_row_number(data, left));
    if (entered != LC_NO_ROW)
        return lc_figure_text(figure, "row %zu enters", lc_row_number(data, entered));
    if (left != LC_NO_ROW)
        return lc_figure_text(figure, "row %zu leaves", lc_row_number(data, left));
    return now->working ? "the best fit for this set"
                        : lc_figure_text(figure, "objective %.5g", now->point->objective);
}

static void mark_row(const lc_scene *scene, lc_style style, size_t row) {
    if (row != LC_NO_ROW)
        lc_scene_mark(scene, lc_scene_marks(scene, style), row);
}

/* The model as it stood at a point of its trace. NULL without memory. */
static const lc_model *model_at(lc_pool *pool, const lc_model *model, const lc_trace_point *point) {
    const size_t terms = lc_model_terms(model)->feature_count;
    lc_model *then = lc_pool_copy(pool, model, 1, sizeof *model);
    lc_linear *linear = lc_linear_new(terms, 1, pool);
    lc_part *part = LC_NEW(pool, lc_part, 1);
    if (!then || !linear || !part)
        return NULL;
    linear->theta = point->theta;
    then->predictor = &linear->predictor;
    then->score_count = 1;
    part->support = (lc_row_set){point->support_count, point->support, point->multipliers};
    then->parts = part;
    then->part_count = point->support != NULL;
    return then;
}

static bool draw_moment(lc_scene *scene, const moment *now, lc_error *error) {
    lc_panel *panel = scene->panel;
    const lc_trace_point *point = now->point;
    const bool perceptron = now->model->type->reports & LC_REPORTS_MISTAKES;
    panel->title =
        lc_figure_text(panel->figure, "%s %zu", perceptron ? "Update" : "Step", point->iteration);
    scene->remark = describe_rows(scene, now);
    const lc_model *before = model_at(&panel->figure->pool, now->model, now->previous);
    lc_relief *relief = before ? lc_relief_new(panel, &scene->view, before, error) : NULL;
    if (relief && !lc_has_margin(before))
        lc_relief_regions(relief,
                          (lc_style){LC_LINE, LC_GREY, .dash = LC_DASHED, .size = 0.6,
                                     .label = "one step before"},
                          false);
    if (!lc_scene_draw_regions(scene, scene->model, error))
        return false;
    lc_series *working =
        lc_scene_marks(scene, (lc_style){LC_RINGS, LC_BLACK, .size = 1.1, .label = "working set"});
    for (size_t row = 0; now->working && row < scene->view.data->x.rows; row++)
        if (now->working[row])
            lc_scene_mark(scene, working, row);
    mark_row(scene,
             perceptron ? (lc_style){LC_RINGS, LC_BLACK, .size = 1.3, .label = "the mistake"}
                        : (lc_style){LC_RINGS, 2, .size = 1.7, .label = "enters"},
             point->entered);
    mark_row(scene, (lc_style){LC_RINGS, LC_GREY, 1, .size = 1.3, .label = "leaves"}, point->left);
    return true;
}

static void advance(moment *now) {
    now->previous = now->point;
    now->point = now->point->next;
    if (now->point->iteration > now->previous->iteration + 1)
        now->working = NULL;
    if (now->working && now->point->entered != LC_NO_ROW)
        now->working[now->point->entered] = true;
    if (now->working && now->point->left != LC_NO_ROW)
        now->working[now->point->left] = false;
}

bool lc_paint_steps(lc_figure *figure, const lc_plot_item *items, size_t count, lc_error *error) {
    (void)count;
    const lc_model *model = items->model;
    lc_scene scene;
    lc_layers layers;
    if (!lc_layers_read(figure, items, 1, &layers, error) ||
        !lc_scene_of_plane(figure, items, &scene, error) || !require_trace(items, error))
        return false;
    const lc_trace *trace = &model->parts[0].trace;
    const size_t steps = trace->count - 1, wanted = figure->options->figure.panels;
    const size_t shown = lc_min(steps, wanted           ? wanted
                                       : figure->moving ? USUAL_FRAMES
                                                        : USUAL_PANELS);
    moment now = {model, .point = trace->first};
    if (strcmp(model->solver, "active-set") == 0)
        now.working = LC_NEW(&figure->pool, bool, model->rows);
    lc_scene *scenes = LC_NEW(&figure->pool, lc_scene, shown);
    if (!scenes)
        return lc_fail_memory(error);
    scenes[0] = scene;
    for (size_t i = 1; i < shown; i++) { /* all at once, since labels go by the number of panels */
        scenes[i].view = scene.view;
        lc_scene_open(figure, &scenes[i]);
    }
    for (size_t i = 0, step = 0; i < shown; i++) {
        for (; step < (shown > 1 ? 1 + i * (steps - 1) / (shown - 1) : steps); step++)
            advance(&now);
        lc_scene *own = &scenes[i];
        if (!(own->model = model_at(&figure->pool, model, now.point)))
            return lc_fail_memory(error);
        if (!lc_layers_draw_under(&layers, own, error) || !draw_moment(own, &now, error) ||
            !lc_layers_draw_over(&layers, own, error))
            return false;
        own->panel->remark = own->remark;
    }
    figure->animated = true;
    figure->title = model->type->reports & LC_REPORTS_MISTAKES
                        ? "The perceptron's updates"
                        : lc_figure_text(figure, "%s: the %s solver", lc_model_title(figure, model),
                                         model->solver);
    if (shown < steps)
        figure->subtitle =
            lc_figure_text(figure, "%zu of %zu steps", shown, trace->last->iteration);
    lc_scene_admit_sample(&scene);
    return lc_layers_all_drawn(&layers, error);
}

static double degrees_between(const double *a, const double *b) {
    return atan2(fabs(a[0] * b[1] - a[1] * b[0]), a[0] * b[0] + a[1] * b[1]) * 180 / M_PI;
}

static lc_panel *descent_panel(lc_figure *figure, const char *title, const char *y_label) {
    lc_panel *panel = lc_figure_panel(figure, "iteration", y_label);
    panel->title = title;
    panel->x.secondary = panel->y.secondary = panel->x.log = true;
    panel->y.low = 0;
    return panel;
}

static void draw_descent(const lc_scene *scene, const lc_trace *trace, const double *widest) {
    lc_figure *figure = scene->panel->figure;
    scene->panel->title = "The boundary";
    lc_panel *norms = descent_panel(figure, "The weights grow", "‖w‖");
    lc_panel *angles = descent_panel(figure, "The direction settles", "degrees from the SVM's w");
    lc_series *norm = lc_panel_series(norms, (lc_style){LC_LINE, LC_BLACK, .size = 0.9});
    lc_series *angle = lc_panel_series(angles, norm->style);
    lc_draw_level(scene->panel,
                  (lc_style){LC_LINE, LC_SILVER, .size = 2.4, .label = "hard-margin SVM"}, widest,
                  0);
    int line = 0;
    for (const lc_trace_point *point = trace->first->next; point; point = point->next) {
        const double at = (double)point->iteration, *w = point->theta + 1;
        const double size = hypot(w[0], w[1]), degrees = degrees_between(w, widest + 1);
        lc_series_add(norm, at, size);
        lc_series_add(angle, at, degrees);
        if (point->next &&
            at < pow((double)trace->last->iteration, (double)line / (DESCENT_LINES - 1)))
            continue;
        lc_style style = {LC_LINE, 2 + line, line, .dash = point->next ? 2 - line % 2 : LC_SOLID,
                          .label = lc_figure_text(figure, "iteration %zu", point->iteration)};
        lc_draw_level(scene->panel, style, point->theta, 0);
        style = (lc_style){LC_POINTS, 2 + line++, 3, .size = 1.3};
        lc_panel_mark(norms, style, at, size);
        lc_panel_mark(angles, style, at, degrees);
    }
}

bool lc_paint_descent(lc_figure *figure, const lc_plot_item *items, size_t count, lc_error *error) {
    (void)count;
    lc_scene scene;
    if (!lc_scene_of_plane(figure, items, &scene, error) || !require_trace(items, error))
        return false;
    if (!lc_model_theta(items->model, 0))
        return lc_fail(error, LC_ERROR_USAGE, "this figure needs a straight boundary: no --basis");
    lc_model *svm = lc_fit("svm", items->data, NULL, error);
    const bool separable =
        svm && (lc_model_theta(svm, 0) ||
                lc_fail(error, LC_ERROR_INPUT,
                        "this figure needs separable classes, and those of %s overlap",
                        items->data->name));
    if (separable)
        draw_descent(&scene, &items->model->parts[0].trace, lc_model_theta(svm, 0));
    figure->title =
        lc_figure_text(figure, "%s on separable classes", lc_model_title(figure, items->model));
    figure->subtitle = lc_figure_text(figure, "solver: %s", items->model->solver);
    lc_scene_admit_sample(&scene);
    lc_model_free(svm);
    return separable;
}

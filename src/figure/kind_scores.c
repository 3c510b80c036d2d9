/* What is made of a score: its loss, and its probability. */
#include <math.h>

#include "figure/kinds.h"
#include "model/predict.h"

enum { CURVE_POINTS = 240 };

static double along(const lc_axis *axis, int step) {
    return axis->low + (axis->high - axis->low) * step / CURVE_POINTS;
}

static double squared_loss(double margin) {
    return (1 - margin) * (1 - margin);
}

/* In bits, so that it passes through (0, 1) like the others. */
static double logistic_loss(double margin) {
    return (fmax(-margin, 0) + log1p(exp(-fabs(margin)))) / M_LN2;
}

static double hinge_loss(double margin) {
    return fmax(0, 1 - margin);
}

bool lc_paint_losses(lc_figure *figure, const lc_plot_item *items, size_t count, lc_error *error) {
    static const struct {
        const char *label;
        double (*loss)(double margin);
    } losses[] = {{"squared: (1 − ty)²", squared_loss},
                  {"logistic: log₂(1 + exp(−ty))", logistic_loss},
                  {"hinge: max(0, 1 − ty)", hinge_loss}};
    (void)items, (void)count, (void)error;
    figure->title = "Losses of one row";
    figure->subtitle = "scaled to pass through (0, 1)";
    lc_panel *panel = lc_figure_panel(figure, "ty: the score, positive when it is right", "loss");
    panel->x.low = -2, panel->x.high = 3;
    panel->y.low = -0.1, panel->y.high = 4;
    lc_panel_frame(panel);
    lc_series *step = lc_panel_series(
        panel, (lc_style){LC_STEPS, LC_BLACK, .size = 1.2, .label = "0–1: misclassified"});
    lc_series_add(step, fmin(panel->x.low, 0), 1);
    lc_series_add(step, 0, 0);
    lc_series_add(step, fmax(panel->x.high, 0), 0);
    for (size_t k = 0; k < LC_COUNT(losses); k++) {
        lc_style style = lc_style_at(LC_LINE, k, losses[k].label);
        style.size = 1.4;
        style.dash = (int[]){LC_DASH_DOT, LC_SOLID, LC_DASHED}[k];
        lc_series *curve = lc_panel_series(panel, style);
        for (int i = 0; i <= CURVE_POINTS; i++)
            lc_series_add(curve, along(&panel->x, i), losses[k].loss(along(&panel->x, i)));
    }
    return true;
}

/* From the middle outwards, each with its mirror image 1 − p. */
static const struct {
    double p;
    const char *label;
    int dash;
} contours[] = {{0.5, "p = 0.5", LC_SOLID},
                {0.75, "0.25 and 0.75", LC_DASHED},
                {0.95, "0.05 and 0.95", LC_DOTTED}};

static double logit(double p) {
    return log(p / (1 - p));
}

static void draw_contours(lc_panel *panel, const double line[3]) {
    for (size_t i = 0; i < LC_COUNT(contours); i++) {
        for (int side = 0; side < 2; side++) {
            const double level = logit(side ? contours[i].p : 1 - contours[i].p);
            lc_draw_side(panel, (lc_style){LC_SHADE, side, .size = 0.4 + 0.7 * (double)i}, line,
                         level, side);
            lc_draw_level(panel,
                          (lc_style){LC_LINE, LC_BLACK, .dash = contours[i].dash, .size = 0.8,
                                     .label = contours[i].label},
                          line, level);
        }
    }
}

static void draw_sigmoid(const lc_scene *scene, const lc_model *model, const double *scores) {
    lc_figure *figure = scene->panel->figure;
    lc_panel *panel = lc_figure_panel(
        figure, "score w·x + b", lc_figure_text(figure, "p(class %s)", model->schema.classes[1]));
    panel->title = "The sigmoid of the score";
    panel->x.secondary = panel->y.secondary = true;
    for (size_t k = 0; k < 2; k++) {
        lc_style style = lc_style_at(LC_POINTS, k, NULL);
        style.size = scene->point_size;
        lc_series *rug = lc_panel_series(panel, style);
        for (size_t i = 0; i < scene->view.count; i++)
            if (scene->view.data->label[scene->view.rows[i]] == (int)k)
                lc_series_add(rug, scores[scene->view.rows[i]], (double)k);
    }
    lc_panel_frame(panel);
    for (size_t i = 0; i < LC_COUNT(contours); i++) {
        lc_series *guides = lc_panel_series(
            panel, (lc_style){LC_STEPS, LC_GREY, .dash = contours[i].dash, .size = 0.6});
        for (int side = 0; side < 2; side++) {
            const double p = side ? contours[i].p : 1 - contours[i].p;
            lc_series_add(guides, panel->x.low, p);
            lc_series_add(guides, logit(p), panel->y.low);
            lc_series_gap(guides);
        }
    }
    lc_series *curve = lc_panel_series(
        panel, (lc_style){LC_LINE, 2, .size = 1.4, .label = "p = 1 / (1 + exp(−score))"});
    for (int i = 0; i <= CURVE_POINTS; i++)
        lc_series_add(curve, along(&panel->x, i), 1 / (1 + exp(-along(&panel->x, i))));
}

bool lc_paint_probability(lc_figure *figure, const lc_plot_item *items, size_t count,
                          lc_error *error) {
    (void)count;
    const lc_model *model = items->model;
    if (!lc_model_has_probabilities(model) || model->rule != LC_RULE_SIGN)
        return lc_fail(
            error, LC_ERROR_USAGE,
            "probability contours need logistic or lda, and two classes (--classes A,B)");
    const double *scores = lc_score_rows(model, items->data, NULL, 0, &figure->pool, error);
    lc_scene scene;
    if (!scores || !lc_scene_of(figure, items, false, &scene, error))
        return false;
    figure->title = lc_model_title(figure, model);
    scene.panel->title = "Lines of equal probability";
    double line[3];
    if (lc_view_flatten(&scene.view, model, line))
        draw_contours(scene.panel, line);
    draw_sigmoid(&scene, model, scores);
    lc_scene_admit_sample(&scene);
    return true;
}

/* From a score to a probability: lines of equal probability, and the link. */
#include <math.h>

#include "figure/kinds.h"
#include "figure/relief.h"
#include "model/predict.h"

enum { CURVE_POINTS = 240 };

static double along(const lc_axis *axis, int step) {
    return axis->low + (axis->high - axis->low) * step / CURVE_POINTS;
}

/* From the middle outwards, each with its mirror image 1 − p. */
static const struct {
    double p;
    const char *label;
    int dash;
} contours[] = {{0.5, "p = 0.5", LC_SOLID},
                {0.75, "0.25 and 0.75", LC_DASHED},
                {0.95, "0.05 and 0.95", LC_DOTTED}};

/* The link's inverse, by bisection. */
static double score_of(const lc_model *model, double p) {
    double score = 0;
    for (int exponent = 4; exponent > -40; exponent--)
        score += ldexp(lc_positive_probability(model, score) < p ? 1 : -1, exponent);
    return score;
}

static void draw_contours(lc_panel *panel, lc_relief *relief) {
    for (size_t i = 0; i < LC_COUNT(contours); i++) {
        for (int side = 0; side < 2; side++) {
            const double level = score_of(relief->model, side ? contours[i].p : 1 - contours[i].p);
            const lc_style shade = {LC_SHADE, side, .size = 0.4 + 0.7 * (double)i};
            if (relief->flat)
                lc_draw_side(panel, shade, relief->flat, level, side);
            lc_relief_level(relief,
                            (lc_style){LC_LINE, LC_BLACK, .dash = contours[i].dash, .size = 0.8,
                                       .label = contours[i].label},
                            (lc_level){0, LC_NO_RIVAL, level});
        }
    }
}

static void draw_link(const lc_scene *scene, const lc_model *model, const double *scores) {
    lc_figure *figure = scene->panel->figure;
    lc_panel *panel = lc_figure_panel(
        figure, "score", lc_figure_text(figure, "p(class %s)", model->schema.classes[1]));
    panel->title = "From the score to the probability";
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
            lc_series_add(guides, score_of(model, p), panel->y.low);
            lc_series_gap(guides);
        }
    }
    lc_series *curve =
        lc_panel_series(panel, (lc_style){LC_LINE, 2, .size = 1.4, .label = "the link"});
    for (int i = 0; i <= CURVE_POINTS; i++)
        lc_series_add(curve, along(&panel->x, i),
                      lc_positive_probability(model, along(&panel->x, i)));
}

bool lc_paint_probability(lc_figure *figure, const lc_plot_item *items, size_t count,
                          lc_error *error) {
    (void)count;
    const lc_model *model = items->model;
    if (!lc_model_has_probabilities(model) || model->rule != LC_RULE_SIGN)
        return lc_fail(error, LC_ERROR_USAGE,
                       "probability contours need a model with probabilities, and two classes "
                       "(--classes A,B)");
    const double *scores = lc_score_rows(model, items->data, NULL, 0, &figure->pool, error);
    figure->columns = 2;
    lc_scene scene;
    if (!scores || !lc_scene_of(figure, items, false, &scene, error))
        return false;
    figure->title = lc_model_title(figure, model);
    scene.panel->title = "Lines of equal probability";
    lc_relief *relief = lc_relief_new(scene.panel, &scene.view, model, error);
    if (relief)
        draw_contours(scene.panel, relief);
    if (relief && relief->field.failed)
        return false;
    draw_link(&scene, model, scores);
    lc_scene_admit_sample(&scene);
    return true;
}

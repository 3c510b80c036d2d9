/* Contours of scores and posteriors, the boundaries of pairs of classes, and the true boundary. */
#include <math.h>

#include "figure/layer.h"
#include "linalg/vector.h"
#include "model/predict.h"

enum { MOST_PAIRS = 45, MOST_NAMED_PAIRS = 6, MOST_LEVELS = 24 };

static bool read_level(const lc_layer_values *values, size_t index, double low, double high,
                       double *level, lc_error *error) {
    return (lc_parse_number(values->words[index], level) && *level > low && *level < high) ||
           lc_fail(error, LC_ERROR_USAGE, "--show %s takes %s with colons between, not '%s'",
                   values->name, isinf(low) ? "numbers" : "numbers between 0 and 1",
                   values->words[index]);
}

/* A panel for curves along the scene's one feature. */
static lc_panel *panel_along(const lc_scene *scene, const char *label) {
    lc_panel *panel = lc_figure_panel(scene->panel->figure, NULL, label);
    panel->x = scene->panel->x;
    panel->y.secondary = true;
    return panel;
}

/* A curve for each column of `values`, which has a row for each node of the field. */
static void draw_curves(lc_panel *panel, const lc_field *field, const double *values, size_t width,
                        size_t column, lc_style style) {
    lc_series *curve = lc_panel_series(panel, style);
    for (size_t i = 0; i < field->across; i++)
        lc_series_add(curve,
                      panel->x.low +
                          (panel->x.high - panel->x.low) * (double)i / (double)(field->across - 1),
                      values[i * width + column]);
}

static const char *pair_name(const lc_scene *scene, lc_sides sides) {
    const lc_schema *schema = &scene->model->schema;
    return sides.negative == schema->class_count
               ? lc_figure_text(scene->panel->figure, "%s or not", schema->classes[sides.positive])
               : lc_figure_text(scene->panel->figure, "%s or %s", schema->classes[sides.negative],
                                schema->classes[sides.positive]);
}

static bool draw_scores_along(const lc_scene *scene) {
    const lc_model *model = scene->model;
    lc_field *field = &scene->relief->field;
    if (!lc_field_sample(field))
        return false;
    lc_panel *panel = panel_along(scene, "score");
    for (size_t s = 0; s < model->score_count; s++) {
        const lc_sides sides = lc_sides_of_score(model, s);
        const bool paired = model->rule == LC_RULE_OVO;
        lc_style style =
            lc_style_at(LC_LINE, paired ? s : sides.positive,
                        paired ? pair_name(scene, sides)
                               : lc_figure_text(panel->figure, "score of %s",
                                                model->schema.classes[sides.positive]));
        style.size = 1.3;
        draw_curves(panel, field, field->values, field->width, s, style);
    }
    return true;
}

/* 1, 2 or 5 times a power of ten, such that the rows' scores span about six steps. */
static double score_step(const lc_scene *scene) {
    const double rough = lc_largest(scene->view.data->x.rows, scene->scores) / 3;
    const double power = pow(10, floor(log10(rough)));
    return power * (rough < 2 * power ? 1 : rough < 5 * power ? 2 : 5);
}

bool lc_layer_scores(lc_scene *scene, const lc_layer_values *values, lc_error *error) {
    lc_figure *figure = scene->panel->figure;
    if (scene->view.kind == LC_VIEW_STRIPS && !values->count)
        return draw_scores_along(scene);
    if (scene->model->rule != LC_RULE_SIGN)
        return lc_fail(error, LC_ERROR_USAGE,
                       "--show scores needs two classes (--classes A,B), or one feature");
    const double step = score_step(scene);
    for (size_t i = 0; i < (values->count ? values->count : MOST_LEVELS + 1); i++) {
        double level = step * ((double)i - MOST_LEVELS / 2.0);
        if (values->count && !read_level(values, i, -INFINITY, INFINITY, &level, error))
            return false;
        const lc_style style =
            values->count ? (lc_style){LC_LINE, LC_GREY, .dash = (int)i + 1, .size = 0.7,
                                       .label = lc_figure_text(figure, "score %g", level)}
                          : (lc_style){LC_LINE, LC_GREY, .size = 0.3,
                                       .label = lc_figure_text(figure, "scores %g apart", step)};
        const bool drawn = !scene->without_regions && (level == scene->model->boundary ||
                                                       (scene->margin[0] && fabs(level) == 1));
        if (!drawn && isfinite(level))
            lc_relief_level(scene->relief, style, (lc_level){0, LC_NO_RIVAL, level});
    }
    return true;
}

/* The model's, or else the true ones, which are thin and dashed beside a model's. */
static bool draw_posteriors(const lc_scene *scene, lc_panel *panel, bool truly, lc_error *error) {
    const lc_schema *schema = &scene->view.data->schema;
    const size_t classes = schema->class_count;
    lc_field *field = truly ? &scene->truth->field : &scene->relief->field;
    if (!lc_field_sample(field))
        return false;
    double *p = LC_NEW(&panel->figure->pool, double, lc_product(field->across, classes));
    if (!p)
        return lc_fail_memory(error);
    for (size_t i = 0; i < field->across; i++) {
        const double *values = field->values + i * field->width;
        if (truly) {
            lc_copy(classes, values, p + i * classes);
            lc_truth_posteriors(scene->truth, p + i * classes);
        } else {
            lc_probabilities_of_scores(scene->model, values, p + i * classes);
        }
    }
    lc_style style = truly && scene->model ? (lc_style){LC_LINE, .dash = LC_DASHED, .size = 0.8}
                                           : (lc_style){LC_LINE, .size = 1.3};
    for (size_t k = 0; k < classes; k++) {
        style.colour = (int)k;
        style.label =
            lc_figure_text(panel->figure, "%sp(%s | x)", truly ? "true " : "", schema->classes[k]);
        draw_curves(panel, field, p, classes, k, style);
    }
    return true;
}

static bool draw_posteriors_along(const lc_scene *scene, lc_error *error) {
    lc_panel *panel = panel_along(scene, "posterior probability");
    return (!scene->model || draw_posteriors(scene, panel, false, error)) &&
           (!scene->truth || draw_posteriors(scene, panel, true, error));
}

typedef struct {
    const lc_model *model;
    double level, *p;
} certainty;

static int is_certain(const void *context, const double *scores) {
    const certainty *c = context;
    lc_probabilities_of_scores(c->model, scores, c->p);
    return lc_largest(c->model->schema.class_count, c->p) >= c->level;
}

/* Of two classes, the positive one's posterior; of more, the largest. */
bool lc_layer_posteriors(lc_scene *scene, const lc_layer_values *values, lc_error *error) {
    static const double usual[] = {0.75, 0.25};
    if (scene->view.kind == LC_VIEW_STRIPS && (!values->count || !scene->model))
        return draw_posteriors_along(scene, error);
    lc_figure *figure = scene->panel->figure;
    lc_model model = *scene->model;
    const bool two = model.rule == LC_RULE_SIGN;
    certainty c = {&model, .p = LC_NEW(&figure->pool, double, model.schema.class_count)};
    for (size_t i = 0; c.p && i < (values->count ? values->count : two ? 2 : 1); i++) {
        c.level = usual[i % 2];
        if ((values->count && !read_level(values, i, 0, 1, &c.level, error)) ||
            (two && !lc_model_set_threshold(&model, c.level, error)))
            return false;
        lc_style style = {LC_LINE, LC_GREY, .dash = (int)(i % 3) + 1, .size = 0.7,
                          .label = lc_figure_text(figure, "largest posterior %g", c.level)};
        if (two) {
            style.colour = c.level > 0.5;
            style.label = lc_figure_text(figure, "p(%s) = %g", model.schema.classes[1], c.level);
            lc_relief_level(scene->relief, style, (lc_level){0, LC_NO_RIVAL, model.boundary});
        } else {
            lc_field_draw(&scene->relief->field, is_certain, &c,
                          lc_panel_series(scene->panel, style), NULL);
        }
    }
    return true;
}

/* Each separate problem's own boundary; of a joint problem, where each two scores are equal. */
bool lc_layer_pairs(lc_scene *scene, const lc_layer_values *values, lc_error *error) {
    (void)values;
    const lc_model *model = scene->model;
    const size_t classes = model->schema.class_count;
    const bool joint = model->rule == LC_RULE_JOINT;
    const size_t count = joint ? classes * (classes - 1) / 2 : model->score_count;
    if (count > MOST_PAIRS)
        return lc_fail(
            error, LC_ERROR_USAGE,
            "--show pairs would draw %zu boundaries; choose fewer classes with --classes", count);
    for (size_t s = 0; s < count; s++) {
        const lc_sides sides = lc_sides_of(joint ? LC_RULE_OVO : model->rule, classes, s);
        lc_style style = {LC_LINE, LC_GREY, .dash = LC_DASHED, .size = 0.5,
                          .label = "a pair's boundary"};
        if (count <= MOST_NAMED_PAIRS)
            style =
                (lc_style){LC_LINE, sides.negative == classes ? (int)s : LC_GREY,
                           .dash = (int)(s % 3) + 1, .size = 0.9, .label = pair_name(scene, sides)};
        lc_relief_level(scene->relief, style,
                        joint ? (lc_level){sides.positive, sides.negative, 0}
                              : (lc_level){s, LC_NO_RIVAL, 0});
    }
    return true;
}

/* The one class that wins all its problems, or else the number of classes. */
static int clear_winner(const void *context, const double *scores) {
    const lc_model *model = context;
    const size_t classes = model->schema.class_count, best = lc_class_of_scores(model, scores);
    for (size_t s = 0; s < model->score_count; s++) {
        const lc_sides sides = lc_sides_of_score(model, s);
        const bool against = sides.negative == best || sides.negative == classes;
        if (sides.positive == best ? scores[s] < 0 : against && scores[s] >= 0)
            return (int)classes;
    }
    return (int)best;
}

bool lc_layer_ambiguous(lc_scene *scene, const lc_layer_values *values, lc_error *error) {
    (void)values;
    const size_t classes = scene->model->schema.class_count;
    lc_style *shades = lc_class_shades(scene->panel->figure, classes + 1);
    if (!shades)
        return lc_fail_memory(error);
    shades[classes] = (lc_style){LC_SHADE, LC_BLACK, .size = 2.2, .label = "no clear class"};
    lc_field_draw(&scene->relief->field, clear_winner, scene->model, NULL, shades);
    return true;
}

bool lc_layer_bayes(lc_scene *scene, const lc_layer_values *values, lc_error *error) {
    (void)values;
    const lc_style style = {LC_LINE, LC_WINE, .dash = LC_DOTTED, .size = 1.5,
                            .label = "Bayes boundary"};
    const lc_style *shades = scene->model || scene->without_regions
                                 ? NULL
                                 : lc_class_shades(scene->panel->figure, scene->truth->field.width);
    lc_field_draw(&scene->truth->field, lc_truth_class, scene->truth,
                  lc_panel_series(scene->panel, style), shades);
    const char *errors = lc_truth_errors(scene->truth, scene->model, error);
    if (errors)
        lc_scene_remark(scene, errors);
    return errors;
}

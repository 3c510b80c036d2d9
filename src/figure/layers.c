/* The table of layers. A new one is a function and a row here. */
#include "figure/layers.h"

#include <math.h>
#include <string.h>

#include "figure/layer.h"

/* What a layer may need of a scene. */
enum {
    MODEL = 1 << 0,
    TWO_CLASSES = 1 << 1,
    SVM = 1 << 2,
    FITTED_NOW = 1 << 3,
    PENALISED = 1 << 4,
    SEPARATE = 1 << 5,
    EXPANDED = 1 << 6,
    PROBABILITIES = 1 << 7,
    STRAIGHT = 1 << 8,
    LINE = 1 << 9,
    PLANE = 1 << 10,
    UNPROJECTED = 1 << 11,
    DECIDED = 1 << 12,
    TRUTH = 1 << 13
};

static const char *const need_phrases[] = {
    "a model, in a figure such as 'boundary'",
    "two classes (--classes A,B)",
    "the model svm",
    "a model with multipliers that is fitted now, on the rows that are drawn",
    "-C, and one model",
    "more than two classes, with --multiclass ovr or ovo; one joint problem leaves no doubt",
    "--basis",
    "a model with probabilities, or one feature and --truth",
    "a straight boundary",
    "one feature (--features X)",
    "two features or more",
    "one or two features (--features X,Y)",
    "a plane that decides the class; choose two features with --features X,Y",
    "--truth, with the generator that made the rows or a file of true probabilities"};

static bool decides(const lc_scene *scene) {
    const lc_model *model = scene->model;
    double *flat = LC_NEW(&scene->panel->figure->pool, double, 3 * model->score_count);
    return scene->view.kind != LC_VIEW_PROJECTED ||
           (flat && model->rule != LC_RULE_OVR &&
            lc_view_flatten(&scene->view, model, flat, &scene->panel->figure->pool));
}

static unsigned offers(const lc_scene *scene, size_t models) {
    const lc_model *model = scene->model;
    const lc_view_kind kind = scene->view.kind;
    const unsigned own =
        (kind == LC_VIEW_STRIPS ? LINE : PLANE) | (kind != LC_VIEW_PROJECTED ? UNPROJECTED : 0) |
        (scene->view.data->schema.class_count == 2 ? TWO_CLASSES : 0) | (scene->truth ? TRUTH : 0);
    if (!model)
        return own | (scene->truth && kind == LC_VIEW_STRIPS ? PROBABILITIES | DECIDED : 0);
    const bool fitted_now = model->part_count && model->rows == scene->view.data->x.rows;
    return own | MODEL | (lc_has_margin(model) ? SVM : 0) | (fitted_now ? FITTED_NOW : 0) |
           (!isnan(model->C) && models == 1 ? PENALISED : 0) |
           (model->rule == LC_RULE_OVR || model->rule == LC_RULE_OVO ? SEPARATE : 0) |
           (lc_model_is_expanded(model) ? EXPANDED : 0) |
           (lc_model_has_probabilities(model) ? PROBABILITIES : 0) |
           (lc_model_theta(model, 0) ? STRAIGHT : 0) | (decides(scene) ? DECIDED : 0);
}

static bool hide_marks(lc_scene *scene, const lc_layer_values *values, lc_error *error) {
    (void)values, (void)error;
    return scene->without_marks = true;
}

static bool hide_regions(lc_scene *scene, const lc_layer_values *values, lc_error *error) {
    (void)values, (void)error;
    return scene->without_regions = true;
}

/* The rows' series come first: one a class, and one for other classes. */
static bool hide_rows(lc_scene *scene, const lc_layer_values *values, lc_error *error) {
    (void)values, (void)error;
    lc_series *series = scene->panel->series;
    for (size_t k = 0; series && k <= scene->view.data->schema.class_count; k++) {
        series->count = 0;
        series = series->next;
    }
    return true;
}

static bool draw_means(lc_scene *scene, const lc_layer_values *values, lc_error *error) {
    (void)values, (void)error;
    lc_scene_draw_means(scene);
    return true;
}

/* What is measured at right angles should look so. */
static bool square_axes(lc_scene *scene, const lc_layer_values *values, lc_error *error) {
    (void)values, (void)error;
    return scene->panel->figure->right_angles = true;
}

static bool include_origin(lc_scene *scene, const lc_layer_values *values, lc_error *error) {
    lc_panel_mark(scene->panel, (lc_style){LC_POINTS, LC_BLACK, 3, .size = 0.9, .label = "origin"},
                  0, 0);
    return square_axes(scene, values, error);
}

typedef struct {
    const char *name;
    bool takes_values;
    unsigned needs;
    lc_layer *under, *over; /* either may be NULL */
} layer_row;

#define BINARY (MODEL | TWO_CLASSES)
/* In the order of drawing. */
/* clang-format off */
static const layer_row rows[] = {
    {"histograms", false, LINE, lc_layer_histograms, NULL},
    {"densities", false, 0, lc_layer_densities, lc_layer_true_contours},
    {"ellipses", true, PLANE, lc_layer_ellipses, NULL},
    {"ambiguous", false, MODEL | SEPARATE | DECIDED, hide_regions, lc_layer_ambiguous},
    {"pairs", false, MODEL | DECIDED, NULL, lc_layer_pairs},
    {"scores", true, MODEL | DECIDED, NULL, lc_layer_scores},
    {"posteriors", true, PROBABILITIES | DECIDED, NULL, lc_layer_posteriors},
    {"bayes", false, UNPROJECTED | TRUTH, NULL, lc_layer_bayes},
    {"support", false, BINARY | SVM, hide_marks, lc_layer_support},
    {"means", false, 0, NULL, draw_means},
    {"rows", true, 0, NULL, lc_layer_rows},
    {"multipliers", false, BINARY | SVM | FITTED_NOW, NULL, lc_layer_multipliers},
    {"slack", false, BINARY | SVM | DECIDED, square_axes, lc_layer_slack},
    {"segment", true, MODEL | PLANE, NULL, lc_layer_segment},
    {"offset", false, BINARY | STRAIGHT | PLANE | UNPROJECTED, include_origin, lc_layer_offset},
    {"distance", true, BINARY | UNPROJECTED, square_axes, lc_layer_distance},
    {"w", false, BINARY | STRAIGHT | DECIDED, square_axes, lc_layer_w},
    {"marginals", true, 0, NULL, lc_layer_marginals},
    {"multiplier-path", false, BINARY | SVM | FITTED_NOW | PENALISED, NULL, lc_layer_multiplier_path},
    {"features", false, MODEL | EXPANDED, NULL, lc_layer_features},
    {"no-marks", false, MODEL, hide_marks, NULL},
    {"no-regions", false, 0, hide_regions, NULL},
    {"no-rows", false, 0, hide_marks, hide_rows}};
/* clang-format on */

typedef struct lc_layer_choice {
    lc_layer_values values; /* its name is NULL unless it was chosen */
    bool drawn;
    unsigned lacking; /* in the last scene that it did not suit */
} choice;

static size_t find_layer(const char *name) {
    size_t index = 0;
    while (index < LC_COUNT(rows) && strcmp(rows[index].name, name) != 0)
        index++;
    return index;
}

static bool refuse_name(const char *name, lc_error *error) {
    char names[512] = "";
    for (size_t i = 0, length = 0; i < LC_COUNT(rows); i++)
        length += lc_format(names + length, sizeof names - length, i ? ", %s" : "%s", rows[i].name);
    return lc_fail(error, LC_ERROR_USAGE, "--show: there is no layer '%s'; choose from %s", name,
                   names);
}

static choice *parse(const lc_figure_options *options, lc_pool *pool, lc_error *error) {
    size_t count = 0;
    choice *choices = LC_NEW(pool, choice, LC_COUNT(rows));
    char **words = options->show ? lc_split(pool, options->show, ',', &count) : NULL;
    bool ok = !pool->failed;
    for (size_t i = 0; ok && i < count; i++) {
        char *equals = strchr(words[i], '=');
        if (equals)
            *equals = '\0';
        const size_t index = find_layer(words[i]);
        ok = (index < LC_COUNT(rows) || refuse_name(words[i], error)) &&
             (!equals || rows[index].takes_values ||
              lc_fail(error, LC_ERROR_USAGE, "--show %s takes no value", words[i]));
        if (ok)
            choices[index].values.name = rows[index].name;
        if (ok && equals)
            choices[index].values.words =
                lc_split(pool, equals + 1, ':', &choices[index].values.count);
    }
    if (pool->failed)
        ok = lc_fail_memory(error);
    return ok ? choices : NULL;
}

bool lc_layers_check(const lc_figure_options *options, lc_error *error) {
    lc_pool pool = {0};
    const bool known = parse(options, &pool, error);
    lc_pool_free(&pool);
    return known;
}

/* How many times the file changes from the first item up to this one. */
static size_t file_index(const lc_layers *layers, const char *name) {
    size_t index = 0;
    for (size_t i = 0; i + 1 < layers->count; i++) {
        const char *own = layers->items[i].data->name;
        if (name && strcmp(own, name) == 0)
            break;
        index += strcmp(own, layers->items[i + 1].data->name) != 0;
    }
    return index;
}

bool lc_layers_read(lc_figure *figure, const lc_plot_item *items, size_t count, lc_layers *layers,
                    lc_error *error) {
    const lc_figure_options *options = &figure->options->figure;
    *layers = (lc_layers){parse(options, &figure->pool, error), items, count};
    if (!layers->choices)
        return false;
    if (options->truth.count && !options->show)
        layers->choices[find_layer("bayes")].values.name = "bayes";
    const size_t files = file_index(layers, NULL) + 1;
    return options->truth.count <= 1 || options->truth.count == files ||
           lc_fail(error, LC_ERROR_USAGE, "give --truth once, or once for each of the %zu files",
                   files);
}

static bool draw(const lc_layers *layers, lc_scene *scene, bool over, lc_error *error) {
    /* Without a solution the picture is of the conflict, and its caption says so. */
    const bool unsolved = scene->model && !scene->model->predictor;
    const unsigned offered = unsolved ? 0 : offers(scene, layers->count);
    for (size_t i = 0; i < LC_COUNT(rows); i++) {
        choice *chosen = &layers->choices[i];
        lc_layer *layer = over ? rows[i].over : rows[i].under;
        const unsigned lacking = rows[i].needs & ~offered;
        if (!chosen->values.name)
            continue;
        chosen->drawn |= !lacking || unsolved;
        chosen->lacking = lacking;
        if (!lacking && layer && !layer(scene, &chosen->values, error))
            return false;
    }
    return !(scene->relief && scene->relief->field.failed) &&
           !(scene->truth && scene->truth->field.failed);
}

bool lc_layers_draw_under(const lc_layers *layers, lc_scene *scene, lc_error *error) {
    const lc_option_list *truths = &scene->panel->figure->options->figure.truth;
    if (truths->count && scene->view.kind == LC_VIEW_PROJECTED)
        return lc_fail(error, LC_ERROR_USAGE,
                       "--truth needs one or two features, drawn as they are");
    const size_t index = truths->count > 1 ? file_index(layers, scene->view.data->name) : 0;
    if (truths->count &&
        !(scene->truth = lc_truth_new(scene->panel, &scene->view, truths->values[index], error)))
        return false;
    if (!draw(layers, scene, false, error))
        return false;
    lc_scene_lay_rug(scene);
    return true;
}

bool lc_layers_draw_over(const lc_layers *layers, lc_scene *scene, lc_error *error) {
    lc_figure *figure = scene->panel->figure;
    if (figure->pool.failed)
        return lc_fail_memory(error);
    const size_t panels = figure->panel_count;
    if (!draw(layers, scene, true, error))
        return false;
    lc_scene_label_rows(scene);
    figure->animated &= figure->panel_count == panels;
    return true;
}

bool lc_layers_all_drawn(const lc_layers *layers, lc_error *error) {
    for (size_t i = 0; i < LC_COUNT(rows); i++) {
        const choice *chosen = &layers->choices[i];
        if (chosen->values.name && !chosen->drawn)
            return lc_fail(error, LC_ERROR_USAGE, "--show %s needs %s", rows[i].name,
                           need_phrases[__builtin_ctz(chosen->lacking)]);
    }
    return true;
}

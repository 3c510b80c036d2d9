/* Layers that show the same fit another way, in a panel of their own. */
#include <math.h>

#include "figure/layer.h"

enum { DECADES = 2, FITS = 81 }; /* on either side of the model's C, and in all */
enum { MOST_PATHS = 60, MOST_NUMBERED = 20 };

/* λ / C for each row and fit. */
static double *trace_multipliers(const lc_scene *scene, double *costs, lc_error *error) {
    lc_figure *figure = scene->panel->figure;
    double *shares = LC_NEW(&figure->pool, double, FITS * scene->view.data->x.rows);
    if (!shares)
        (void)lc_fail_memory(error);
    lc_options options = *figure->options;
    options.listener = NULL;
    for (size_t f = 0; shares && f < FITS; f++) {
        options.fit.C = costs[f] =
            scene->model->C * pow(10, DECADES * (2 * (double)f / (FITS - 1) - 1));
        lc_model *model = lc_fit(lc_model_name(scene->model), scene->view.data, &options, error);
        if (!model)
            return NULL;
        const lc_row_set *support = &model->parts->support;
        for (size_t i = 0; i < support->count; i++)
            shares[support->rows[i] * FITS + f] = support->values[i] / costs[f];
        lc_model_free(model);
    }
    return shares;
}

/* Where the path is furthest from all the others; 0 for a row that never has a multiplier. */
static size_t loneliest_fit(const double *shares, size_t rows, size_t row) {
    size_t best = 0;
    double most = -1;
    for (size_t f = 2; f + 2 < FITS; f++) {
        double apart = shares[row * FITS + f] > 0 ? 1 : -1;
        for (size_t other = 0; other < rows; other++)
            for (size_t near = f - 2; other != row && near <= f + 2; near++)
                apart = fmin(apart, fabs(shares[other * FITS + near] - shares[row * FITS + f]));
        if (apart > most) {
            most = apart;
            best = f;
        }
    }
    return best;
}

bool lc_layer_multiplier_path(lc_scene *scene, const lc_layer_values *values, lc_error *error) {
    (void)values;
    const lc_data *data = scene->view.data;
    lc_figure *figure = scene->panel->figure;
    if (data->x.rows > MOST_PATHS)
        return lc_fail(error, LC_ERROR_USAGE,
                       "--show multiplier-path draws a curve a row, for at most %d rows, not %zu",
                       MOST_PATHS, data->x.rows);
    double costs[FITS];
    const double *shares = trace_multipliers(scene, costs, error);
    if (!shares)
        return false;
    lc_panel *panel = lc_figure_panel(figure, "C", "multiplier λ / C");
    panel->x.log = panel->x.secondary = panel->y.secondary = true;
    lc_panel_mark(
        panel, (lc_style){LC_VERTICAL, LC_GREY, .dash = LC_DOTTED, .size = 0.7, .label = "this C"},
        scene->model->C, 0);
    for (size_t row = 0; row < data->x.rows; row++) {
        lc_series *path =
            lc_panel_series(panel, (lc_style){LC_LINE, data->label[row], .size = 0.8});
        for (size_t f = 0; f < FITS; f++)
            lc_series_add(path, costs[f], shares[row * FITS + f]);
    }
    for (size_t row = 0; data->x.rows <= MOST_NUMBERED && row < data->x.rows; row++) {
        const size_t f = loneliest_fit(shares, data->x.rows, row);
        if (!f)
            continue;
        lc_panel_mark(panel, (lc_style){LC_POINTS, LC_WHITE, .size = 2.2}, costs[f],
                      shares[row * FITS + f]);
        lc_panel_note(panel, (lc_note){costs[f], shares[row * FITS + f],
                                       lc_figure_text(figure, "%zu", lc_row_number(data, row)),
                                       data->label[row], .size = 0.9});
    }
    return true;
}

static void mark_centres(const lc_scene *scene, const lc_expansion *basis) {
    if (!basis->centres || scene->view.kind != LC_VIEW_FEATURES)
        return;
    const lc_style style = {LC_POINTS, LC_GREEN, 3, .size = 1.8, .label = "centre of a bump"};
    lc_series *centres = lc_panel_series(scene->panel, style);
    for (size_t c = 0; c < basis->outputs.feature_count; c++)
        lc_series_add(centres, basis->centres[2 * c], basis->centres[2 * c + 1]);
}

/* Without its first step, the model is a linear one on the rows' basis functions. */
bool lc_layer_features(lc_scene *scene, const lc_layer_values *values, lc_error *error) {
    (void)values;
    lc_figure *figure = scene->panel->figure;
    const lc_expansion *basis = &scene->model->pipeline.expansion;
    lc_data data = *scene->view.data;
    lc_model model = *scene->model;
    if (!lc_expand(basis, &scene->view.data->x, NULL, 0, data.x.rows, (lc_team){1, NULL}, &data.x,
                   &figure->pool))
        return lc_fail_memory(error);
    data.filled_count = 0;
    data.schema.feature_count = basis->outputs.feature_count;
    data.schema.feature_names = basis->outputs.feature_names;
    model.schema = data.schema;
    model.pipeline.expansion = (lc_expansion){0};
    lc_scene space;
    if (!lc_scene_of(figure, &(lc_plot_item){&model, &data, NULL}, false, &space, error))
        return false;
    space.without_marks = scene->without_marks;
    space.panel->x.secondary = space.panel->y.secondary = true;
    space.panel->title = "The space of the basis functions";
    scene->panel->title = "The input space";
    mark_centres(scene, basis);
    return lc_scene_draw_model(&space, &model, error);
}

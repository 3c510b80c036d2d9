/* Layers that show the same fit another way, in a panel of their own. */
#include <math.h>

#include "figure/layer.h"

/* Factors on either side: of the model's C, and of the stretch in which the paths bend. */
static const double SURVEY = 1000, MARGIN = 1.3;
enum { FITS = 101, MOST_PATHS = 60, MOST_NUMBERED = 20 };

typedef struct {
    size_t rows;
    double costs[FITS];
    double *shares; /* λ / C, for each row and fit */
} paths;

static bool trace_paths(const lc_scene *scene, double low, double high, paths *p, lc_error *error) {
    lc_figure *figure = scene->panel->figure;
    if (!(p->shares = LC_NEW(&figure->pool, double, FITS * p->rows)))
        return lc_fail_memory(error);
    lc_options options = *figure->options;
    options.listener = NULL;
    for (size_t f = 0; f < FITS; f++) {
        options.fit.C = p->costs[f] = low * pow(high / low, (double)f / (FITS - 1));
        lc_model *model = lc_fit(lc_model_name(scene->model), scene->view.data, &options, error);
        if (!model)
            return false;
        const lc_row_set *support = &model->parts->support;
        for (size_t i = 0; i < support->count; i++)
            p->shares[support->rows[i] * FITS + f] = support->values[i] / p->costs[f];
        lc_model_free(model);
    }
    return true;
}

/* Whether a row's multiplier meets or leaves 0 or C on the way to the next fit. */
static bool has_event(const paths *p, size_t f) {
    bool event = false;
    for (const double *s = p->shares + f; s < p->shares + p->rows * FITS; s += FITS)
        event |= (s[0] == 0) != (s[1] == 0) || (s[0] == 1) != (s[1] == 1);
    return event;
}

/* The path is fitted with the figure's options, which need not be those that made the model. */
static bool refits_alike(const lc_scene *scene, lc_error *error) {
    static const double SAME = 1e-6; /* far above the difference between two certified optima */
    const lc_model *own = scene->model;
    lc_options options = *scene->panel->figure->options;
    options.listener = NULL;
    options.fit.C = own->C;
    lc_model *again = lc_fit(lc_model_name(own), scene->view.data, &options, error);
    const bool alike = again && (fabs(again->objective - own->objective) <= SAME * own->objective ||
                                 lc_fail(error, LC_ERROR_USAGE,
                                         "--show multiplier-path fits again, so it needs the "
                                         "model's options given plainly, not by --vary"));
    lc_model_free(again);
    return alike;
}

/* A wide survey first, and then the stretch in which anything happens. */
static bool find_paths(const lc_scene *scene, paths *p, lc_error *error) {
    const double C = scene->model->C;
    if (!trace_paths(scene, C / SURVEY, C * SURVEY, p, error))
        return false;
    double low = C, high = C;
    for (size_t f = 0; f + 1 < FITS; f++) {
        low = has_event(p, f) ? fmin(low, p->costs[f]) : low;
        high = has_event(p, f) ? fmax(high, p->costs[f + 1]) : high;
    }
    return trace_paths(scene, low / MARGIN, high * MARGIN, p, error);
}

/* Where a row's path is furthest from the others and clear of the labels that `places` has for
 * earlier rows; 0 where there is no such place. */
static size_t place_number(const paths *p, const size_t *places, size_t row) {
    enum { NEAR = 4 };
    static const double HEIGHT = 0.06;
    size_t best = 0;
    double most = -1;
    for (size_t f = NEAR; f + NEAR < FITS; f++) {
        const double own = p->shares[row * FITS + f];
        double apart = own > 0 ? 1 : -1;
        for (size_t other = 0; other < p->rows; other++) {
            const double *path = p->shares + other * FITS;
            for (size_t near = f - NEAR; other != row && near <= f + NEAR; near++) {
                if (other < row && near == places[other] && fabs(path[near] - own) < HEIGHT)
                    apart = -1;
                apart = fmin(apart, hypot(path[near] - own, ((double)near - (double)f) / FITS));
            }
        }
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
    paths p = {.rows = data->x.rows};
    if (p.rows > MOST_PATHS)
        return lc_fail(error, LC_ERROR_USAGE,
                       "--show multiplier-path draws a curve a row, for at most %d rows, not %zu",
                       MOST_PATHS, p.rows);
    if (!refits_alike(scene, error) || !find_paths(scene, &p, error))
        return false;
    lc_panel *panel = lc_figure_panel(figure, "C", "multiplier λ / C");
    panel->x.log = panel->x.secondary = panel->y.secondary = true;
    lc_panel_mark(
        panel, (lc_style){LC_VERTICAL, LC_GREY, .dash = LC_DOTTED, .size = 0.7, .label = "this C"},
        scene->model->C, 0);
    for (size_t row = 0; row < p.rows; row++) {
        lc_series *path = lc_panel_series(
            panel, (lc_style){LC_LINE, data->label[row], .dash = data->label[row], .size = 0.8});
        for (size_t f = 0; f < FITS; f++)
            lc_series_add(path, p.costs[f], p.shares[row * FITS + f]);
    }
    size_t places[MOST_NUMBERED];
    for (size_t row = 0; p.rows <= MOST_NUMBERED && row < p.rows; row++) {
        const size_t f = places[row] = place_number(&p, places, row);
        const double C = p.costs[f], share = f ? p.shares[row * FITS + f] : NAN;
        lc_panel_mark(panel, (lc_style){LC_POINTS, LC_WHITE, .size = 2.2}, C, share);
        lc_panel_note(panel,
                      (lc_note){C, share, lc_figure_text(figure, "%zu", lc_row_number(data, row)),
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

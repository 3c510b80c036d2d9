/* A model's weights: as images where its rows are images, and otherwise as bars. */
#include <gsl/gsl_sort.h>
#include <math.h>

#include "figure/kinds.h"
#include "linalg/vector.h"
#include "model/predict.h"

enum { MOST_BARS = 20, MOST_PANELS = 100, IMAGES_A_ROW = 5 };

/* A few weights, such as those of pixels that are nearly always blank, can dwarf the rest. */
static const double SHOWN_SHARE = 0.995;

static const char *score_name(lc_figure *figure, const lc_model *model, size_t score) {
    const lc_sides sides = lc_sides_of_score(model, score);
    const char *const *classes = model->schema.classes;
    if (sides.negative == model->schema.class_count)
        return classes[sides.positive];
    return lc_figure_text(figure, "%s against %s", classes[sides.positive],
                          classes[sides.negative]);
}

static void draw_images(lc_figure *figure, const lc_model *model, size_t height, size_t width) {
    const size_t d = height * width, total = d * model->score_count;
    double *sizes = LC_NEW(&figure->pool, double, total);
    if (!sizes)
        return;
    for (size_t i = 0; i < total; i++)
        sizes[i] = fabs(lc_model_weights(model, i / d)[i % d]);
    gsl_sort(sizes, 1, total);
    double limit = sizes[(size_t)(SHOWN_SHARE * (double)total)];
    limit = limit > 0 ? limit : sizes[total - 1] > 0 ? sizes[total - 1] : 1;
    figure->columns = IMAGES_A_ROW;
    for (size_t s = 0; s < model->score_count; s++) {
        const bool ends_row =
            (s + 1) % IMAGES_A_ROW == 0 || (s + 1 == model->score_count && s < IMAGES_A_ROW);
        lc_panel *panel = lc_figure_panel(figure, NULL, NULL);
        lc_panel_heat(panel, (lc_heat){width, height, lc_model_weights(model, s), LC_DIVERGING,
                                       -limit, limit, ends_row ? "weight" : NULL});
        panel->title = score_name(figure, model, s);
        panel->equal = panel->x.hidden = panel->y.hidden = true;
        panel->y.low = panel->y.high;
        panel->y.high = -0.5;
    }
}

static double bar_length(const lc_model *model, const double *factors, size_t score,
                         size_t feature) {
    return lc_model_weights(model, score)[feature] / (factors ? factors[feature] : 1);
}

/* The features with the longest bars in any score, longest first. */
static size_t *choose_features(lc_figure *figure, const lc_model *model, const double *factors,
                               size_t count) {
    const size_t d = lc_model_terms(model)->feature_count;
    double *sizes = LC_NEW(&figure->pool, double, d);
    size_t *chosen = LC_NEW(&figure->pool, size_t, count);
    if (!sizes || !chosen)
        return NULL;
    for (size_t s = 0; s < model->score_count; s++)
        for (size_t j = 0; j < d; j++)
            sizes[j] = fmax(sizes[j], fabs(bar_length(model, factors, s, j)));
    gsl_sort_largest_index(chosen, count, sizes, 1, d);
    return chosen;
}

/* Weights in unlike units cannot be ranked, so they are drawn as scaled where that is known. */
static void draw_bars(lc_figure *figure, const lc_model *model, const lc_data *data) {
    const double *factors =
        data && !lc_model_is_expanded(model) ? lc_scale_factors(figure, data) : NULL;
    const size_t d = lc_model_terms(model)->feature_count;
    const size_t count = lc_min(d, model->score_count > 2 ? MOST_BARS * 2 / 3 : MOST_BARS);
    const size_t *features = choose_features(figure, model, factors, count);
    const char **names = LC_NEW(&figure->pool, const char *, count);
    if (!features || !names)
        return;
    for (size_t i = 0; i < count; i++)
        names[i] = lc_feature_text(lc_model_terms(model), features[i], &figure->pool);
    figure->shared = true;
    if (count < d)
        figure->subtitle = lc_figure_text(figure, "the %zu largest of %zu", count, d);
    for (size_t s = 0; s < model->score_count; s++) {
        lc_panel *panel = lc_figure_panel(
            figure, factors ? "weight of the scaled feature" : "weight, in the file's units", NULL);
        panel->title = score_name(figure, model, s);
        panel->y = (lc_axis){NULL, (double)count - 0.4, -0.6, .name_count = count, .names = names};
        lc_series *bars[2] = {lc_panel_series(panel, (lc_style){LC_BARS, .colour = 0}),
                              lc_panel_series(panel, (lc_style){LC_BARS, .colour = 1})};
        for (size_t i = 0; i < count; i++) {
            const double weight = bar_length(model, factors, s, features[i]);
            lc_series_add(bars[weight > 0], weight, (double)i);
        }
        lc_panel_mark(panel, (lc_style){LC_VERTICAL, LC_BLACK, .size = 0.5}, 0, 0);
    }
}

bool lc_paint_weights(lc_figure *figure, const lc_plot_item *items, size_t count, lc_error *error) {
    (void)count;
    const lc_model *model = items->model;
    const size_t d = lc_model_terms(model)->feature_count,
                 given = figure->options->figure.image_width;
    const size_t width = given ? given : lc_model_terms(model)->image_width;
    if (!lc_model_weights(model, 0))
        return lc_fail(error, LC_ERROR_USAGE,
                       "this model's score is no sum of weighted features, so it has no weights "
                       "to draw");
    if (model->score_count > MOST_PANELS)
        return lc_fail(error, LC_ERROR_USAGE,
                       "%zu sets of weights are too many for a figure; choose with --classes",
                       model->score_count);
    if (given && d % given)
        return lc_fail(error, LC_ERROR_USAGE, "%zu features do not make an image %zu wide", d,
                       given);
    figure->title = lc_figure_text(figure, "%s: the weights", lc_model_title(figure, model));
    if (width && d % width == 0)
        draw_images(figure, model, d / width, width);
    else
        draw_bars(figure, model, items->data);
    return true;
}

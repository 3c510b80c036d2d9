/* How the features spread in each class: box plots, and the scatter matrix. */
#include <math.h>

#include "figure/box.h"
#include "figure/kinds.h"

enum { MOST_BOX_PANELS = 36, MOST_PAIRED = 10 }; /* more are too small to read */
enum { BINS = 14 };
static const double ROOM = 0.07; /* around a feature's values, as a share of their span */

/* `values` has room for two numbers a row. */
static lc_panel *box_panel(lc_figure *figure, const lc_data *data, size_t feature, double *values) {
    const lc_schema *schema = &data->schema;
    lc_panel *panel = lc_figure_panel(figure, NULL, lc_feature_label(figure, data, feature));
    panel->x = (lc_axis){schema->label_name, -0.6, (double)schema->class_count - 0.4,
                         .name_count = schema->class_count, .names = schema->classes};
    for (size_t k = 0; k < schema->class_count; k++) {
        size_t count = 0;
        double *cases = values + data->x.rows;
        for (size_t i = 0; i < data->x.rows; i++) {
            values[count] = lc_matrix_get(&data->x, i, feature);
            cases[count] = lc_cases_of(data, i);
            if (data->label[i] == (int)k && cases[count] > 0 && !lc_is_filled(data, i, feature))
                count++;
        }
        lc_draw_box(panel, k, values, cases, count);
    }
    return panel;
}

bool lc_paint_boxes(lc_figure *figure, const lc_plot_item *items, size_t count, lc_error *error) {
    for (size_t i = 0; i < count; i++) {
        const lc_data *data = items[i].data;
        if (figure->panel_count + data->x.cols > MOST_BOX_PANELS)
            return lc_fail(
                error, LC_ERROR_USAGE,
                "box plots of more than %d features cannot be read; choose with --features",
                MOST_BOX_PANELS);
        double *values = LC_NEW(&figure->pool, double, 2 * data->x.rows);
        if (!values)
            return lc_fail_memory(error);
        for (size_t j = 0; j < data->x.cols; j++)
            lc_caption(box_panel(figure, data, j, values), items, count, i, NULL);
    }
    return true;
}

static lc_axis feature_axis(lc_figure *figure, const lc_data *data, size_t feature) {
    double low = NAN, high = NAN;
    for (size_t i = 0; i < data->x.rows; i++) {
        low = fmin(low, lc_matrix_get(&data->x, i, feature));
        high = fmax(high, lc_matrix_get(&data->x, i, feature));
    }
    const double room = high > low ? ROOM * (high - low) : fmax(0.5, ROOM * fabs(low));
    return (lc_axis){lc_feature_label(figure, data, feature), low - room, high + room,
                     .secondary = true};
}

/* Each class's histogram, with its tallest bar as high as the panel: the shapes are what count. */
static void draw_histograms(lc_panel *panel, const lc_data *data, size_t feature) {
    const double low = panel->x.low, span = panel->x.high - low;
    for (size_t k = 0; k < data->schema.class_count; k++) {
        double counts[BINS] = {0}, most = 1;
        for (size_t i = 0; i < data->x.rows; i++) {
            const double share = (lc_matrix_get(&data->x, i, feature) - low) / span;
            if (data->label[i] == (int)k && !lc_is_filled(data, i, feature))
                most = fmax(most,
                            counts[(size_t)fmin(BINS - 1, share * BINS)] += lc_cases_of(data, i));
        }
        lc_style outline = lc_style_at(LC_LINE, k, NULL);
        outline.size = 0.6;
        const lc_style styles[] = {{LC_AREA, .colour = outline.colour}, outline};
        for (size_t s = 0; s < LC_COUNT(styles); s++) {
            lc_series *bars = lc_panel_series(panel, styles[s]);
            for (int edge = 0; edge <= BINS; edge++)
                for (int bin = edge - 1; bin <= edge; bin++)
                    lc_series_add(
                        bars, low + span * edge / BINS,
                        low + (bin < 0 || bin == BINS ? 0 : 0.9 * span * counts[bin] / most));
        }
    }
}

static void draw_pair(lc_panel *panel, const lc_view *view, size_t across, size_t up) {
    const lc_data *data = view->data;
    for (size_t k = 0; k < data->schema.class_count; k++) {
        lc_style style = lc_style_at(LC_POINTS, k, data->schema.classes[k]);
        style.size = view->count > 200 ? 0.35 : 0.5;
        lc_series *points = lc_panel_series(panel, style);
        for (const size_t *row = view->rows; row < view->rows + view->count; row++)
            if (data->label[*row] == (int)k && !lc_is_filled(data, *row, across) &&
                !lc_is_filled(data, *row, up))
                lc_series_add(points, lc_matrix_get(&data->x, *row, across),
                              lc_matrix_get(&data->x, *row, up));
    }
}

bool lc_paint_pairs(lc_figure *figure, const lc_plot_item *items, size_t count, lc_error *error) {
    (void)count;
    const lc_data *data = items->data;
    const size_t d = data->x.cols;
    if (d > MOST_PAIRED)
        return lc_fail(error, LC_ERROR_USAGE,
                       "the pairs of %zu features cannot be read; choose up to %d with --features",
                       d, MOST_PAIRED);
    lc_scene sample = {0};
    if (!lc_view_choose(figure, NULL, data, false, &sample.view))
        return lc_fail_memory(error);
    lc_axis axes[MOST_PAIRED] = {0};
    for (size_t j = 0; j < d; j++)
        axes[j] = feature_axis(figure, data, j);
    figure->title = lc_data_title(figure, data);
    figure->columns = d;
    figure->compact = true;
    for (size_t cell = 0; cell < d * d; cell++) {
        const size_t across = cell % d, up = cell / d;
        lc_panel *panel = sample.panel = lc_figure_panel(figure, NULL, NULL);
        panel->x = axes[across], panel->y = axes[up];
        panel->x.hidden = up + 1 < d;
        panel->y.hidden = across > 0;
        panel->grid = false;
        if (across == up)
            draw_histograms(panel, data, up);
        else
            draw_pair(panel, &sample.view, across, up);
    }
    if (sample.panel)
        lc_scene_admit_sample(&sample);
    return true;
}

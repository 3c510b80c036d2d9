/* A sweep's figures along one axis of its grid, and over two. */
#include <gsl/gsl_statistics.h>
#include <math.h>
#include <string.h>

#include "figure/study.h"

/* Beyond these, point marks crowd a line and numbers no longer fit a heat map's cells. */
enum { MOST_MARKED_POINTS = 30, MOST_NUMBERED_COLUMNS = 9, MOST_NUMBERED_ROWS = 13 };

/* The share of the palette above which white lettering is the easier to read. */
static const double DARK = 0.6;

typedef struct {
    lc_sweep_figure figure;
    const char *name;
    bool complement; /* draw 1 − value */
    bool with_training;
} quantity;

typedef struct {
    const lc_sweep_view *view;
    const size_t *order;
    lc_panel *panel;
    bool complement;
} chart;

/* Values that were spaced by ratios lie mostly below their range's midpoint. */
static bool spaced_by_ratios(const lc_sweep_view *view, const size_t *order) {
    const lc_grid *grid = &view->sweep->grid;
    const size_t count = grid->axes[view->across].count;
    const size_t places[] = {0, (count - 1) / 2, count - 1};
    double x[LC_COUNT(places)];
    for (size_t i = 0; i < LC_COUNT(places); i++)
        x[i] = lc_grid_number(grid, view->across,
                              lc_grid_move(grid, 0, view->across, order[places[i]]));
    return x[0] > 0 && x[2] >= 10 * x[0] && x[1] < (sqrt(x[0] * x[2]) + (x[0] + x[2]) / 2) / 2;
}

static void add_curve(const chart *c, size_t through, lc_sweep_figure figure, lc_style style) {
    const lc_grid *grid = &c->view->sweep->grid;
    const size_t axis = c->view->across, count = grid->axes[axis].count;
    const bool named = c->panel->x.names != NULL;
    style.mark = named ? LC_POINTS : count > MOST_MARKED_POINTS ? LC_LINE : LC_LINE_POINTS;
    lc_series *spread =
        lc_panel_series(c->panel, (lc_style){named ? LC_LINE : LC_BAND, .colour = style.colour});
    lc_series *line = lc_panel_series(c->panel, style);
    for (size_t i = 0; i < count; i++) {
        const size_t point = lc_grid_move(grid, through, axis, c->order[i]);
        const lc_estimate e = lc_view_estimate(c->view, point, figure);
        const double x = named ? (double)i : lc_grid_number(grid, axis, point);
        const double y = c->complement ? 1 - e.mean : e.mean;
        lc_series_add(line, x, y);
        if (!named) {
            lc_series_add_band(spread, x, y - e.error, y + e.error);
            continue;
        }
        lc_series_add(spread, x, y - e.error);
        lc_series_add(spread, x, y + e.error);
        lc_series_gap(spread);
    }
}

static bool has_figure(const lc_sweep *sweep, lc_sweep_figure figure) {
    for (size_t point = 0; point < sweep->grid.point_count; point++)
        if (!isnan(sweep->rows[point].value[figure]))
            return true;
    return false;
}

static void add_curves(const chart *c, const quantity *q) {
    const lc_sweep_view *view = c->view;
    const lc_grid *grid = &view->sweep->grid;
    lc_figure *figure = c->panel->figure;
    const bool training = q->with_training && has_figure(view->sweep, LC_SWEEP_TRAIN_SCORE);
    if (view->second == LC_NO_AXIS) {
        add_curve(c, view->best, q->figure, lc_style_at(LC_LINE, 0, training ? "held out" : NULL));
        if (training)
            add_curve(c, view->best, LC_SWEEP_TRAIN_SCORE, lc_style_at(LC_LINE, 1, "training"));
        return;
    }
    const lc_grid_axis *second = &grid->axes[view->second];
    const bool plain = strcmp(second->name, LC_MODEL_AXIS) == 0;
    for (size_t place = 0; place < second->count; place++) {
        const size_t through = lc_grid_move(grid, view->best, view->second, place);
        const char *label =
            lc_figure_text(figure, "%s%s%s", plain ? "" : second->name, plain ? "" : " = ",
                           lc_grid_label(grid, view->second, through).text);
        lc_style style = lc_style_at(LC_LINE, place, label);
        style.dash = training ? LC_SOLID : style.dash;
        add_curve(c, through, q->figure, style);
        style.dash = LC_DOTTED;
        style.label = lc_figure_text(figure, "%s, training", label);
        if (training)
            add_curve(c, through, LC_SWEEP_TRAIN_SCORE, style);
    }
}

static lc_panel *add_panel(lc_figure *figure, const lc_sweep_view *view, const quantity *q) {
    const lc_grid_axis *axis = &view->sweep->grid.axes[view->across];
    const chart c = {view, lc_view_order(figure, view, view->across),
                     lc_figure_panel(figure, axis->name, q->name), q->complement};
    if (!c.order)
        return c.panel;
    if (lc_axis_is_numeric(axis->name)) {
        c.panel->x.log = spaced_by_ratios(view, c.order);
    } else {
        lc_view_name_ticks(figure, view, view->across, c.order, &c.panel->x);
        c.panel->x.low = -0.5;
        c.panel->x.high = (double)axis->count - 0.5;
    }
    add_curves(&c, q);
    return c.panel;
}

static bool paint_scores(lc_figure *figure, const lc_sweep_view *view, const quantity *q) {
    const lc_sweep *sweep = view->sweep;
    const char *across = sweep->grid.axes[view->across].name;
    figure->title = strcmp(across, "rows") == 0 ? "Learning curve"
                    : q->complement             ? lc_figure_text(figure, "Error against %s", across)
                    : lc_axis_is_numeric(across)
                        ? "Validation curve"
                        : lc_figure_text(figure, "The %s by %s", q->name, across);
    if (!isnan(lc_view_estimate(view, view->best, q->figure).error))
        figure->subtitle = lc_figure_text(figure, "%s; ± one standard error", figure->subtitle);
    lc_view_mark_choices(add_panel(figure, view, q), view);
    return true;
}

bool lc_paint_curve(lc_figure *figure, const lc_sweep_view *view, lc_error *error) {
    (void)error;
    return paint_scores(
        figure, view,
        &(quantity){LC_SWEEP_SCORE, lc_metric_words(view->sweep->metric), false, true});
}

bool lc_paint_error_curve(lc_figure *figure, const lc_sweep_view *view, lc_error *error) {
    (void)error;
    return paint_scores(
        figure, view,
        &(quantity){LC_SWEEP_ACCURACY, "error rate", true, view->sweep->metric == LC_ACCURACY});
}

bool lc_paint_margin_curve(lc_figure *figure, const lc_sweep_view *view, lc_error *error) {
    if (!has_figure(view->sweep, LC_SWEEP_MARGIN))
        return lc_fail(error, LC_ERROR_USAGE, "only a sweep of the svm has a margin to draw");
    figure->title = "Margin and support vectors";
    add_panel(figure, view, &(quantity){LC_SWEEP_MARGIN, "margin", false, false})->y.log = true;
    lc_panel *counts =
        add_panel(figure, view, &(quantity){LC_SWEEP_SUPPORT, "support vectors", false, false});
    counts->y.low = 0;
    counts->y.secondary = true;
    return true;
}

static void number_cells(lc_panel *panel, const lc_heat *heat) {
    for (size_t row = 0; row < heat->rows; row++) {
        for (size_t column = 0; column < heat->columns; column++) {
            const double value = heat->values[row * heat->columns + column];
            const bool dark = value - heat->low > DARK * (heat->high - heat->low);
            const char *text = isnan(value) ? "-" : lc_figure_text(panel->figure, "%.3f", value);
            lc_panel_note(panel,
                          (lc_note){(double)column, (double)row, text, dark ? LC_WHITE : LC_BLACK,
                                    .size = heat->columns <= 7 ? 1 : 0.8});
        }
    }
}

static void frame_cell(lc_panel *panel, size_t column, size_t row) {
    static const double corners[] = {-0.48, -0.48, 0.48, 0.48, -0.48, -0.48};
    lc_series *frame = lc_panel_series(panel, (lc_style){LC_LINE, LC_RED, .label = "best"});
    for (size_t i = 0; i + 1 < LC_COUNT(corners); i++)
        lc_series_add(frame, (double)column + corners[i + 1], (double)row + corners[i]);
}

/* Cells far worse than the typical one would take the whole palette, and leave the good ones alike.
 * So it reaches only a few times as far from the best as the median does. */
static void focus_palette(lc_figure *figure, lc_heat *heat, double best) {
    enum { REACH = 3 };
    double *scores = LC_NEW(&figure->pool, double, heat->rows * heat->columns);
    size_t count = 0;
    for (size_t cell = 0; scores && cell < heat->rows * heat->columns; cell++)
        if (!isnan(heat->values[cell]))
            scores[count++] = heat->values[cell];
    const double end = count ? best + REACH * (gsl_stats_median(scores, 1, count) - best) : best;
    if (end == best || !(heat->low < end && end < heat->high))
        return;
    *(end < best ? &heat->low : &heat->high) = end;
    heat->label = lc_figure_text(figure, "%s (one shade %s %.3g)", heat->label,
                                 end < best ? "below" : "above", end);
}

bool lc_paint_heat(lc_figure *figure, const lc_sweep_view *view, lc_error *error) {
    if (view->second == LC_NO_AXIS)
        return lc_fail(error, LC_ERROR_USAGE, "a heat map needs two parameters in the grid");
    const lc_grid *grid = &view->sweep->grid;
    const lc_grid_axis *x = &grid->axes[view->across], *y = &grid->axes[view->second];
    const size_t *x_order = lc_view_order(figure, view, view->across);
    const size_t *y_order = lc_view_order(figure, view, view->second);
    double *values = LC_NEW(&figure->pool, double, x->count * y->count);
    if (!x_order || !y_order || !values)
        return lc_fail_memory(error);
    const char *metric = lc_metric_words(view->sweep->metric);
    lc_panel *panel = lc_figure_panel(figure, x->name, y->name);
    lc_heat heat = {x->count, y->count, values, LC_SEQUENTIAL, NAN, NAN, metric};
    for (size_t cell = 0; cell < x->count * y->count; cell++) {
        const size_t column = cell % x->count, row = cell / x->count;
        const size_t point =
            lc_grid_move(grid, lc_grid_move(grid, view->best, view->across, x_order[column]),
                         view->second, y_order[row]);
        values[cell] = lc_view_estimate(view, point, LC_SWEEP_SCORE).mean;
        heat.low = fmin(heat.low, values[cell]);
        heat.high = fmax(heat.high, values[cell]);
        if (point == view->best && view->pooled == LC_NO_AXIS)
            frame_cell(panel, column, row);
    }
    if (isnan(heat.low))
        return lc_fail(error, LC_ERROR_USAGE, "no cell of the heat map has a score for every seed");
    figure->title = lc_figure_text(figure, "The %s over %s and %s", metric, x->name, y->name);
    focus_palette(figure, &heat, lc_view_estimate(view, view->best, LC_SWEEP_SCORE).mean);
    lc_panel_heat(panel, heat);
    lc_view_name_ticks(figure, view, view->across, x_order, &panel->x);
    lc_view_name_ticks(figure, view, view->second, y_order, &panel->y);
    if (x->count <= MOST_NUMBERED_COLUMNS && y->count <= MOST_NUMBERED_ROWS)
        number_cells(panel, &heat);
    return true;
}

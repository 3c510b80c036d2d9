/* Choosing a sweep's figure, and what of the grid it shows. */
#include <math.h>
#include <string.h>

#include "figure/study.h"
#include "study/plan.h"

enum { MOST_TICK_NAMES = 13 };

static bool is_numeric(const lc_grid *grid, size_t axis) {
    return axis != LC_NO_AXIS && lc_axis_is_numeric(grid->axes[axis].name);
}

/* C makes the best horizontal axis, then other numbers, then names, and seeds the worst. */
static int merit(const lc_grid *grid, size_t axis) {
    const char *name = grid->axes[axis].name;
    return strcmp(name, "C") == 0 ? 3 : strcmp(name, "seed") == 0 ? 0 : 1 + is_numeric(grid, axis);
}

static size_t pick_axis(const lc_grid *grid, size_t taken) {
    size_t pick = LC_NO_AXIS;
    for (size_t axis = 0; axis < grid->axis_count; axis++)
        if (axis != taken && grid->axes[axis].count > 1 &&
            (pick == LC_NO_AXIS || merit(grid, axis) > merit(grid, pick)))
            pick = axis;
    return pick;
}

static lc_sweep_view view_of(const lc_sweep *sweep, bool needs_two_axes) {
    const lc_grid *grid = &sweep->grid;
    const size_t across = pick_axis(grid, LC_NO_AXIS), seeds = lc_grid_find(grid, "seed");
    lc_sweep_view view = {sweep, lc_sweep_best(sweep), across, pick_axis(grid, across), LC_NO_AXIS};
    if (view.second == seeds && !needs_two_axes)
        view.second = LC_NO_AXIS;
    if (seeds < grid->axis_count && grid->axes[seeds].count > 1 && seeds != view.across &&
        seeds != view.second)
        view.pooled = seeds;
    return view;
}

lc_estimate lc_view_estimate(const lc_sweep_view *view, size_t point, lc_sweep_figure figure) {
    const lc_sweep *sweep = view->sweep;
    if (view->pooled == LC_NO_AXIS)
        return (lc_estimate){sweep->rows[point].value[figure],
                             lc_sweep_standard_error(sweep, point, figure)};
    double mean = 0, squares = 0, variances = 0, count = 0;
    for (size_t place = 0; place < sweep->grid.axes[view->pooled].count; place++) {
        const size_t peer = lc_grid_move(&sweep->grid, point, view->pooled, place);
        const double value = sweep->rows[peer].value[figure], change = value - mean;
        mean += change / ++count;
        squares += change * (value - mean);
        variances += pow(lc_sweep_standard_error(sweep, peer, figure), 2);
    }
    if (!sweep->draws) /* another seed deals the same rows again */
        return (lc_estimate){mean, sqrt(variances / count)};
    const bool scored = figure == LC_SWEEP_SCORE || figure == LC_SWEEP_ACCURACY;
    return (lc_estimate){mean, scored ? sqrt(squares / (count * (count - 1))) : NAN};
}

size_t *lc_view_order(lc_figure *figure, const lc_sweep_view *view, size_t axis) {
    const lc_grid *grid = &view->sweep->grid;
    if (is_numeric(grid, axis))
        return lc_axis_rising(&grid->axes[axis], &figure->pool);
    size_t *order = LC_NEW(&figure->pool, size_t, grid->axes[axis].count);
    for (size_t place = 0; order && place < grid->axes[axis].count; place++)
        order[place] = place;
    return order;
}

void lc_view_name_ticks(lc_figure *figure, const lc_sweep_view *view, size_t axis,
                        const size_t *order, lc_axis *ticks) {
    const lc_grid *grid = &view->sweep->grid;
    const size_t count = grid->axes[axis].count;
    const size_t every = is_numeric(grid, axis) ? (count - 1) / MOST_TICK_NAMES + 1 : 1;
    const char **names = LC_NEW(&figure->pool, const char *, count);
    for (size_t i = 0; names && i < count; i++) {
        const lc_phrase label = lc_grid_label(grid, axis, lc_grid_move(grid, 0, axis, order[i]));
        names[i] = i % every ? NULL : lc_figure_text(figure, "%s", label.text);
    }
    ticks->names = names;
    ticks->name_count = names ? count : 0;
}

void lc_view_mark_choices(lc_panel *panel, const lc_sweep_view *view) {
    const lc_grid *grid = &view->sweep->grid;
    const size_t axis = view->across, one_se = lc_sweep_one_se(view->sweep);
    if (axis != lc_grid_find(grid, "C") || view->pooled != LC_NO_AXIS ||
        !lc_sweep_uses_c(view->sweep, view->best))
        return;
    const char *curve = view->second == LC_NO_AXIS
                            ? ""
                            : lc_figure_text(panel->figure, "%s, ",
                                             lc_grid_label(grid, view->second, view->best).text);
    const char *best = lc_figure_text(panel->figure, "best: %sC = %s", curve,
                                      lc_grid_label(grid, axis, view->best).text);
    lc_panel_mark(panel, (lc_style){LC_VERTICAL, LC_BLACK, .size = 0.6, best},
                  lc_grid_number(grid, axis, view->best), 0);
    if (one_se == view->best)
        return;
    const char *simpler =
        lc_figure_text(panel->figure, "one s.e.: C = %s", lc_grid_label(grid, axis, one_se).text);
    lc_panel_mark(panel, (lc_style){LC_VERTICAL, LC_GREY, .dash = LC_DASHED, .label = simpler},
                  lc_grid_number(grid, axis, one_se), 0);
}

static const char *subtitle_of(lc_figure *figure, const lc_sweep_view *view, bool scores) {
    const lc_sweep *sweep = view->sweep;
    const lc_grid *grid = &sweep->grid;
    const char *text = scores ? lc_figure_text(figure, "%s", lc_sweep_method(sweep).text)
                       : sweep->splits > 1
                           ? lc_figure_text(figure, "means of %zu fits", sweep->splits)
                           : "fitted to all the rows";
    if (sweep->plan && sweep->plan->model_list.count == 1)
        text = lc_figure_text(figure, "%s, %s", sweep->plan->model_list.types[0]->name, text);
    for (size_t axis = 0; axis < grid->axis_count; axis++) {
        if (axis == view->pooled)
            text = lc_figure_text(figure, "%s, %zu seeds", text, grid->axes[axis].count);
        else if (axis != view->across && axis != view->second)
            text = lc_figure_text(figure, "%s, %s = %s", text, grid->axes[axis].name,
                                  lc_grid_label(grid, axis, view->best).text);
    }
    return text;
}

static lc_sweep_painter *find_painter(const lc_sweep *sweep, const char *kind) {
    static const struct {
        const char *name;
        lc_sweep_painter *paint;
    } kinds[] = {{"curve", lc_paint_curve},       {"error", lc_paint_error_curve},
                 {"heat", lc_paint_heat},         {"box", lc_paint_error_boxes},
                 {"path", lc_paint_coefficients}, {"margin", lc_paint_margin_curve}};
    if (!kind) {
        const lc_sweep_view view = view_of(sweep, false);
        const bool heat = is_numeric(&sweep->grid, view.second) ||
                          (view.second != LC_NO_AXIS && !is_numeric(&sweep->grid, view.across));
        return heat ? lc_paint_heat : lc_paint_curve;
    }
    for (size_t i = 0; i < LC_COUNT(kinds); i++)
        if (strcmp(kinds[i].name, kind) == 0)
            return kinds[i].paint;
    return NULL;
}

bool lc_plot_sweep(const lc_sweep *sweep, const char *kind, const char *path,
                   const lc_options *options, lc_error *error) {
    lc_sweep_painter *paint = find_painter(sweep, kind);
    if (!paint)
        return lc_fail(error, LC_ERROR_USAGE,
                       "a sweep's figure is curve, error, box, heat, path or margin, not '%s'",
                       kind);
    lc_sweep_view view = view_of(sweep, paint == lc_paint_heat);
    if (view.best == LC_NO_POINT || lc_sweep_finished(sweep) < sweep->grid.point_count)
        return lc_fail(error, LC_ERROR_USAGE, "a figure needs the scores of a whole sweep");
    if (view.across == LC_NO_AXIS)
        return lc_fail(error, LC_ERROR_USAGE, "a figure needs a grid of more than one point");
    if (paint == lc_paint_coefficients)
        view.second = view.pooled = LC_NO_AXIS;
    lc_figure *figure = lc_figure_new(options, error);
    if (!figure)
        return false;
    figure->subtitle = subtitle_of(figure, &view, paint != lc_paint_margin_curve);
    if (paint(figure, &view, error))
        return lc_figure_finish(figure, path, error);
    lc_figure_free(figure);
    return false;
}

/* A sweep's test errors over many draws, as a box for each model or value. */
#include <math.h>
#include <string.h>

#include "figure/box.h"
#include "figure/study.h"

static size_t seed_count(const lc_sweep_view *view) {
    return view->pooled == LC_NO_AXIS ? 1 : view->sweep->grid.axes[view->pooled].count;
}

/* For each seed, every split's error where those were kept, and otherwise their mean. */
static size_t collect_errors(const lc_sweep_view *view, size_t point, double *errors) {
    const lc_sweep *sweep = view->sweep;
    const size_t stride = lc_metrics_recorded(&sweep->metrics).count; /* the accuracy is first */
    size_t count = 0;
    for (size_t seed = 0; seed < seed_count(view); seed++) {
        if (view->pooled != LC_NO_AXIS)
            point = lc_grid_move(&sweep->grid, point, view->pooled, seed);
        const lc_sweep_row *row = &sweep->rows[point];
        for (size_t split = 0; split < (row->split_scores ? sweep->splits : 1); split++) {
            const double accuracy = row->split_scores ? row->split_scores[split * stride]
                                                      : row->value[LC_SWEEP_ACCURACY];
            if (!isnan(accuracy))
                errors[count++] = 1 - accuracy;
        }
    }
    return count;
}

static size_t most_accurate(const lc_sweep_view *view, size_t point, size_t axis) {
    const lc_grid *grid = &view->sweep->grid;
    double most = -1;
    for (size_t place = 0; axis != LC_NO_AXIS && place < grid->axes[axis].count; place++) {
        const size_t rival = lc_grid_move(grid, point, axis, place);
        const double accuracy = lc_view_estimate(view, rival, LC_SWEEP_ACCURACY).mean;
        if (accuracy > most)
            most = accuracy, point = rival;
    }
    return point;
}

/* A box for each place along `axis`, at its best along `tuned`. */
static void draw_boxes(lc_panel *panel, const lc_sweep_view *view, size_t axis, size_t tuned,
                       size_t through, const size_t *order, double *errors) {
    const lc_grid *grid = &view->sweep->grid;
    for (size_t place = 0; place < grid->axes[axis].count; place++) {
        const size_t box =
            most_accurate(view, lc_grid_move(grid, through, axis, order[place]), tuned);
        lc_draw_box(panel, place, errors, NULL, collect_errors(view, box, errors));
    }
    lc_view_name_ticks(panel->figure, view, axis, order, &panel->x);
    panel->x.low = -0.6;
    panel->x.high = (double)grid->axes[axis].count - 0.4;
}

bool lc_paint_error_boxes(lc_figure *figure, const lc_sweep_view *view, lc_error *error) {
    const lc_grid *grid = &view->sweep->grid;
    const size_t splits = lc_max(1, view->sweep->splits);
    if (seed_count(view) == 1 && (splits == 1 || !view->sweep->rows[view->best].split_scores))
        return lc_fail(error, LC_ERROR_USAGE,
                       "box plots need the scores of many splits or seeds; run the sweep with "
                       "--plot-kind box and, on a generator, --repeats 50");
    const bool swap =
        view->second != LC_NO_AXIS && strcmp(grid->axes[view->second].name, LC_MODEL_AXIS) == 0;
    const size_t boxes = swap ? view->second : view->across;
    const size_t other = swap ? view->across : view->second;
    const size_t tuned = other == lc_grid_find(grid, "C") ? other : LC_NO_AXIS;
    const size_t panels = tuned == LC_NO_AXIS ? other : LC_NO_AXIS;
    const size_t *order = lc_view_order(figure, view, boxes);
    double *errors = LC_NEW(&figure->pool, double, lc_product(seed_count(view), splits));
    if (!order || !errors)
        return lc_fail_memory(error);
    figure->title = tuned == LC_NO_AXIS ? "Test errors" : "Test errors, each at its best C";
    for (size_t i = 0; i < (panels == LC_NO_AXIS ? 1 : grid->axes[panels].count); i++) {
        lc_panel *panel = lc_figure_panel(figure, grid->axes[boxes].name, "error rate");
        size_t through = view->best;
        if (panels != LC_NO_AXIS) {
            through = lc_grid_move(grid, through, panels, i);
            panel->title = lc_figure_text(figure, "%s = %s", grid->axes[panels].name,
                                          lc_grid_label(grid, panels, through).text);
        }
        draw_boxes(panel, view, boxes, tuned, through, order, errors);
    }
    figure->shared = true;
    return true;
}

/* A sweep's test errors over many draws, as a box for each model or value. */
#include <math.h>
#include <string.h>

#include "figure/box.h"
#include "figure/study.h"

/* `errors` has room for one a seed. */
static void draw_boxes(lc_panel *panel, const lc_sweep_view *view, size_t axis, size_t through,
                       const size_t *order, double *errors) {
    const lc_grid *grid = &view->sweep->grid;
    for (size_t place = 0; place < grid->axes[axis].count; place++) {
        const size_t box = lc_grid_move(grid, through, axis, order[place]);
        size_t count = 0;
        for (size_t seed = 0; seed < grid->axes[view->pooled].count; seed++) {
            const size_t point = lc_grid_move(grid, box, view->pooled, seed);
            errors[count] = 1 - view->sweep->rows[point].value[LC_SWEEP_ACCURACY];
            count += isnan(errors[count]) ? 0 : 1;
        }
        lc_draw_box(panel, place, errors, count);
    }
    lc_view_name_ticks(panel->figure, view, axis, order, &panel->x);
    panel->x.low = -0.6;
    panel->x.high = (double)grid->axes[axis].count - 0.4;
}

bool lc_paint_error_boxes(lc_figure *figure, const lc_sweep_view *view, lc_error *error) {
    const lc_grid *grid = &view->sweep->grid;
    if (view->pooled == LC_NO_AXIS)
        return lc_fail(error, LC_ERROR_USAGE,
                       "box plots need several models or values, and a draw for each seed: add "
                       "--grid seed=1:50:lin50");
    const bool swap =
        view->second != LC_NO_AXIS && strcmp(grid->axes[view->second].name, LC_MODEL_AXIS) == 0;
    const size_t boxes = swap ? view->second : view->across;
    const size_t panels = swap ? view->across : view->second;
    const size_t *order = lc_view_order(figure, view, boxes);
    double *errors = LC_NEW(&figure->pool, double, grid->axes[view->pooled].count);
    if (!order || !errors)
        return lc_fail_memory(error);
    figure->title = "Test errors";
    for (size_t i = 0; i < (panels == LC_NO_AXIS ? 1 : grid->axes[panels].count); i++) {
        lc_panel *panel = lc_figure_panel(figure, grid->axes[boxes].name, "error rate");
        size_t through = view->best;
        if (panels != LC_NO_AXIS) {
            through = lc_grid_move(grid, through, panels, i);
            panel->title = lc_figure_text(figure, "%s = %s", grid->axes[panels].name,
                                          lc_grid_label(grid, panels, through).text);
        }
        draw_boxes(panel, view, boxes, through, order, errors);
    }
    figure->shared = true;
    return true;
}

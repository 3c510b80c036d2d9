/* Contours by marching squares: a level crosses each side of a cell whose ends straddle it. */
#include <math.h>

#include "figure/figure.h"

static void cross_cell(lc_series *series, const lc_point corner[4], double level) {
    size_t crossings = 0;
    for (size_t side = 0; side < 4; side++) {
        const lc_point a = corner[side], b = corner[(side + 1) % 4];
        if ((a.z < level) == (b.z < level))
            continue;
        const double share = (level - a.z) / (b.z - a.z);
        lc_series_add(series, a.x + share * (b.x - a.x), a.y + share * (b.y - a.y));
        if (++crossings % 2 == 0)
            lc_series_gap(series);
    }
}

void lc_panel_contours(lc_panel *panel, lc_style style, lc_surface *f, void *context, size_t cells,
                       const double *levels, size_t level_count) {
    lc_panel_frame(panel);
    const size_t side = cells + 1;
    lc_point *grid = LC_NEW(&panel->figure->pool, lc_point, lc_product(side, side));
    if (!grid)
        return;
    for (size_t i = 0; i < side; i++) {
        const double y = panel->y.low + (panel->y.high - panel->y.low) * (double)i / (double)cells;
        for (size_t j = 0; j < side; j++) {
            const double x =
                panel->x.low + (panel->x.high - panel->x.low) * (double)j / (double)cells;
            grid[i * side + j] = (lc_point){x, y, f(context, x, y)};
        }
    }
    lc_series *series = lc_panel_series(panel, style);
    for (size_t i = 0; i < cells; i++) {
        for (size_t j = 0; j < cells; j++) {
            const lc_point *at = grid + i * side + j;
            const lc_point corner[4] = {at[0], at[1], at[side + 1], at[side]};
            for (size_t k = 0; k < level_count; k++)
                cross_cell(series, corner, levels[k]);
        }
    }
}

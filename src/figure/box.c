#include "figure/box.h"

#include <gsl/gsl_sort.h>
#include <gsl/gsl_statistics.h>

#include "figure/geometry.h"

static const double HALF_WIDTH = 0.3, WHISKER_REACH = 1.5;
static const double RESOLUTION = 2e-3; /* of the range: nearer outliers are drawn once */

static void draw_across(lc_panel *panel, lc_style style, double x, double half_width, double y) {
    lc_draw_segment(panel, style, (lc_point){x - half_width, y, 0},
                    (lc_point){x + half_width, y, 0});
}

void lc_draw_box(lc_panel *panel, size_t place, double *values, size_t count) {
    if (!count)
        return;
    gsl_sort(values, 1, count);
    const double x = (double)place;
    const double lower = gsl_stats_quantile_from_sorted_data(values, 1, count, 0.25);
    const double upper = gsl_stats_quantile_from_sorted_data(values, 1, count, 0.75);
    size_t first = 0, last = count - 1;
    while (first < last && values[first] < lower - WHISKER_REACH * (upper - lower))
        first++;
    while (last > first && values[last] > upper + WHISKER_REACH * (upper - lower))
        last--;

    lc_style points = lc_style_at(LC_POINTS, place, NULL);
    const lc_style line = {LC_LINE, points.colour, .size = 0.8};
    const lc_style sides[] = {{LC_AREA, points.colour, .size = 1.6}, line};
    for (size_t i = 0; i < LC_COUNT(sides); i++) {
        lc_series *box = lc_panel_series(panel, sides[i]);
        for (int corner = 0; corner <= 4; corner++)
            lc_series_add(box, x + (corner & 2 ? HALF_WIDTH : -HALF_WIDTH),
                          (corner + 1) & 2 ? upper : lower);
    }
    for (int side = 0; side < 2; side++) {
        const double end = values[side ? last : first];
        lc_draw_segment(panel, line, (lc_point){x, side ? upper : lower, 0}, (lc_point){x, end, 0});
        draw_across(panel, line, x, HALF_WIDTH / 2, end);
    }
    draw_across(panel, (lc_style){LC_LINE, LC_BLACK, .size = 1.2}, x, HALF_WIDTH,
                gsl_stats_median_from_sorted_data(values, 1, count));
    points.size = 0.5;
    lc_series *outliers = lc_panel_series(panel, points);
    const double gap = RESOLUTION * (values[count - 1] - values[0]);
    for (size_t i = 0, drawn = 0; i < count; i++) {
        if ((i < first || i > last) && (!outliers->count || values[i] - values[drawn] > gap)) {
            lc_series_add(outliers, x, values[i]);
            drawn = i;
        }
    }
}

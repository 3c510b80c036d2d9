#include "figure/box.h"

#include <gsl/gsl_sort.h>
#include <math.h>

#include "figure/geometry.h"

static const double HALF_WIDTH = 0.3, WHISKER_REACH = 1.5;
static const double RESOLUTION = 2e-3; /* of the range: nearer outliers are drawn once */

static void draw_across(lc_panel *panel, lc_style style, double x, double half_width, double y) {
    lc_draw_segment(panel, style, (lc_point){x - half_width, y, 0},
                    (lc_point){x + half_width, y, 0});
}

/* Between the two nearest cases, as R and NumPy have it by default. */
static double quantile(const double *sorted, const double *cases, size_t count, double share) {
    double all = 0;
    for (size_t i = 0; i < count; i++)
        all += cases ? cases[i] : 1;
    double rank = share * (all - 1);
    for (size_t i = 0; i + 1 < count; i++) {
        rank -= cases ? cases[i] : 1;
        if (rank < 0)
            return sorted[i] + fmax(0, rank + 1) * (sorted[i + 1] - sorted[i]);
    }
    return sorted[count - 1];
}

/* The sorted values before `first` and after `last`. */
static void draw_outliers(lc_panel *panel, size_t place, const double *values, size_t count,
                          size_t first, size_t last) {
    lc_style points = lc_style_at(LC_POINTS, place, NULL);
    points.size = 0.5;
    lc_series *outliers = lc_panel_series(panel, points);
    const double gap = RESOLUTION * (values[count - 1] - values[0]);
    for (size_t i = 0, drawn = 0; i < count; i++) {
        if ((i < first || i > last) && (!outliers->count || values[i] - values[drawn] > gap)) {
            lc_series_add(outliers, (double)place, values[i]);
            drawn = i;
        }
    }
}

void lc_draw_box(lc_panel *panel, size_t place, double *values, double *cases, size_t count) {
    if (!count)
        return;
    if (cases)
        gsl_sort2(values, 1, cases, 1, count);
    else
        gsl_sort(values, 1, count);
    const double x = (double)place;
    const double lower = quantile(values, cases, count, 0.25);
    const double upper = quantile(values, cases, count, 0.75);
    size_t first = 0, last = count - 1;
    while (first < last && values[first] < lower - WHISKER_REACH * (upper - lower))
        first++;
    while (last > first && values[last] > upper + WHISKER_REACH * (upper - lower))
        last--;

    const int colour = lc_style_at(LC_LINE, place, NULL).colour;
    const lc_style line = {LC_LINE, colour, .size = 0.8};
    const lc_style sides[] = {{LC_AREA, colour, .size = 1.6}, line};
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
                quantile(values, cases, count, 0.5));
    draw_outliers(panel, place, values, count, first, last);
}

/* What scripts for pictures and for characters share: data blocks, ranges and ticks. Data blocks
 * hold numbers only, so no text can end one early. */
#include <math.h>

#include "figure/lettering.h"
#include "figure/script.h"

/* Enough digits to place a point to a millionth of the range, also on an axis of timestamps. */
static int digits_for(const lc_axis *axis) {
    const double size = fmax(fabs(axis->low), fabs(axis->high));
    return (int)fmin(17, 7 + fmax(0, ceil(log10(size / fabs(axis->high - axis->low)))));
}

static void write_points(lc_text *script, const lc_panel *panel, const lc_series *series) {
    const int dx = digits_for(&panel->x), dy = digits_for(&panel->y);
    const lc_mark mark = series->style.mark;
    bool drawing = false;
    for (size_t i = 0; i < series->count; i++) {
        const lc_point p = series->points[i];
        const bool shows = lc_point_shows(panel, series, p);
        if (!shows)
            lc_text_printf(script, "%s", drawing ? "\n" : "");
        else if (mark == LC_VERTICAL)
            lc_text_printf(script, "%.*g %.*g\n%.*g %.*g\n\n", dx, p.x, dy, panel->y.low, dx, p.x,
                           dy, panel->y.high);
        else if (mark == LC_BAND)
            lc_text_printf(script, "%.*g %.*g %.*g\n", dx, p.x, dy, p.y, dy, p.z);
        else
            lc_text_printf(script, "%.*g %.*g%s", dx, p.x, dy, p.y,
                           mark == LC_ARROWS && i % 2 == 0 ? " " : "\n");
        drawing = shows;
    }
}

static void write_heat(lc_text *script, const lc_heat *heat) {
    for (size_t row = 0; row < heat->rows; row++) {
        for (size_t column = 0; column < heat->columns; column++) {
            const double value = heat->values[row * heat->columns + column];
            if (isfinite(value))
                lc_text_printf(script, "%zu %zu %.6g\n", column, row, value);
        }
    }
}

void lc_script_data(lc_text *script, const lc_panel *panel, size_t number) {
    if (panel->heat.values) {
        lc_text_printf(script, "$p%zuheat << END\n", number);
        write_heat(script, &panel->heat);
        lc_text_printf(script, "END\n");
    }
    size_t index = 1;
    for (const lc_series *series = panel->series; series; series = series->next, index++) {
        if (!lc_series_shows(panel, series))
            continue;
        lc_text_printf(script, "$p%zus%zu << END\n", number, index);
        write_points(script, panel, series);
        lc_text_printf(script, "END\n");
    }
}

void lc_script_axes(lc_text *script, const lc_panel *panel) {
    lc_text_printf(script, "unset label; unset logscale\n");
    for (const char *name = "xy"; *name; name++) {
        const lc_axis *axis = *name == 'x' ? &panel->x : &panel->y;
        const int digits = digits_for(axis);
        lc_text_printf(script, "set %crange [%.*g:%.*g]\n", *name, digits, axis->low, digits,
                       axis->high);
        if (axis->log)
            lc_text_printf(script, "set logscale %c\n", *name);
    }
}

void lc_script_ticks(lc_text *script, const char *axis, const lc_ticks *ticks) {
    if (ticks->step > 0) {
        lc_text_printf(script, "set %stics autofreq; set %stics %.6g format \"%%.%dg\"\n", axis,
                       axis, ticks->step, ticks->digits);
        return;
    }
    lc_text_printf(script, "set %stics (", axis);
    for (size_t i = 0; i < ticks->count; i++) {
        lc_text_printf(script, "%s", i ? ", " : "");
        lc_quote(script, ticks->text[i], LC_QUOTE_TICK);
        lc_text_printf(script, " %.15g", ticks->at[i]);
    }
    lc_text_printf(script, "%s)\n", ticks->count ? "" : "\"\" NaN");
}

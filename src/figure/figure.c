#include "figure/figure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

lc_style lc_style_at(lc_mark mark, size_t index, const char *label) {
    const int place = (int)(index % 1000);
    const int dash = place + place / LC_INKS; /* so that a colour comes round with another */
    return (lc_style){mark, .colour = place, .shape = place, .dash = dash, .label = label};
}

lc_figure *lc_figure_new(const lc_options *options, lc_error *error) {
    lc_pool pool = {0};
    lc_figure *figure = LC_NEW(&pool, lc_figure, 1);
    lc_options *defaults = LC_NEW(&pool, lc_options, 1);
    if (!figure || !defaults) {
        lc_pool_free(&pool);
        return lc_null_memory(error);
    }
    *figure = (lc_figure){.options = lc_options_or_defaults(options, defaults), .pool = pool};
    return figure;
}

void lc_figure_free(lc_figure *figure) {
    if (figure)
        lc_pool_free(&figure->pool);
}

void lc_figure_join(lc_figure *whole, lc_figure *part, const char *name) {
    lc_panel **last = &whole->panels;
    while (*last)
        last = &(*last)->next;
    *last = part->panels;
    whole->panel_count += part->panel_count;
    for (lc_panel *panel = part->panels; panel; panel = panel->next) {
        lc_panel_frame(panel);
        panel->figure = whole;
        for (lc_series *series = panel->series; series; series = series->next)
            series->figure = whole;
        if (part->panel_count == 1) {
            panel->title = name ? name : part->title;
            panel->remark = panel->remark ? panel->remark : part->subtitle;
        }
    }
    if (part->panel_count > 1 && part->subtitle)
        whole->subtitle = whole->subtitle
                              ? lc_figure_text(whole, "%s; %s", whole->subtitle, part->subtitle)
                              : part->subtitle;
    lc_pool_absorb(&whole->pool, &part->pool);
}

const char *lc_figure_text(lc_figure *figure, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = lc_pool_vprintf(&figure->pool, format, arguments);
    va_end(arguments);
    return text;
}

lc_panel *lc_figure_panel(lc_figure *figure, const char *x_label, const char *y_label) {
    lc_panel *panel = LC_NEW(&figure->pool, lc_panel, 1);
    if (panel) {
        lc_panel **last = &figure->panels;
        while (*last)
            last = &(*last)->next;
        *last = panel;
        figure->panel_count++;
    } else {
        panel = &figure->spare_panel;
    }
    *panel = (lc_panel){.x = {x_label, .low = NAN, .high = NAN},
                        .y = {y_label, .low = NAN, .high = NAN},
                        .grid = true,
                        .figure = figure};
    return panel;
}

lc_series *lc_panel_series(lc_panel *panel, lc_style style) {
    lc_series *series = LC_NEW(&panel->figure->pool, lc_series, 1);
    if (series) {
        lc_series **last = &panel->series;
        while (*last)
            last = &(*last)->next;
        *last = series;
    } else {
        series = &panel->figure->spare_series;
    }
    *series = (lc_series){.style = style, .figure = panel->figure};
    return series;
}

void lc_series_add_band(lc_series *series, double x, double low, double high) {
    if (series->count == series->capacity) {
        const size_t capacity = 2 * series->capacity + 8;
        lc_point *points = LC_NEW(&series->figure->pool, lc_point, capacity);
        if (!points)
            return;
        if (series->count)
            memcpy(points, series->points, series->count * sizeof *points);
        series->points = points;
        series->capacity = capacity;
    }
    series->points[series->count++] = (lc_point){x, low, high};
}

void lc_series_add(lc_series *series, double x, double y) {
    lc_series_add_band(series, x, y, y);
}

void lc_series_gap(lc_series *series) {
    lc_series_add(series, NAN, NAN);
}

void lc_panel_mark(lc_panel *panel, lc_style style, double x, double y) {
    lc_series_add(lc_panel_series(panel, style), x, y);
}

void lc_panel_note(lc_panel *panel, lc_note note) {
    note.next = panel->notes;
    lc_note *kept = lc_pool_copy(&panel->figure->pool, &note, 1, sizeof note);
    if (kept)
        panel->notes = kept;
}

void lc_panel_heat(lc_panel *panel, lc_heat heat) {
    heat.values = lc_pool_copy(&panel->figure->pool, heat.values,
                               lc_product(heat.rows, heat.columns), sizeof(double));
    if (!(heat.high > heat.low))
        heat.high = heat.low + 1;
    panel->heat = heat;
    panel->grid = false;
    panel->x.low = panel->y.low = -0.5;
    panel->x.high = (double)heat.columns - 0.5;
    panel->y.high = (double)heat.rows - 0.5;
}

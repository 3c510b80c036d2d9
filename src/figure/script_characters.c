/* The commands for a figure in characters. Fills are left out, and titles and the legend are
 * printed as plain lines, where nothing can cover or cut them. */
#include <math.h>
#include <string.h>

#include "figure/lettering.h"
#include "figure/script.h"

enum { LINE_SAMPLES = 240 };          /* more than a line has characters */
static const double NAME_SHARE = 0.3; /* of a line, for the names beside a panel */
static const double CHARACTER_EMS = 0.55;

static bool is_drawn(const lc_panel *panel, const lc_series *series) {
    const lc_mark mark = series->style.mark;
    return mark != LC_BAND && mark != LC_AREA && mark != LC_SHADE && lc_series_shows(panel, series);
}

static int symbol(lc_style style) {
    static const char points[] = "o+*sdvabcefghk", lines[] = "^~=%&$:;", named[] = "#.=-  ";
    if (style.mark == LC_RINGS)
        return style.shape == 1 ? 'H' : style.colour == LC_BLACK ? 'O' : 'Q';
    if (style.mark == LC_CROSSES)
        return 'X';
    if (style.mark == LC_ARROWS)
        return '>';
    if (style.mark == LC_POINTS || style.mark == LC_LINE_POINTS)
        return points[(size_t)style.shape % (sizeof points - 1)];
    if (style.colour == LC_SILVER || style.colour == LC_WHITE)
        return '.';
    return style.colour < 0 ? named[-style.colour - 1]
                            : lines[(size_t)style.colour % (sizeof lines - 1)];
}

static bool is_line(lc_mark mark) {
    return mark != LC_POINTS && mark != LC_RINGS && mark != LC_CROSSES;
}

static double between(const lc_axis *axis, double a, double b, double share) {
    return axis->log ? a * pow(b / a, share) : a + share * (b - a);
}

static double share_of(const lc_axis *axis, double a, double b) {
    return fabs(axis->log ? log(b / a) / log(axis->high / axis->low)
                          : (b - a) / (axis->high - axis->low));
}

static void add_segment(lc_series *dots, const lc_panel *panel, lc_point a, lc_point b) {
    const double length = fmax(share_of(&panel->x, a.x, b.x), share_of(&panel->y, a.y, b.y));
    const int count = (int)ceil(LINE_SAMPLES * fmin(length, 10));
    for (int i = 0; i < count; i++)
        lc_series_add(dots, between(&panel->x, a.x, b.x, (double)i / count),
                      between(&panel->y, a.y, b.y, (double)i / count));
    lc_series_add(dots, b.x, b.y);
}

/* The dumb terminal chooses the characters of lines itself, so a line becomes a row of points. */
static void break_into_dots(const lc_panel *panel, lc_series *series) {
    const lc_series line = *series;
    series->count = series->capacity = 0;
    for (size_t i = 0; i < line.count; i++) {
        lc_point a = line.points[i], b = a;
        if (!lc_point_shows(panel, &line, b))
            continue;
        if (line.style.mark == LC_VERTICAL)
            a.y = panel->y.low, b.y = panel->y.high;
        else if (line.style.mark == LC_BARS)
            a.x = 0;
        else if (i && lc_point_shows(panel, &line, line.points[i - 1]))
            a = line.points[i - 1];
        if (line.style.mark == LC_STEPS) {
            add_segment(series, panel, a, (lc_point){b.x, a.y, 0});
            a.x = b.x;
        }
        add_segment(series, panel, a, b);
    }
    if (line.style.mark != LC_LINE_POINTS)
        series->style.mark = LC_LINE;
}

static void print_line(lc_text *script, const char *text) {
    if (!text || !*text)
        return;
    lc_text_printf(script, "print ");
    lc_quote(script, text, LC_QUOTE_LINES);
    lc_text_printf(script, "\n");
}

static void print_legend(lc_text *script, lc_figure *figure, const lc_panel *panel, double width) {
    const char *line = "", *last = "";
    for (const lc_series *series = panel->series; series; series = series->next) {
        if (!series->style.label || !is_drawn(panel, series))
            continue;
        const char *entry =
            lc_figure_text(figure, "   %c %s", symbol(series->style), series->style.label);
        if (strcmp(entry, last) == 0)
            continue;
        last = entry;
        if ((double)(lc_text_characters(line) + lc_text_characters(entry)) > width) {
            print_line(script, line);
            line = "";
        }
        line = lc_figure_text(figure, "%s%s", line, entry);
    }
    print_line(script, line);
}

static void write_plot(lc_text *script, const lc_panel *panel, size_t number) {
    const lc_heat *heat = &panel->heat;
    lc_text_printf(script, "plot \\\n");
    if (heat->values && !panel->notes)
        lc_text_printf(script,
                       "    $p%zuheat using 1:2:(k = 1 + int(6.99 * ($3 - %.9g) / %.9g), "
                       "\"%s\"[k:k]) with labels, \\\n",
                       number, heat->low, heat->high - heat->low,
                       heat->palette == LC_DIVERGING ? "=-. +*#" : " .:+*%#");
    for (int lines = 1; lines >= 0; lines--) { /* points overwrite lines */
        size_t index = 1;
        for (const lc_series *series = panel->series; series; series = series->next, index++)
            if (is_drawn(panel, series) && is_line(series->style.mark) == lines)
                lc_text_printf(script, "    $p%zus%zu using 1:2 with points pt \"%c\", \\\n",
                               number, index, symbol(series->style));
    }
    lc_text_printf(script, "    NaN\nprint \"\"\n");
}

static void write_panel(lc_text *script, lc_panel *panel, size_t number, double width) {
    lc_figure *figure = panel->figure;
    lc_panel_frame(panel);
    for (lc_series *series = panel->series; series; series = series->next)
        if (is_drawn(panel, series) && is_line(series->style.mark))
            break_into_dots(panel, series);
    lc_script_data(script, panel, number);
    lc_script_axes(script, panel);
    lc_ticks ticks;
    lc_axis_ticks(figure, &panel->x, width / 14, &ticks);
    if (panel->x.names && ticks.count)
        lc_names_shorten(&figure->pool, ticks.text, ticks.count,
                         fmax(3, (1 - NAME_SHARE) * width / (double)ticks.count - 2) *
                             CHARACTER_EMS);
    lc_script_ticks(script, "x", &ticks);
    lc_axis_ticks(figure, &panel->y, 5, &ticks);
    if (panel->y.names)
        lc_names_shorten(&figure->pool, ticks.text, ticks.count,
                         NAME_SHARE * width * CHARACTER_EMS);
    lc_script_ticks(script, "y", &ticks);
    lc_text_printf(script, "set xlabel ");
    lc_quote(script, panel->x.label ? panel->x.label : "", LC_QUOTE_LINE);
    lc_text_printf(script, "\n");
    for (const lc_note *note = panel->notes; note; note = note->next) {
        if (!isfinite(note->x) || !isfinite(note->y))
            continue;
        lc_text_printf(script, "set label ");
        lc_quote(script, note->text, LC_QUOTE_LINE);
        lc_text_printf(script, " at %.15g,%.15g center front\n", note->x, note->y);
    }
    print_line(script, " ");
    print_line(script, panel->title);
    print_line(script, panel->remark);
    print_line(script, panel->y.label);
    write_plot(script, panel, number);
    print_legend(script, figure, panel, width);
}

void lc_script_characters(lc_text *script, lc_figure *figure, double width) {
    print_line(script, figure->title);
    print_line(script, figure->subtitle);
    size_t number = 1;
    for (lc_panel *panel = figure->panels; panel; panel = panel->next)
        write_panel(script, panel, number++, width);
}

/* The commands for SVG, PNG, PDF and GIF. Colours, shapes and sizes are named in plots/style.gp. */
#include <math.h>
#include <stdint.h>

#include "figure/lettering.h"
#include "figure/script.h"
#include "figure/templates.h"

enum { SHAPES = 11, DASHES = 4, FIRST_DASHTYPE = 11 };
/* So many points overlap; a series RARITY times smaller than the largest stays on top. */
enum { LEAST_CROWD = 800, RARITY = 5, TURNS = 5 };
enum { LAST_FRAME_REPEATS = 3 }; /* so that an animation rests on its result */

static lc_number_text colour_name(int colour) {
    static const char *const named[] = {"black", "grey", "blue", "red", "white", "silver"};
    lc_number_text name;
    if (colour < 0)
        lc_format(name.text, sizeof name.text, "%s", named[-colour - 1]);
    else
        lc_format(name.text, sizeof name.text, "ink[%d]", colour % LC_INKS + 1);
    return name;
}

static void write_style(lc_text *script, lc_style style) {
    const double size = style.size > 0 ? style.size : 1;
    const int shape = style.shape % SHAPES + 1, dash = FIRST_DASHTYPE + style.dash % DASHES;
    switch (style.mark) {
    case LC_POINTS:
        lc_text_printf(script, "points pt shape[%d] ps %.3g*heft[%d]*dot lw 1.5", shape, size,
                       shape);
        break;
    case LC_LINE_POINTS:
        lc_text_printf(script, "linespoints pt shape[%d] ps %.3g*heft[%d]*dot lw %.3g*stroke dt %d",
                       shape, 0.8 * size, shape, size, dash);
        break;
    case LC_RINGS:
        lc_text_printf(script, "points pt %d ps %.3g*dot lw %.3g",
                       (const int[]){6, 4, 12}[style.shape], size * (style.shape ? 1.7 : 2.1),
                       style.shape ? 1.1 : fmin(2, 1.8 * size));
        break;
    case LC_CROSSES:
        lc_text_printf(script, "points pt 2 ps %.3g*dot lw %.3g", 1.4 * size,
                       fmin(1.5, 1.4 * size));
        break;
    case LC_ARROWS:
        lc_text_printf(script, "vectors head filled size character 1.3,20 fixed lw %.3g*stroke",
                       size);
        break;
    case LC_BAND:
    case LC_AREA:
        lc_text_printf(script, "filledcurves%s fs transparent solid %.3g noborder",
                       style.mark == LC_AREA ? " closed" : "", 0.22 * size);
        break;
    case LC_BARS:
        lc_text_printf(script, "boxxyerror fs solid 0.9 noborder");
        break;
    case LC_SHADE:
        lc_text_printf(script, "filledcurves closed fs solid 1 border lw 1 lc rgb pale(%s, %g)",
                       colour_name(style.colour).text, size);
        return;
    default:
        lc_text_printf(script, "%s lw %.3g*stroke dt %d",
                       style.mark == LC_STEPS ? "steps" : "lines", size, dash);
    }
    lc_text_printf(script, " lc rgb %s", colour_name(style.colour).text);
}

typedef struct {
    double font;
    bool bold, upright;
    int colour;
} lettering;

/* Centred on `along`, from the edge `across`: its top, or for upright text its left. Each line is
 * placed by itself, because terminals space lines differently. */
static void write_label(lc_text *script, const lc_layout *layout, const char *text, double along,
                        double across, lettering look) {
    lc_pool pool = {0};
    size_t count = 0;
    char **lines = text && *text ? lc_split(&pool, text, '\n', &count) : NULL;
    for (size_t i = 0; lines && i < count; i++) {
        const double middle = across + ((double)i + 0.5) * look.font * LC_LEADING;
        lc_text_printf(script, "set label ");
        lc_quote(script, lines[i], LC_QUOTE_LINE);
        lc_text_printf(script, " at screen %.4f,%.4f center%s font %s\",%g\" tc rgb %s\n",
                       (look.upright ? middle : along) / layout->width,
                       1 - (look.upright ? along : middle) / layout->height,
                       look.upright ? " rotate by 90" : "", look.bold ? "bold." : "", look.font,
                       colour_name(look.colour).text);
    }
    script->failed |= pool.failed;
    lc_pool_free(&pool);
}

static void write_labels(lc_text *script, const lc_layout *layout, const lc_place *place) {
    const lc_box box = place->box;
    const double centre = box.left + box.width / 2, middle = box.top + box.height / 2;
    const double line = LC_LABEL_FONT * LC_LEADING;
    lettering look = {LC_LABEL_FONT, .colour = LC_BLACK};
    const double remark_top =
        box.top - 6 - LC_TICK_FONT * LC_LEADING * (double)lc_text_lines(place->remark);
    write_label(script, layout, place->remark, centre, remark_top,
                (lettering){LC_TICK_FONT, .colour = LC_GREY});
    write_label(script, layout, place->title, centre,
                remark_top - line * (double)lc_text_lines(place->title), look);
    write_label(script, layout, place->x_label, centre, box.top + box.height + place->x_tick_room,
                look);
    look.upright = true;
    write_label(script, layout, place->y_label, middle,
                box.left - place->y_tick_room - line * (double)lc_text_lines(place->y_label), look);
    look.font = LC_SMALL_FONT;
    write_label(script, layout, place->panel->heat.label, middle,
                box.left + box.width + place->bar_room, look);
    for (const lc_note *note = place->panel->notes; note; note = note->next) {
        if (!isfinite(note->x) || !isfinite(note->y))
            continue;
        lc_text_printf(script, "set label ");
        lc_quote(script, note->text, LC_QUOTE_LINE);
        lc_text_printf(script, " at %.15g,%.15g center front font \",%.0f\" tc rgb %s\n", note->x,
                       note->y, LC_TICK_FONT * (note->size > 0 ? note->size : 1),
                       colour_name(note->colour).text);
    }
}

static void write_colour_bar(lc_text *script, const lc_layout *layout, const lc_place *place) {
    const lc_heat *heat = &place->panel->heat;
    const lc_box box = place->box;
    lc_text_printf(script, "set palette defined @%s\nset cbrange [%.9g:%.9g]\n",
                   heat->palette == LC_DIVERGING ? "diverging" : "sequential", heat->low,
                   heat->high);
    if (!heat->label) {
        lc_text_printf(script, "unset colorbox\n");
        return;
    }
    lc_text_printf(script, "set colorbox user origin screen %.4f,%.4f size screen %.4f,%.4f\n",
                   (box.left + box.width + LC_BAR_GAP) / layout->width,
                   1 - (box.top + box.height) / layout->height, LC_BAR_WIDTH / layout->width,
                   box.height / layout->height);
    lc_script_ticks(script, "cb", &place->bar_ticks);
}

static void write_frame(lc_text *script, const lc_layout *layout, const lc_place *place) {
    const lc_box box = place->box;
    lc_text_printf(script,
                   "set margins at screen %.4f, at screen %.4f, at screen %.4f, at screen %.4f\n",
                   box.left / layout->width, (box.left + box.width) / layout->width,
                   1 - (box.top + box.height) / layout->height, 1 - box.top / layout->height);
    lc_script_axes(script, place->panel);
    lc_text_printf(script, "set size %s\n", place->panel->equal ? "ratio -1" : "noratio");
    lc_script_ticks(script, "x", &place->x_ticks);
    lc_script_ticks(script, "y", &place->y_ticks);
    lc_text_printf(script, "set xtics %s\n",
                   place->slanted ? "rotate by 45 right" : "norotate center");
    lc_text_printf(script, "%s\n",
                   place->panel->grid && !lc_panel_is_shaded(place->panel)
                       ? "set grid back linestyle 100"
                       : "unset grid");
    if (place->panel->heat.values)
        write_colour_bar(script, layout, place);
}

enum { SHADES, FILLS, MARKS };

static int layer_of(lc_mark mark) {
    return mark == LC_SHADE ? SHADES : mark == LC_AREA || mark == LC_BAND ? FILLS : MARKS;
}

/* The fewest points of a series that joins the panel's crowd; SIZE_MAX where there is none. */
static size_t least_in_crowd(const lc_panel *panel) {
    size_t all = 0, most = 0;
    for (const lc_series *series = panel->series; series; series = series->next) {
        const size_t count = series->style.mark == LC_POINTS ? series->count : 0;
        all += count;
        most = lc_max(most, count);
    }
    return all < LEAST_CROWD ? SIZE_MAX : lc_max(TURNS, most / RARITY);
}

static bool in_crowd(const lc_series *series, size_t least) {
    return series->style.mark == LC_POINTS && series->count >= least;
}

static void write_series(lc_text *script, const lc_panel *panel, size_t number, int layer,
                         size_t least) {
    size_t index = 1;
    for (const lc_series *series = panel->series; series; series = series->next, index++) {
        const lc_mark mark = series->style.mark;
        if (layer_of(mark) != layer || in_crowd(series, least) || !lc_series_shows(panel, series))
            continue;
        lc_text_printf(script, "    $p%zus%zu using %s with ", number, index,
                       mark == LC_ARROWS ? "1:2:($3-$1):($4-$2)"
                       : mark == LC_BARS ? "1:2:(0):1:($2-0.35):($2+0.35)"
                       : mark == LC_BAND ? "1:2:3"
                                         : "1:2");
        write_style(script, series->style);
        lc_text_printf(script, "%s, \\\n",
                       mark == LC_RINGS && series->count >= LC_CLOUD ? " + veil" : "");
    }
}

/* In a crowd points are translucent, and the series take turns, so that none buries another. */
static void write_crowd(lc_text *script, const lc_panel *panel, size_t number, size_t least) {
    for (int turn = 0; turn < TURNS; turn++) {
        size_t index = 1;
        for (const lc_series *series = panel->series; series; series = series->next, index++) {
            if (!in_crowd(series, least) || !lc_series_shows(panel, series))
                continue;
            lc_text_printf(script, "    $p%zus%zu every %d::%d using 1:2 with ", number, index,
                           TURNS, turn);
            write_style(script, series->style);
            lc_text_printf(script, " + veil, \\\n");
        }
    }
}

static void write_legend(lc_text *script, const lc_layout *layout) {
    for (size_t i = 0; i < layout->entry_count; i++) {
        const lc_legend_entry *entry = &layout->entries[i];
        lc_style style = entry->style;
        if (style.mark == LC_POINTS || style.mark == LC_RINGS || style.mark == LC_CROSSES)
            style.size = fmin(fmax(style.size, 1), 1.3);
        lc_text_printf(script, "    keyentry with ");
        write_style(script, style);
        lc_text_printf(script, " title ");
        lc_quote(script, entry->text, LC_QUOTE_LINE);
        lc_text_printf(script, " at screen %.4f,%.4f, \\\n", entry->x / layout->width,
                       1 - entry->y / layout->height);
    }
}

static void write_panel(lc_text *script, const lc_layout *layout, size_t index, bool headed) {
    const lc_place *place = &layout->places[index];
    lc_text_printf(script, "\n# Panel %zu\n", index + 1);
    write_frame(script, layout, place);
    if (headed) {
        write_label(script, layout, layout->title, layout->title_x, layout->title_y,
                    (lettering){LC_TITLE_FONT, .bold = true, .colour = LC_BLACK});
        write_label(script, layout, layout->subtitle, layout->title_x, layout->subtitle_y,
                    (lettering){LC_SMALL_FONT, .colour = LC_GREY});
    }
    write_labels(script, layout, place);
    lc_text_printf(script, "plot \\\n");
    if (place->panel->heat.values) /* browsers would blur an image; the border closes the seams */
        lc_text_printf(script,
                       "    $p%zuheat using 1:2:(0.5):(0.5):3 with boxxyerror fs solid 1 border "
                       "lw 0.7 lc palette, \\\n",
                       index + 1);
    const size_t least = least_in_crowd(place->panel);
    for (int layer = SHADES; layer <= MARKS; layer++) {
        if (layer == MARKS)
            write_crowd(script, place->panel, index + 1, least);
        write_series(script, place->panel, index + 1, layer, least);
    }
    if (headed)
        write_legend(script, layout);
    lc_text_printf(script, "    NaN\n");
}

void lc_script_picture(lc_text *script, const lc_layout *layout, bool frames) {
    const size_t count = layout->place_count;
    const bool multiplot = count > 1 && !frames;
    lc_text_printf(script, "\n%s\n", lc_template_style);
    if (layout->marks < 1)
        lc_text_printf(script, "dot = %.2f * dot\n", layout->marks);
    for (size_t i = 0; i < count; i++)
        lc_script_data(script, layout->places[i].panel, i + 1);
    if (multiplot)
        lc_text_printf(script, "\nset multiplot\n");
    for (size_t i = 0; i < count; i++)
        write_panel(script, layout, i, frames || i == count - 1);
    if (multiplot)
        lc_text_printf(script, "unset multiplot\n");
    if (frames && count > 1)
        lc_text_printf(script, "do for [rest = 1:%d] { replot }\n", LAST_FRAME_REPEATS);
}

#include "figure/layout.h"

#include <math.h>
#include <string.h>

#include "figure/lettering.h"
#include "linalg/vector.h"

static const double BORDER = 18, GUTTER = 26;
static const double SAMPLE = 50, ENTRY_GAP = 18, ENTRY_HEIGHT = 30; /* of the legend */
static const double LONGEST_ENTRY = 26, LONGEST_NAME = 14;          /* in ems */
static const double X_TICK_PITCH = 100, Y_TICK_PITCH = 72;
static const double LEAST_TICKS = 3.2; /* asking for fewer may leave only one */
static const double NAME_PITCH = 26;   /* a panel grows until each of its names has this much */
enum { MOST_ROOMY_NAMES = 48 };
static const double SLANT = 0.71; /* the sine and cosine of 45° */
static const double LEAST_WIDTH = 560, LEAST_CELL = 90;
static const double MOST_STRETCH = 1.5; /* a panel gains nothing by a longer shape */
static const double BOLD = 1.13;        /* how much wider bold type is */

enum { ROUNDS = 3 }; /* of resizing, which brings other ticks and line breaks, so other margins */

typedef struct {
    lc_figure *figure;
    lc_layout *layout;
    size_t columns, rows;
    bool frames, legend_below;
    double cell_width, cell_height;
    double used_width, used_height; /* by the last arrangement */
} sheet;

static double text_height(const char *text, double font) {
    return (double)lc_text_lines(text) * font * LC_LEADING;
}

static double aspect(const lc_panel *panel) {
    return fabs((panel->x.high - panel->x.low) / (panel->y.high - panel->y.low));
}

static void collect_legend(lc_figure *figure, lc_layout *layout) {
    size_t most = 0;
    for (const lc_panel *panel = figure->panels; panel; panel = panel->next)
        for (const lc_series *series = panel->series; series; series = series->next)
            most++;
    layout->entries = LC_NEW(&figure->pool, lc_legend_entry, most);
    for (const lc_panel *panel = figure->panels; panel && layout->entries; panel = panel->next) {
        for (const lc_series *series = panel->series; series; series = series->next) {
            const lc_style *style = &series->style;
            bool wanted = style->label && lc_series_shows(panel, series);
            for (size_t i = 0; wanted && i < layout->entry_count; i++)
                wanted = strcmp(layout->entries[i].style.label, style->label) != 0 ||
                         layout->entries[i].style.mark != style->mark;
            if (wanted)
                layout->entries[layout->entry_count++] = (lc_legend_entry){.style = *style};
        }
    }
    const char **texts = LC_NEW(&figure->pool, const char *, layout->entry_count);
    for (size_t i = 0; texts && i < layout->entry_count; i++)
        texts[i] = layout->entries[i].style.label;
    if (texts)
        lc_names_shorten(&figure->pool, texts, layout->entry_count, LONGEST_ENTRY);
    for (size_t i = 0; texts && i < layout->entry_count; i++)
        layout->entries[i].text = texts[i];
}

/* A `columns` of 0 leaves them to the user, the painter or custom. */
static void choose_grid(sheet *s, size_t columns) {
    static const size_t usual_columns[] = {1, 1, 2, 3, 2, 3, 3, 4, 4, 3, 5};
    const size_t count = s->frames ? 1 : s->figure->panel_count;
    s->columns = count < LC_COUNT(usual_columns) ? usual_columns[count]
                                                 : (size_t)ceil(sqrt(1.3 * (double)count));
    if (s->figure->columns)
        s->columns = lc_min(s->figure->columns, count);
    if (s->figure->options->figure.columns)
        s->columns = lc_min(s->figure->options->figure.columns, count);
    if (columns)
        s->columns = columns;
    s->rows = (count + s->columns - 1) / s->columns;
    s->legend_below = s->columns > 1;

    if (s->figure->compact) {
        s->cell_width = s->cell_height = fmax(120, 560 / (double)s->columns);
        s->cell_width *= 1.3;
        return;
    }
    const lc_panel *first = s->figure->panels;
    const bool thumbnails = count > 2 && first->x.hidden && first->heat.values;
    double height = thumbnails ? 190 : count == 1 ? 480 : count == 2 ? 400 : 310;
    if (lc_axis_named(&first->y) <= MOST_ROOMY_NAMES)
        height = fmax(height, NAME_PITCH * (double)lc_axis_named(&first->y));
    double narrowest = INFINITY; /* of the panels with equal axes, whose height the others take */
    s->cell_width = 0;
    for (const lc_panel *panel = first; panel; panel = panel->next) {
        const double shape = panel->equal ? aspect(panel) : count == 1 ? 1.4 : 1.2;
        s->cell_width = fmax(s->cell_width, height * lc_clip(shape, 0.4, count <= 2 ? 1.6 : 1.35));
        if (panel->equal)
            narrowest = fmin(narrowest, shape);
    }
    s->cell_height =
        isinf(narrowest) ? height : lc_clip(s->cell_width / narrowest, 0.6 * height, height);
}

static double widest_tick(const lc_ticks *ticks) {
    double widest = 0;
    for (size_t i = 0; i < ticks->count; i++)
        widest = fmax(widest, lc_text_width(ticks->text[i]) * LC_TICK_FONT);
    return widest;
}

static void choose_ticks(lc_figure *figure, lc_place *place, bool named_on_left) {
    const lc_panel *panel = place->panel;
    const double width = place->box.width, height = place->box.height;
    const double y_pitch = panel->equal ? 80 : Y_TICK_PITCH;
    const double x_pitch = panel->equal ? y_pitch : X_TICK_PITCH;
    lc_axis_ticks(figure, &panel->x, fmax(LEAST_TICKS, width / x_pitch), &place->x_ticks);
    const double long_pitch = 1.6 * widest_tick(&place->x_ticks);
    if (!panel->x.names && long_pitch > x_pitch)
        lc_axis_ticks(figure, &panel->x, fmax(2, width / long_pitch), &place->x_ticks);
    lc_axis_ticks(figure, &panel->y, fmax(LEAST_TICKS, height / y_pitch), &place->y_ticks);
    if (panel->x.names)
        lc_names_shorten(&figure->pool, place->x_ticks.text, place->x_ticks.count, LONGEST_NAME);
    if (panel->y.names)
        lc_names_shorten(&figure->pool, place->y_ticks.text, place->y_ticks.count, LONGEST_NAME);
    for (size_t i = 0; named_on_left && i < place->y_ticks.count; i++)
        place->y_ticks.text[i] = "";

    const double widest = widest_tick(&place->x_ticks);
    place->slanted = widest > LC_TICK_FONT && (widest + 6) * (double)place->x_ticks.count >
                                                  width * (panel->x.names ? 1 : 1.1);
    place->x_tick_room = panel->x.hidden ? 0 : place->slanted ? 30 + SLANT * widest : 36;
    place->y_tick_room = panel->y.hidden ? 4 : 20 + widest_tick(&place->y_ticks);
    if (panel->heat.label) {
        const lc_axis bar = {.low = panel->heat.low, .high = panel->heat.high};
        lc_axis_ticks(figure, &bar, fmax(3, height / Y_TICK_PITCH), &place->bar_ticks);
        place->bar_room = LC_BAR_GAP + LC_BAR_WIDTH + 24 + widest_tick(&place->bar_ticks);
    }
}

static bool same_text(const char *a, const char *b) {
    return a && b && strcmp(a, b) == 0;
}

static void size_place(const sheet *s, size_t index) {
    lc_place *place = &s->layout->places[index];
    const lc_panel *panel = place->panel;
    lc_pool *pool = &s->figure->pool;
    place->box.width = s->cell_width;
    place->box.height = s->cell_height;
    if (panel->equal) {
        place->box.width = fmin(s->cell_width, s->cell_height * aspect(panel));
        place->box.height = place->box.width / aspect(panel);
    }
    choose_ticks(s->figure, place,
                 index % s->columns && panel->y.names &&
                     place[-1].panel->y.names == panel->y.names);

    const lc_figure_options *user = &s->figure->options->figure;
    const bool left_serves =
        !user->ylabel && index % s->columns && same_text(place[-1].panel->y.label, panel->y.label);
    const bool lower_serves = !user->xlabel && !s->frames &&
                              index + s->columns < s->layout->place_count &&
                              same_text(place[s->columns].panel->x.label, panel->x.label);
    const double least = s->figure->compact ? 175 : 200;
    const double across = fmax(s->cell_width + GUTTER, least),
                 up = fmax(s->cell_height + GUTTER, least);
    place->title = lc_text_wrap(pool, panel->title, across / LC_LABEL_FONT);
    place->remark = lc_text_wrap(pool, panel->remark, across / LC_TICK_FONT);
    place->x_label =
        lc_text_wrap(pool, lower_serves ? NULL : panel->x.label, across / LC_LABEL_FONT);
    place->y_label = lc_text_wrap(pool, left_serves ? NULL : panel->y.label, up / LC_LABEL_FONT);
}

static double room_left(const lc_place *place) {
    const double slanted = place->slanted ? place->x_tick_room - 30 : 0;
    return fmax(slanted, place->y_tick_room + text_height(place->y_label, LC_LABEL_FONT));
}

static double room_right(const lc_place *place) {
    const double overhang = place->slanted ? 0 : widest_tick(&place->x_ticks) / 2 - BORDER / 2;
    return fmax(overhang, place->bar_room + text_height(place->panel->heat.label, LC_SMALL_FONT));
}

/* Sets the boxes' left edges, and returns the width of all the columns. */
static double place_columns(const sheet *s) {
    lc_place *places = s->layout->places;
    double x = 0;
    for (size_t column = 0; column < s->columns; column++) {
        double left = 0, right = 0;
        for (size_t i = column; i < s->layout->place_count; i += s->columns) {
            left = fmax(left, room_left(&places[i]));
            right = fmax(right, room_right(&places[i]));
        }
        for (size_t i = column; i < s->layout->place_count; i += s->columns)
            places[i].box.left = x + left + (s->cell_width - places[i].box.width) / 2;
        x += left + s->cell_width + right + GUTTER / 2;
    }
    return x - GUTTER / 2;
}

static double place_rows(const sheet *s, double y) {
    lc_place *places = s->layout->places;
    const size_t count = s->layout->place_count, stride = s->frames ? count : s->columns;
    for (size_t first = 0; first < count; first += stride) {
        double above = 0, below = 0;
        for (size_t i = first; i < lc_min(first + stride, count); i++) {
            above = fmax(above, 10 + text_height(places[i].title, LC_LABEL_FONT) +
                                    text_height(places[i].remark, LC_TICK_FONT));
            below =
                fmax(below, places[i].x_tick_room + text_height(places[i].x_label, LC_LABEL_FONT));
        }
        for (size_t i = first; i < lc_min(first + stride, count); i++)
            places[i].box.top = y + above + (s->cell_height - places[i].box.height) / 2;
        y += above + s->cell_height + below + GUTTER / 2;
    }
    return y - GUTTER / 2;
}

static double entry_width(const lc_legend_entry *entry) {
    return SAMPLE + lc_text_width(entry->text) * LC_SMALL_FONT;
}

/* In columns of the panel's height, from (x, y). Returns the width taken. */
static double place_legend_beside(const sheet *s, double x, double y) {
    const double count = fmax(1, (double)s->layout->entry_count);
    const double columns = ceil(count / fmax(8, floor(s->cell_height / ENTRY_HEIGHT)));
    const size_t length = (size_t)ceil(count / columns);
    double width = 0, column_start = 0;
    for (size_t i = 0; i < s->layout->entry_count; i++) {
        lc_legend_entry *entry = &s->layout->entries[i];
        if (i % length == 0)
            column_start = width + ENTRY_GAP / 2;
        entry->x = x + column_start + SAMPLE;
        entry->y = y + ENTRY_HEIGHT * ((double)(i % length) + 0.5);
        width = fmax(width, column_start + entry_width(entry));
    }
    return width;
}

/* In centred lines, from `y` down. Returns where it ends. */
static double place_legend_below(lc_layout *layout, double y) {
    double total = 0;
    for (size_t i = 0; i < layout->entry_count; i++)
        total += entry_width(&layout->entries[i]) + ENTRY_GAP;
    const double most = layout->width - 2 * BORDER, even = total / ceil(total / most);
    for (size_t first = 0, end = 0; first < layout->entry_count; first = end) {
        double width = 0;
        do {
            layout->entries[end].x = width + SAMPLE;
            width += entry_width(&layout->entries[end++]) + ENTRY_GAP;
        } while (end < layout->entry_count && width < even &&
                 width + entry_width(&layout->entries[end]) <= most);
        for (size_t i = first; i < end; i++) {
            layout->entries[i].x += (layout->width - width + ENTRY_GAP) / 2;
            layout->entries[i].y = y + ENTRY_HEIGHT * 0.7;
        }
        y += ENTRY_HEIGHT;
    }
    return y + (layout->entry_count ? ENTRY_HEIGHT * 0.2 : 0);
}

static double place_titles(const sheet *s) {
    lc_layout *layout = s->layout;
    const double room = layout->width - 2 * BORDER;
    lc_pool *pool = &s->figure->pool;
    layout->title = lc_text_wrap(pool, s->figure->title, room / LC_TITLE_FONT / BOLD);
    layout->subtitle = lc_text_wrap(pool, s->figure->subtitle, room / LC_SMALL_FONT);
    layout->title_y = BORDER;
    layout->subtitle_y = BORDER + text_height(layout->title, LC_TITLE_FONT);
    return layout->subtitle_y + text_height(layout->subtitle, LC_SMALL_FONT) + 6;
}

/* Over the panels, as far as the canvas allows. */
static void centre_titles(const sheet *s) {
    lc_layout *layout = s->layout;
    const lc_box first = layout->places[0].box, last = layout->places[s->columns - 1].box;
    const double half = BORDER + fmax(lc_text_width(layout->title) * LC_TITLE_FONT * BOLD,
                                      lc_text_width(layout->subtitle) * LC_SMALL_FONT) /
                                     2;
    layout->title_x =
        lc_clip((first.left + last.left + last.width) / 2, half, layout->width - half);
}

/* Lays the sheet out for its cell size, centred on a canvas of at least this size. */
static void arrange(sheet *s, double least_width, double least_height) {
    lc_layout *layout = s->layout;
    for (size_t i = 0; i < layout->place_count; i++)
        size_place(s, i);
    const double panels = place_columns(s);
    const double content = panels + (s->legend_below ? 0 : place_legend_beside(s, 0, 0));
    s->used_width = content + 2 * BORDER;
    layout->width = fmax(least_width, s->used_width);
    double bottom = place_rows(s, place_titles(s));
    const double left = (layout->width - content) / 2;
    if (s->legend_below)
        bottom = place_legend_below(layout, bottom);
    else
        place_legend_beside(s, left + panels, layout->places[0].box.top);
    for (size_t i = 0; i < layout->entry_count; i++)
        bottom = fmax(bottom, layout->entries[i].y + ENTRY_HEIGHT / 2);
    s->used_height = bottom + BORDER / 2;
    layout->height = fmax(least_height, s->used_height);

    const double down = (layout->height - bottom - BORDER / 2) / 2;
    layout->title_y += down;
    layout->subtitle_y += down;
    for (size_t i = 0; i < layout->entry_count; i++)
        layout->entries[i].y += down;
    for (size_t i = 0; i < layout->place_count; i++) {
        layout->places[i].box.left += left;
        layout->places[i].box.top += down;
    }
    centre_titles(s);
}

/* Panels with equal axes may not fill their cells, and the others keep in line with them. */
static void trim_cells(sheet *s) {
    double width = 0, height = 0;
    for (size_t i = 0; i < s->layout->place_count; i++) {
        const lc_place *place = &s->layout->places[i];
        width = fmax(width, place->box.width);
        height = fmax(height, place->panel->equal ? place->box.height : 0);
    }
    s->cell_width = width;
    s->cell_height = height > 0 ? height : s->cell_height;
}

/* Resizes the panels until the figure fills the canvas, in type of the canvas's zoom where that
 * leaves them room. Returns the merit of the result: the panels' area times the type's size. */
static double fill_canvas(sheet *s, lc_canvas canvas) {
    lc_layout *layout = s->layout;
    arrange(s, LEAST_WIDTH, 0);
    const double usual_area = s->cell_width * s->cell_height;
    double zoom = canvas.zoom > 0
                      ? canvas.zoom
                      : fmin(canvas.width / layout->width, canvas.height / layout->height);
    for (int round = 0; round < ROUNDS; round++) {
        const double wider = (canvas.width / zoom - s->used_width) / (double)s->columns;
        const double taller = (canvas.height / zoom - s->used_height) / (double)s->rows;
        s->cell_width = fmax(LEAST_CELL, s->cell_width + wider);
        s->cell_height = fmax(LEAST_CELL, s->cell_height + taller);
        arrange(s, canvas.width / zoom, 0);
    }
    trim_cells(s);
    arrange(s, canvas.width / zoom, 0);
    zoom = fmin(zoom, fmin(canvas.width / s->used_width, canvas.height / s->used_height));
    arrange(s, canvas.width / zoom, canvas.height / zoom);
    layout->zoom = zoom;
    layout->marks = lc_clip(sqrt(s->cell_width * s->cell_height / usual_area), 0.6, 1);
    layout->width = canvas.width / zoom;
    layout->height = canvas.height / zoom;
    const double height = fmin(s->cell_height, MOST_STRETCH * s->cell_width);
    return fmin(s->cell_width, MOST_STRETCH * height) * height * pow(zoom, 3);
}

/* At which the panels keep their shape as they fill the canvas's width. */
static double height_for(sheet s, lc_canvas canvas) {
    const double zoom = canvas.zoom > 0 ? canvas.zoom : canvas.width / s.layout->width;
    for (int round = 0; round < ROUNDS; round++) {
        const double wider = (canvas.width / zoom - s.used_width) / (double)s.columns;
        const double width = fmax(LEAST_CELL, s.cell_width + wider);
        s.cell_height *= width / s.cell_width;
        s.cell_width = width;
        arrange(&s, canvas.width / zoom, 0);
    }
    return s.used_height * zoom;
}

/* Tries each number of columns, with the legend beside and below. */
static void fit_to_canvas(sheet *s, lc_canvas canvas) {
    const lc_figure *figure = s->figure;
    const bool fixed = s->frames || figure->columns || figure->options->figure.columns;
    const size_t last = fixed ? s->columns : lc_min(figure->panel_count, 2 * s->columns);
    sheet best = *s;
    double most = 0;
    for (size_t columns = fixed ? last : 1; columns <= last; columns++) {
        for (int below = 0; below < 2; below++) {
            choose_grid(s, columns);
            s->legend_below = below;
            const sheet start = *s;
            const double merit = fill_canvas(s, canvas);
            if (merit > most)
                most = merit, best = start;
        }
    }
    fill_canvas(&best, canvas);
}

bool lc_lay_out(lc_figure *figure, bool frames, lc_canvas canvas, lc_layout *layout) {
    *layout = (lc_layout){
        .zoom = 1, .marks = 1, .places = LC_NEW(&figure->pool, lc_place, figure->panel_count)};
    if (figure->pool.failed)
        return false;
    for (lc_panel *panel = figure->panels; panel; panel = panel->next) {
        lc_panel_frame(panel);
        layout->places[layout->place_count++].panel = panel;
    }
    collect_legend(figure, layout);
    sheet s = {figure, layout, .frames = frames};
    choose_grid(&s, 0);
    arrange(&s, LEAST_WIDTH, 0);
    if (canvas.width == 0 && canvas.zoom > 0)
        canvas.width = layout->width;
    if (canvas.width > 0 && canvas.height == 0)
        canvas.height = height_for(s, canvas);
    if (canvas.width > 0)
        fit_to_canvas(&s, canvas);
    return !figure->pool.failed;
}

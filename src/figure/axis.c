#include "figure/axis.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

static const double ROOM = 0.06; /* around the series, as a share of their span */
/* Equal axes are widened until the panel's width over its height lies between these. */
static const double TALLEST = 1.1, WIDEST = 1.6;
/* Equal axes squeeze the narrower feature. Right angles are worth more of that than mere shape. */
static const double ALIKE = 2.5, ALIKE_FOR_ANGLES = 6;
/* Doubles resolve a range only while it is this share of its ends. */
static const double NARROWEST = 1e-12;

static const double SLIDE_HEIGHT = 720; /* of a size given as a ratio */

static bool on_axis(const lc_axis *axis, double value) {
    return isfinite(value) && (!axis->log || value > 0);
}

bool lc_point_shows(const lc_panel *panel, const lc_series *series, lc_point point) {
    const lc_mark mark = series->style.mark;
    return on_axis(&panel->x, point.x) &&
           (mark == LC_VERTICAL || (on_axis(&panel->y, point.y) && on_axis(&panel->y, point.z)));
}

bool lc_panel_is_shaded(const lc_panel *panel) {
    for (const lc_series *series = panel->series; series; series = series->next)
        if (series->style.mark == LC_SHADE)
            return true;
    return false;
}

bool lc_series_shows(const lc_panel *panel, const lc_series *series) {
    if (series->style.mark == LC_CROSSES && series->count >= LC_CLOUD && lc_panel_is_shaded(panel))
        return false; /* they would blot out the rows, whose colour on the shading says the same */
    for (size_t i = 0; i < series->count; i++)
        if (lc_point_shows(panel, series, series->points[i]))
            return true;
    return false;
}

bool lc_parse_range(const char *text, double *low, double *high) {
    char first[64];
    const char *colon = strchr(text, ':');
    if (!colon || lc_format(first, sizeof first, "%.*s", (int)(colon - text), text) >= sizeof first)
        return false;
    return (!*first || lc_parse_number(first, low)) &&
           (!colon[1] || lc_parse_number(colon + 1, high));
}

bool lc_parse_size(const char *text, double *width, double *height) {
    static const struct {
        const char *name;
        double pixels;
    } units[] = {{"cm", 96 / 2.54}, {"mm", 96 / 25.4}, {"in", 96}, {"pt", 96 / 72.27}};
    lc_pool pool = {0};
    size_t count;
    const char *separator = strpbrk(text, ":,");
    char **sides = lc_split(&pool, text, (char)(separator ? *separator : 'x'), &count);
    bool read = sides && count == 2;
    double scale = 1; /* the height's unit also serves a width that has none */
    for (size_t side = 2; read && side--;) {
        char *end = sides[side] + lc_max(strlen(sides[side]), 2) - 2;
        for (size_t i = 0; i < LC_COUNT(units); i++)
            if (strcmp(end, units[i].name) == 0)
                *end = '\0', scale = units[i].pixels;
        double *length = side ? height : width;
        read = lc_parse_number(sides[side], length) && *length > 0;
        *length *= scale;
    }
    lc_pool_free(&pool);
    if (read && separator && *separator == ':')
        *width *= SLIDE_HEIGHT / *height, *height = SLIDE_HEIGHT;
    return read;
}

static void extend_over(const lc_panel *panel, bool vertical, double *low, double *high) {
    for (const lc_series *series = panel->series; series; series = series->next) {
        if (vertical && series->style.mark == LC_VERTICAL)
            continue;
        for (size_t i = 0; i < series->count; i++) {
            const lc_point p = series->points[i];
            if (!lc_point_shows(panel, series, p))
                continue;
            *low = fmin(*low, vertical ? fmin(p.y, p.z) : p.x);
            *high = fmax(*high, vertical ? fmax(p.y, p.z) : p.x);
        }
    }
}

static double straighten(const lc_axis *axis, double value) {
    return axis->log ? log10(value) : value;
}

static void fill_open_ends(lc_axis *axis, double least, double most) {
    const bool open_low = !on_axis(axis, axis->low), open_high = !on_axis(axis, axis->high);
    double low = straighten(axis, open_low ? least : axis->low);
    double high = straighten(axis, open_high ? most : axis->high);
    if (isnan(low))
        low = isnan(high) ? 0 : high;
    if (isnan(high) || (open_high && high < low))
        high = low;
    if (open_low && low > high)
        low = high;
    const bool flat = fabs(high - low) <= NARROWEST * fabs(low);
    const double room = flat ? fmax(0.5, ROOM * fabs(low)) : ROOM * (high - low);
    if (open_low || (flat && !open_high))
        axis->low = axis->log ? pow(10, low - room) : low - room;
    if (open_high)
        axis->high = axis->log ? pow(10, high + room) : high + room;
}

/* True where both ends were left to the series. */
static bool frame_axis(lc_panel *panel, bool vertical, const char *label, const char *range) {
    lc_axis *axis = vertical ? &panel->y : &panel->x;
    if (label && !axis->secondary)
        axis->label = label;
    if (range && !axis->secondary)
        lc_parse_range(range, &axis->low, &axis->high);
    const bool open = isnan(axis->low) && isnan(axis->high);
    double least = NAN, most = NAN;
    for (const lc_panel *other = panel->figure->panels; other; other = other->next)
        if (other == panel || panel->figure->shared)
            extend_over(other, vertical, &least, &most);
    fill_open_ends(axis, least, most);
    return open;
}

static void widen(lc_axis *axis, double span) {
    const double extra = fmax(0, span - (axis->high - axis->low)) / 2;
    axis->low -= extra;
    axis->high += extra;
}

/* A lone panel takes the shape of a canvas that the user has chosen, less some for the legend. */
static double least_shape(const lc_figure *figure) {
    double width = 0, height = 0;
    const char *size = figure->options->figure.size;
    const bool lone = figure->panel_count == 1 && !figure->columns;
    return lone && size && lc_parse_size(size, &width, &height)
               ? fmin(WIDEST, fmax(TALLEST, 0.9 * width / height))
               : TALLEST;
}

void lc_panel_frame(lc_panel *panel) {
    if (panel->framed)
        return;
    panel->framed = true;
    const lc_figure_options *user = &panel->figure->options->figure;
    const bool open_x = frame_axis(panel, false, user->xlabel, user->xrange);
    const bool open_y = frame_axis(panel, true, user->ylabel, user->yrange);
    const double shape = fabs((panel->x.high - panel->x.low) / (panel->y.high - panel->y.low));
    const double alike = panel->figure->right_angles ? ALIKE_FOR_ANGLES : ALIKE;
    if (panel->spatial)
        panel->equal = user->axes == LC_AXES_AUTO ? fmax(shape, 1 / shape) <= alike
                                                  : user->axes == LC_AXES_EQUAL;
    if (panel->equal && open_x)
        widen(&panel->x, least_shape(panel->figure) * fabs(panel->y.high - panel->y.low));
    if (panel->equal && open_y)
        widen(&panel->y, fabs(panel->x.high - panel->x.low) / WIDEST);
}

static void add_tick(lc_ticks *ticks, double at, const char *text) {
    if (ticks->count == LC_MOST_TICKS)
        return;
    ticks->at[ticks->count] = at;
    ticks->text[ticks->count++] = text;
}

/* 1, 2 or 5 times a power of ten, near `rough`. */
static double round_step(double rough) {
    const double power = pow(10, floor(log10(rough))), lead = rough / power;
    return power * (lead < 1.3 ? 1 : lead < 2.8 ? 2 : lead < 6.5 ? 5 : 10);
}

static void linear_ticks(lc_figure *figure, double low, double high, double step, lc_ticks *ticks) {
    const double size = fmax(fabs(low), fabs(high));
    ticks->step = step;
    ticks->digits = (int)fmin(15, fmax(6, ceil(log10(size / step)) + 1));
    if (ticks->digits > 6 &&
        size < 1e15) /* such as timestamps, which read better with no exponent */
        ticks->digits = (int)fmax(ticks->digits, floor(log10(size)) + 1);
    const double first = ceil(low / step - 1e-9);
    for (int i = 0; i < LC_MOST_TICKS && first + i <= high / step + 1e-9; i++) {
        const double at = (first + i) * step;
        add_tick(ticks, at, lc_figure_text(figure, "%.*g", ticks->digits, at));
    }
}

static const char *power_of_ten(lc_figure *figure, int exponent) {
    static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    const int size = exponent < 0 ? -exponent : exponent;
    return lc_figure_text(figure, "10%s%s%s%s", exponent < 0 ? "⁻" : "",
                          size > 99 ? raised[size / 100] : "",
                          size > 9 ? raised[size / 10 % 10] : "", raised[size % 10]);
}

static void log_ticks(lc_figure *figure, double low, double high, double wanted, lc_ticks *ticks) {
    static const double leads[] = {1, 2, 5};
    const double decades = log10(high) - log10(low);
    const int stride = (int)ceil(decades / (wanted + 1));
    const bool fine = decades < 2.5, plain = fine || (low > 1e-4 && high < 1e5);
    for (int e = (int)floor(log10(low)); e <= (int)ceil(log10(high)); e++) {
        for (size_t i = 0; i < (fine ? LC_COUNT(leads) : 1); i++) {
            const double at = leads[i] * pow(10, e);
            if (e % stride == 0 && at >= low * (1 - 1e-9) && at <= high * (1 + 1e-9))
                add_tick(ticks, at,
                         plain ? lc_figure_text(figure, "%g", at) : power_of_ten(figure, e));
        }
    }
}

size_t lc_axis_named(const lc_axis *axis) {
    size_t named = 0;
    for (size_t i = 0; i < axis->name_count; i++)
        named += axis->names[i] != NULL;
    return named;
}

void lc_axis_ticks(lc_figure *figure, const lc_axis *axis, double wanted, lc_ticks *ticks) {
    *ticks = (lc_ticks){0};
    const double low = fmin(axis->low, axis->high), high = fmax(axis->low, axis->high);
    if (axis->hidden || !isfinite(high - low))
        return;
    if (axis->names) {
        const size_t stride = 1 + lc_axis_named(axis) / (size_t)fmin(LC_MOST_TICKS, 4 * wanted + 1);
        for (size_t i = 0, named = 0; i < axis->name_count; i++)
            if (axis->names[i] && named++ % stride == 0)
                add_tick(ticks, (double)i, axis->names[i]);
    } else if (axis->log && high > 5 * low) {
        log_ticks(figure, low, high, wanted, ticks);
    } else {
        const double step = round_step((high - low) / wanted);
        linear_ticks(figure, low, high, axis->whole ? fmax(1, step) : step, ticks);
        if (axis->log)
            ticks->step = 0; /* gnuplot would take it for a factor */
    }
}

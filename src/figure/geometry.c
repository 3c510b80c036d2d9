#include "figure/geometry.h"

#include <math.h>
#include <stdlib.h>

#include "model/predict.h"

enum { MOST_CORNERS = 48 };       /* of a region: each takes another class */
static const double NUDGE = 1e-7; /* across a border, as a share of the panel */
static const double SPECK = 1e-9; /* a shorter border or thinner region is rounding */

/* Convex and anticlockwise, on the unit square that stands for the panel. */
typedef struct {
    size_t count;
    lc_point corner[MOST_CORNERS];
} polygon;

static const polygon SQUARE = {4, {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}};

static void to_square(const lc_panel *panel, const double *line, double *scaled) {
    scaled[0] = line[0] + line[1] * panel->x.low + line[2] * panel->y.low;
    scaled[1] = line[1] * (panel->x.high - panel->x.low);
    scaled[2] = line[2] * (panel->y.high - panel->y.low);
}

static void add_from_square(lc_series *series, const lc_panel *panel, lc_point p) {
    lc_series_add(series, panel->x.low + p.x * (panel->x.high - panel->x.low),
                  panel->y.low + p.y * (panel->y.high - panel->y.low));
}

lc_point lc_nearest_on_segment(lc_point from, lc_point to, lc_point p) {
    const double dx = to.x - from.x, dy = to.y - from.y;
    const double share =
        fmin(1, fmax(0, ((p.x - from.x) * dx + (p.y - from.y) * dy) / (dx * dx + dy * dy)));
    const double x = from.x + share * dx, y = from.y + share * dy;
    return (lc_point){x, y, hypot(p.x - x, p.y - y)};
}

/* The part where the score is at least 0, or else below it. Corners on the cut have z = 1. */
static polygon cut(const polygon *whole, const double *line, bool positive) {
    polygon part = {0};
    for (size_t i = 0; i < whole->count && part.count + 2 <= MOST_CORNERS; i++) {
        const lc_point a = whole->corner[i], b = whole->corner[(i + 1) % whole->count];
        const double at_a = lc_line_score(line, a), at_b = lc_line_score(line, b);
        if ((at_a >= 0) == positive)
            part.corner[part.count++] = a;
        if ((at_a >= 0) != (at_b >= 0)) {
            const double share = at_a / (at_a - at_b);
            part.corner[part.count++] =
                (lc_point){a.x + share * (b.x - a.x), a.y + share * (b.y - a.y), 1};
        }
    }
    return part;
}

static polygon side_of(lc_panel *panel, const double *line, double level, bool above) {
    lc_panel_frame(panel);
    double scaled[3];
    to_square(panel, line, scaled);
    scaled[0] -= level;
    return cut(&SQUARE, scaled, above);
}

lc_series *lc_draw_level(lc_panel *panel, lc_style style, const double line[3], double level) {
    const polygon side = side_of(panel, line, level, true);
    double scaled[3];
    to_square(panel, line, scaled);
    lc_series *series = lc_panel_series(panel, style);
    if (fabs(scaled[1]) + fabs(scaled[2]) <= SPECK * fabs(level))
        return series; /* the score is constant but for rounding */
    for (size_t i = 0; i < side.count; i++)
        if (side.corner[i].z > 0)
            add_from_square(series, panel, side.corner[i]);
    return series;
}

void lc_draw_side(lc_panel *panel, lc_style style, const double line[3], double level, bool above) {
    const polygon side = side_of(panel, line, level, above);
    lc_series *series = lc_panel_series(panel, style);
    for (size_t i = 0; i < side.count; i++)
        add_from_square(series, panel, side.corner[i]);
}

typedef struct {
    lc_panel *panel;
    const lc_model *model;
    double *lines, *scores;
    lc_series *borders, **shades;
} map;

static size_t class_at(const map *m, lc_point p) {
    for (size_t s = 0; s < m->model->score_count; s++)
        m->scores[s] = lc_line_score(m->lines + 3 * s, p);
    return lc_class_of_scores(m->model, m->scores);
}

static void draw_cell(const map *m, const polygon *cell) {
    if (cell->count < 3)
        return;
    lc_point centre = {0};
    for (size_t i = 0; i < cell->count; i++) {
        centre.x += cell->corner[i].x / (double)cell->count;
        centre.y += cell->corner[i].y / (double)cell->count;
    }
    const size_t class = class_at(m, centre);
    for (size_t i = 0; i < cell->count; i++) {
        const lc_point a = cell->corner[i], b = cell->corner[(i + 1) % cell->count];
        if (m->shades)
            add_from_square(m->shades[class], m->panel, a);
        const double length = hypot(b.x - a.x, b.y - a.y);
        const lc_point beyond = {(a.x + b.x) / 2 + NUDGE * (b.y - a.y) / length,
                                 (a.y + b.y) / 2 - NUDGE * (b.x - a.x) / length, 0};
        const bool inside = fmin(beyond.x, beyond.y) > 0 && fmax(beyond.x, beyond.y) < 1;
        if (length > SPECK && inside && class_at(m, beyond) > class) {
            add_from_square(m->borders, m->panel, a);
            add_from_square(m->borders, m->panel, b);
            lc_series_gap(m->borders);
        }
    }
    if (m->shades)
        lc_series_gap(m->shades[class]);
}

/* Votes change only where a score is 0 or the threshold's, so those lines cut the panel into cells.
 */
static void draw_by_signs(const map *m, lc_pool *pool) {
    typedef struct {
        polygon cell;
        size_t score;
    } pending;
    pending *stack = LC_NEW(pool, pending, m->model->score_count + 1);
    size_t depth = 0;
    if (stack)
        stack[depth++] = (pending){SQUARE, 0};
    while (depth) {
        const pending top = stack[--depth];
        if (top.score == m->model->score_count) {
            draw_cell(m, &top.cell);
            continue;
        }
        const double *own = m->lines + 3 * top.score;
        const double line[3] = {own[0] - m->model->boundary, own[1], own[2]};
        for (int positive = 0; positive < 2; positive++) {
            stack[depth] = (pending){cut(&top.cell, line, positive), top.score + 1};
            depth += stack[depth].cell.count >= 3;
        }
    }
}

static void draw_by_largest(const map *m) {
    for (size_t k = 0; k < m->model->score_count; k++) {
        polygon cell = SQUARE;
        for (size_t other = 0; other < m->model->score_count; other++) {
            const double *own = m->lines + 3 * k, *rival = m->lines + 3 * other;
            if (other != k)
                cell =
                    cut(&cell, (double[]){own[0] - rival[0], own[1] - rival[1], own[2] - rival[2]},
                        true);
        }
        draw_cell(m, &cell);
    }
}

void lc_draw_regions(lc_panel *panel, lc_style border, bool shaded, const lc_model *model,
                     const double *flat) {
    lc_panel_frame(panel);
    lc_pool *pool = &panel->figure->pool;
    const size_t classes = model->schema.class_count;
    const map m = {panel,
                   model,
                   LC_NEW(pool, double, 3 * model->score_count),
                   LC_NEW(pool, double, model->score_count),
                   lc_panel_series(panel, border),
                   shaded ? LC_NEW(pool, lc_series *, classes) : NULL};
    if (pool->failed)
        return;
    for (size_t k = 0; m.shades && k < classes; k++)
        m.shades[k] = lc_panel_series(panel, lc_style_at(LC_SHADE, k, NULL));
    for (size_t s = 0; s < model->score_count; s++)
        to_square(panel, flat + 3 * s, m.lines + 3 * s);
    if (model->rule == LC_RULE_SIGN || model->rule == LC_RULE_OVO)
        draw_by_signs(&m, pool);
    else
        draw_by_largest(&m);
}

static int left_to_right(const void *first, const void *second) {
    const lc_point *a = first, *b = second;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

static bool turns_left(lc_point a, lc_point b, lc_point c) {
    return (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);
}

/* Andrew's monotone chain: along the bottom to the right, and back along the top. */
void lc_draw_hull(lc_panel *panel, int colour, lc_point *points, size_t count) {
    lc_point *hull = LC_NEW(&panel->figure->pool, lc_point, 2 * count);
    if (!hull || !count)
        return;
    qsort(points, count, sizeof *points, left_to_right);
    size_t size = 0, fixed = 1;
    for (size_t i = 0; i < 2 * count - 1; i++) {
        const lc_point next = points[i < count ? i : 2 * count - 2 - i];
        if (i == count)
            fixed = size;
        while (size > fixed && !turns_left(hull[size - 2], hull[size - 1], next))
            size--;
        hull[size++] = next;
    }
    lc_series *area = lc_panel_series(panel, (lc_style){LC_AREA, colour, .size = 0.8});
    lc_series *outline = lc_panel_series(panel, (lc_style){LC_LINE, colour, .size = 0.8});
    for (size_t i = 0; i < size; i++) {
        if (size > 3)
            lc_series_add(area, hull[i].x, hull[i].y);
        if (size > 1)
            lc_series_add(outline, hull[i].x, hull[i].y);
    }
}

void lc_draw_segment(lc_panel *panel, lc_style style, lc_point from, lc_point to) {
    lc_series *series = lc_panel_series(panel, style);
    lc_series_add(series, from.x, from.y);
    lc_series_add(series, to.x, to.y);
}

/* Each node of a grid is given its region. Where neighbours differ, bisection finds the crossing
 * between them, and a walk from crossing to crossing gives each region's outline. */
#include "figure/field.h"

#include <math.h>
#include <stdlib.h>

#include "linalg/vector.h"

enum { MOST_CELLS = 200, FEWEST_CELLS = 20, BISECTIONS = 10 };
static const double MOST_VALUES = 4e6; /* hundreds of scores a point get a coarser grid */

/* The ways from a node to its neighbours, anticlockwise. */
enum { EAST, NORTH, WEST, SOUTH, WAYS };

typedef struct {
    int i, j;
} node;

typedef struct outline {
    lc_series points;
    int region;
    double area; /* negative around a hole */
    struct outline *next;
} outline;

typedef struct {
    const lc_field *field;
    int *region;        /* by node */
    lc_point *crossing; /* by node, to the east and to the north */
    bool *walked;       /* by node and way */
} division;

static lc_point point_of(const lc_field *field, node n) {
    const lc_axis *x = &field->panel->x, *y = &field->panel->y;
    return (lc_point){x->low + (x->high - x->low) * n.i / (double)(field->across - 1),
                      y->low + (y->high - y->low) * n.j / (double)(field->up - 1), 0};
}

static node node_at(const lc_field *field, size_t index) {
    const div_t place = div((int)index, (int)field->across);
    return (node){place.rem, place.quot};
}

static size_t index_of(const lc_field *field, node n) {
    return (size_t)n.j * field->across + (size_t)n.i;
}

static bool on_grid(const lc_field *field, node n) {
    return n.i >= 0 && n.j >= 0 && (size_t)n.i < field->across && (size_t)n.j < field->up;
}

static node step(node n, int way) {
    return (node){n.i + (way == EAST) - (way == WEST), n.j + (way == NORTH) - (way == SOUTH)};
}

static int region_of(const division *d, node n) {
    return on_grid(d->field, n) ? d->region[index_of(d->field, n)] : LC_NOWHERE;
}

bool lc_field_sample(lc_field *field) {
    if (field->values || field->failed)
        return !field->failed;
    lc_pool *pool = &field->panel->figure->pool;
    lc_panel_frame(field->panel);
    field->across =
        1 + (size_t)lc_clip(sqrt(MOST_VALUES / (double)field->width), FEWEST_CELLS, MOST_CELLS);
    field->up = field->level ? 2 : field->across;
    const size_t count = field->across * field->up;
    lc_point *points = LC_NEW(pool, lc_point, count);
    if (!points)
        return false;
    for (size_t k = 0; k < count; k++)
        points[k] = point_of(field, node_at(field, k));
    field->values = field->sample(field->context, points, count, pool, field->error);
    field->failed = !field->values;
    return !field->failed;
}

/* All crossings are bisected together, so that the field is sampled in a few large batches. */
static bool find_crossings(lc_field *field, const division *d, lc_divider *divide,
                           const void *context, lc_pool *pool) {
    const size_t most = 2 * field->across * field->up;
    size_t count = 0, *edges = LC_NEW(pool, size_t, most);
    lc_point *middles = LC_NEW(pool, lc_point, most), *strides = LC_NEW(pool, lc_point, most);
    for (size_t edge = 0; !pool->failed && edge < most; edge++) {
        const node from = node_at(field, edge / 2), to = step(from, (int)(edge % 2));
        if (!on_grid(field, to) || region_of(d, from) == region_of(d, to))
            continue;
        const lc_point a = point_of(field, from), b = point_of(field, to);
        strides[count] = (lc_point){(b.x - a.x) / 2, (b.y - a.y) / 2, 0};
        middles[count] = (lc_point){a.x + strides[count].x, a.y + strides[count].y, 0};
        edges[count++] = edge;
    }
    for (int round = 1; count && round <= BISECTIONS; round++) {
        const double *values = field->sample(field->context, middles, count, pool, field->error);
        field->failed = !values;
        if (!values)
            return false;
        for (size_t k = 0; k < count; k++) {
            const bool further =
                divide(context, values + k * field->width) == d->region[edges[k] / 2];
            middles[k].x += ldexp(further ? strides[k].x : -strides[k].x, -round);
            middles[k].y += ldexp(further ? strides[k].y : -strides[k].y, -round);
            d->crossing[edges[k]] = middles[k];
        }
    }
    return !pool->failed;
}

/* At the panel's edge it is the node itself. */
static lc_point crossing_of(const division *d, node n, int way) {
    if (!on_grid(d->field, step(n, way)))
        return point_of(d->field, n);
    return d->crossing[2 * index_of(d->field, way < WEST ? n : step(n, way)) + (size_t)way % 2];
}

/* Three or four borders that enter the cell to the left of `way` meet at the mean of their
 * crossings. False for any other cell. */
static bool find_junction(const division *d, node n, int way, lc_point *junction) {
    lc_point sum = {0};
    for (int side = 0; side < WAYS; side++, n = step(n, way), way = (way + 1) % WAYS) {
        if (!on_grid(d->field, step(n, way)))
            return false;
        if (region_of(d, n) != region_of(d, step(n, way))) {
            const lc_point p = crossing_of(d, n, way);
            sum = (lc_point){sum.x + p.x, sum.y + p.y, sum.z + 1};
        }
    }
    *junction = (lc_point){sum.x / sum.z, sum.y / sum.z, 0};
    return sum.z > 2;
}

/* A point in line with the last two along the panel's edge replaces the last. */
static void extend(lc_series *series, lc_point p) {
    if (series->count >= 2) {
        const lc_point a = series->points[series->count - 2], b = series->points[series->count - 1];
        series->count -= (a.x == p.x && b.x == p.x) || (a.y == p.y && b.y == p.y);
    }
    lc_series_add(series, p.x, p.y);
}

/* A border belongs to the region with the lower number, so that it is drawn once. */
static bool owns_border(const division *d, node n, int way) {
    return region_of(d, step(n, way)) > region_of(d, n);
}

static void add_border(lc_series *borders, lc_point from, lc_point to) {
    if (!borders)
        return;
    const lc_point last =
        borders->count ? borders->points[borders->count - 1] : (lc_point){NAN, NAN, 0};
    if (last.x != from.x || last.y != from.y) {
        lc_series_gap(borders);
        lc_series_add(borders, from.x, from.y);
    }
    lc_series_add(borders, to.x, to.y);
}

/* Goes once around, with the region on the left. */
static void walk(const division *d, node n, int way, outline *shape, lc_series *borders) {
    const lc_field *field = d->field;
    while (!d->walked[WAYS * index_of(field, n) + (size_t)way]) {
        d->walked[WAYS * index_of(field, n) + (size_t)way] = true;
        const lc_point from = crossing_of(d, n, way);
        const bool owned_before = owns_border(d, n, way);
        lc_point junction;
        const bool meets = find_junction(d, n, way, &junction);
        const int left = (way + 1) % WAYS;
        const node ahead = step(n, left), diagonal = step(ahead, way);
        shape->area += way == EAST ? n.i + 1 : way == WEST ? -n.i : 0; /* in nodes */
        if (region_of(d, ahead) != shape->region) {
            way = left;
        } else if (region_of(d, diagonal) != shape->region) {
            n = ahead;
        } else {
            n = diagonal;
            way = (way + WAYS - 1) % WAYS;
        }
        const lc_point to = crossing_of(d, n, way);
        extend(&shape->points, from);
        if (meets)
            extend(&shape->points, junction);
        if (owned_before && (meets || owns_border(d, n, way)))
            add_border(borders, from, meets ? junction : to);
        if (meets && owns_border(d, n, way))
            add_border(borders, junction, to);
    }
}

/* Shades are opaque, so with the largest first each hole is filled by what lies in it. */
static void insert_by_area(outline **list, outline *shape) {
    while (*list && (*list)->area > shape->area)
        list = &(*list)->next;
    shape->next = *list;
    *list = shape;
}

static outline *find_outlines(const division *d, lc_series *borders, lc_pool *pool) {
    const lc_field *field = d->field;
    outline *list = NULL;
    for (size_t k = 0; k < WAYS * field->across * field->up; k++) {
        const node n = node_at(field, k / WAYS);
        const int way = (int)(k % WAYS), region = region_of(d, n);
        if (d->walked[k] || region == LC_NOWHERE || region_of(d, step(n, way)) == region)
            continue;
        outline *shape = LC_NEW(pool, outline, 1);
        if (!shape)
            break;
        *shape = (outline){{.figure = field->panel->figure}, .region = region};
        walk(d, n, way, shape, borders);
        if (shape->area > 0)
            insert_by_area(&list, shape);
    }
    return list;
}

void lc_field_draw(lc_field *field, lc_divider *divide, const void *context, lc_series *borders,
                   const lc_style *shades) {
    if (!lc_field_sample(field))
        return;
    lc_pool pool = {0};
    const size_t count = field->across * field->up;
    const division d = {field, LC_NEW(&pool, int, count), LC_NEW(&pool, lc_point, 2 * count),
                        LC_NEW(&pool, bool, WAYS *count)};
    for (size_t k = 0; !pool.failed && k < count; k++)
        d.region[k] = divide(context, field->values + k * field->width);
    const outline *shape = !pool.failed && find_crossings(field, &d, divide, context, &pool)
                               ? find_outlines(&d, borders, &pool)
                               : NULL;
    for (; shades && shape; shape = shape->next) {
        lc_series *shade = lc_panel_series(field->panel, shades[shape->region]);
        shade->points = shape->points.points;
        shade->count = shade->capacity = shape->points.count;
    }
    field->panel->figure->pool.failed |= pool.failed;
    lc_pool_free(&pool);
}

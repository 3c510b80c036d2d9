/* A shard takes whole pieces of work, so that it repeats no fit for the sake of a warm start. The
 * pieces go, dearest first, each to the shard that has least. Every shard must find the same deal
 * by itself, so a cost is an estimate from the grid, never a measurement. */
#include "study/shares.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* Longer stretches save cold starts; shorter ones spread over more shards. */
enum { LONGEST_STRETCH = 8 };

/* In units of a fit at a path's smallest C: what the largest adds, and a start from nothing. */
static const double LARGEST_C_COST = 2, COLD_START_COST = 1;

static size_t fits_in_path(const lc_sweep_plan *plan) {
    return plan->path_length / plan->thresholds;
}

size_t lc_stretches_in_path(const lc_sweep_plan *plan) {
    return (fits_in_path(plan) + LONGEST_STRETCH - 1) / LONGEST_STRETCH;
}

size_t lc_stretch_start(const lc_sweep_plan *plan, size_t stretch) {
    const size_t count = lc_stretches_in_path(plan);
    return stretch / count * plan->path_length +
           (stretch % count * fits_in_path(plan) + count - 1) / count * plan->thresholds;
}

bool lc_starts_warm(const lc_sweep *sweep, size_t point) {
    const lc_options *options = sweep->plan->options;
    const size_t axis = lc_grid_find(&sweep->grid, "solver");
    const char *solver = axis < sweep->grid.axis_count ? lc_grid_value(&sweep->grid, axis, point)
                                                       : options->fit.solver;
    return !options->study.cold && strcmp(solver, "auto") == 0;
}

/* A warm stretch, or one cold fit, with all their thresholds. */
typedef struct {
    size_t first, end;
    double cost;
} piece;

static double cost_of(const lc_sweep *sweep, size_t first, size_t end) {
    static const char *const sizes[] = {"rows", "dims", "class-count"};
    const lc_sweep_plan *plan = sweep->plan;
    const size_t point = plan->order[first];
    double cost = COLD_START_COST;
    for (size_t place = first; lc_sweep_uses_c(sweep, point) && place < end;
         place += plan->thresholds)
        cost +=
            1 + LARGEST_C_COST * (double)(place % plan->path_length) / (double)plan->path_length;
    for (size_t i = 0; i < LC_COUNT(sizes); i++)
        cost *= fmax(1, lc_grid_number(&sweep->grid, lc_grid_find(&sweep->grid, sizes[i]), point));
    return cost;
}

static int dearest_first(const void *left, const void *right) {
    const piece *a = left, *b = right;
    return a->cost != b->cost ? (a->cost < b->cost) - (a->cost > b->cost)
                              : (a->first > b->first) - (a->first < b->first);
}

static size_t cut_pieces(const lc_sweep *sweep, piece *pieces) {
    const lc_sweep_plan *plan = sweep->plan;
    size_t count = 0;
    for (size_t stretch = 0, first = 0; first < sweep->grid.point_count; stretch++) {
        const size_t end = lc_stretch_start(plan, stretch + 1);
        const size_t step =
            lc_starts_warm(sweep, plan->order[first]) ? end - first : plan->thresholds;
        for (; first < end; first += step)
            pieces[count++] = (piece){first, first + step, cost_of(sweep, first, first + step)};
    }
    return count;
}

static void take(lc_sweep *sweep, size_t first, size_t end) {
    memset(sweep->plan->is_mine + first, true, end - first);
    sweep->shard_points += end - first;
}

/* Among equals the first choice moves on with each round, so that an option whose cost is unknown
 * does not fall on the same shards every time. */
static void deal(lc_sweep *sweep, piece *pieces, size_t count, double *load) {
    const size_t shards = sweep->shards;
    qsort(pieces, count, sizeof *pieces, dearest_first);
    for (size_t i = 0; i < count; i++) {
        const size_t start = (i + i / shards) % shards;
        size_t least = start;
        for (size_t turn = 1; turn < shards && load[least] > 0; turn++)
            if (load[(start + turn) % shards] < load[least])
                least = (start + turn) % shards;
        load[least] += pieces[i].cost;
        if (least + 1 == sweep->shard)
            take(sweep, pieces[i].first, pieces[i].end);
    }
}

/* With shards to spare, several divide a piece, and each repeats its beginning. */
static void divide(lc_sweep *sweep, const piece *pieces, size_t count) {
    size_t i = 0;
    while (lc_shard_end(sweep->shards, i + 1, count) < sweep->shard)
        i++;
    const size_t before = lc_shard_end(sweep->shards, i, count);
    const size_t parts = lc_shard_end(sweep->shards, i + 1, count) - before;
    const size_t first = pieces[i].first, length = pieces[i].end - first;
    take(sweep, first + lc_shard_end(length, sweep->shard - before - 1, parts),
         first + lc_shard_end(length, sweep->shard - before, parts));
    if (sweep->shard == 1)
        lc_notify(sweep->plan->options, LC_NOTE,
                  "more than %zu shard%s cannot finish this sweep sooner, unless with --cold",
                  count, count == 1 ? "" : "s");
}

void lc_share_evenly(lc_sweep *sweep) {
    const size_t points = sweep->grid.point_count;
    memset(sweep->plan->is_mine, false, points);
    take(sweep, lc_shard_end(points, sweep->shard - 1, sweep->shards),
         lc_shard_end(points, sweep->shard, sweep->shards));
    sweep->shard_points = 0;
}

static bool parse_shard(lc_sweep *sweep, const char *shard, lc_error *error) {
    size_t count;
    char **parts = lc_split(&sweep->pool, shard, '/', &count);
    if (!parts)
        return lc_fail_memory(error);
    return (count == 2 && lc_parse_count(parts[1], 1, LC_MAX_POINTS, &sweep->shards) &&
            lc_parse_count(parts[0], 1, (double)sweep->shards, &sweep->shard)) ||
           lc_fail(error, LC_ERROR_USAGE, "--shard takes K/N with K from 1 to N, not '%s'", shard);
}

bool lc_plan_shard(lc_sweep *sweep, lc_error *error) {
    const size_t points = sweep->grid.point_count;
    const char *shard = sweep->plan->options->study.shard;
    if (!(sweep->plan->is_mine = LC_NEW(&sweep->pool, bool, points)))
        return lc_fail_memory(error);
    if (!shard) {
        take(sweep, 0, points);
        return true;
    }
    if (!parse_shard(sweep, shard, error))
        return false;
    lc_pool pool = {0};
    piece *pieces = LC_NEW(&pool, piece, points);
    double *load = LC_NEW(&pool, double, sweep->shards);
    const size_t count = pieces && load ? cut_pieces(sweep, pieces) : 0;
    if (count >= sweep->shards)
        deal(sweep, pieces, count, load);
    else if (count)
        divide(sweep, pieces, count);
    lc_pool_free(&pool);
    return count || lc_fail_memory(error);
}

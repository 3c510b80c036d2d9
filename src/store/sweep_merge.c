/* Joining stored shards. The files alone say what the whole sweep was. */
#include <string.h>

#include "base/text.h"
#include "store/sweep_read.h"

enum { MOST_SHARDS_NAMED = 40 };

typedef struct {
    lc_sweep *sweep;
    const char *first_path;
    json_t **records;                  /* one a point */
    size_t shards;                     /* 0 until a shard's row is seen */
    size_t *shard_rows, *shard_points; /* found and due, from shard 1 */
    bool dealt_evenly, dealt_by_cost;  /* the former by version 0.1.0 */
} merger;

static bool begin(merger *m, const lc_stored_row *stored, lc_error *error) {
    lc_sweep *sweep = m->sweep;
    m->first_path = stored->path;
    sweep->grid.point_count = stored->points;
    sweep->metrics = stored->metrics;
    sweep->metric = stored->metrics.at[0];
    sweep->outer_folds = stored->outer_folds;
    sweep->splits = stored->splits;
    sweep->fingerprint = stored->fingerprint;
    sweep->rows = LC_NEW(&sweep->pool, lc_sweep_row, stored->points);
    m->records = LC_NEW(&sweep->pool, json_t *, stored->points);
    return !sweep->pool.failed || lc_fail_memory(error);
}

static bool count_shard(merger *m, const lc_stored_row *stored, lc_error *error) {
    if (!m->shards) {
        m->shards = stored->shards;
        m->shard_rows = LC_NEW(&m->sweep->pool, size_t, m->shards + 1);
        m->shard_points = LC_NEW(&m->sweep->pool, size_t, m->shards + 1);
        if (!m->shard_rows || !m->shard_points)
            return lc_fail_memory(error);
    }
    if (stored->shards != m->shards)
        return lc_fail(error, LC_ERROR_INPUT, "%s is one of %zu shards, but another is one of %zu",
                       stored->path, stored->shards, m->shards);
    m->shard_rows[stored->shard]++;
    m->shard_points[stored->shard] = stored->shard_points;
    *(stored->shard_points ? &m->dealt_by_cost : &m->dealt_evenly) = true;
    return true;
}

/* A point that comes twice has the same scores both times, and counts once. */
static bool take_file(merger *m, const char *path, const lc_options *options, lc_error *error) {
    json_t *records = lc_records_read(path, "fingerprint", options, error);
    bool ok = records != NULL;
    for (size_t i = 0; ok && i < json_array_size(records); i++) {
        lc_stored_row stored;
        ok = lc_stored_row_parse(&stored, records, i, path, error) &&
             (m->first_path || begin(m, &stored, error)) &&
             lc_stored_row_keep(&stored, m->sweep, m->first_path, error);
        if (ok && !m->records[stored.point]) {
            m->records[stored.point] = json_incref(stored.record);
            ok = !stored.shards || count_shard(m, &stored, error);
        }
    }
    json_decref(records);
    return ok;
}

static bool is_whole(const merger *m, lc_error *error) {
    if (!m->first_path)
        return lc_fail(error, LC_ERROR_INPUT, "the files hold no rows of a sweep");
    const size_t points = m->sweep->grid.point_count, finished = lc_sweep_finished(m->sweep);
    if (finished == points)
        return true;
    if (m->dealt_evenly && m->dealt_by_cost)
        return lc_fail(error, LC_ERROR_INPUT,
                       "%zu of the %zu points are missing, as version 0.1.0 gave its shards other "
                       "points; run those shards again, without --resume",
                       points - finished, points);
    lc_text names = {0};
    for (size_t k = 1, named = 0; k <= m->shards && named <= MOST_SHARDS_NAMED; k++) {
        const size_t even =
            lc_shard_end(points, k, m->shards) - lc_shard_end(points, k - 1, m->shards);
        if (m->shard_rows[k] >= (m->dealt_evenly ? even : lc_max(m->shard_points[k], 1)))
            continue;
        if (named++ == MOST_SHARDS_NAMED)
            lc_text_printf(&names, ", and more");
        else
            lc_text_printf(&names, "%s %zu/%zu%s", named == 1 ? "; missing shards:" : ",", k,
                           m->shards, m->shard_rows[k] ? " (unfinished)" : "");
    }
    lc_error_set(error, LC_ERROR_INPUT, "%zu of the %zu points are missing%s", points - finished,
                 points, names.length ? names.chars : "; complete the sweep with --resume");
    lc_text_free(&names);
    return false;
}

static const char *value_at(const merger *m, const char *name, size_t point) {
    const char *value = json_string_value(json_object_get(m->records[point], name));
    return value ? value : "";
}

/* The axis counts up in steps of `stride` points until its first value comes round again. */
static bool recover_axis(const merger *m, lc_grid_axis *axis, size_t stride) {
    lc_pool *pool = &m->sweep->pool;
    const size_t most = m->sweep->grid.point_count / stride;
    if (!(axis->values = LC_NEW(pool, const char *, most)))
        return false;
    do
        axis->values[axis->count] =
            lc_pool_string(pool, value_at(m, axis->name, axis->count * stride));
    while (++axis->count < most &&
           strcmp(value_at(m, axis->name, axis->count * stride), value_at(m, axis->name, 0)) != 0);
    return !pool->failed;
}

static bool grid_matches(const merger *m, lc_error *why) {
    const lc_grid *grid = &m->sweep->grid;
    for (size_t axis = 0; axis < grid->axis_count; axis++) {
        const char *name = grid->axes[axis].name;
        for (size_t point = 0; point < grid->point_count; point++)
            if (strcmp(value_at(m, name, point), lc_grid_value(grid, axis, point)) != 0)
                return false;
        if (strcmp(name, LC_MODEL_AXIS) != 0 && !lc_axis_is_allowed(&grid->axes[axis], why))
            return false;
    }
    return true;
}

/* The axes are the named columns before status. */
static bool recover_grid(const merger *m, lc_error *error) {
    lc_grid *grid = &m->sweep->grid;
    for (void *at = json_object_iter(m->records[0]);
         grid->axis_count < LC_MAX_AXES && strcmp(json_object_iter_key(at), "status") != 0;
         at = json_object_iter_next(m->records[0], at))
        if (*json_object_iter_key(at))
            grid->axes[grid->axis_count++].name =
                lc_pool_string(&m->sweep->pool, json_object_iter_key(at));
    size_t stride = 1;
    for (size_t axis = grid->axis_count; axis-- > 0; stride *= grid->axes[axis].count)
        if (m->sweep->pool.failed || !recover_axis(m, &grid->axes[axis], stride))
            return lc_fail_memory(error);
    lc_error why = {0};
    if (stride == grid->point_count && grid_matches(m, &why))
        return true;
    return why.code == LC_ERROR_MEMORY
               ? lc_fail_memory(error)
               : lc_fail(error, LC_ERROR_INPUT, "the parameters in %s do not form a grid",
                         m->first_path);
}

/* Only the data can tell whether these faults of 0.1.0 touched its rows. */
static void remark_on_old_rows(const lc_sweep *sweep, const lc_options *options) {
    const char *cure = "the sweep's own command, with --resume on the merged file, corrects";
    if (!sweep->folds && sweep->metric == LC_BALANCED_ACCURACY)
        lc_notify(options, LC_WARNING,
                  "version 0.1.0 scored these rows, wrongly if a split lacked a class; %s them",
                  cure);
    if (!sweep->folds && sweep->splits > 1)
        lc_notify(options, LC_NOTE,
                  "version 0.1.0 did not record --repeats: if it repeated the same rows, the "
                  "standard error is too small; %s it",
                  cure);
}

lc_sweep *lc_sweep_merge(const char *const *paths, size_t count, const lc_options *options,
                         lc_error *error) {
    merger m = {.sweep = lc_sweep_alloc(error)};
    bool ok = m.sweep != NULL;
    for (size_t i = 0; ok && i < count; i++)
        ok = take_file(&m, paths[i], options, error);
    ok = ok && is_whole(&m, error) && recover_grid(&m, error);
    for (size_t point = 0; m.records && point < m.sweep->grid.point_count; point++)
        json_decref(m.records[point]);
    if (!ok) {
        lc_sweep_free(m.sweep);
        return NULL;
    }
    m.sweep->wants_splits = options && options->study.keep_splits;
    remark_on_old_rows(m.sweep, options);
    lc_sweep_remark(m.sweep, options);
    return m.sweep;
}

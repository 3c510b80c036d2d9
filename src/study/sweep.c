#include "study/sweep.h"

#include <math.h>

#include "base/text.h"

/* Means of the same fractions, added in another order, differ by this much. */
static const double SAME_SCORE = 1e-12;

lc_sweep *lc_sweep_alloc(lc_error *error) {
    lc_pool pool = {0};
    lc_sweep *sweep = LC_NEW(&pool, lc_sweep, 1);
    if (sweep)
        *sweep = (lc_sweep){.grid = LC_EMPTY_GRID, .pool = pool};
    else
        (void)lc_fail_memory(error);
    return sweep;
}

/* A shard cannot know whether its merge will ask for them, so it keeps them while they are few. */
bool lc_sweep_keeps_splits(const lc_sweep *sweep) {
    enum { FEW_SPLITS = 100 };
    return sweep->wants_splits || (sweep->shards && sweep->splits <= FEW_SPLITS);
}

size_t lc_sweep_finished(const lc_sweep *sweep) {
    size_t finished = 0;
    for (size_t point = 0; point < sweep->grid.point_count; point++)
        finished += sweep->rows[point].finished;
    return finished;
}

bool lc_sweep_has_scores(const lc_sweep *sweep, lc_status *status, lc_error *error) {
    const lc_sweep_row *first = NULL;
    for (size_t point = 0; point < sweep->grid.point_count; point++) {
        const lc_sweep_row *row = &sweep->rows[point];
        if (row->finished && row->outcome < LC_INFEASIBLE)
            return true;
        if (row->finished && !first)
            first = row;
    }
    *status = first && first->outcome == LC_INFEASIBLE ? LC_INFEASIBLE : LC_LIMIT;
    return lc_fail(error, sweep->failure ? sweep->failure : LC_ERROR_INPUT, "%s",
                   first && first->message ? first->message : "no point has a score");
}

bool lc_sweep_uses_c(const lc_sweep *sweep, size_t point) {
    const lc_grid *grid = &sweep->grid;
    const size_t models = lc_grid_find(grid, LC_MODEL_AXIS);
    const lc_model_type *type = models < grid->axis_count
                                    ? lc_model_type_find(lc_grid_value(grid, models, point), NULL)
                                    : NULL;
    return lc_grid_has(grid, "C") && (!type || lc_type_takes(type, "C"));
}

size_t lc_sweep_distinct_splits(const lc_sweep *sweep) {
    return sweep->folds && !sweep->draws ? sweep->folds : sweep->splits;
}

double lc_sweep_standard_error(const lc_sweep *sweep, size_t point, lc_sweep_figure figure) {
    const lc_sweep_row *row = &sweep->rows[point];
    const size_t count = lc_sweep_distinct_splits(sweep);
    if (count == 1 || (figure != LC_SWEEP_SCORE && figure != LC_SWEEP_ACCURACY))
        return NAN;
    if (figure == LC_SWEEP_SCORE && lc_scored_by_class(&sweep->fingerprint))
        return row->error_by_class;
    return row->sd[figure == LC_SWEEP_SCORE ? sweep->metric : LC_ACCURACY] / sqrt((double)count);
}

/* Higher is better. Within an outer fold, or for all the rows where that is outer_folds. */
static double merit_within(const lc_sweep *sweep, size_t point, size_t outer) {
    const lc_sweep_row *row = &sweep->rows[point];
    const double score = !row->finished               ? NAN
                         : outer < sweep->outer_folds ? row->inner_scores[outer]
                                                      : row->value[LC_SWEEP_SCORE];
    return lc_metric_table[sweep->metric].is_loss ? -score : score;
}

static double merit(const lc_sweep *sweep, size_t point) {
    return merit_within(sweep, point, sweep->outer_folds);
}

static double c_at(const lc_grid *grid, size_t point) {
    return lc_grid_number(grid, lc_grid_find(grid, "C"), point);
}

size_t lc_sweep_chosen(const lc_sweep *sweep, size_t outer) {
    const lc_grid *grid = &sweep->grid;
    double top = NAN;
    for (size_t point = 0; sweep->shards <= 1 && point < grid->point_count; point++)
        top = fmax(top, merit_within(sweep, point, outer));
    size_t best = LC_NO_POINT;
    for (size_t point = 0; point < grid->point_count; point++)
        if (merit_within(sweep, point, outer) >= top - SAME_SCORE * fabs(top) &&
            (best == LC_NO_POINT || c_at(grid, point) < c_at(grid, best)))
            best = point;
    return best;
}

size_t lc_sweep_best(const lc_sweep *sweep) {
    return lc_sweep_chosen(sweep, sweep->outer_folds);
}

lc_nested lc_sweep_nested(const lc_sweep *sweep) {
    double mean = 0, squares = 0;
    for (size_t outer = 0; outer < sweep->outer_folds; outer++) {
        const size_t point = lc_sweep_chosen(sweep, outer);
        const double score = point == LC_NO_POINT ? NAN : sweep->rows[point].outer_scores[outer];
        const double change = score - mean;
        mean += change / (double)(outer + 1);
        squares += change * (score - mean);
    }
    return (lc_nested){mean, sqrt(squares / (double)(sweep->outer_folds - 1))};
}

size_t lc_sweep_one_se(const lc_sweep *sweep) {
    const lc_grid *grid = &sweep->grid;
    const size_t best = lc_sweep_best(sweep), axis = lc_grid_find(grid, "C");
    if (best == LC_NO_POINT || axis == grid->axis_count)
        return best;
    const double enough = merit(sweep, best) - lc_sweep_standard_error(sweep, best, LC_SWEEP_SCORE);
    size_t choice = best;
    for (size_t place = 0; place < grid->axes[axis].count; place++) {
        const size_t point = lc_grid_move(grid, best, axis, place);
        if (merit(sweep, point) >= enough && c_at(grid, point) < c_at(grid, choice))
            choice = point;
    }
    return choice;
}

static void remark_on_outcome(const lc_sweep *sweep, lc_outcome outcome,
                              const lc_options *options) {
    const char *first = NULL;
    size_t count = 0;
    for (size_t point = 0; point < sweep->grid.point_count; point++) {
        const lc_sweep_row *row = &sweep->rows[point];
        if (row->finished && row->outcome == outcome && count++ == 0)
            first = row->message;
    }
    if (count)
        lc_notify(options, LC_WARNING, "%zu of %zu points ended as '%s'%s%s", count,
                  lc_sweep_finished(sweep), lc_outcome_name(outcome), first ? ": " : "",
                  first ? first : "");
}

static void remark_on_edge(const lc_sweep *sweep, const lc_options *options) {
    const lc_grid *grid = &sweep->grid;
    const size_t best = lc_sweep_best(sweep), axis = lc_grid_find(grid, "C");
    if (best == LC_NO_POINT || !lc_sweep_uses_c(sweep, best) || grid->axes[axis].count < 3)
        return;
    size_t below = 0, above = 0;
    for (size_t place = 0; place < grid->axes[axis].count; place++) {
        const double c = c_at(grid, lc_grid_move(grid, best, axis, place));
        below += c < c_at(grid, best);
        above += c > c_at(grid, best);
    }
    if (!below || !above)
        lc_notify(options, LC_NOTE, "the best C is the grid's %s; a wider grid may hold a better",
                  below ? "largest" : "smallest");
}

/* With few rows of a class, the odd split may differ from the rest, so most of them suffice. */
static bool remark_on_one_class(const lc_sweep *sweep, size_t point, const char *choice,
                                const lc_options *options) {
    const double share = point == LC_NO_POINT ? 0 : sweep->rows[point].value[LC_SWEEP_ONE_CLASS];
    if (share > 0.5)
        lc_notify(options, LC_WARNING,
                  "the %s predicts only one class, in %.0f of %zu splits; a larger C or "
                  "--class-weight balanced may help",
                  choice, share * (double)sweep->splits, sweep->splits);
    return share > 0.5;
}

void lc_sweep_remark(const lc_sweep *sweep, const lc_options *options) {
    lc_status status;
    if (!lc_sweep_has_scores(sweep, &status, NULL))
        return;
    for (lc_outcome outcome = LC_LIMIT; outcome <= LC_FAILED; outcome++)
        remark_on_outcome(sweep, outcome, options);
    if (!remark_on_one_class(sweep, lc_sweep_best(sweep), "best point", options))
        remark_on_one_class(sweep, lc_sweep_one_se(sweep), "one-standard-error choice", options);
    remark_on_edge(sweep, options);
}

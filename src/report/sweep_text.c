/* A sweep as a table to read. Columns that say nothing are left out. */
#include <math.h>

#include "report/text_table.h"
#include "study/plan.h"

typedef struct {
    lc_sweep_figure figure;
    const char *heading, *format;
} column;

static const column columns[] = {
    {LC_SWEEP_TRAIN_SCORE, "training", "%.4f"}, {LC_SWEEP_OBJECTIVE, "objective", "%.6g"},
    {LC_SWEEP_MARGIN, "margin", "%.4g"},        {LC_SWEEP_SUPPORT, "support", "%.1f"},
    {LC_SWEEP_NONZERO, "non-zero", "%.1f"},     {LC_SWEEP_ITERATIONS, "iterations", "%.1f"},
    {LC_SWEEP_SECONDS, "seconds", "%.3f"}};

/* The count of non-zero weights is worth showing only where it changes. */
static bool is_telling(const lc_sweep *sweep, lc_sweep_figure figure) {
    double least = NAN, most = NAN;
    for (size_t point = 0; point < sweep->grid.point_count; point++) {
        if (sweep->rows[point].finished) {
            least = fmin(least, sweep->rows[point].value[figure]);
            most = fmax(most, sweep->rows[point].value[figure]);
        }
    }
    return figure == LC_SWEEP_NONZERO ? least < most : !isnan(least);
}

/* The recorded ones, but for that which chooses. */
static lc_metric_list other_metrics(const lc_sweep *sweep) {
    const lc_metric_list recorded = lc_metrics_recorded(&sweep->metrics);
    lc_metric_list others = {0};
    for (size_t i = 0; i < recorded.count; i++)
        if (recorded.at[i] != sweep->metric)
            others.at[others.count++] = recorded.at[i];
    return others;
}

static void add_headings(lc_text_table *table, const lc_sweep *sweep, const bool *shown) {
    for (size_t axis = 0; axis < sweep->grid.axis_count; axis++)
        lc_table_cell(table, "%s", sweep->grid.axes[axis].name);
    lc_table_cell(table, "status");
    lc_table_cell(table, "%s", lc_metric_words(sweep->metric));
    if (sweep->splits > 1)
        lc_table_cell(table, "sd");
    const lc_metric_list others = other_metrics(sweep);
    for (size_t i = 0; i < others.count; i++)
        lc_table_cell(table, "%s", lc_metric_words(others.at[i]));
    for (size_t i = 0; i < LC_COUNT(columns); i++)
        if (shown[i])
            lc_table_cell(table, "%s", columns[i].heading);
    lc_table_end_row(table);
}

static bool is_idle(const lc_sweep *sweep, size_t axis, size_t point) {
    return axis == lc_grid_find(&sweep->grid, "C") && !lc_sweep_uses_c(sweep, point);
}

/* A model with no penalty has the same row at every C. */
static bool repeats_a_row(const lc_sweep *sweep, size_t point) {
    const lc_grid *grid = &sweep->grid;
    const size_t axis = lc_grid_find(grid, "C");
    if (axis == grid->axis_count || lc_sweep_uses_c(sweep, point))
        return false;
    for (size_t place = lc_grid_place(grid, axis, point); place-- > 0;)
        if (sweep->rows[lc_grid_move(grid, point, axis, place)].finished)
            return true;
    return false;
}

static void add_row(lc_text_table *table, const lc_sweep *sweep, size_t point, const bool *shown) {
    const lc_sweep_row *row = &sweep->rows[point];
    for (size_t axis = 0; axis < sweep->grid.axis_count; axis++)
        lc_table_value(table, is_idle(sweep, axis, point)
                                  ? "-"
                                  : lc_grid_label(&sweep->grid, axis, point).text);
    lc_table_cell(table, "%s", lc_outcome_name(row->outcome));
    lc_table_number(table, "%.4f", row->value[LC_SWEEP_SCORE]);
    if (sweep->splits > 1)
        lc_table_number(table, "%.4f", row->sd[sweep->metric]);
    const lc_metric_list others = other_metrics(sweep);
    for (size_t i = 0; i < others.count; i++)
        lc_table_number(table, "%.4f", row->mean[others.at[i]]);
    for (size_t i = 0; i < LC_COUNT(columns); i++)
        if (shown[i])
            lc_table_number(table, columns[i].format, row->value[columns[i].figure]);
    lc_table_end_row(table);
}

static void add_point(lc_text *text, const lc_sweep *sweep, size_t point, double score) {
    for (size_t axis = 0; axis < sweep->grid.axis_count; axis++)
        if (!is_idle(sweep, axis, point))
            lc_text_printf(text, "%s = %s, ", sweep->grid.axes[axis].name,
                           lc_grid_label(&sweep->grid, axis, point).text);
    lc_text_printf(text, "%s %.4f", lc_metric_words(sweep->metric), score);
}

static void add_nested(lc_text *text, const lc_sweep *sweep) {
    const lc_nested nested = lc_sweep_nested(sweep);
    if (!sweep->outer_folds || isnan(nested.mean))
        return;
    lc_text_printf(text, "\nNested: %s %.4f (sd %.4f) on %zu outer folds, of these choices:\n",
                   lc_metric_words(sweep->metric), nested.mean, nested.sd, sweep->outer_folds);
    for (size_t outer = 0; outer < sweep->outer_folds; outer++) {
        const size_t point = lc_sweep_chosen(sweep, outer);
        lc_text_printf(text, "  ");
        add_point(text, sweep, point, sweep->rows[point].outer_scores[outer]);
        lc_text_printf(text, "\n");
    }
}

static void add_choice(lc_text *text, const lc_sweep *sweep, const char *heading, size_t point) {
    lc_text_printf(text, "%s: ", heading);
    add_point(text, sweep, point, sweep->rows[point].value[LC_SWEEP_SCORE]);
    if (lc_sweep_distinct_splits(sweep) > 1)
        lc_text_printf(text, " (standard error %.4f)",
                       lc_sweep_standard_error(sweep, point, LC_SWEEP_SCORE));
    lc_text_printf(text, "\n");
}

static void tabulate(lc_text_table *table, const lc_sweep *sweep) {
    bool shown[LC_COUNT(columns)];
    for (size_t i = 0; i < LC_COUNT(columns); i++)
        shown[i] = is_telling(sweep, columns[i].figure);
    add_headings(table, sweep, shown);
    for (size_t point = 0; point < sweep->grid.point_count; point++)
        if (sweep->rows[point].finished && !repeats_a_row(sweep, point))
            add_row(table, sweep, point, shown);
}

bool lc_sweep_write_table(const lc_sweep *sweep, const char *path, lc_error *error) {
    lc_text_table table = {.for_paper = true};
    tabulate(&table, sweep);
    return lc_table_write(&table, path, error);
}

char *lc_sweep_text(const lc_sweep *sweep, lc_error *error) {
    lc_text text = {0};
    const size_t finished = lc_sweep_finished(sweep);
    if (sweep->shards)
        lc_text_printf(&text, "Shard %zu/%zu: ", sweep->shard, sweep->shards);
    lc_text_printf(&text, "%zu point%s, %s\n\n", finished, finished == 1 ? "" : "s",
                   lc_sweep_method(sweep).text);

    lc_text_table table = {0};
    tabulate(&table, sweep);
    lc_table_finish(&table, &text);

    if (lc_sweep_best(sweep) != LC_NO_POINT) {
        lc_text_printf(&text, "\n");
        add_choice(&text, sweep, "Best", lc_sweep_best(sweep));
        if (lc_sweep_uses_c(sweep, lc_sweep_best(sweep)) && lc_sweep_distinct_splits(sweep) > 1)
            add_choice(&text, sweep, "Within one standard error", lc_sweep_one_se(sweep));
    }
    add_nested(&text, sweep);
    return lc_text_finish(&text, error);
}

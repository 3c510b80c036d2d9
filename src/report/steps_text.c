/* A fit's steps as a table, against which an exercise worked by hand can be checked. */
#include <math.h>

#include "linalg/vector.h"
#include "report/report.h"
#include "report/text_table.h"

enum { MOST_WEIGHTS = 8, MOST_MULTIPLIERS = 12 }; /* columns that fit a line */

/* A number this far below the largest of its kind is a zero that rounding has moved. */
static const double ROUNDING = 1e-13;

typedef struct {
    const lc_data *train;
    bool mistakes;    /* the steps are a perceptron's */
    bool working_set; /* or rows enter and leave */
    size_t features;  /* of the row that caused an update */
    size_t size;      /* of (b, w); like the last, 0 where they are not shown */
    double largest_theta, largest_objective, largest_multiplier;
    size_t support_count; /* the rows that ever have a multiplier, in order */
    size_t support[MOST_MULTIPLIERS + 1];
} columns;

static double multiplier_of(const lc_trace_point *point, size_t row) {
    for (size_t k = 0; k < point->support_count; k++)
        if (point->support[k] == row)
            return point->multipliers[k];
    return 0;
}

static void add_support(columns *c, size_t row) {
    size_t place = 0;
    while (place < c->support_count && c->support[place] < row)
        place++;
    if (c->support_count > MOST_MULTIPLIERS ||
        (place < c->support_count && c->support[place] == row))
        return;
    for (size_t k = c->support_count++; k > place; k--)
        c->support[k] = c->support[k - 1];
    c->support[place] = row;
}

static columns choose_columns(const lc_model *model, const lc_data *train) {
    const lc_trace_point *first = model->parts->trace.first;
    const size_t terms = lc_model_terms(model)->feature_count;
    columns c = {train, .mistakes = model->type->reports & LC_REPORTS_MISTAKES};
    c.size = first->theta && terms <= MOST_WEIGHTS ? terms + 1 : 0;
    c.features = c.mistakes && c.size && !lc_model_is_expanded(model) ? terms : 0;
    for (const lc_trace_point *at = first; at; at = at->next) {
        c.working_set |= !c.mistakes && at->entered != LC_NO_ROW;
        c.largest_theta = fmax(c.largest_theta, lc_largest(c.size, at->theta));
        c.largest_objective = fmax(c.largest_objective, fabs(at->objective));
        c.largest_multiplier =
            fmax(c.largest_multiplier, lc_largest(at->support_count, at->multipliers));
        for (size_t k = 0; k < at->support_count; k++)
            add_support(&c, at->support[k]);
    }
    return c;
}

static void write_head(lc_text_table *table, const columns *c) {
    lc_table_headings(table, c->mistakes      ? "update|row|t"
                             : c->working_set ? "step|enters|leaves"
                                              : "step");
    for (size_t j = 0; j < c->features; j++)
        lc_table_cell(table, "x%zu", j + 1);
    if (c->features)
        lc_table_cell(table, "score");
    for (size_t j = 0; j < c->size; j++)
        j ? lc_table_cell(table, "w%zu", j) : lc_table_cell(table, "b");
    lc_table_cell(table, c->mistakes ? "errors" : "objective");
    if (c->support_count > MOST_MULTIPLIERS)
        lc_table_cell(table, "support vectors");
    for (size_t k = 0; c->support_count <= MOST_MULTIPLIERS && k < c->support_count; k++)
        lc_table_cell(table, "λ%zu", lc_row_number(c->train, c->support[k]));
    lc_table_end_row(table);
}

static void write_value(lc_text_table *table, double value, double largest) {
    lc_table_number(table, "%.7g", fabs(value) <= ROUNDING * largest ? 0 : value);
}

static void write_row(lc_text_table *table, const columns *c, size_t row) {
    lc_table_number(table, "%.0f", row == LC_NO_ROW ? NAN : (double)lc_row_number(c->train, row));
}

/* The row that the weights of the line before got wrong, and their score for it. */
static void write_mistake(lc_text_table *table, const columns *c, const lc_trace_point *before,
                          const lc_trace_point *at) {
    const size_t row = at->entered;
    const bool known = row != LC_NO_ROW;
    write_row(table, c, row);
    lc_table_number(table, "%+.0f", !known ? NAN : c->train->label[row] ? 1 : -1);
    for (size_t j = 0; j < c->features; j++)
        write_value(table, known ? lc_matrix_get(&c->train->x, row, j) : NAN, 0);
    if (c->features)
        write_value(table,
                    known && before->iteration + 1 == at->iteration
                        ? before->theta[0] + lc_matrix_dot(&c->train->x, row, before->theta + 1)
                        : NAN,
                    c->largest_theta);
}

static void write_step(lc_text_table *table, const columns *c, const lc_trace_point *before,
                       const lc_trace_point *at) {
    lc_table_cell(table, "%zu", at->iteration);
    if (c->mistakes)
        write_mistake(table, c, before, at);
    if (c->working_set) {
        write_row(table, c, at->entered);
        write_row(table, c, at->left);
    }
    for (size_t j = 0; j < c->size; j++)
        write_value(table, at->theta[j], c->largest_theta);
    write_value(table, at->objective, c->working_set ? c->largest_objective : 0);
    if (c->support_count > MOST_MULTIPLIERS)
        lc_table_cell(table, "%zu", at->support_count);
    for (size_t k = 0; c->support_count <= MOST_MULTIPLIERS && k < c->support_count; k++)
        write_value(table, multiplier_of(at, c->support[k]), c->largest_multiplier);
    lc_table_end_row(table);
}

char *lc_model_steps_text(const lc_model *model, const lc_data *train, lc_error *error) {
    if (!lc_has_report(model, train, error))
        return NULL;
    if (model->rule != LC_RULE_SIGN || !model->parts->trace.first)
        return lc_null(error, LC_ERROR_USAGE, "a table of steps needs %s",
                       model->rule != LC_RULE_SIGN
                           ? "two classes; choose them with --classes A,B"
                           : "a fit whose solver takes steps and kept them");
    const columns c = choose_columns(model, train);
    lc_text_table table = {0};
    write_head(&table, &c);
    const lc_trace_point *before = model->parts->trace.first;
    for (const lc_trace_point *at = before; at; before = at, at = at->next)
        write_step(&table, &c, before, at);
    lc_text text = {0};
    lc_text_printf(&text, c.mistakes ? "\nUpdates: each adds the rate times t (1, x) to (b, w)\n"
                                     : "\nSteps\n");
    lc_table_finish(&table, &text);
    return lc_text_finish(&text, error);
}

/* The report of a fit, for reading. Long lists are cut short; the JSON has them whole. */
#include <math.h>

#include "report/coefficients.h"
#include "report/report.h"
#include "report/section.h"
#include "report/text_table.h"

enum { MOST_LINES = 60, MOST_SCORES = 12, MOST_COORDINATES = 8 };

static void note_omitted(lc_text *text, size_t count, size_t shown, const char *things) {
    if (count > shown)
        lc_text_printf(text, "  and %zu more %s; --json has them all\n", count - shown, things);
}

static void write_title(lc_text *text, const lc_model *model, const lc_data *train) {
    const lc_schema *schema = &model->schema;
    lc_text_printf(text, "%s", model->type->title(model, false));
    if (!isnan(model->C))
        lc_text_printf(text, " with C = %s", lc_digits(model->C).text);
    const lc_penalty penalty = lc_penalty_of(&model->settings.fit);
    if (penalty.l1 > 0)
        lc_text_printf(
            text, penalty.l2 > 0 ? " and the elastic penalty, L1 ratio %s" : " and the L1 penalty",
            lc_digits(penalty.l1).text);
    lc_text_printf(text, " on %s\n%zu rows, %zu feature%s, ", train->name, model->rows,
                   schema->feature_count, schema->feature_count == 1 ? "" : "s");
    if (model->rule == LC_RULE_SIGN)
        lc_text_printf(text, "%s (+1) against %s (-1)", schema->classes[1], schema->classes[0]);
    else
        lc_text_printf(text, "%zu classes%s", schema->class_count,
                       model->rule == LC_RULE_JOINT ? ""
                       : model->rule == LC_RULE_OVR ? ", one-vs-rest"
                                                    : ", one-vs-one");
    if (schema->label_name)
        lc_text_printf(text, ", by the class column '%s'", schema->label_name);
    lc_text_printf(text, "\n");
}

static void write_fact(lc_text *text, const char *name, int digits, double value) {
    if (!isnan(value))
        lc_text_printf(text, "  %-12s%.*g\n", name, digits, value + 0.0);
}

static void write_outcome(lc_text *text, const lc_model *model) {
    lc_text_printf(text, "\n  status      %s\n  solver      ", lc_status_name(model->status));
    for (size_t s = 0; s + 1 < model->solvers.count; s++)
        lc_text_printf(text, "%s, then ", model->solvers.names[s]);
    lc_text_printf(text, "%s\n  iterations  %zu\n", model->solver, model->iterations);
    write_fact(text, "objective", 12, model->objective);
    write_fact(text, "gap", 2, model->gap);
    write_fact(text, "threshold", 12, lc_model_threshold(model));
    const lc_verdict *verdict = &model->parts->verdict;
    if (model->part_count == 1 && model->predictor) {
        if (model->type->reports & LC_REPORTS_MARGIN)
            write_fact(text, "margin", 12, verdict->margin);
        if (model->type->reports & LC_REPORTS_MISTAKES)
            lc_text_printf(text, "  mistakes    %zu\n", model->parts->iterations);
        if (model->type->reports & LC_REPORTS_RANK && verdict->rank)
            lc_text_printf(text, "  rank        %zu of %zu\n", verdict->rank,
                           lc_model_terms(model)->feature_count + 1);
    }
    lc_text_printf(text, "  seconds     %.2g reading, %.2g solving\n", model->read_seconds,
                   model->solve_seconds);
}

static void write_parts(lc_text *text, const lc_model *model, lc_pool *pool) {
    lc_text_table table = {0};
    lc_table_headings(&table, "class|status|iterations|objective|gap");
    if (model->type->reports & LC_REPORTS_MARGIN)
        lc_table_headings(&table, "margin|support vectors");
    lc_table_end_row(&table);
    for (size_t i = 0; i < lc_min(model->part_count, MOST_LINES); i++) {
        const lc_part *part = &model->parts[i];
        lc_table_cell(&table, "%s", lc_score_name(model, i, pool));
        lc_table_cell(&table, "%s", lc_status_name(part->verdict.status));
        lc_table_cell(&table, "%zu", part->iterations);
        lc_table_number(&table, "%.10g", part->verdict.objective);
        lc_table_number(&table, "%.2g", part->verdict.gap);
        if (model->type->reports & LC_REPORTS_MARGIN) {
            lc_table_number(&table, "%.6g", part->verdict.margin);
            lc_table_cell(&table, "%zu", part->support.count);
        }
        lc_table_end_row(&table);
    }
    lc_text_printf(text, "\nTwo-class problems\n");
    lc_table_finish(&table, text);
    note_omitted(text, model->part_count, MOST_LINES, "problems");
}

static void write_weights(lc_text *text, const lc_model *model) {
    const size_t size = lc_model_terms(model)->feature_count + 1, scores = model->score_count;
    const double *theta = lc_model_weights(model, 0) - 1;
    if (scores > MOST_SCORES || size > MOST_LINES + 1) {
        size_t zeros = 0;
        for (size_t j = 0; j < scores * size; j++)
            zeros += j % size && theta[j] == 0;
        lc_text_printf(text, "\nWeights: %zu, of which %zu are zero; --json and -o have them all\n",
                       scores * (size - 1), zeros);
        if (scores == 1)
            write_fact(text, "bias b", 10, theta[0]);
        return;
    }
    lc_text_table table = {0};
    lc_tabulate_weights(&table, model);
    lc_text_printf(text, "\nBias b and weights w\n");
    lc_table_finish(&table, text);
}

static void write_inference(lc_text *text, const lc_model *model, const lc_data *train) {
    const lc_inference *inference = model->inference;
    lc_text_table table = {0};
    lc_tabulate_inference(&table, model);
    size_t observed = 0;
    for (size_t i = 0; i < train->x.rows; i++)
        observed += !train->weight || train->weight[i] > 0;
    lc_text_printf(text, "\nCoefficients%s\n",
                   inference->rank > lc_model_terms(model)->feature_count
                       ? ""
                       : " (NA: determined by the others)");
    lc_table_finish(&table, text);
    lc_text_printf(text,
                   "  p at most: *** 0.001, ** 0.01, * 0.05, . 0.1\n\n"
                   "      Null deviance: %.7g on %zu degrees of freedom\n"
                   "  Residual deviance: %.7g on %zu degrees of freedom\n"
                   "                AIC: %.7g\n",
                   inference->null_deviance, observed - 1, inference->deviance,
                   observed - inference->rank, inference->aic);
}

static void write_condition(lc_text_table *table, const char *name, double residual,
                            double allowed) {
    lc_table_cell(table, "%s", name);
    lc_table_number(table, "%.1e", residual);
    lc_table_cell(table, residual <= allowed ? "holds" : "FAILS");
    lc_table_end_row(table);
}

static void write_kkt(lc_text *text, const lc_verdict *verdict) {
    const lc_kkt *kkt = &verdict->kkt, *allowed = &verdict->kkt_allowed;
    lc_text_table table = {0};
    write_condition(&table, "stationarity", kkt->stationarity, allowed->stationarity);
    write_condition(&table, "primal feasibility", kkt->primal, allowed->primal);
    write_condition(&table, "dual feasibility", kkt->dual, allowed->dual);
    write_condition(&table, "complementarity", kkt->complementarity, allowed->complementarity);
    lc_text_printf(text, "\nKKT conditions, each with its largest residual\n");
    lc_table_finish(&table, text);
}

/* A sparse row as its file has it: the first few non-zeros, each as index:value. */
static void write_entries(lc_text_table *table, const lc_data *train, size_t row) {
    const lc_matrix *x = &train->x;
    const size_t first = x->start[row], count = x->start[row + 1] - first;
    char buffer[LC_NAME_BUFFER];
    for (size_t e = first; e < first + lc_min(count, MOST_COORDINATES); e++)
        lc_table_cell(table, "%s:%.10g", lc_feature_name(&train->schema, x->index[e], buffer),
                      x->values[e]);
    if (count > MOST_COORDINATES)
        lc_table_cell(table, "...");
}

static void write_rows(lc_text *text, const char *heading, const char *value_name,
                       const lc_row_set *set, const lc_data *train) {
    const bool sparse =
        train->x.start && !train->schema.column_count && train->x.cols > MOST_COORDINATES;
    const size_t coordinates = sparse ? 0 : lc_min(train->x.cols, MOST_COORDINATES);
    char buffer[LC_NAME_BUFFER];
    lc_text_table table = {0};
    lc_table_headings(&table, "row|class");
    lc_table_cell(&table, "%s", value_name);
    for (size_t j = 0; j < coordinates; j++)
        lc_table_cell(&table, "%s", lc_feature_name(&train->schema, j, buffer));
    if (coordinates < train->x.cols)
        lc_table_cell(&table, sparse ? "non-zeros" : "...");
    lc_table_end_row(&table);
    for (size_t i = 0; i < lc_min(set->count, MOST_LINES); i++) {
        const size_t row = set->rows[i];
        lc_table_cell(&table, "%zu", lc_row_number(train, row));
        lc_table_cell(&table, "%s", train->schema.classes[train->label[row]]);
        lc_table_number(&table, "%.8g", set->values[i]);
        for (size_t j = 0; j < coordinates; j++)
            lc_table_number(&table, "%.10g",
                            lc_is_filled(train, row, j) ? NAN : lc_matrix_get(&train->x, row, j));
        if (sparse)
            write_entries(&table, train, row);
        lc_table_end_row(&table);
    }
    lc_text_printf(text, "\n%s: %zu\n", heading, set->count);
    lc_table_finish(&table, text);
    note_omitted(text, set->count, MOST_LINES, "rows");
}

/* Rows that lie on the margin without holding it up. */
static lc_row_set idle_on_margin(const lc_part *part, size_t rows, lc_pool *pool) {
    bool *supports = LC_NEW(pool, bool, rows);
    lc_row_set idle = {.rows = LC_NEW(pool, size_t, part->on_margin.count),
                       .values = LC_NEW(pool, double, part->on_margin.count)};
    for (size_t i = 0; !pool->failed && i < part->support.count; i++)
        supports[part->support.rows[i]] = true;
    for (size_t i = 0; !pool->failed && i < part->on_margin.count; i++)
        if (!supports[part->on_margin.rows[i]])
            idle.rows[idle.count++] = part->on_margin.rows[i];
    return idle;
}

static void write_svm(lc_text *text, const lc_part *part, const lc_data *train, lc_pool *pool) {
    const double *interval = part->verdict.bias_interval;
    if (!isnan(interval[0]))
        lc_text_printf(text, "  Every b from %.10g to %.10g is optimal; this is the midpoint.\n",
                       interval[0], interval[1]);
    write_kkt(text, &part->verdict);
    write_rows(text, "Support vectors", "multiplier", &part->support, train);
    const lc_row_set idle = idle_on_margin(part, train->x.rows, pool);
    if (idle.count)
        write_rows(text, "Also on the margin", "multiplier", &idle, train);
}

static void write_fit(lc_text *text, const lc_model *model, const lc_data *train) {
    lc_pool pool = {0};
    write_title(text, model, train);
    write_outcome(text, model);
    if (model->part_count > 1)
        write_parts(text, model, &pool);
    else if (!model->predictor)
        write_rows(text,
                   "Conflicting rows, whose weighted means are the same point in both classes",
                   "weight", &model->parts->conflict, train);
    if (model->predictor && model->inference)
        write_inference(text, model, train);
    else if (lc_model_weights(model, 0))
        write_weights(text, model);
    lc_sections_text(text, model, train);
    if (model->predictor && model->type->reports & LC_REPORTS_MARGIN && model->part_count == 1)
        write_svm(text, model->parts, train, &pool);
    text->failed |= pool.failed;
    lc_pool_free(&pool);
}

char *lc_model_text(const lc_model *model, const lc_data *train, const lc_data *test,
                    lc_error *error) {
    if (!lc_has_report(model, train, error))
        return NULL;
    lc_text text = {0};
    write_fit(&text, model, train);
    if (!model->predictor || (lc_text_metrics(&text, "\nTraining", model, train, !test, error) &&
                              (!test || lc_text_metrics(&text, "Test", model, test, true, error))))
        return lc_text_finish(&text, error);
    lc_text_free(&text);
    return NULL;
}

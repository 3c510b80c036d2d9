/* A comparison as JSON, as CSV and as a table to read. */
#include <math.h>

#include "file/records.h"
#include "report/provenance.h"
#include "report/report.h"
#include "report/text_table.h"
#include "study/compare.h"

static double objective_of(const lc_entry *entry) {
    return entry->model ? entry->model->objective : NAN;
}

static json_t *record_of(const lc_instance *instance, const lc_entry *entry) {
    json_t *r = lc_record_put(json_object(), "data", lc_record_text(instance->data->name));
    r = lc_record_put(r, "model", json_string(entry->type->name));
    r = lc_record_put(r, "solver", json_string(entry->solver));
    r = lc_record_put(r, "status", json_string(lc_outcome_name(entry->outcome)));
    r = lc_record_put(r, "objective", lc_json_number(objective_of(entry)));
    r = lc_record_put(r, "optimum", lc_json_number(instance->optimum));
    r = lc_record_put(r, "suboptimality", lc_json_number(entry->suboptimality));
    r = lc_record_put(r, "iterations", lc_record_whole(entry->cost[LC_COST_ITERATIONS]));
    r = lc_record_put(r, "passes", lc_json_number(entry->cost[LC_COST_PASSES]));
    r = lc_record_put(r, "seconds", lc_json_number(entry->cost[LC_COST_TIME]));
    r = lc_record_put(r, "train_errors", lc_record_whole(entry->train_errors));
    r = lc_record_put(r, "test_errors", lc_record_whole(entry->test_errors));
    return lc_record_put(r, "message", lc_record_text(entry->message));
}

static json_t *all_records(const lc_comparison *comparison) {
    json_t *records = json_array();
    for (const lc_instance *instance = comparison->instances; instance; instance = instance->next)
        for (size_t i = 0; i < instance->count; i++)
            records = lc_json_push(records, record_of(instance, &instance->entries[i]));
    return records;
}

/* Several data sets each have their own, under their names. */
static json_t *holdouts_json(const lc_comparison *comparison) {
    json_t *all = json_object();
    for (const lc_instance *at = comparison->instances; at; at = at->next) {
        if (!at->test || !at->test->held_out)
            return all;
        json_t *own = lc_json_holdout(at->test, NULL, at->test->x.rows);
        all = comparison->instance_count > 1 ? lc_record_put(all, at->data->name, own)
                                             : lc_json_merge(all, own);
    }
    return comparison->instance_count > 1 ? json_pack("{so}", "holdouts", all) : all;
}

char *lc_comparison_json(const lc_comparison *comparison, lc_error *error) {
    json_t *json = json_pack("{so so}", "results", all_records(comparison), "provenance",
                             lc_comparison_provenance(comparison));
    return lc_json_dump(lc_json_merge(json, holdouts_json(comparison)), error);
}

bool lc_comparison_write(const lc_comparison *comparison, const char *csv_path, lc_error *error) {
    const lc_instance *first = comparison->instances;
    return lc_comparison_has_run(comparison, error) &&
           lc_records_write(record_of(first, first->entries), all_records(comparison), csv_path,
                            error);
}

static void add_solver(lc_text_table *table, const lc_entry *entry) {
    lc_table_cell(table, "%s", entry->solver);
    lc_table_cell(table, "%s", lc_outcome_name(entry->outcome));
    lc_table_number(table, "%.12g", objective_of(entry));
    lc_table_number(table, "%.1e", entry->suboptimality);
    lc_table_number(table, "%.0f", entry->cost[LC_COST_ITERATIONS]);
    lc_table_number(table, "%.1f", entry->cost[LC_COST_PASSES]);
}

static void add_errors(lc_text_table *table, double errors, const lc_data *data) {
    if (isnan(errors))
        lc_table_cell(table, "-");
    else
        lc_table_cell(table, "%.0f (%.1f%%)", errors, 100 * errors / (double)data->x.rows);
}

static void add_model(lc_text_table *table, const lc_instance *instance, const lc_entry *entry) {
    lc_table_cell(table, "%s", entry->type->name);
    lc_table_cell(table, "%s", lc_outcome_name(entry->outcome));
    add_errors(table, entry->train_errors, instance->data);
}

static void add_yardstick(lc_text *text, const lc_instance *instance) {
    const lc_model *reference = instance->reference;
    if (reference->status == LC_OPTIMAL)
        lc_text_printf(text, "Certified optimum: %.12g\n", instance->optimum);
    else
        lc_text_printf(text, "%s\n",
                       reference->status == LC_SEPARATED
                           ? "No optimum: the classes are separated. The lower loss is the better."
                       : reference->status == LC_LIMIT
                           ? "No optimum was certified. The lower objective is the better."
                           : "No optimum: no hard margin separates the classes.");
}

static void add_headings(lc_text_table *table, const lc_instance *instance) {
    lc_table_headings(table, instance->reference
                                 ? "solver|status|objective|suboptimality|iterations|passes"
                                 : "model|status|training errors");
    lc_table_headings(table, instance->test ? "test errors|seconds" : "seconds");
    lc_table_end_row(table);
}

static void add_rows(lc_text_table *table, const lc_instance *instance, bool name_data) {
    for (const lc_entry *entry = instance->entries; entry < instance->entries + instance->count;
         entry++) {
        if (name_data)
            lc_table_cell(table, "%s", entry == instance->entries ? instance->data->name : "");
        if (instance->reference)
            add_solver(table, entry);
        else
            add_model(table, instance, entry);
        if (instance->test)
            add_errors(table, entry->test_errors, instance->test);
        lc_table_number(table,
                        table->for_paper && entry->cost[LC_COST_TIME] < 1 ? "%.2g"
                        : table->for_paper                                ? "%.1f"
                                                                          : "%.6f",
                        entry->cost[LC_COST_TIME]);
        lc_table_end_row(table);
    }
}

bool lc_comparison_write_table(const lc_comparison *comparison, const char *path, lc_error *error) {
    if (!lc_comparison_has_run(comparison, error))
        return false;
    lc_text_table table = {.for_paper = true};
    const bool several = comparison->instance_count > 1;
    if (several)
        lc_table_cell(&table, "data");
    add_headings(&table, comparison->instances);
    for (const lc_instance *instance = comparison->instances; instance; instance = instance->next)
        add_rows(&table, instance, several);
    return lc_table_write(&table, path, error);
}

static void add_instance(lc_text *text, const lc_instance *instance) {
    const lc_matrix *x = &instance->data->x;
    lc_text_printf(text, "%s: %zu rows, %zu feature%s\n", instance->data->name, x->rows, x->cols,
                   x->cols == 1 ? "" : "s");
    if (instance->reference && lc_type_takes(instance->reference->type, "C"))
        add_yardstick(text, instance);
    lc_text_printf(text, "\n");
    lc_text_table table = {0};
    add_headings(&table, instance);
    add_rows(&table, instance, false);
    lc_table_finish(&table, text);
    const char *gap = "\n";
    for (const lc_entry *entry = instance->entries; entry < instance->entries + instance->count;
         entry++) {
        if (entry->message) {
            lc_text_printf(text, "%s%s: %s\n", gap,
                           instance->reference ? entry->solver : entry->type->name, entry->message);
            gap = "";
        }
    }
}

char *lc_comparison_text(const lc_comparison *comparison, lc_error *error) {
    lc_text text = {0};
    for (const lc_instance *instance = comparison->instances; instance; instance = instance->next) {
        add_instance(&text, instance);
        lc_text_printf(&text, "%s", instance->next ? "\n" : "");
    }
    return lc_text_finish(&text, error);
}

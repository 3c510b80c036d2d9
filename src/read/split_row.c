/* Any row of a table, from its cells. Every fault in a row is reported here. */
#include <math.h>

#include "read/classes.h"
#include "read/number.h"
#include "read/table.h"

/* Each level is a feature, and takes about a kilobyte. */
enum { MOST_LEVELS = 1000000 };

typedef struct {
    lc_table *table;
    lc_reader *reader;
    size_t line;
} source;

/* NA may be North America or Namibia, though hardly among numbers. */
static const char *advice_on_missing(const source *in, const lc_field *field, const char *cell) {
    if (!*cell || field->role == LC_WEIGHT || in->reader->options->data.missing == LC_MISSING_DROP)
        return "";
    if (in->reader->training)
        return field->role == LC_NUMBER
                   ? ""
                   : "; it is a category only if training had it, under --categorical";
    const size_t column = (size_t)(field - in->table->fields);
    return field->role == LC_NUMBER && lc_take_census(in->table->sample, column).numbers
               ? ""
               : "; if it is a category, name the column with --categorical";
}

static lc_row_fate incomplete(const source *in, const lc_field *field, const char *cell) {
    return lc_reader_incomplete(in->reader, in->line, lc_place_of(in->table, field).text, cell,
                                advice_on_missing(in, field, cell))
               ? LC_ROW_LEFT_OUT
               : LC_ROW_FAULT;
}

static lc_row_fate refuse(const source *in, const lc_field *field, const char *cell,
                          const char *fault) {
    lc_reader_fail(in->reader, in->line, "%s: %s %s", lc_place_of(in->table, field).text,
                   lc_show(cell).text, fault);
    return LC_ROW_FAULT;
}

static const char *why_no_number(const source *in, const lc_field *field, const char *cell) {
    if (lc_is_numeric(cell))
        return "does not fit the decimal mark of the other numbers; correct it, or see --decimal";
    if (in->reader->training || field->role == LC_WEIGHT)
        return "is not a finite number";
    if (in->reader->row == 1 && !lc_is_digit(*cell))
        return "is not a finite number; if this row is no data, see --header, --skip-lines and "
               "--drop-rows";
    return "is not a finite number; correct it, or see --ignore and --categorical";
}

static lc_row_fate read_number(const source *in, const lc_field *field, const char *cell,
                               double *value) {
    if (lc_cell_number(cell, in->table->notation, value))
        return field->role == LC_WEIGHT && *value < 0
                   ? refuse(in, field, cell, "is negative, which a weight cannot be")
                   : LC_ROW_KEPT;
    if (!lc_is_missing_number(cell))
        return refuse(in, field, cell, why_no_number(in, field, cell));
    if (field->role == LC_WEIGHT || !lc_reader_filling(in->reader))
        return incomplete(in, field, cell);
    *value = NAN;
    in->table->has_gaps = true;
    return LC_ROW_KEPT;
}

static double number_or_nan(const source *in, const char *cell) {
    double number;
    return lc_cell_number(cell, in->table->notation, &number) ? number : NAN;
}

/* NA is a category only on the user's word: --categorical, --classes, or the model's own levels. */
static bool lacks_level(const source *in, const lc_field *field, const lc_levels *levels,
                        const char *cell) {
    const bool insisted = field->categorical && !in->reader->training;
    return !*cell || (!insisted && lc_is_missing(cell) && !lc_levels_have(levels, cell));
}

static lc_row_fate read_level(const source *in, lc_field *field, const char *cell, double *value) {
    if (lacks_level(in, field, &field->levels, cell)) {
        if (!lc_reader_filling(in->reader))
            return incomplete(in, field, cell);
        cell = LC_MISSING_LEVEL;
    }
    if (!field->categorical && lc_is_numeric(cell))
        return refuse(in, field, cell,
                      "is a number in a column of text; if all are categories, say so with "
                      "--categorical, or leave the column out with --ignore");
    const int level = lc_levels_add(&field->levels, cell, number_or_nan(in, cell), in->line,
                                    &in->reader->scratch);
    *value = level;
    if (level == LC_ABSENT) {
        lc_reader_no_memory(in->reader);
        return LC_ROW_FAULT;
    }
    if (field->levels.count <= MOST_LEVELS)
        return LC_ROW_KEPT;
    lc_reader_fail(in->reader, in->line,
                   "%s has more than %d different values, like identifiers; leave it out with "
                   "--ignore",
                   lc_place_of(in->table, field).text, MOST_LEVELS);
    return LC_ROW_FAULT;
}

/* A row that stands for no case is not learnt from, nor dealt into a fold. */
static lc_row_fate read_weight(const source *in, const lc_field *field, const char *cell,
                               double *weight) {
    const lc_row_fate fate = read_number(in, field, cell, weight);
    if (fate != LC_ROW_KEPT || !in->reader->data->counted)
        return fate;
    if (!lc_is_count(*weight))
        return refuse(in, field, cell, "is no whole number up to 10^12, which a count must be");
    return *weight > 0 || in->reader->training ? LC_ROW_KEPT : LC_ROW_LEFT_OUT;
}

static lc_row_fate read_key(const source *in, lc_field *field, const char *cell,
                            lc_row_extras *extras) {
    if (lacks_level(in, field, &field->levels, cell))
        return incomplete(in, field, cell);
    const int level = lc_levels_add(&field->levels, cell, number_or_nan(in, cell), in->line,
                                    &in->reader->scratch);
    lc_note_key(in->table, field, level, extras);
    return level != LC_ABSENT || lc_reader_no_memory(in->reader) ? LC_ROW_KEPT : LC_ROW_FAULT;
}

static lc_row_fate read_label(const source *in, const lc_field *field, const char *cell,
                              int *label) {
    if (lacks_level(in, field, &in->reader->classes, cell))
        return incomplete(in, field, cell);
    if (!lc_classes_add(in->reader, cell, number_or_nan(in, cell), in->line, label))
        return LC_ROW_FAULT;
    return lc_reader_wants(in->reader, *label) ? LC_ROW_KEPT : LC_ROW_LEFT_OUT;
}

static lc_row_fate copy_kept_cells(const source *in, const char *const *text) {
    lc_data *data = in->reader->data;
    const size_t first = (1 + data->x.rows) * data->kept_count;
    bool ok = lc_grow(&in->reader->kept, first + data->kept_count, sizeof(char *));
    const char **kept = in->reader->kept.items;
    for (size_t k = 0; ok && k < data->kept_count; k++)
        ok = (kept[first + k] =
                  lc_pool_string(&data->pool, text[in->table->kept[k] - in->table->fields]));
    return ok || lc_reader_no_memory(in->reader) ? LC_ROW_KEPT : LC_ROW_FAULT;
}

/* The label comes first, because faults in a row of an unwanted class do not matter. */
lc_row_fate lc_read_cells(lc_table *table, const lc_row_cells *cells, double *row,
                          lc_row_extras *extras) {
    const source *in = &(source){table, table->reader, cells->line};
    lc_row_fate result = LC_ROW_KEPT;
    *extras = (lc_row_extras){.weight = 1};
    if (table->label)
        result =
            read_label(in, table->label, cells->text[table->label - table->fields], &extras->label);
    else if (in->reader->label_path)
        result = lc_take_given_label(table, cells->text, in->line, &extras->label);
    for (size_t c = 0; c < cells->count && result == LC_ROW_KEPT; c++) {
        const size_t j = cells->columns ? cells->columns[c] : c;
        lc_field *field = &table->fields[j];
        const char *cell = cells->text[j];
        if (field->role == LC_NUMBER)
            result = read_number(in, field, cell, &row[field->slot]);
        else if (field->role == LC_WEIGHT)
            result = read_weight(in, field, cell, &extras->weight);
        else if (field->role == LC_KEY)
            result = read_key(in, field, cell, extras);
        else if (field->role == LC_TEXT)
            result = read_level(in, field, cell, &row[field->slot]);
    }
    return result == LC_ROW_KEPT && table->kept ? copy_kept_cells(in, cells->text) : result;
}

static bool check_width(const source *in, const lc_cells *cells) {
    const lc_table *table = in->table;
    const size_t expected = table->field_count;
    const size_t count = lc_max(lc_cells_width(cells), lc_min(cells->count, expected));
    if (count == expected)
        return true;
    lc_place place;
    if (count < expected)
        place = lc_place_of(table, &table->fields[count]);
    else
        lc_format(place.text, sizeof place.text, "column %zu", expected + 1);
    return lc_reader_fail(in->reader, in->line, "%s: the row has %zu cell%s, but %s %zu%s",
                          place.text, count, count == 1 ? "" : "s",
                          table->has_header ? "the header has" : "most have", expected,
                          in->reader->row == 1 ? " (see --delimiter and --skip-lines)" : "");
}

lc_row_fate lc_read_split_row(lc_table *table, const lc_cells *cells, size_t line, double *row,
                              lc_row_extras *extras) {
    if (!check_width(&(source){table, table->reader, line}, cells))
        return LC_ROW_FAULT;
    for (size_t j = 0; j < table->field_count; j++)
        table->cells[j] = lc_cell(cells, j);
    return lc_read_cells(table, &(lc_row_cells){table->cells, NULL, table->field_count, line}, row,
                         extras);
}

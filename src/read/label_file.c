/* A table's classes from a second table, row for row. */
#include <math.h>
#include <string.h>

#include "read/classes.h"
#include "read/table.h"

typedef struct {
    lc_table *features, table;
    lc_reader reader;
    lc_options options;
    const lc_field *label, *shared;
    lc_growing levels, names;
} label_file;

/* A lone column may hold spaces, and pandas calls it 0 where it numbers the features too. */
static bool find_layout(label_file *f) {
    lc_data_options *options = &f->options.data;
    if (!lc_find_content(&f->reader, f->table.lines) || !lc_find_delimiter(&f->table))
        return false;
    if (f->table.delimiter == LC_ALIGNED && !options->delimiter) {
        options->delimiter = ",";
        if (!lc_find_delimiter(&f->table))
            return false;
    }
    const lc_sample_row *first = f->table.sample.rows;
    options->header |= f->features->has_header && strcmp(f->features->fields->name, "0") == 0 &&
                       first->count == 1 && strcmp(first->cells[0], "0") == 0;
    return lc_find_header(&f->table) && lc_index_names(&f->table);
}

/* The features' column of the same name, or their index where this is one too; or NULL. */
static lc_field *counterpart(label_file *f, const lc_field *field) {
    const int found = field->named ? lc_field_named(f->features, field->name) : LC_ABSENT;
    if (found >= 0 && f->features->fields[found].named)
        return &f->features->fields[found];
    const bool indices = field == f->table.fields && !field->named && f->table.has_header &&
                         f->features->has_header && !f->features->fields->named;
    return indices ? f->features->fields : NULL;
}

static bool choose_columns(label_file *f) {
    lc_reader *reader = f->features->reader;
    lc_table *table = &f->table;
    const char *name = f->options.data.label;
    const int trained = reader->training && reader->training->label_name
                            ? lc_field_named(table, reader->training->label_name)
                            : LC_ABSENT;
    f->label = trained >= 0 && table->fields[trained].named ? &table->fields[trained]
               : name && (!reader->training || table->field_count > 1)
                   ? lc_field_for_option(table, "label", name)
                   : &table->fields[table->field_count - 1];
    if (!f->label)
        return false;
    lc_given_labels *given = &f->features->given;
    for (const lc_field *field = table->fields; field < table->fields + table->field_count; field++)
        if (field != f->label && !f->shared && (given->shared = counterpart(f, field)))
            f->shared = field;
    if (f->label->named && !lc_is_numeric(f->label->name))
        given->name = lc_pool_string(&reader->scratch, f->label->name);
    return true;
}

static bool take_row(label_file *f, const lc_cells *cells, size_t line) {
    lc_reader *reader = f->features->reader;
    const size_t row = f->features->given.count++, width = f->table.field_count;
    if (cells->count < width || lc_cells_width(cells) > width)
        return lc_reader_fail(&f->reader, line, "the row has %zu cells, but others have %zu",
                              cells->count, width);
    if (!lc_grow(&f->levels, row + 1, sizeof(int)) ||
        (f->shared && !lc_grow(&f->names, row + 1, sizeof(const char *))))
        return lc_reader_no_memory(reader);
    if (f->shared)
        ((const char **)f->names.items)[row] =
            lc_pool_string(&reader->scratch, lc_cell(cells, (size_t)(f->shared - f->table.fields)));
    const char *cell = lc_cell(cells, (size_t)(f->label - f->table.fields));
    int *level = (int *)f->levels.items + row;
    double number;
    *level = LC_ABSENT;
    if (!*cell || (lc_is_missing(cell) && !lc_levels_have(&reader->classes, cell)))
        return true;
    if (!lc_parse_number(cell, &number) &&
        !lc_cell_number(cell, (lc_notation){',', false}, &number))
        number = NAN;
    return lc_classes_add(reader, cell, number, 0, level);
}

/* In a lone column, "" is a row whose label is missing; with more, an empty row is passed over. */
static bool read_rows(label_file *f, lc_cells *cells) {
    lc_lines *lines = f->table.lines;
    for (size_t i = f->table.first_line; lines->count; i = 0) {
        for (; i < lines->count; i++) {
            if (!cells->open && lc_is_blank_or_comment(lc_line(lines, i)))
                continue;
            const lc_row_state state =
                lc_cells_feed(cells, lc_line(lines, i), lc_line_length(lines, i));
            if (state == LC_ROW_NO_MEMORY)
                return lc_reader_no_memory(&f->reader);
            if (state != LC_ROW_DONE)
                return lc_reader_fail(&f->reader, lines->first_line + i,
                                      "a quote is misplaced, or not closed on its line");
            if ((cells->count == 1 || lc_cells_width(cells)) &&
                !take_row(f, cells, lines->first_line + i))
                return false;
        }
        if (!lc_reader_may_continue(f->features->reader) || !lc_lines_next(lines, f->reader.error))
            return false;
    }
    return true;
}

static bool read_labels(label_file *f) {
    lc_reader *reader = f->features->reader;
    lc_given_labels *given = &f->features->given;
    char place[sizeof(lc_place)];
    lc_format(place, sizeof place, "the label in %s", f->reader.data->name);
    reader->label_column = lc_pool_string(&reader->scratch, place);
    given->file = lc_pool_string(&reader->scratch, f->reader.data->name);
    if (!lc_classes_start(reader, false) || !find_layout(f) || !choose_columns(f))
        return false;
    lc_cells cells;
    lc_cells_start(&cells, f->table.delimiter);
    const bool ok = read_rows(f, &cells);
    lc_cells_free(&cells);
    given->levels = lc_growing_finish(&f->levels, given->count, sizeof(int), &reader->scratch);
    given->names = lc_growing_finish(&f->names, given->count, sizeof(char *), &reader->scratch);
    return ok && lc_reader_may_continue(reader);
}

bool lc_read_label_file(lc_table *table) {
    lc_reader *reader = table->reader;
    lc_input input;
    lc_lines lines = {0};
    label_file f = {.features = table, .options = *reader->options};
    f.options.data.skip_lines = 0;
    f.reader = (lc_reader){.options = &f.options, .error = reader->error};
    f.table = (lc_table){.reader = &f.reader, .lines = &lines};
    if (lc_input_open(&input, reader->label_path, &f.options, reader->error))
        f.reader.data = lc_data_new(input.name, LC_SOURCE_TABLE, reader->error);
    const bool ok =
        f.reader.data && lc_lines_open(&lines, &input, reader->error) && read_labels(&f);
    lc_lines_close(&lines);
    lc_input_close(&input);
    lc_data_free(f.reader.data);
    lc_reader_free(&f.reader);
    return ok;
}

lc_row_fate lc_take_given_label(lc_table *table, const char *const *cells, size_t line,
                                int *label) {
    lc_reader *reader = table->reader;
    const lc_given_labels *given = &table->given;
    const size_t row = reader->row - 1;
    if (row >= given->count)
        return LC_ROW_LEFT_OUT; /* until the rows have been counted */
    const char *name = given->shared ? cells[given->shared - table->fields] : NULL;
    if (name && strcmp(name, given->names[row]) != 0) {
        lc_reader_fail(reader, line,
                       "%s is %s, but %s in row %zu of %s; the two files must have "
                       "their rows in the same order",
                       lc_place_of(table, given->shared).text, lc_show(name).text,
                       lc_show(given->names[row]).text, reader->row, given->file);
        return LC_ROW_FAULT;
    }
    *label = given->levels[row];
    if (*label == LC_ABSENT && !lc_reader_incomplete(reader, line, reader->label_column, "NA", ""))
        return LC_ROW_FAULT;
    return *label != LC_ABSENT && lc_reader_wants(reader, *label) ? LC_ROW_KEPT : LC_ROW_LEFT_OUT;
}

bool lc_check_label_count(const lc_table *table) {
    const size_t rows = table->reader->row, labels = table->given.count;
    return rows == labels ||
           lc_reader_fail(table->reader, 0, "there are %zu rows, but %s has %zu labels%s", rows,
                          table->given.file, labels,
                          rows + 1 == labels || labels + 1 == rows
                              ? "; if a first row was misjudged, --header or --no-header settles "
                                "it for both files"
                              : "");
}

/* The rows of a table. All threads first try the short cut on a batch of lines. One thread then
 * goes through them in order, reads those that were declined, and closes the gaps; so the result
 * and the first fault never depend on the number of threads. */
#include "read/table.h"

#include <string.h>

#include "read/classes.h"

enum {
    BATCH_CELLS = 1 << 20, /* room is made for every line of a batch, blank or not */
    BATCH_LINES = 1 << 16
};

typedef struct {
    bool plain;
    lc_row_extras extras;
} attempt;

typedef struct {
    lc_table *table;
    lc_reader *reader;
    lc_cells cells;
    size_t line; /* the number of the current row's first line */
    bool warned_of_comment;

    size_t first, end;   /* lines of the batch, in the block */
    double *rows;        /* a place for each line of the batch */
    lc_growing attempts; /* likewise */
} pass;

static double *next_row(const pass *p) {
    return (double *)p->reader->values.items + p->reader->data->x.rows * p->table->slot_count;
}

/* Weights are stored only from the time that one is not 1, unless a column holds them. */
static bool keep_weight(lc_reader *reader, double weight) {
    const size_t kept = reader->data->x.rows;
    const bool first = !reader->weight.items;
    if (!lc_grow(&reader->weight, kept + 1, sizeof weight))
        return lc_reader_no_memory(reader);
    double *weights = reader->weight.items;
    for (size_t i = 0; first && i < kept; i++)
        weights[i] = 1;
    weights[kept] = weight;
    return true;
}

bool lc_keep_table_row(lc_table *table, lc_row_extras extras) {
    lc_reader *reader = table->reader;
    const bool weighted = table->weighted || extras.weight != 1 || reader->weight.items;
    return (!weighted || keep_weight(reader, extras.weight)) && lc_keep_keys(table, &extras) &&
           lc_reader_keep(reader, extras.label);
}

static attempt *attempt_at(const pass *p, size_t line) {
    return (attempt *)p->attempts.items + (line - p->first);
}

static bool keep(pass *p, const double *row, lc_row_extras extras) {
    if (row != next_row(p))
        memcpy(next_row(p), row, p->table->slot_count * sizeof *row);
    return lc_keep_table_row(p->table, extras);
}

static bool take_split_row(pass *p) {
    if (!lc_cells_width(&p->cells) || !lc_reader_next_row(p->reader))
        return true;
    lc_row_extras extras;
    const lc_row_fate fate = lc_read_split_row(p->table, &p->cells, p->line, next_row(p), &extras);
    return fate == LC_ROW_KEPT ? keep(p, next_row(p), extras) : fate == LC_ROW_LEFT_OUT;
}

static bool fail_quote(const pass *p, const char *fault) {
    return lc_reader_fail(p->reader, p->line, "column %zu: %s", p->cells.count + 1, fault);
}

/* Text in the first column may itself start with #. */
static void warn_if_like_row(pass *p, const char *line, size_t length) {
    const lc_role role = p->table->fields->role;
    if (p->warned_of_comment || role == LC_NUMBER || role == LC_WEIGHT)
        return;
    lc_pool pool = {0};
    const lc_sample_row row = lc_sample_line(line, length, p->table->delimiter, &pool);
    p->warned_of_comment = row.width == p->table->field_count && row.width > 1;
    lc_pool_free(&pool);
    if (p->warned_of_comment)
        lc_reader_tell(
            p->reader, LC_WARNING, p->line,
            "lines that start with # are comments; if this is data, quote its first cell");
}

static bool read_declined_line(pass *p, const char *line, size_t length) {
    if (!p->cells.open && lc_is_blank_or_comment(line)) {
        if (lc_is_comment(line))
            warn_if_like_row(p, line, length);
        return true;
    }
    const lc_row_state state = lc_cells_feed(&p->cells, line, length);
    if (state == LC_ROW_BAD_QUOTE)
        return fail_quote(p, "a quote is misplaced or never closed; one inside a cell must be "
                             "doubled, and that cell quoted");
    if (state == LC_ROW_NO_MEMORY)
        return lc_reader_no_memory(p->reader);
    if (state == LC_ROW_DONE)
        return take_split_row(p);
    return csv_get_buffer_size(&p->cells.parser) + p->cells.chars.length <= LC_LONGEST_LINE ||
           fail_quote(p, "a quote is never closed");
}

static void try_line(void *context, size_t line) {
    const pass *p = context;
    attempt *tried = attempt_at(p, line);
    double *row = p->rows + (line - p->first) * p->table->slot_count;
    const bool needs_text = p->table->kept || p->table->given.shared;
    tried->plain = !needs_text &&
                   lc_read_plain_row(p->table, lc_line(p->table->lines, line), row, &tried->extras);
}

static void touch_ahead(const void *context) {
    const pass *p = context;
    const size_t rows = p->reader->data->x.rows;
    lc_growing_touch_ahead(&p->reader->values, rows, rows + p->end - p->first,
                           p->table->slot_count * sizeof(double));
}

static bool settle_line(pass *p, size_t line) {
    const lc_lines *lines = p->table->lines;
    attempt *tried = attempt_at(p, line);
    if (!p->cells.open) {
        p->line = lines->first_line + line;
        if (!tried->plain)
            try_line(p, line); /* its levels may have been met since */
    }
    if (p->cells.open || !tried->plain)
        return read_declined_line(p, lc_line(lines, line), lc_line_length(lines, line));
    if (!lc_reader_next_row(p->reader))
        return true;
    const lc_row_fate fate =
        p->reader->label_path ? lc_take_given_label(p->table, NULL, p->line, &tried->extras.label)
        : lc_reader_wants(p->reader, tried->extras.label) ? LC_ROW_KEPT
                                                          : LC_ROW_LEFT_OUT;
    if (fate != LC_ROW_KEPT)
        return fate == LC_ROW_LEFT_OUT;
    return keep(p, p->rows + (line - p->first) * p->table->slot_count, tried->extras);
}

static bool read_block(pass *p, size_t first) {
    const lc_lines *lines = p->table->lines;
    const size_t width = p->table->slot_count;
    const size_t batch = lc_min(BATCH_LINES, 1 + BATCH_CELLS / width);
    for (p->first = first; p->first < lines->count; p->first += batch) {
        p->end = lc_min(p->first + batch, lines->count);
        if (!lc_reader_may_continue(p->reader))
            return false;
        if (!lc_grow(&p->reader->values, (p->reader->data->x.rows + p->end - p->first) * width,
                     sizeof(double)) ||
            !lc_grow(&p->attempts, p->end - p->first, sizeof(attempt)))
            return lc_reader_no_memory(p->reader);
        p->rows = next_row(p);
        lc_lines_each(lines, p->first, p->end, try_line, touch_ahead, p);
        for (size_t line = p->first; line < p->end; line++)
            if (!settle_line(p, line))
                return false;
    }
    return true;
}

static bool read_rows(lc_table *table) {
    lc_reader *reader = table->reader;
    bool ok = true;
    pass p = {.table = table, .reader = reader};
    table->cells = LC_NEW(&reader->scratch, const char *, table->field_count);
    lc_find_runs(table);
    lc_cells_start(&p.cells, table->delimiter);
    for (size_t first = table->first_line; ok && table->lines->count; first = 0)
        ok = read_block(&p, first) && lc_lines_next(table->lines, reader->error);
    ok = ok && (!p.cells.open || fail_quote(&p, "a quote is never closed"));
    lc_cells_free(&p.cells);
    lc_growing_free(&p.attempts);
    return ok;
}

bool lc_assign_columns(lc_table *table) {
    lc_reader *reader = table->reader;
    if (!lc_index_names(table) || (reader->label_path && !lc_read_label_file(table)) ||
        !(reader->training ? lc_match_columns : lc_choose_columns)(table) ||
        !lc_choose_kept(table) || (reader->training && !lc_choose_counts(table)))
        return false;
    const lc_field *label = table->label;
    if (label)
        reader->label_column = lc_pool_string(&reader->scratch, lc_place_of(table, label).text);
    reader->labelled = label || reader->label_path;
    reader->trusts_labels = label && label->categorical;
    return reader->label_path || lc_classes_start(reader, reader->trusts_labels);
}

bool lc_finish_table(lc_table *table) {
    return (!table->reader->label_path || lc_check_label_count(table)) && lc_encode_keys(table) &&
           lc_encode_columns(table);
}

bool lc_read_table(lc_reader *reader, lc_lines *lines) {
    lc_table table = {.reader = reader, .lines = lines};
    return lc_find_delimiter(&table) && lc_find_header(&table) && lc_assign_columns(&table) &&
           lc_find_notation(&table) && read_rows(&table) && lc_finish_table(&table);
}

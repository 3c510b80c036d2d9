#include "read/sample.h"

#include <string.h>

#include "read/number.h"
#include "read/spelling.h"

/* A sample of wide rows stops early, to keep its cost small beside that of reading. */
enum { SAMPLE_BYTES_PER_ROW = 256, FEWEST_ROWS = 8 };

static lc_sample_row copy_row(const lc_cells *cells, lc_pool *pool) {
    lc_sample_row row = {.cells = LC_NEW(pool, const char *, cells->count)};
    const char *chars = lc_pool_copy(pool, cells->chars.chars, cells->chars.length, 1);
    if (!row.cells || !chars)
        return row;
    row.count = cells->count;
    row.width = lc_cells_width(cells);
    for (size_t j = 0; j < row.count; j++) {
        row.cells[j] = chars + (lc_cell(cells, j) - cells->chars.chars);
        row.filled += *row.cells[j] != '\0';
        row.numeric += lc_is_numeric(row.cells[j]);
    }
    return row;
}

lc_sample_row lc_sample_line(const char *line, size_t length, char delimiter, lc_pool *pool) {
    lc_cells cells;
    lc_cells_start(&cells, delimiter);
    lc_sample_row row = {0};
    const lc_row_state state = lc_cells_feed(&cells, line, length);
    if (state == LC_ROW_DONE)
        row = copy_row(&cells, pool);
    pool->failed |= state == LC_ROW_NO_MEMORY;
    lc_cells_free(&cells);
    return row;
}

/* A row with wrong quotes counts as one cell: it may be a title, and if not, reading reports it. */
static lc_sample_row take_row(const lc_lines *lines, size_t first, lc_cells *cells, lc_pool *pool) {
    size_t next = first;
    lc_row_state state = LC_ROW_OPEN;
    for (; state == LC_ROW_OPEN && next < lines->count; next++)
        state = lc_cells_feed(cells, lc_line(lines, next), lc_line_length(lines, next));
    lc_sample_row row = {.count = 1, .width = 1, .filled = 1};
    if (state == LC_ROW_DONE)
        row = copy_row(cells, pool);
    else if ((row.cells = LC_NEW(pool, const char *, 1)))
        row.cells[0] = "\"";
    pool->failed |= state == LC_ROW_NO_MEMORY;
    row.line = first;
    row.next_line = next;
    return row;
}

lc_sample lc_take_sample(const lc_lines *lines, char delimiter, size_t most_rows, lc_pool *pool) {
    lc_sample sample = {0, LC_NEW(pool, lc_sample_row, lc_min(most_rows, lines->count))};
    lc_cells cells;
    lc_cells_start(&cells, delimiter);
    size_t bytes = 0;
    for (size_t line = 0; line < lines->count && sample.count < most_rows && !pool->failed;) {
        if ((sample.count >= FEWEST_ROWS && bytes > most_rows * SAMPLE_BYTES_PER_ROW) ||
            !lc_may_continue(lines->input->options, NULL))
            break;
        if (lc_is_blank_or_comment(lc_line(lines, line))) {
            line++;
            continue;
        }
        const lc_sample_row row = take_row(lines, line, &cells, pool);
        if (row.filled && !pool->failed)
            sample.rows[sample.count++] = row;
        bytes += lc_line_length(lines, line);
        line = row.next_line;
    }
    lc_cells_free(&cells);
    return sample;
}

/* Boyer and Moore's majority vote. */
size_t lc_usual_count(lc_sample sample) {
    size_t usual = sample.count ? sample.rows[sample.count - 1].count : 0, lead = 0;
    for (size_t i = 0; i < sample.count; i++) {
        if (sample.rows[i].filled < 2 && !sample.rows[i].numeric)
            continue;
        if (!lead)
            usual = sample.rows[i].count;
        lead = sample.rows[i].count == usual ? lead + 1 : lead - 1;
    }
    return usual;
}

lc_census lc_take_census(lc_sample sample, size_t column) {
    lc_census census = {0};
    for (size_t i = 0; i < sample.count; i++) {
        const char *cell = lc_sample_cell(&sample.rows[i], column);
        if (lc_is_numeric(cell)) {
            census.numbers++;
            census.fractions += strpbrk(cell, ".,eE") != NULL;
        } else if (!lc_is_missing_number(cell)) {
            census.words++;
            census.dates += lc_is_date(cell);
            census.quantities += lc_is_quantity(cell);
        }
    }
    return census;
}

size_t lc_occurrences(lc_sample sample, size_t column, const char *cell) {
    size_t count = 0;
    for (size_t i = 0; i < sample.count; i++)
        count += strcmp(lc_sample_cell(&sample.rows[i], column), cell) == 0;
    return count;
}

bool lc_holds_serial_numbers(lc_sample sample, size_t column) {
    for (size_t i = 0; i < sample.count; i++) {
        const char *cell = lc_sample_cell(&sample.rows[i], column);
        if (!*cell || cell[strspn(cell, "0123456789")] ||
            lc_occurrences(lc_sample_from(sample, i + 1), column, cell))
            return false;
    }
    return true;
}

bool lc_counts_rows(lc_sample sample, size_t column) {
    uint64_t first = 0;
    for (size_t i = 0; i < sample.count; i++) {
        uint64_t value = 0;
        if (*lc_scan_digits(lc_sample_cell(&sample.rows[i], column), &value))
            return false;
        first = i ? first : value;
        if (first > 1 || value != first + i)
            return false;
    }
    return true;
}

#include "file/sheet.h"

#include <csv.h>
#include <math.h>
#include <string.h>

#include "file/input.h"

enum { MOST_BYTES = 1 << 30 }; /* as for a model file */

static bool read_all(lc_input *input, lc_text *text, lc_error *error) {
    char buffer[LC_INPUT_BUFFER];
    lc_input_skip_mark(input);
    for (size_t length = sizeof buffer; length == sizeof buffer;) {
        if (!lc_input_read(input, buffer, sizeof buffer, &length, error))
            return false;
        if (memchr(buffer, 0, length))
            return lc_fail(error, LC_ERROR_INPUT, "%s is not UTF-8 text: it has a NUL byte",
                           input->name);
        if (text->length > MOST_BYTES)
            return lc_fail(error, LC_ERROR_INPUT, "%s: beyond the limit of 1 GiB", input->name);
        lc_text_append(text, buffer, length);
    }
    return true;
}

char *lc_read_whole(const char *path, const lc_options *options, lc_pool *pool, lc_error *error) {
    lc_input input;
    lc_text text = {0};
    const bool read = lc_input_open(&input, path, options, error) && read_all(&input, &text, error);
    lc_input_close(&input);
    char *whole = read ? lc_text_finish(&text, error) : NULL;
    if (!read)
        lc_text_free(&text);
    if (whole && !(whole = lc_pool_adopt(pool, whole)))
        (void)lc_fail_memory(error);
    return whole;
}

typedef struct {
    lc_text cells; /* each ends with a NUL */
    size_t count;
    size_t rows, width;
    size_t ragged; /* the first row, from 1, of another width; or 0 */
    unsigned char delimiter;
} splitter;

static void on_cell(void *bytes, size_t length, void *context) {
    splitter *s = context;
    if (!length && s->delimiter == ' ')
        return;
    lc_text_append(&s->cells, length ? bytes : "", length);
    lc_text_append(&s->cells, "", 1);
    s->count++;
}

static void on_row_end(int terminator, void *context) {
    splitter *s = context;
    (void)terminator;
    if (s->count == s->rows * s->width)
        return;
    if (s->rows++ == 0)
        s->width = s->count;
    else if (!s->ragged && s->count != s->rows * s->width)
        s->ragged = s->rows;
}

static void split(splitter *s, const char *text, size_t length) {
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, s->delimiter);
    s->cells.failed |= csv_parse(&parser, text, length, on_cell, on_row_end, s) != length;
    csv_fini(&parser, on_cell, on_row_end, s);
    csv_free(&parser);
}

/* The last row holds numbers, where a name in the first might hold anything. */
static unsigned char delimiter_of(const char *text) {
    size_t end = strlen(text);
    while (end && strchr(" \t\r\n", text[end - 1]))
        end--;
    size_t start = end;
    while (start && !strchr("\r\n\"", text[start - 1]))
        start--;
    const char *delimiter = ";\t, ";
    while (delimiter[1] && !memchr(text + start, *delimiter, end - start))
        delimiter++;
    return (unsigned char)*delimiter;
}

/* NumPy writes a header as a comment: the last of these is one if it is as wide as the rows. */
static void split_under_comments(splitter *s, const char *text) {
    const char *comment = NULL;
    for (; *(text += strspn(text, " \r\n")) == '#'; text += strcspn(text, "\r\n"))
        comment = text + 1;
    splitter head = {.delimiter = s->delimiter}, first = head;
    split(&head, comment ? comment : "", comment ? strcspn(comment, "\r\n") : 0);
    split(&first, text, strcspn(text, "\r\n"));
    double number;
    if (head.width > 1 && head.width == first.width && !first.cells.failed &&
        lc_parse_number(first.cells.chars, &number))
        *s = head;
    else
        lc_text_free(&head.cells);
    lc_text_free(&first.cells);
    split(s, text, strlen(text));
}

/* A comma that is still in a cell is a decimal one. Brackets are left from printing an array. */
static double number_in(const char *cell) {
    char digits[128];
    cell += strspn(cell, "[ ");
    if (lc_format(digits, sizeof digits, "%.*s", (int)strcspn(cell, "]"), cell) >= sizeof digits)
        return NAN;
    if (strchr(digits, ','))
        *strchr(digits, ',') = '.';
    return lc_number_or_nan(digits);
}

/* What stands for a number that is missing is a fault to report, not a name to pass over. */
static bool is_name(const char *cell) {
    static const char *const missing[] = {"", "nan", "-nan", "na", "inf", "-inf", "infinity"};
    for (size_t i = 0; i < LC_COUNT(missing); i++)
        if (lc_equal_ignoring_case(cell, missing[i]))
            return false;
    return isnan(number_in(cell));
}

static bool arrange(lc_sheet *sheet, const char **cells, size_t rows, size_t cols, lc_pool *pool) {
    const bool corner = rows > 1 && cols > 1 && !*cells[0]; /* as R and pandas write it */
    bool top = corner;
    for (size_t j = cols > 1; rows > 1 && j < cols; j++)
        top |= is_name(cells[j]);
    const bool left = corner || (cols > 1 && is_name(cells[top * cols]));
    *sheet = (lc_sheet){.rows = rows - top,
                        .cols = cols - left,
                        .values = LC_NEW(pool, double, rows *cols),
                        .cells = LC_NEW(pool, const char *, rows *cols),
                        .row_names = left ? LC_NEW(pool, const char *, rows) : NULL,
                        .col_names = top ? cells + left : NULL};
    for (size_t i = 0; !pool->failed && i < sheet->rows; i++) {
        const char **row = cells + (i + top) * cols;
        if (left)
            sheet->row_names[i] = *row++;
        for (size_t j = 0; j < sheet->cols; j++) {
            sheet->cells[i * sheet->cols + j] = row[j];
            sheet->values[i * sheet->cols + j] = number_in(row[j]);
        }
    }
    return !pool->failed;
}

bool lc_sheet_parse(lc_sheet *sheet, const char *text, const char *name, lc_pool *pool,
                    lc_error *error) {
    splitter s = {.delimiter = delimiter_of(text)};
    split_under_comments(&s, text);
    const char *cell = s.cells.chars ? lc_pool_adopt(pool, s.cells.chars) : NULL;
    const char **cells = LC_NEW(pool, const char *, s.count);
    if (s.cells.failed || pool->failed)
        return lc_fail_memory(error);
    if (!cell || !s.rows)
        return lc_fail(error, LC_ERROR_INPUT, "%s has no numbers", name);
    if (s.ragged)
        return lc_fail(error, LC_ERROR_INPUT, "%s: row %zu has not the %zu cells of the first",
                       name, s.ragged, s.width);
    for (size_t i = 0; i < s.count; i++, cell += strlen(cell) + 1)
        cells[i] = cell;
    return arrange(sheet, cells, s.rows, s.width, pool) || lc_fail_memory(error);
}

bool lc_sheet_number(const lc_sheet *sheet, size_t cell, const char *name, double *value,
                     lc_error *error) {
    *value = sheet->values[cell];
    return !isnan(*value) ||
           lc_fail(error, LC_ERROR_INPUT, "%s: '%.60s', in row %zu, is not a finite number", name,
                   sheet->cells[cell], cell / sheet->cols + 1);
}

#include "report/text_table.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { CELL_BYTES = 128, PAPER_CELL_BYTES = 4096, MOST_COLUMNS = 64 };

/* Significant digits: as many as a reader compares. The JSON has them all. */
enum { PAPER_DIGITS = 4 };

static void add_cell(lc_text_table *table, char kind, char *cell) {
    for (char *c = cell; *c; c++)
        if ((unsigned char)*c < ' ' || *c == '\x7f')
            *c = ' ';
    lc_text_printf(&table->cells, "%c%s\t", kind, cell);
}

void lc_table_cell(lc_text_table *table, const char *format, ...) {
    char cell[PAPER_CELL_BYTES];
    va_list arguments;
    va_start(arguments, format);
    lc_vformat(cell, table->for_paper ? sizeof cell : CELL_BYTES, format, arguments);
    va_end(arguments);
    add_cell(table, LC_CELL_TEXT, cell);
}

void lc_table_number(lc_text_table *table, const char *format, double value) {
    char cell[CELL_BYTES], *end = NULL;
    const bool long_form =
        strncmp(format, "%.", 2) == 0 && strtol(format + 2, &end, 10) > PAPER_DIGITS && *end == 'g';
    value += 0.0; /* −0 + 0 is 0 */
    const size_t length = table->for_paper && long_form && !isnan(value) && value != 0
                              ? lc_format(cell, sizeof cell, "%#.*g", PAPER_DIGITS, value)
                          : isnan(value) ? lc_format(cell, sizeof cell, "-")
                                         : lc_format(cell, sizeof cell, format, value);
    if (length < sizeof cell && cell[length - 1] == '.') /* '#' keeps zeros, and this too */
        cell[length - 1] = '\0';
    add_cell(table, LC_CELL_NUMBER, cell);
}

void lc_table_value(lc_text_table *table, const char *value) {
    double number;
    if (table->for_paper && lc_parse_number(value, &number))
        lc_table_number(table, "%g", number);
    else
        lc_table_cell(table, "%s", value);
}

void lc_table_headings(lc_text_table *table, const char *words) {
    do {
        const size_t length = strcspn(words, "|");
        lc_table_cell(table, "%.*s", (int)length, words);
        words += length;
    } while (*words++);
}

void lc_table_end_row(lc_text_table *table) {
    lc_text_append(&table->cells, "\n", 1);
}

/* In a UTF-8 locale, where a Japanese character takes two places. */
static int width_of(const char *cell, size_t length) {
    wchar_t wide[CELL_BYTES];
    const size_t count = mbsnrtowcs(wide, &cell, length, CELL_BYTES, &(mbstate_t){0});
    const int width = count == (size_t)-1 ? -1 : wcswidth(wide, count);
    return width < 0 ? (int)length : width;
}

/* Measures the columns where `text` is NULL, and otherwise writes them. */
static void lay_out(const char *cell, int widths[MOST_COLUMNS], lc_text *text) {
    for (size_t column = 0; *cell; cell++) {
        const bool row_end = *cell == '\n';
        cell += !row_end; /* past its kind */
        const size_t length = strcspn(cell, "\t\n");
        int *width = &widths[lc_min(column++, MOST_COLUMNS - 1)];
        const int room = *width - width_of(cell, length);
        if (row_end)
            column = 0;
        if (!text)
            *width += room < 0 ? -room : 0;
        else if (row_end)
            lc_text_append(text, "\n", 1);
        else if (column == 1)
            lc_text_printf(text, "  %.*s%*s", (int)length, cell, room, "");
        else if (length || cell[1] != '\n')
            lc_text_printf(text, "  %*s%.*s", room, "", (int)length, cell);
        cell += length;
    }
}

void lc_table_finish(lc_text_table *table, lc_text *text) {
    text->failed |= table->cells.failed;
    if (!text->failed && table->cells.chars) {
        const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
        const locale_t previous = uselocale(utf8);
        int widths[MOST_COLUMNS] = {0};
        lay_out(table->cells.chars, widths, NULL);
        lay_out(table->cells.chars, widths, text);
        uselocale(previous);
        if (utf8)
            freelocale(utf8);
    }
    lc_text_free(&table->cells);
}

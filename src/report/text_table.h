/* A table of cells: aligned columns for a terminal, or LaTeX or Markdown for a paper. */
#ifndef LC_REPORT_TEXT_TABLE_H
#define LC_REPORT_TEXT_TABLE_H

#include "base/text.h"

/* Start one as {0}. Its first column is set flush left and the others flush right. */
typedef struct {
    bool for_paper; /* numbers have fewer digits, and no text is cut short */
    lc_text cells;  /* each starts with its kind and ends with a tab; a row ends with a newline */
} lc_text_table;

enum { LC_CELL_TEXT = 't', LC_CELL_NUMBER = 'n' };

/* Control characters, which would act on the terminal, become spaces. */
void lc_table_cell(lc_text_table *table, const char *format, ...) LC_PRINTF(2);

/* `format` takes one double; a NaN is shown as "-". */
void lc_table_number(lc_text_table *table, const char *format, double value);

/* A value that is already written, and may be a number. */
void lc_table_value(lc_text_table *table, const char *value);

/* A cell for each word of "a|b|c". */
void lc_table_headings(lc_text_table *table, const char *words);

void lc_table_end_row(lc_text_table *table);

/* Appends the table, indented, and frees it. */
void lc_table_finish(lc_text_table *table, lc_text *text);

/* Writes it as the path's ending says, with its first row as the head, and frees it. */
bool lc_table_write(lc_text_table *table, const char *path, lc_error *error);

#endif

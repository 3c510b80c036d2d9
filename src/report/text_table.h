/* Aligned columns for a terminal. */
#ifndef LC_REPORT_TEXT_TABLE_H
#define LC_REPORT_TEXT_TABLE_H

#include "base/text.h"

/* Start one as {0}. Its first column is set flush left and the others flush right. */
typedef struct {
    lc_text cells; /* each ends with a tab, each row with a newline */
} lc_text_table;

/* Control characters, which would act on the terminal, become spaces. */
void lc_table_cell(lc_text_table *table, const char *format, ...) LC_PRINTF(2);

/* `format` takes one double; a NaN is shown as "-". */
void lc_table_number(lc_text_table *table, const char *format, double value);

/* A cell for each word of "a|b|c". */
void lc_table_headings(lc_text_table *table, const char *words);

void lc_table_end_row(lc_text_table *table);

/* Appends the table, indented, and frees it. */
void lc_table_finish(lc_text_table *table, lc_text *text);

#endif

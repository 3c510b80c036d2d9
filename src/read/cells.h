/* Splits lines into cells with libcsv. A quoted cell may span lines. */
#ifndef LC_READ_CELLS_H
#define LC_READ_CELLS_H

#include <csv.h>

#include "base/text.h"
#include "data/growing.h"

/* As a delimiter: any run of spaces and tabs. */
enum { LC_ALIGNED = ' ' };

typedef enum { LC_ROW_DONE, LC_ROW_OPEN, LC_ROW_BAD_QUOTE, LC_ROW_NO_MEMORY } lc_row_state;

typedef struct {
    size_t count; /* cells of the row, so far */
    bool open;    /* the last line ended inside quotes */

    char delimiter;
    struct csv_parser parser;
    lc_text chars, squeezed;
    lc_growing starts;
} lc_cells;

void lc_cells_start(lc_cells *cells, char delimiter);
void lc_cells_free(lc_cells *cells);

/* `line` ends in '\n'. It begins a row, unless the last one was left open. */
lc_row_state lc_cells_feed(lc_cells *cells, const char *line, size_t length);

/* Without the spaces around it. */
static inline const char *lc_cell(const lc_cells *cells, size_t index) {
    return cells->chars.chars + ((const size_t *)cells->starts.items)[index];
}

/* The number of cells up to the last that is not empty. */
size_t lc_cells_width(const lc_cells *cells);

/* A line that starts with #, but not with a spreadsheet's #N/A or the like. */
bool lc_is_comment(const char *line);
bool lc_is_blank_or_comment(const char *line);

#endif

#include "read/cells.h"

#include <string.h>

#include "data/folding.h"
#include "read/number.h"
#include "read/spelling.h"

enum { LIBCSV_GROWTH = 1 << 16 };

static void end_cell(void *bytes, size_t length, void *context) {
    lc_cells *cells = context;
    const char *text = bytes ? bytes : "";
    for (size_t size; (size = lc_space_length(text, length, false)); text += size)
        length -= size;
    for (size_t size; (size = lc_space_length(text, length, true));)
        length -= size;
    if (!lc_grow(&cells->starts, cells->count + 1, sizeof(size_t))) {
        cells->chars.failed = true;
        return;
    }
    ((size_t *)cells->starts.items)[cells->count++] = cells->chars.length;
    lc_text_append(&cells->chars, text, length);
    lc_text_append(&cells->chars, "", 1);
}

static void end_row(int terminator, void *context) {
    (void)terminator;
    ((lc_cells *)context)->open = false;
}

static void start_parser(lc_cells *cells) {
    csv_init(&cells->parser, CSV_STRICT | CSV_REPALL_NL);
    csv_set_delim(&cells->parser, (unsigned char)cells->delimiter);
    csv_set_blk_size(&cells->parser, LIBCSV_GROWTH);
    cells->open = false;
}

void lc_cells_start(lc_cells *cells, char delimiter) {
    *cells = (lc_cells){.delimiter = delimiter};
    start_parser(cells);
}

void lc_cells_free(lc_cells *cells) {
    csv_free(&cells->parser);
    lc_text_free(&cells->chars);
    lc_text_free(&cells->squeezed);
    lc_growing_free(&cells->starts);
}

/* Leaves one space between cells, which is all that libcsv can take. */
static void squeeze(lc_cells *cells, const char *line) {
    bool quoted = cells->open;
    cells->squeezed.length = 0;
    for (const char *c = quoted ? line : lc_skip_blanks(line); *c != '\n';) {
        if (!quoted && lc_is_blank(*c)) {
            c = lc_skip_blanks(c);
            lc_text_append(&cells->squeezed, " ", *c != '\n');
        } else {
            const size_t span = 1 + (*c == '"' ? 0 : strcspn(c + 1, "\" \t\n"));
            quoted ^= *c == '"';
            lc_text_append(&cells->squeezed, c, span);
            c += span;
        }
    }
    lc_text_append(&cells->squeezed, "\n", 1);
}

lc_row_state lc_cells_feed(lc_cells *cells, const char *line, size_t length) {
    if (!cells->open)
        cells->count = cells->chars.length = 0;
    if (cells->delimiter == LC_ALIGNED) {
        squeeze(cells, line);
        if (cells->squeezed.failed)
            return LC_ROW_NO_MEMORY;
        line = cells->squeezed.chars;
        length = cells->squeezed.length;
    }
    cells->open = true;
    if (csv_parse(&cells->parser, line, length, end_cell, end_row, cells) < length) {
        const bool bad_quote = csv_error(&cells->parser) == CSV_EPARSE;
        csv_free(&cells->parser);
        start_parser(cells);
        return bad_quote ? LC_ROW_BAD_QUOTE : LC_ROW_NO_MEMORY;
    }
    return cells->chars.failed ? LC_ROW_NO_MEMORY : cells->open ? LC_ROW_OPEN : LC_ROW_DONE;
}

size_t lc_cells_width(const lc_cells *cells) {
    size_t width = cells->count;
    while (width && !*lc_cell(cells, width - 1))
        width--;
    return width;
}

bool lc_is_comment(const char *line) {
    line = lc_skip_blanks(line);
    if (*line != '#')
        return false;
    char word[sizeof "#DIV/0! "] = "";
    memcpy(word, line, lc_min(strcspn(line, ",;| \t\n"), sizeof word - 1));
    return !lc_is_missing(word);
}

bool lc_is_blank_or_comment(const char *line) {
    const bool fence = strncmp(line, "```", strlen("```")) == 0; /* around a table from Markdown */
    return fence || *lc_skip_blanks(line) == '\n' || lc_is_comment(line);
}

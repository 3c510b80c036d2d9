#include "csv.h"

#include <stdbool.h>
#include <stdlib.h>

int csv_init(struct csv_parser *parser, unsigned char options) {
    *parser = (struct csv_parser){.options = options, .delimiter = ','};
    return 0;
}

void csv_free(struct csv_parser *parser) {
    free(parser->cell);
    parser->cell = NULL;
    parser->capacity = 0;
}

static int append(struct csv_parser *p, unsigned char c) {
    if (p->length == p->capacity) {
        unsigned char *larger = realloc(p->cell, 2 * p->capacity + 1);
        if (!larger)
            return CSV_ENOMEM;
        p->cell = larger;
        p->capacity = 2 * p->capacity + 1;
    }
    p->cell[p->length++] = c;
    return 0;
}

/* Takes a byte that ends neither a cell nor a row, and returns its error or 0. */
static int take(struct csv_parser *p, unsigned char c) {
    const bool blank = c == ' ' || c == '\t', quote = c == '"';
    switch (p->place) {
    case CSV_IN_QUOTES:
        p->place = quote ? CSV_AFTER_QUOTE : CSV_IN_QUOTES;
        return quote ? 0 : append(p, c);
    case CSV_AFTER_QUOTE:
        if (quote && !p->blanks)
            p->place = CSV_IN_QUOTES;
        else if (!blank)
            return CSV_EPARSE;
        break;
    case CSV_IN_PLAIN:
        if (quote)
            return CSV_EPARSE;
        break;
    default:
        if (!blank)
            p->place = quote ? CSV_IN_QUOTES : CSV_IN_PLAIN;
        if (blank || quote)
            return 0;
    }
    p->blanks = blank ? p->blanks + 1 : 0;
    return append(p, c);
}

static void end_cell(struct csv_parser *p, csv_cell_handler *on_cell, void *context) {
    on_cell(p->cell, p->length - p->blanks, context);
    p->length = p->blanks = 0;
    p->place = CSV_BEFORE_CELL;
}

static void end_row(struct csv_parser *p, int terminator, csv_cell_handler *on_cell,
                    csv_row_handler *on_row, void *context) {
    if (p->place != CSV_BEFORE_ROW)
        end_cell(p, on_cell, context);
    on_row(terminator, context);
    p->place = CSV_BEFORE_ROW;
}

size_t csv_parse(struct csv_parser *parser, const void *bytes, size_t length,
                 csv_cell_handler *on_cell, csv_row_handler *on_row, void *context) {
    for (size_t i = 0; i < length; i++) {
        const unsigned char c = ((const unsigned char *)bytes)[i];
        const bool ends_row = c == '\n' || c == '\r';
        if (parser->place == CSV_IN_QUOTES || (!ends_row && c != parser->delimiter))
            parser->error = take(parser, c);
        else if (!ends_row)
            end_cell(parser, on_cell, context);
        else if (parser->place != CSV_BEFORE_ROW || parser->options & CSV_REPALL_NL)
            end_row(parser, c, on_cell, on_row, context);
        if (parser->error)
            return i;
    }
    return length;
}

int csv_fini(struct csv_parser *parser, csv_cell_handler *on_cell, csv_row_handler *on_row,
             void *context) {
    if (parser->place == CSV_IN_QUOTES)
        parser->error = CSV_EPARSE;
    else if (parser->place != CSV_BEFORE_ROW)
        end_row(parser, -1, on_cell, on_row, context);
    return parser->error;
}

/* The calls of libcsv that linclass makes, for systems that cannot have it: conda-forge has no
 * package of it. Quotes are always read strictly. tests/matrix/csv.c compares the two. */
#ifndef LC_FILE_NO_LIBCSV_CSV_H
#define LC_FILE_NO_LIBCSV_CSV_H

#include <stddef.h>

enum { CSV_STRICT = 1, CSV_REPALL_NL = 2, CSV_STRICT_FINI = 4 };
enum { CSV_EPARSE = 1, CSV_ENOMEM };

struct csv_parser {
    enum { CSV_BEFORE_ROW, CSV_BEFORE_CELL, CSV_IN_PLAIN, CSV_IN_QUOTES, CSV_AFTER_QUOTE } place;
    int options, error;
    unsigned char delimiter, *cell;
    size_t length, capacity;
    size_t blanks; /* at the end of the cell so far, which are dropped if it ends there */
};

typedef void csv_cell_handler(void *bytes, size_t length, void *context);
typedef void csv_row_handler(int terminator, void *context);

int csv_init(struct csv_parser *parser, unsigned char options);
void csv_free(struct csv_parser *parser);

/* Returns how many bytes it took, which is fewer than `length` after an error. */
size_t csv_parse(struct csv_parser *parser, const void *bytes, size_t length,
                 csv_cell_handler *on_cell, csv_row_handler *on_row, void *context);

/* Ends a last row that has no line end. Not 0 where a quote is still open. */
int csv_fini(struct csv_parser *parser, csv_cell_handler *on_cell, csv_row_handler *on_row,
             void *context);

static inline void csv_set_delim(struct csv_parser *parser, unsigned char delimiter) {
    parser->delimiter = delimiter;
}

/* The buffer doubles, so it needs no step. */
static inline void csv_set_blk_size(struct csv_parser *parser, size_t step) {
    (void)parser, (void)step;
}

static inline size_t csv_get_buffer_size(const struct csv_parser *parser) {
    return parser->capacity;
}

static inline int csv_error(const struct csv_parser *parser) {
    return parser->error;
}

#endif

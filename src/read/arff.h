/* An ARFF file is a table whose header declares each column's type, and a nominal one's levels. */
#ifndef LC_READ_ARFF_H
#define LC_READ_ARFF_H

#include "read/arff_words.h"
#include "read/table.h"

typedef struct {
    const char *name;
    lc_field_type type;
    size_t level_count;
    const char **levels;
    lc_dictionary declared; /* those levels */
} lc_attribute;

typedef struct {
    lc_table table;
    lc_attribute *attributes; /* one for each of the table's fields */
    size_t next_line;         /* in the block */
    size_t line;              /* the number of the line that `words` come from */
    lc_arff_words words;
} lc_arff;

/* Splits the next line that has words. There are none at the end of the file. */
bool lc_arff_next_line(lc_arff *arff);

/* Reads as far as @data, and makes the table's fields. */
bool lc_arff_read_header(lc_arff *arff);

#endif

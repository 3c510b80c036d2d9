/* What the text of a cell says. */
#ifndef LC_READ_SPELLING_H
#define LC_READ_SPELLING_H

#include <stdbool.h>

typedef struct {
    char mark;    /* the decimal mark */
    bool grouped; /* 1,234 (or 1.234, under a decimal comma) is known to be a thousand and more */
} lc_notation;

bool lc_cell_number(const char *cell, lc_notation notation, double *value);

/* Whether the cell is a number in any notation. */
bool lc_is_numeric(const char *cell);

/* Empty, NA, NaN, infinite and their kin. */
bool lc_is_missing(const char *cell);

/* Also the words that could name a category, such as None. */
bool lc_is_missing_number(const char *cell);

/* A date or a time of day. */
bool lc_is_date(const char *cell);

/* A number with a currency, a percent sign or a unit, such as $5, 12% or 3.5 cm. */
bool lc_is_quantity(const char *cell);

#endif

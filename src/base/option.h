/* One row of the table of options. */
#ifndef LC_BASE_OPTION_H
#define LC_BASE_OPTION_H

#include "linclass.h"

typedef enum {
    LC_OPTION_FLAG,   /* bool */
    LC_OPTION_COUNT,  /* size_t in [low, high]; 0 where there is no default */
    LC_OPTION_NUMBER, /* double in (low, high); NaN where there is no default */
    LC_OPTION_SHARE,  /* the same in [low, high] */
    LC_OPTION_CHOICE, /* int: the place of the value in info.argument, "a|b|c" */
    LC_OPTION_TEXT,   /* const char *, or NULL */
    LC_OPTION_LIST    /* lc_option_list: every value that was given */
} lc_option_type;

typedef struct {
    size_t count;
    const char **values;
} lc_option_list;

typedef struct {
    lc_option_info info;
    lc_option_type type;
    size_t offset; /* of the field in lc_options */
    double low, high;
} lc_option;

/* Each ends with a row that has no name. */
extern const lc_option lc_fit_option_rows[], lc_data_option_rows[], lc_figure_option_rows[],
    lc_study_option_rows[];

#define LC_FIELD(field) offsetof(lc_options, field)

#endif

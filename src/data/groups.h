/* Dealing whole groups of rows into folds. */
#ifndef LC_DATA_GROUPS_H
#define LC_DATA_GROUPS_H

#include "base/options.h"
#include "data/data.h"

typedef struct {
    const size_t *rows; /* NULL for the first `count` */
    size_t count, folds;
    double first_share; /* of two folds; NaN where all are equal */
    size_t seed;
} lc_grouping;

/* Writes the fold of each row, in their order. */
bool lc_deal_groups(const lc_data *data, const lc_grouping *grouping, size_t *fold_of,
                    lc_pool *scratch, lc_error *error);

/* Warns of a group with more rows than this share of all. `what` names the fold. */
bool lc_groups_remark(const lc_data *data, double share, const char *what,
                      const lc_options *options, lc_error *error);

#endif

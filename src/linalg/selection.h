/* A copy of some of a design's columns, for many passes that need no others. */
#ifndef LC_LINALG_SELECTION_H
#define LC_LINALG_SELECTION_H

#include "linalg/design.h"

typedef struct {
    const lc_design *whole;
    lc_design design; /* only for passes, with the whole design's scratch space */
    lc_matrix x;      /* centred and scaled already */
    uint32_t *place;  /* of each feature of the whole, from 1; 0 where it is not selected */
    size_t *columns;  /* those of the copy */
    size_t *entries;  /* of each sparse column of the whole, and at 0 of them all */
} lc_selection;

/* For up to `most` columns. Memory is touched only as far as it is used. False without memory. */
bool lc_selection_prepare(lc_selection *selection, const lc_design *whole, size_t most,
                          lc_pool *pool);

/* Whether a copy would leave out so many of the entries as to repay its making. */
bool lc_selection_pays(lc_selection *selection, const size_t *columns, size_t count);

/* `columns` rise, and begin with the bias's 0. */
void lc_select_columns(lc_selection *selection, const size_t *columns, size_t count);

#endif

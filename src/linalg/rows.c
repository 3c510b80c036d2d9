#include "linalg/rows.h"

static void weighted_row(const void *context, size_t index, double *a) {
    const lc_weighted_design *weighted = context;
    lc_design_row(weighted->design, index, weighted->weight ? sqrt(weighted->weight[index]) : 1, a);
}

lc_rows lc_weighted_rows(const lc_weighted_design *weighted) {
    const lc_design *design = weighted->design;
    return (lc_rows){design->rows, design->cols,    weighted_row,
                     weighted,     design->threads, .deadline = design->deadline};
}

size_t lc_rows_fill(const lc_rows *a, size_t first, size_t most, double *block) {
    const size_t count = lc_min(most, a->rows - first);
    for (size_t i = 0; i < count; i++)
        a->row(a->context, first + i, block + i * a->cols);
    return count;
}

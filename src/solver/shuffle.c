#include "solver/shuffle.h"

#include "base/random.h"

static const size_t LOOK_AHEAD = 4;

bool lc_shuffle_prepare(lc_shuffle *shuffle, const lc_run *run) {
    const lc_design *design = &run->problem->design;
    *shuffle = (lc_shuffle){design,
                            LC_NEW(run->pool, size_t, design->rows),
                            run->options->fit.order == LC_ORDER_FILE
                                ? NULL
                                : lc_random_new(run->pool, run->options->fit.seed),
                            {run->lambda}};
    for (size_t i = 0; !run->pool->failed && i < design->rows; i++)
        shuffle->rows[i] = i;
    return !run->pool->failed;
}

void lc_shuffle_rows(lc_shuffle *shuffle, size_t count) {
    for (size_t i = count; shuffle->rng && i > 1; i--) {
        /* The twister gives 32 bits; scaling them is far quicker than GSL's exact division. */
        const size_t other = (size_t)((uint64_t)gsl_rng_get(shuffle->rng) * i >> 32);
        const size_t row = shuffle->rows[other];
        shuffle->rows[other] = shuffle->rows[i - 1];
        shuffle->rows[i - 1] = row;
    }
    *lc_design_rows_read(shuffle->design) += (double)count;
}

size_t lc_shuffled_row(const lc_shuffle *shuffle, size_t place, size_t count) {
    if (place + 2 * LOOK_AHEAD < count) {
        const size_t later = shuffle->rows[place + 2 * LOOK_AHEAD];
        lc_design_prefetch(shuffle->design, shuffle->rows[place + LOOK_AHEAD], later);
        for (size_t k = 0; k < LC_COUNT(shuffle->fetch_too) && shuffle->fetch_too[k]; k++)
            __builtin_prefetch(shuffle->fetch_too[k] + later);
    }
    return shuffle->rows[place];
}

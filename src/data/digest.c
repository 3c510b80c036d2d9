#include "data/digest.h"

#include <stdatomic.h>
#include <string.h>

#include "base/threads.h"

enum { BLOCK_ROWS = 1024 };
static const uint64_t GOLDEN = 0x9e3779b97f4a7c15U; /* 2⁶⁴ / φ, which is odd */

uint64_t lc_digest_join(uint64_t digest, uint64_t next) {
    uint64_t x = (digest + 1) * GOLDEN;
    x = ((x ^ (x >> 29)) + next) * GOLDEN;
    return x ^ (x >> 32);
}

/* 0 for a zero of either sign, so that a sum of these is the same for dense and sparse rows. */
static uint64_t entry(double value, uint64_t column) {
    uint64_t word = 0;
    value += 0.0;
    memcpy(&word, &value, sizeof word);
    word = (word ^ (word >> 32)) * ((2 * column + 1) * GOLDEN);
    return word ^ (word >> 29);
}

uint64_t lc_digest_numbers(uint64_t digest, const double *values, size_t count) {
    uint64_t sum = 0;
    for (size_t j = 0; j < count; j++)
        sum += entry(values[j], j);
    return lc_digest_join(digest, sum);
}

static uint64_t digest_row(const lc_data *data, size_t row) {
    const lc_matrix *x = &data->x;
    uint64_t sum = 0;
    for (size_t e = x->start ? x->start[row] : 0; x->start && e < x->start[row + 1]; e++)
        sum += entry(x->values[e], x->index[e]);
    uint64_t digest = x->start ? lc_digest_join(row, sum)
                               : lc_digest_numbers(row, x->values + row * x->cols, x->cols);
    digest = lc_digest_join(digest, data->label ? (uint64_t)data->label[row] : 0);
    return lc_digest_join(digest, entry(data->weight ? data->weight[row] : 1, 0));
}

typedef struct {
    const lc_data *data;
    _Atomic uint64_t sum;
} digesting;

static void digest_block(void *context, size_t block, size_t worker) {
    digesting *d = context;
    (void)worker;
    uint64_t sum = 0;
    const size_t end = lc_min((block + 1) * BLOCK_ROWS, d->data->x.rows);
    for (size_t row = block * BLOCK_ROWS; row < end; row++)
        sum += digest_row(d->data, row);
    d->sum += sum;
}

uint64_t lc_data_digest(const lc_data *data, size_t threads) {
    digesting d = {data, 0};
    lc_parallel(lc_thread_count(threads), (data->x.rows + BLOCK_ROWS - 1) / BLOCK_ROWS,
                digest_block, &d);
    uint64_t digest = lc_digest_join(d.sum, data->x.cols);
    for (size_t i = 0; i < data->filled_count; i++)
        digest = lc_digest_join(digest, data->filled[i]);
    for (size_t k = 0; k < data->schema.class_count; k++)
        for (size_t i = 0; i <= strlen(data->schema.classes[k]); i++)
            digest = lc_digest_join(digest, (unsigned char)data->schema.classes[k][i]);
    return digest;
}

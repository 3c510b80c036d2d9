#include "qp/ordering.h"

enum { BITS = 64 };

static uint64_t bit(size_t j) {
    return (uint64_t)1 << j % BITS;
}

static uint64_t *pattern_of(const lc_qp_ordering *o, size_t row) {
    return o->pattern + row * o->words;
}

static size_t list_bits(const uint64_t *set, size_t words, size_t *list) {
    size_t count = 0;
    for (size_t w = 0; w < words; w++)
        for (uint64_t rest = set[w]; rest; rest &= rest - 1)
            list[count++] = w * BITS + (size_t)__builtin_ctzll(rest);
    return count;
}

size_t lc_qp_neighbours(const lc_qp_ordering *o, size_t row, size_t *list) {
    return list_bits(pattern_of(o, row), o->words, list);
}

static void link_to(lc_qp_ordering *o, size_t i, size_t j) {
    pattern_of(o, i)[j / BITS] |= bit(j);
    o->degree[i]++;
}

/* The row's remaining neighbours all become neighbours of each other. */
static void eliminate(lc_qp_ordering *o, size_t row, uint64_t *gone, uint64_t *clique,
                      size_t *list) {
    const size_t words = o->words;
    gone[row / BITS] |= bit(row);
    for (size_t w = 0; w < words; w++)
        clique[w] = pattern_of(o, row)[w] & ~gone[w];
    const size_t count = list_bits(clique, words, list);
    for (size_t k = 0; k < count; k++) {
        uint64_t *set = pattern_of(o, list[k]);
        o->degree[list[k]]--;
        for (size_t w = 0; w < words; w++)
            if (clique[w] & ~set[w]) {
                o->degree[list[k]] += (size_t)__builtin_popcountll(clique[w] & ~set[w]);
                set[w] |= clique[w];
            }
    }
}

/* Elimination lowers a degree by 1 at most, so the search ends at a row of `least` entries. */
static size_t sparsest(const lc_qp_ordering *o, size_t least) {
    size_t best = o->sparse;
    size_t fewest = SIZE_MAX;
    for (size_t k = o->sparse; k < o->size && fewest > least; k++)
        if (o->degree[o->order[k]] < fewest) {
            fewest = o->degree[o->order[k]];
            best = k;
        }
    return best;
}

bool lc_qp_order(lc_qp_ordering *o, size_t size, const lc_qp_vector *rows,
                 const lc_deadline *deadline, lc_pool *pool) {
    const size_t words = (size + BITS - 1) / BITS;
    *o = (lc_qp_ordering){.size = size,
                          .words = words,
                          .pattern = LC_NEW(pool, uint64_t, lc_product(size, words)),
                          .order = LC_NEW(pool, size_t, size),
                          .place = LC_NEW(pool, size_t, size),
                          .degree = LC_NEW(pool, size_t, size)};
    uint64_t *gone = LC_NEW(pool, uint64_t, words);
    uint64_t *clique = LC_NEW(pool, uint64_t, words);
    size_t *list = LC_NEW(pool, size_t, size);
    if (pool->failed)
        return false;
    for (size_t i = 0; i < size; i++) {
        o->order[i] = i;
        pattern_of(o, i)[i / BITS] |= bit(i);
        for (size_t k = 0; k < rows[i].count && rows[i].at[k] < i; k++)
            if (rows[i].values[k] != 0) {
                link_to(o, i, rows[i].at[k]);
                link_to(o, rows[i].at[k], i);
            }
    }
    for (size_t least = 0;; o->sparse++) {
        const size_t best = sparsest(o, least);
        const size_t row = o->order[best];
        if (o->degree[row] + 1 == size - o->sparse)
            break;
        if (o->sparse % BITS == 0 && lc_overdue(deadline))
            return false;
        o->order[best] = o->order[o->sparse];
        o->order[o->sparse] = row;
        o->place[row] = o->sparse;
        least = lc_max(o->degree[row], 1) - 1;
        eliminate(o, row, gone, clique, list);
    }
    for (size_t i = 0, k = o->sparse; i < size; i++)
        if (!(gone[i / BITS] & bit(i))) {
            o->order[k] = i;
            o->place[i] = k++;
        }
    return true;
}

/* The dense tiles for any processor, four doubles at a time. */
#include "linalg/simd.h"

#include <stddef.h>

typedef lc_quad lanes;
enum { LANES = 4, TILE_WIDTH = 3 };

/* Macros, since a function may not pass a vector that its instruction set has no register for. */
#define load(from, count)                                                                          \
    ((count) == LANES ? *(const lanes *)(from)                                                     \
                      : (lanes){(count) > 0 ? (from)[0] : 0, (count) > 1 ? (from)[1] : 0,          \
                                (count) > 2 ? (from)[2] : 0, 0})
#define store(to, count, v) store_lanes(to, count, (const lanes[]){v})
#define total(v) (((v)[0] + (v)[2]) + ((v)[1] + (v)[3]))
#define totals(v) ((lanes){total((v)[0]), total((v)[1]), total((v)[2]), total((v)[3])})

LC_INLINE void store_lanes(double *to, size_t count, const lanes *v) {
    if (count == LANES)
        *(lanes *)to = *v;
    for (size_t lane = 0; count < LANES && lane < count; lane++)
        to[lane] = (*v)[lane];
}

#include "linalg/dense_across.h"
#include "linalg/dense_tiles.h"

static LC_VECTORISED(void, dense_scores, (const lc_block *block, const double *w, double *scores),
                     (block, w, scores)) {
    score_tiles(block, w, scores);
}

static LC_VECTORISED(void, dense_combine, (const lc_block *block, const double *u, double *sums),
                     (block, u, sums)) {
    combine_tiles(block, u, sums);
}

static LC_VECTORISED(void, many_scores, (const lc_block *block, const double *w, double *scores),
                     (block, w, scores)) {
    score_across(block, w, scores);
}

static LC_VECTORISED(void, many_combine, (const lc_block *block, const double *u, double *sums),
                     (block, u, sums)) {
    combine_across(block, u, sums);
}

const lc_block_kernels lc_dense_kernels[] = {[LC_ALONG] = {dense_scores, dense_combine, false},
                                             [LC_ACROSS] = {many_scores, many_combine, true}};

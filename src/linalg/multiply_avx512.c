/* A matrix product for AVX-512. BLAS uses these instructions only on processors that it knows, and
 * copies both factors, which a factorisation's thin products do not repay. Here A stays where it
 * is, and a piece of B is copied to where the first-level cache holds it. */
#include "linalg/simd.h"

#include "linalg/multiply.h"

#ifdef HAVE_AVX512

#include <immintrin.h>

#include "base/pool.h"

LC_BEGIN_TARGET(LC_AVX512)

/* A tile of 8 × 24 sums fills 24 of the 32 registers. */
enum { LANES = 8, TILE_ROWS = 8, TILE_VECTORS = 3, TILE_COLS = TILE_VECTORS * LANES, DEPTH = 128 };

typedef struct {
    __m512d rows[DEPTH][TILE_VECTORS];
    size_t top, left, depth; /* its place in B */
} piece;

/* The lanes of the vector at column `start` that hold a column before `end`. */
LC_INLINE __mmask8 lanes_before(size_t start, size_t end) {
    return (__mmask8)((1U << lc_min(LANES, end - lc_min(start, end))) - 1);
}

static void copy_piece(lc_array b, piece *p) {
    const __m512i steps = _mm512_set_epi64(7, 6, 5, 4, 3, 2, 1, 0) * (long long)b.stride;
    for (size_t v = 0; v < TILE_VECTORS; v++) {
        const size_t col = p->left + v * LANES;
        const __mmask8 kept = lanes_before(col, b.cols);
        for (size_t k = 0; k < p->depth; k++) {
            const double *from = lc_at(b, p->top + k, kept ? col : 0);
            p->rows[k][v] = b.transposed ? _mm512_mask_i64gather_pd((__m512d){0}, kept, steps, from,
                                                                    sizeof *from)
                                         : _mm512_maskz_loadu_pd(kept, from);
        }
    }
}

static void add_tile(double multiple, const lc_array *a, size_t row, const piece *p,
                     const lc_array *c, bool upper) {
    const size_t step = a->transposed ? a->stride : 1;
    const double *left[TILE_ROWS];
    __m512d sum[TILE_ROWS][TILE_VECTORS] = {0};
    UNROLLED(size_t r = 0; r < TILE_ROWS; r++) {
        const size_t i = lc_min(row + r, c->rows - 1);
        left[r] = lc_at(*a, i, p->top);
        UNROLLED(size_t v = 0; v < TILE_VECTORS; v++)
        __builtin_prefetch(
            c->data + i * c->stride + lc_min(p->left + v * LANES + LANES, c->cols) - 1, 1);
    }
    for (size_t k = 0; k < p->depth; k++)
        UNROLLED(size_t r = 0; r < TILE_ROWS; r++) {
            UNROLLED(size_t v = 0; v < TILE_VECTORS; v++)
            sum[r][v] += left[r][k * step] * p->rows[k][v];
        }
    UNROLLED(size_t r = 0; r < TILE_ROWS; r++) {
        UNROLLED(size_t v = 0; v < TILE_VECTORS; v++) {
            const size_t i = row + r, col = p->left + v * LANES;
            const __mmask8 kept =
                lanes_before(col, c->cols) & (__mmask8)~lanes_before(col, upper ? i : 0);
            if (i >= c->rows || !kept)
                continue;
            double *to = c->data + i * c->stride + col;
            _mm512_mask_storeu_pd(to, kept, _mm512_maskz_loadu_pd(kept, to) + multiple * sum[r][v]);
        }
    }
}

static void multiply(double multiple, lc_array a, lc_array b, lc_array c, bool upper) {
    piece p;
    for (p.top = 0; p.top < b.rows; p.top += DEPTH)
        for (p.left = 0; p.left < b.cols; p.left += TILE_COLS) {
            p.depth = lc_min(DEPTH, b.rows - p.top);
            copy_piece(b, &p);
            const size_t bottom = upper ? lc_min(c.rows, p.left + TILE_COLS) : c.rows;
            for (size_t row = 0; row < bottom; row += TILE_ROWS)
                add_tile(multiple, &a, row, &p, &c, upper);
        }
}

LC_END_TARGET

lc_multiplier *lc_multiply_by_avx512(void) {
    return LC_HAS_AVX512 ? multiply : NULL;
}

#else

lc_multiplier *lc_multiply_by_avx512(void) {
    return NULL;
}

#endif

/* A'A for AVX-512. BLAS copies each panel twice, once for A' and once for A, and uses these
 * instructions only on processors that it knows. Here one copy serves both sides: strips of eight
 * columns, each with its rows one after another. */
#include "linalg/simd.h"

#include "linalg/panel.h"

#ifdef HAVE_AVX512

#include <immintrin.h>

LC_BEGIN_TARGET(LC_AVX512)

/* A tile of 8 × 24 sums fills 24 of the 32 registers. */
enum { LANES = 8, TILE_STRIPS = 3, TILE_COLS = TILE_STRIPS * LANES };

typedef struct {
    size_t rows, cols;
    size_t height; /* of a strip: odd, so that the strips fall in different cache sets */
    __m512d *strips;
} panel;

/* The lanes of the strip at column `start` that hold a column before `end`. */
LC_INLINE __mmask8 lanes_before(size_t start, size_t end) {
    return (__mmask8)((1U << lc_min(LANES, end - lc_min(start, end))) - 1);
}

static panel pack(const lc_rows *a, size_t first, size_t count, double *work) {
    const size_t padded = (a->cols + TILE_COLS - 1) / TILE_COLS * TILE_COLS;
    const panel p = {count, a->cols, count | 1, (__m512d *)(work + padded)};
    for (size_t i = 0; i < count; i++) {
        a->row(a->context, first + i, work);
        for (size_t c = 0; c < padded; c += LANES)
            p.strips[c / LANES * p.height + i] =
                _mm512_maskz_load_pd(lanes_before(c, p.cols), work + c);
    }
    return p;
}

/* The tile whose corner is at (row, col), less what lies below the diagonal or past the edge. */
static void add_tile(const panel *p, size_t row, size_t col, double multiple, double *gram) {
    const double *left = (const double *)(p->strips + row / LANES * p->height);
    const __m512d *right = p->strips + col / LANES * p->height;
    __m512d sum[LANES][TILE_STRIPS] = {0};
    for (size_t i = 0; i < p->rows; i++) {
        lc_fetch_tile(gram, p->cols, row, col, LANES, TILE_COLS, i);
        UNROLLED(size_t r = 0; r < LANES; r++) {
            UNROLLED(size_t s = 0; s < TILE_STRIPS; s++)
            sum[r][s] += left[i * LANES + r] * right[s * p->height + i];
        }
    }
    UNROLLED(size_t r = 0; r < LANES; r++) {
        UNROLLED(size_t s = 0; s < TILE_STRIPS; s++) {
            const size_t c = col + s * LANES;
            const __mmask8 kept = lanes_before(c, p->cols) & (__mmask8)~lanes_before(c, row + r);
            if (!kept)
                continue;
            double *to = gram + (row + r) * p->cols + c;
            _mm512_mask_storeu_pd(to, kept, _mm512_maskz_loadu_pd(kept, to) + multiple * sum[r][s]);
        }
    }
}

static void add_panel(const lc_rows *a, size_t first, size_t count, double multiple, double *work,
                      double *gram) {
    const panel p = pack(a, first, count, work);
    for (size_t col = 0; col < p.cols; col += TILE_COLS)
        for (size_t row = 0; row < lc_min(col + TILE_COLS, p.cols); row += LANES)
            add_tile(&p, row, col, multiple, gram);
}

LC_END_TARGET

lc_panel_adder *lc_panel_by_avx512(void) {
    return LC_HAS_AVX512 ? add_panel : NULL;
}

#else

lc_panel_adder *lc_panel_by_avx512(void) {
    return NULL;
}

#endif

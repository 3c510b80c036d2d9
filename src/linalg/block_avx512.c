/* The dense tiles for AVX-512: eight doubles at a time, and twice the registers. */
#include "linalg/simd.h"

#include "linalg/block.h"

#ifdef HAVE_AVX512

#include <immintrin.h>

LC_BEGIN_TARGET(LC_AVX512)

typedef __m512d lanes;
enum { LANES = 8, TILE_WIDTH = 5 };

LC_INLINE lanes load(const double *from, size_t count) {
    return _mm512_maskz_loadu_pd((__mmask8)((1U << count) - 1), from);
}

LC_INLINE void store(double *to, size_t count, lanes v) {
    _mm512_mask_storeu_pd(to, (__mmask8)((1U << count) - 1), v);
}

LC_INLINE double total(lanes v) {
    return _mm512_reduce_add_pd(v);
}

#include "linalg/dense_across.h"
#include "linalg/dense_tiles.h"

LC_END_TARGET

const lc_block_kernels *lc_avx512_kernels(void) {
    static const lc_block_kernels kernels[] = {[LC_ALONG] = {score_tiles, combine_tiles, false},
                                               [LC_ACROSS] = {score_across, combine_across, true}};
    return LC_HAS_AVX512 ? kernels : NULL;
}

#else

const lc_block_kernels *lc_avx512_kernels(void) {
    return NULL;
}

#endif

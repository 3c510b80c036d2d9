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

/* Of four vectors, each added up. */
LC_INLINE __m256d totals(const lanes *v) {
    const lanes first = _mm512_unpacklo_pd(v[0], v[1]) + _mm512_unpackhi_pd(v[0], v[1]);
    const lanes second = _mm512_unpacklo_pd(v[2], v[3]) + _mm512_unpackhi_pd(v[2], v[3]);
    const lanes halves =
        _mm512_permutex2var_pd(first, _mm512_setr_epi64(0, 1, 8, 9, 2, 3, 10, 11), second) +
        _mm512_permutex2var_pd(first, _mm512_setr_epi64(4, 5, 12, 13, 6, 7, 14, 15), second);
    return _mm512_castpd512_pd256(halves) + _mm512_extractf64x4_pd(halves, 1);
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

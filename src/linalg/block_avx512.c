/* The dense tiles for AVX-512: eight doubles at a time, and twice the registers. */
#include "linalg/simd.h"

#include "linalg/block.h"

#if defined(HAVE_TARGET_CLONES) && defined(LC_GCC)

#pragma GCC push_options
#pragma GCC target("avx512f,fma")
#include <immintrin.h>

typedef __m512d lanes;
enum { LANES = 8, TILE_WIDTH = 5 };
#define TILE_KERNEL

LC_INLINE lanes load(const double *from, size_t count) {
    return _mm512_maskz_loadu_pd((__mmask8)((1U << count) - 1), from);
}

LC_INLINE void store(double *to, size_t count, lanes v) {
    _mm512_mask_storeu_pd(to, (__mmask8)((1U << count) - 1), v);
}

LC_INLINE double total(lanes v) {
    return _mm512_reduce_add_pd(v);
}

#include "linalg/dense_tiles.h"
#pragma GCC pop_options

const lc_block_kernels *lc_avx512_kernels(void) {
    static const lc_block_kernels kernels = {dense_scores, dense_combine, false};
    return __builtin_cpu_supports("avx512f") ? &kernels : NULL;
}

#else

const lc_block_kernels *lc_avx512_kernels(void) {
    return NULL;
}

#endif

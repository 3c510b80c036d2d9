/* The panel of whole numbers for AVX2: 16 products at once. */
#include "linalg/simd.h"

#include "linalg/panel.h"

#ifdef HAVE_AVX2

#include <immintrin.h>

LC_BEGIN_TARGET(LC_AVX2)

typedef uint32_t lane __attribute__((may_alias));
typedef uint32_t lanes __attribute__((vector_size(32), may_alias));
enum { LANES = 8, TILE_ROWS = 4, TILE_STRIPS = 2 };

LC_INLINE lanes rounded(const float *x, const float *scale) {
    return (lanes)_mm256_cvtps_epi32(_mm256_loadu_ps(x) * _mm256_loadu_ps(scale));
}

LC_INLINE lanes add_pairs(lanes sum, lanes a, lanes b) {
    return sum + (lanes)_mm256_madd_epi16((__m256i)a, (__m256i)b);
}

#include "linalg/panel_whole.h"

LC_END_TARGET

lc_panel_adder *lc_whole_panel_by_avx2(void) {
    return LC_HAS_AVX2 ? add_panel : NULL;
}

#else

lc_panel_adder *lc_whole_panel_by_avx2(void) {
    return NULL;
}

#endif

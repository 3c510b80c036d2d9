/* The panel of whole numbers for AVX-512, whose VNNI extension does 32 products at once. */
#include "linalg/simd.h"

#include "linalg/panel.h"

#ifdef HAVE_AVX512

#include <immintrin.h>

LC_BEGIN_TARGET(LC_AVX512_VNNI)

typedef uint32_t lane __attribute__((may_alias));
typedef uint32_t lanes __attribute__((vector_size(64), may_alias));
enum { LANES = 16, TILE_ROWS = 8, TILE_STRIPS = 3 };

LC_INLINE lanes rounded(const float *x, const float *scale) {
    return (lanes)_mm512_cvtps_epi32(_mm512_loadu_ps(x) * _mm512_loadu_ps(scale));
}

LC_INLINE lanes add_pairs(lanes sum, lanes a, lanes b) {
    return (lanes)_mm512_dpwssd_epi32((__m512i)sum, (__m512i)a, (__m512i)b);
}

#include "linalg/panel_whole.h"

LC_END_TARGET

lc_panel_adder *lc_whole_panel_by_avx512(void) {
    return LC_HAS_AVX512 && __builtin_cpu_supports("avx512vnni") ? add_panel : NULL;
}

#else

lc_panel_adder *lc_whole_panel_by_avx512(void) {
    return NULL;
}

#endif

/* Eight cells at once, with AVX-512. number_groups.h has the method. */
#include "linalg/simd.h"

#include "read/number_run.h"

#ifdef HAVE_AVX512

#include <immintrin.h>

#include "base/pool.h"

LC_BEGIN_TARGET(LC_AVX512)

enum { GROUP = 8, MINUS_FLAG = 16 /* above any place in a lane */ };

LC_INLINE uint64_t places_of(const char *text, char wanted) {
    return _mm512_cmpeq_epi8_mask(_mm512_loadu_si512(text), _mm512_set1_epi8(wanted));
}

/* Bit 0 of each lane, in a mask of bytes. */
static const uint64_t FIRST_BYTES = 0x0001000100010001U;

/* starts[k] is where cell k begins. Returns how many end in a delimiter, up to `count`. */
LC_INLINE size_t find_starts(const char *text, size_t count, char delimiter, uint32_t *starts) {
    __m512i after = _mm512_setr_epi32(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
    size_t found = 0;
    starts[0] = 0;
    for (uint64_t line_end = 0; found < count && !line_end; text += sizeof(__m512i)) {
        const __m512i bytes = _mm512_loadu_si512(text);
        line_end = _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8('\n'));
        const uint64_t ends =
            _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(delimiter)) & (line_end - 1) & ~line_end;
        UNROLLED(int quarter = 0; quarter < 4; quarter++) {
            const __mmask16 some = (__mmask16)(ends >> 16 * quarter);
            _mm512_storeu_si512(starts + 1 + found, _mm512_maskz_compress_epi32(some, after));
            found += (size_t)__builtin_popcount(some);
            after = _mm512_add_epi32(after, _mm512_set1_epi32(16));
        }
    }
    _mm256_storeu_si256((__m256i *)(starts + 1 + found), _mm256_setzero_si256());
    return lc_min(found, count);
}

typedef struct {
    __m512i fours;  /* the digits, four at a time */
    __m512i places; /* its halves add up to the bytes before the mark, and any MINUS_FLAG */
    uint64_t odd;   /* has bits in each lane that is no short plain number */
} lanes;

/* Of the cells 0, 2, 4 and 6. For a mask m with a bit in every lane, (m − FIRST_BYTES) & ~m has the
 * bytes below each lane's first. */
LC_INLINE lanes read_lanes(const char *text, const uint32_t *starts, char delimiter, char mark) {
    __m512i bytes = _mm512_castsi128_si512(_mm_loadu_si128((const __m128i *)(text + starts[0])));
    bytes = _mm512_inserti32x4(bytes, _mm_loadu_si128((const __m128i *)(text + starts[2])), 1);
    bytes = _mm512_inserti32x4(bytes, _mm_loadu_si128((const __m128i *)(text + starts[4])), 2);
    bytes = _mm512_inserti32x4(bytes, _mm_loadu_si128((const __m128i *)(text + starts[6])), 3);
    const __m512i values = _mm512_sub_epi8(bytes, _mm512_set1_epi8('0'));
    const uint64_t digits = _mm512_cmplt_epu8_mask(values, _mm512_set1_epi8(10));
    const uint64_t minus = _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8('-')) & FIRST_BYTES;
    const uint64_t marks = _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(mark));
    const uint64_t ends = _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(delimiter));

    const uint64_t stops = ends | FIRST_BYTES << 15, cell = (stops - FIRST_BYTES) & ~stops;
    const uint64_t breaks = stops | marks, whole = (breaks - FIRST_BYTES) & ~breaks;
    const uint64_t fraction = cell & ~(whole << 1 | FIRST_BYTES);
    const uint64_t odd = (((whole & ~minus) | fraction) & ~digits) |
                         ((cell + FIRST_BYTES) & ~ends) | ((minus + FIRST_BYTES) & ~digits);

    const __m512i moved = _mm512_bslli_epi128(_mm512_maskz_mov_epi8(whole & digits, values), 1);
    const __m512i pairs = _mm512_maddubs_epi16(_mm512_mask_mov_epi8(moved, fraction, values),
                                               _mm512_set1_epi16(1 << 8 | 10));
    const __m512i counted = _mm512_mask_mov_epi8(_mm512_maskz_set1_epi8(whole, 1), minus,
                                                 _mm512_set1_epi8(1 + MINUS_FLAG));
    return (lanes){_mm512_madd_epi16(pairs, _mm512_set1_epi32(1 << 16 | 100)),
                   _mm512_sad_epu8(counted, _mm512_setzero_si512()), odd};
}

LC_INLINE __m512d numbers_of(lanes a, lanes b) {
    const __m512i eights = _mm512_madd_epi16(_mm512_packus_epi32(a.fours, b.fours),
                                             _mm512_set1_epi32(1 << 16 | 10000));
    const __m512i all = _mm512_add_epi64(_mm512_mul_epu32(eights, _mm512_set1_epi64(100000000)),
                                         _mm512_srli_epi64(eights, 32));
    const __m512i places = _mm512_add_epi64(_mm512_unpacklo_epi64(a.places, b.places),
                                            _mm512_unpackhi_epi64(a.places, b.places));
    const __m512d power =
        _mm512_permutex2var_pd(_mm512_setr_pd(1e15, 1e14, 1e13, 1e12, 1e11, 1e10, 1e9, 1e8), places,
                               _mm512_setr_pd(1e7, 1e6, 1e5, 1e4, 1e3, 1e2, 1e1, 1));
    const __m512d size = _mm512_div_pd(_mm512_cvtepi64_pd(all), power);
    return _mm512_mask_xor_pd(size, _mm512_test_epi64_mask(places, _mm512_set1_epi64(MINUS_FLAG)),
                              size, _mm512_set1_pd(-0.0));
}

/* Returns how many of the `count` cells are numbers. */
LC_INLINE size_t read_group(const char *text, const uint32_t *starts, size_t count, char delimiter,
                            char mark, double *values) {
    const lanes a = read_lanes(text, starts, delimiter, mark);
    const lanes b = read_lanes(text, starts + 1, delimiter, mark);
    _mm512_mask_storeu_pd(values, (__mmask8)((1U << count) - 1), numbers_of(a, b));
    const uint64_t used = ~(uint64_t)0 >> 16 * ((GROUP - count) / 2);
    for (size_t k = 0; (a.odd | b.odd) & used && k < count; k++)
        if ((uint16_t)((k % 2 ? b.odd : a.odd) >> 16 * (k / 2)) &&
            !lc_scan_cell(text + starts[k], delimiter, mark, values + k))
            return k;
    return count;
}

#include "read/number_groups.h"

LC_END_TARGET

lc_run_scanner *lc_scan_by_avx512(void) {
    return LC_HAS_AVX512 ? scan_in_groups : NULL;
}

#else

lc_run_scanner *lc_scan_by_avx512(void) {
    return NULL;
}

#endif

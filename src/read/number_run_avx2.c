/* Four cells at once, with AVX2. number_groups.h has the method. */
#include "linalg/simd.h"

#include "read/number_run.h"

#ifdef HAVE_AVX2

#include <immintrin.h>

#include "base/pool.h"

LC_BEGIN_TARGET("avx2,fma,bmi")

enum { GROUP = 64, QUAD = 4, MINUS_FLAG = 16 /* above any place in a lane */ };

LC_INLINE __m256i equal(__m256i bytes, char wanted) {
    return _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(wanted));
}

LC_INLINE uint64_t bits_of(__m256i mask) {
    return (uint32_t)_mm256_movemask_epi8(mask);
}

LC_INLINE uint64_t places_of(const char *text, char wanted) {
    const __m256i *halves = (const __m256i *)text;
    return bits_of(equal(_mm256_loadu_si256(halves), wanted)) |
           bits_of(equal(_mm256_loadu_si256(halves + 1), wanted)) << 32;
}

/* starts[k] is where cell k begins. Returns how many end in a delimiter, up to `count`. Writing
 * eight at a time, wanted or not, leaves few branches to guess. */
LC_INLINE size_t find_starts(const char *text, size_t count, char delimiter, uint32_t *starts) {
    size_t found = 0;
    starts[0] = 0;
    for (uint64_t line_end = 0, at = 0; found < count && !line_end; at += 64) {
        line_end = places_of(text + at, '\n');
        uint64_t ends = places_of(text + at, delimiter) & (line_end - 1) & ~line_end;
        uint32_t *to = starts + 1 + found;
        found += (size_t)__builtin_popcountll(ends);
        for (; ends; to += 8)
            UNROLLED(size_t k = 0; k < 8; k++) {
                to[k] = (uint32_t)at + 1 + (uint32_t)_tzcnt_u64(ends);
                ends &= ends - 1;
            }
    }
    _mm_storeu_si128((__m128i *)(starts + 1 + found), _mm_setzero_si128());
    return lc_min(found, count);
}

/* In each lane, the bytes from the mask's first on. */
LC_INLINE __m256i from_first(__m256i mask) {
    const long long seventh_bytes = 0x0707070707070707;
    const __m256i halves = mask | _mm256_sub_epi64(_mm256_setzero_si256(), mask);
    return halves |
           _mm256_shuffle_epi8(halves, _mm256_setr_epi64x(-1, seventh_bytes, -1, seventh_bytes));
}

typedef struct {
    __m256i fours;  /* the digits, four at a time */
    __m256i places; /* its halves add up to the bytes before the mark, and any MINUS_FLAG */
    uint64_t odd;   /* has bits in each lane that is no short plain number */
} lanes;

/* Of the cells 0 and 2. */
LC_INLINE lanes read_lanes(const char *text, const uint32_t *starts, char delimiter, char mark) {
    const __m256i first = _mm256_setr_epi64x(0xff, 0, 0xff, 0),
                  last = _mm256_bslli_epi128(first, 15);
    const __m256i bytes = _mm256_loadu2_m128i((const __m128i *)(text + starts[2]),
                                              (const __m128i *)(text + starts[0]));
    const __m256i values = _mm256_sub_epi8(bytes, _mm256_set1_epi8('0'));
    const __m256i digits = _mm256_cmpeq_epi8(_mm256_min_epu8(values, _mm256_set1_epi8(9)), values);
    const __m256i minus = equal(bytes, '-') & first;

    const __m256i past = from_first(equal(bytes, delimiter));
    const __m256i broken = past | from_first(equal(bytes, mark)), whole = ~(broken | minus);
    const __m256i fraction = _mm256_bslli_epi128(broken, 1) & ~past;
    const __m256i leading = (first ^ minus) | _mm256_bslli_epi128(minus, 1);
    const __m256i odd = ((leading | whole | fraction) & ~digits) | (last & ~past);

    const __m256i moved = _mm256_bslli_epi128(values & whole, 1) | (values & fraction);
    const __m256i pairs = _mm256_maddubs_epi16(moved, _mm256_set1_epi16(1 << 8 | 10));
    const __m256i counted =
        (~broken & _mm256_set1_epi8(1)) | (minus & _mm256_set1_epi8(MINUS_FLAG));
    return (lanes){_mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100)),
                   _mm256_sad_epu8(counted, _mm256_setzero_si256()), bits_of(odd)};
}

/* `clear` where that bit of `places` is 0, and `set` where it is 1. */
LC_INLINE __m256d by_bit(__m256i places, int bit, double clear, double set) {
    return _mm256_blendv_pd(_mm256_set1_pd(clear), _mm256_set1_pd(set),
                            (__m256d)(places << (63 - bit)));
}

typedef struct {
    __m256i eights; /* the digits, eight at a time */
    __m256i places;
    uint64_t odd[2]; /* of the cells 0 and 2, and 1 and 3 */
} quad;

LC_INLINE quad read_quad(const char *text, const uint32_t *starts, char delimiter, char mark) {
    const lanes a = read_lanes(text, starts, delimiter, mark);
    const lanes b = read_lanes(text, starts + 1, delimiter, mark);
    return (quad){_mm256_madd_epi16(_mm256_packus_epi32(a.fours, b.fours),
                                    _mm256_set1_epi32(1 << 16 | 10000)),
                  _mm256_unpacklo_epi64(a.places, b.places) +
                      _mm256_unpackhi_epi64(a.places, b.places),
                  {a.odd, b.odd}};
}

LC_INLINE __m256d numbers_of(const quad *q) {
    const __m256i eights =
        _mm256_permutevar8x32_epi32(q->eights, _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7));
    const __m256d all = _mm256_cvtepi32_pd(_mm256_castsi256_si128(eights)) * 1e8 +
                        _mm256_cvtepi32_pd(_mm256_extracti128_si256(eights, 1));
    const __m256d power = (by_bit(q->places, 0, 1e1, 1) * by_bit(q->places, 1, 1e2, 1)) *
                          (by_bit(q->places, 2, 1e4, 1) * by_bit(q->places, 3, 1e8, 1));
    return all / power * by_bit(q->places, 4, 1, -1);
}

/* Returns how many of the `count` cells are numbers. In one loop, the chain of steps from text to
 * number would be too long for the processor to overlap with the next. */
LC_INLINE size_t read_group(const char *text, const uint32_t *starts, size_t count, char delimiter,
                            char mark, double *values) {
    quad quads[GROUP / QUAD];
    for (size_t first = 0; first < count; first += QUAD)
        quads[first / QUAD] = read_quad(text, starts + first, delimiter, mark);
    for (size_t first = 0; first < count; first += QUAD) {
        const quad *q = &quads[first / QUAD];
        const __m256d numbers = numbers_of(q);
        if (first + QUAD <= count && !(q->odd[0] | q->odd[1])) {
            _mm256_storeu_pd(values + first, numbers);
            continue;
        }
        for (size_t k = 0, at = first; k < QUAD && at < count; k++, at++)
            if (!(uint16_t)(q->odd[k % 2] >> 16 * (k / 2)))
                values[at] = numbers[k];
            else if (!lc_scan_cell(text + starts[at], delimiter, mark, values + at))
                return at;
    }
    return count;
}

#include "read/number_groups.h"

LC_END_TARGET

lc_run_scanner *lc_scan_by_avx2(void) {
    return LC_HAS_AVX2 && __builtin_cpu_supports("bmi") ? scan_in_groups : NULL;
}

#else

lc_run_scanner *lc_scan_by_avx2(void) {
    return NULL;
}

#endif

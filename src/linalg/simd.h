/* For the files of inner loops; include it first. One build serves every x86-64 processor: a kernel
 * is compiled for several instruction sets, and each call takes the best that the processor has. */
#ifndef LC_LINALG_SIMD_H
#define LC_LINALG_SIMD_H

#include <stdbool.h>

#include "config.h"

#define LC_PRAGMA(text) _Pragma(#text)

/* Fused multiply-add and branch-free selection; neither reorders sums as fast-math would.
 * UNROLLED begins a short loop, written out so that its sums can stay in registers. */
#ifdef __clang__
#pragma clang fp contract(fast)
#define UNROLLED LC_PRAGMA(clang loop unroll(full)) for
#define LC_BEGIN_TARGET(set)                                                                       \
    LC_PRAGMA(clang attribute push(__attribute__((target(set))), apply_to = function))
#define LC_END_TARGET LC_PRAGMA(clang attribute pop)
#else
#pragma GCC optimize("fp-contract=fast", "no-trapping-math")
#define UNROLLED LC_PRAGMA(GCC unroll 8) for
#define LC_BEGIN_TARGET(set) LC_PRAGMA(GCC push_options) LC_PRAGMA(GCC target(set))
#define LC_END_TARGET LC_PRAGMA(GCC pop_options)
#endif

#define LC_INLINE static inline __attribute__((always_inline))

#define LC_AVX2 "avx2,fma"
#define LC_AVX512 "avx2,fma,avx512f,avx512vl,avx512dq,avx512bw"
#define LC_AVX512_VNNI "avx2,fma,avx512f,avx512vl,avx512dq,avx512bw,avx512vnni"

/* Where configure left an instruction set out, its version of a kernel is never called, and the
 * compiler drops it. */
#ifdef HAVE_AVX2
#define LC_FOR_AVX2 __attribute__((target(LC_AVX2)))
#define LC_HAS_AVX2 (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
#else
#define LC_FOR_AVX2
#define LC_HAS_AVX2 false
#endif

#ifdef HAVE_AVX512
#define LC_FOR_AVX512 __attribute__((target(LC_AVX512)))
#define LC_HAS_AVX512                                                                              \
    (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&                   \
     __builtin_cpu_supports("avx512bw"))
#else
#define LC_FOR_AVX512
#define LC_HAS_AVX512 false
#endif

/* The head of a kernel, which may follow `static`:
 *
 *     LC_VECTORISED(double, sum, (size_t n, const double *x), (n, x)) { ... }
 *
 * The compilers' own target_clones needs glibc's loader, and differs between their versions. */
#define LC_VECTORISED(type, name, parameters, arguments)                                           \
    type name parameters;                                                                          \
    LC_INLINE type name##_body parameters;                                                         \
    LC_VERSION(LC_FOR_AVX512, type, name, _avx512, parameters, arguments)                          \
    LC_VERSION(LC_FOR_AVX2, type, name, _avx2, parameters, arguments)                              \
    LC_VERSION(, type, name, _plain, parameters, arguments)                                        \
    type name parameters {                                                                         \
        return LC_HAS_AVX512 ? name##_avx512 arguments                                             \
               : LC_HAS_AVX2 ? name##_avx2 arguments                                               \
                             : name##_plain arguments;                                             \
    }                                                                                              \
    LC_INLINE type name##_body parameters

#define LC_VERSION(target, type, name, suffix, parameters, arguments)                              \
    target __attribute__((noinline)) static type name##suffix parameters {                         \
        return name##_body arguments;                                                              \
    }

/* Four doubles at any address. */
typedef double lc_quad __attribute__((vector_size(32), aligned(8), may_alias));

#endif

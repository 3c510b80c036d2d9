/* For the files of inner loops; include it first. LC_KERNEL compiles a static function for
 * several instruction sets, of which the loader picks the best. */
#ifndef LC_LINALG_SIMD_H
#define LC_LINALG_SIMD_H

#include "config.h"

#if defined(__GNUC__) && !defined(__clang__)
/* Fused multiply-add and branch-free selection; neither reorders sums as fast-math would. */
#pragma GCC optimize("fp-contract=fast", "no-trapping-math")
#define LC_GCC 1
#endif

#if defined(HAVE_TARGET_CLONES) && defined(LC_GCC)
#define LC_KERNEL __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define LC_KERNEL
#endif

#define LC_INLINE static inline __attribute__((always_inline))

/* A short loop, written out so that its sums can stay in registers. */
#define UNROLLED _Pragma("GCC unroll 8") for

/* Four doubles at any address. */
typedef double lc_quad __attribute__((vector_size(32), aligned(8), may_alias));

#endif

/* The two halves of a pass over one block of rows, for each kind of storage. They see only the
 * centred features: the bias and the scaling are applied once a pass, by design_pass.c. */
#ifndef LC_LINALG_BLOCK_H
#define LC_LINALG_BLOCK_H

#include "linalg/design.h"

typedef struct {
    const lc_design *design;
    size_t first, count, width;
    bool both_halves; /* the block is scored and combined, and the next lies right behind it */
    double *centred;  /* room for the block, for the kernels that run across the vectors */
} lc_block;

typedef struct {
    /* scores = (X − centre) w */
    void (*scores)(const lc_block *block, const double *w, double *scores);
    /* sums += (X − centre)' u */
    void (*combine)(const lc_block *block, const double *u, double *sums);
    /* Whether w and sums hold feature j of vector k at j · width + k, not at k · features + j. */
    bool interleaved;
} lc_block_kernels;

/* Dense rows have two kinds: vector instructions run along a row, or across the vectors. */
enum { LC_ALONG, LC_ACROSS, LC_DENSE_KINDS };

extern const lc_block_kernels lc_dense_kernels[LC_DENSE_KINDS], lc_sparse_kernels,
    lc_sketch_kernels;

/* The two kinds; NULL where the processor or the compiler lacks AVX-512. */
const lc_block_kernels *lc_avx512_kernels(void);

#endif

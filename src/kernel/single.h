/* The inner loops of the decomposition method, in single precision and written for vector units. */
#ifndef LC_KERNEL_SINGLE_H
#define LC_KERNEL_SINGLE_H

#include "kernel/kernel.h"

/* Points are stored in strips of this many: their first features, then their second, and so on. */
enum { LC_STRIP = 64, LC_MOST_WORKING_ROWS = 1024 };

/* out = 2^−‖x − z‖² for each z of a strip. */
void lc_strip_values(size_t d, const float *x, const float *strip, float *out);

/* g −= Σ weight · 2^−‖x − z‖² over `count` rows x, for the first `width` z of a strip. */
void lc_strip_subtract(size_t d, size_t count, const float *x, const float *weight,
                       const float *strip, size_t width, double *g);

/* The dot products of LC_DOT_ROWS rows x with a strip, row after row. */
enum { LC_DOT_ROWS = 6 };
void lc_strip_dots(size_t d, const float *x, const float *strip, float *dots);

/* Replaces the dot products of a row with a strip's by the kernel's values. */
void lc_single_values(const lc_kernel *kernel, float square, const float *squares, float *v);

/* g −= multiple · row */
void lc_single_subtract(size_t count, double multiple, const float *row, double *g);

/* A working set. no_rise and no_fall are 0 where a β can move that way, and ∞ where not. */
typedef struct {
    size_t count;
    float *k, *diagonal, *g;
    float *no_rise, *no_fall;
} lc_pairs;

/* g −= step (Kᵢ − Kⱼ). Returns the row that can rise whose g is furthest above `floor`. */
size_t lc_pairs_update(const lc_pairs *p, size_t i, size_t j, float step, float floor);

/* The row j that can fall with the greatest (gᵢ − gⱼ)² / curvature, and the lowest g of all such.
 */
size_t lc_pairs_partner(const lc_pairs *p, size_t i, float least_curvature, float *lowest);

#endif

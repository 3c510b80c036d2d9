/* Loops over the rows' multipliers p = clip(u, 0, cap), with no branch for a processor to guess. */
#ifndef LC_LINALG_CLIP_H
#define LC_LINALG_CLIP_H

#include "linalg/design.h"

/* Sets p from u, with change = t · (its rise), and free where 0 < p < cap. */
void lc_clip_update(size_t n, const double *u, const double *cap, const lc_sign *t, double *p,
                    double *change, bool *free);

typedef struct {
    double first, second;
} lc_two_sums;

/* At u − length · s: Σ p s, and Σ s² over the free rows. */
lc_two_sums lc_clip_along(size_t n, const double *u, const double *cap, const double *s,
                          double length);

/* Σ cap · max(0, r), and Σ p r. */
lc_two_sums lc_clip_losses(size_t n, const double *r, const double *cap, const double *p);

#endif

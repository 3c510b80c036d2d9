/* Nesterov's momentum between the sweeps of dual-cd. Once the free rows are known, the sweeps solve
 * a linear system, and their number grows with its condition number. With momentum it grows about
 * as the square root. */
#ifndef LC_SOLVER_MOMENTUM_H
#define LC_SOLVER_MOMENTUM_H

#include "solver/solver.h"

typedef struct {
    double mass, imbalance; /* Σ λ and Σ λ t */
} lc_dual_sums;

typedef struct {
    double *lambda, *theta; /* before the last push */
    double *pushed;         /* how far that moved each λ */
    size_t pushes;          /* since it was last at rest */
    size_t rested, pause;   /* sweeps that it has been at rest, and must be */
    double last_gap, gap_to_beat;
} lc_momentum;

/* False without memory. */
bool lc_momentum_prepare(lc_momentum *m, const lc_run *run);

/* After a sweep that visited `rows` and found `gap`: moves λ, w and the sums further on their way.
 */
void lc_momentum_push(lc_momentum *m, lc_run *run, const size_t *rows, size_t count, double gap,
                      lc_dual_sums *sums);

#endif

/* Matrix products, cut into pieces that threads share and that a deadline can come
 * between. The pieces do not depend on the threads. Each function is false without time. */
#ifndef LC_LINALG_PRODUCT_H
#define LC_LINALG_PRODUCT_H

#include "base/clock.h"
#include "base/threads.h"
#include "linalg/array.h"

typedef struct {
    size_t threads;
    const lc_deadline *deadline; /* or NULL */
} lc_team;

/* One thread, and no deadline. */
#define LC_ALONE ((lc_team){1, NULL})

/* Runs the tasks, on one thread if their `flops` in all are few. */
bool lc_share_out(lc_team team, double flops, size_t count, lc_task *task, void *context);

bool lc_add_product(lc_team team, double multiple, lc_array a, lc_array b,
                    lc_array c);                                           /* C += m AB */
bool lc_add_square(lc_team team, double multiple, lc_array a, lc_array c); /* m AA', upper half */

/* B ← R⁻¹B, for an upper triangle R or the lc_transposed() of one. */
bool lc_solve_triangle(lc_team team, lc_array r, lc_array b);

#endif

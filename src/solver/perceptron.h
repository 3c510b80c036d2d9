/* The perceptron's rule, which its variants share. */
#ifndef LC_SOLVER_PERCEPTRON_H
#define LC_SOLVER_PERCEPTRON_H

#include "solver/shuffle.h"

typedef struct {
    lc_shuffle order;
    size_t place; /* in this epoch's order */
    bool epoch_clean, separated;
    double rate;               /* η */
    double visits, read_limit; /* in rows */
    double update;             /* the last multiple of z that was added to θ */
} lc_perceptron;

bool lc_perceptron_set(void *state, lc_run *run);

/* One mistake, whose row is left in run->entered, and its update. */
lc_step lc_perceptron_iterate(void *state, lc_run *run);

#endif

#ifndef LC_BASE_CLOCK_H
#define LC_BASE_CLOCK_H

#include <math.h>
#include <stdbool.h>
#include <time.h>

#include "base/stop.h"

/* Seconds on a clock that never goes back. */
static inline double lc_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* When long work must give up. A function that gives up fails as it does without memory, and its
 * caller tells the two apart by asking the deadline again. */
typedef struct {
    double at;                /* on lc_clock(); ∞ for never */
    const lc_stop *stop_flag; /* or NULL */
} lc_deadline;

/* A NULL deadline never passes. */
static inline bool lc_overdue(const lc_deadline *deadline) {
    return deadline && (lc_stop_is_asked(deadline->stop_flag) ||
                        (isfinite(deadline->at) && lc_clock() > deadline->at));
}

#endif

#ifndef LC_BASE_CLOCK_H
#define LC_BASE_CLOCK_H

#include <time.h>

/* Seconds on a clock that never goes back. */
static inline double lc_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

#endif

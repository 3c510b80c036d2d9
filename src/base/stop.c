#include "base/stop.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

/* Quicker than a person notices, yet rare enough for a function that takes an interpreter's lock.
 */
enum { TICKS_A_SECOND = 50, NANOSECONDS_A_TICK = 1000000000 / TICKS_A_SECOND };

struct lc_poll {
    lc_canceller *canceller;
    void *context;
    atomic_size_t owners;
    atomic_bool cancelled;
    atomic_llong last_tick; /* in which it was asked */
};

static _Thread_local bool on_own_thread;

void lc_poll_never_here(void) {
    on_own_thread = true;
}

bool lc_poll_set(lc_poll **poll, lc_canceller *canceller, void *context) {
    if (*poll && (*poll)->canceller == canceller && (*poll)->context == context) {
        (*poll)->cancelled = false;
        (*poll)->last_tick = -1;
        return true;
    }
    lc_poll *fresh = canceller ? malloc(sizeof *fresh) : NULL;
    if (canceller && !fresh)
        return false;
    if (fresh)
        *fresh = (lc_poll){canceller, context, 1, false, -1};
    lc_poll_release(*poll);
    *poll = fresh;
    return true;
}

lc_poll *lc_poll_share(lc_poll *poll) {
    if (poll)
        poll->owners++;
    return poll;
}

void lc_poll_release(lc_poll *poll) {
    if (poll && --poll->owners == 0)
        free(poll);
}

bool lc_poll_cancels(lc_poll *poll) {
    if (poll->cancelled || on_own_thread)
        return poll->cancelled;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    const long long tick =
        (long long)now.tv_sec * TICKS_A_SECOND + now.tv_nsec / NANOSECONDS_A_TICK;
    if (atomic_exchange(&poll->last_tick, tick) != tick && poll->canceller(poll->context))
        poll->cancelled = true;
    return poll->cancelled;
}

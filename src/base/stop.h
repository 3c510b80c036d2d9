/* How a caller asks long work to stop: by a flag, or by a function that is asked now and then. */
#ifndef LC_BASE_STOP_H
#define LC_BASE_STOP_H

#include "linclass.h"

/* The function and its answer, which all copies of the options share. */
typedef struct lc_poll lc_poll;

typedef struct {
    const volatile sig_atomic_t *flag; /* or NULL */
    lc_poll *poll;                     /* or NULL */
} lc_stop;

/* Replaces *poll, or only forgets its answer if the function and context are the same. False
 * without memory. */
bool lc_poll_set(lc_poll **poll, lc_canceller *canceller, void *context);

/* Both take NULL. */
lc_poll *lc_poll_share(lc_poll *poll);
void lc_poll_release(lc_poll *poll);

/* Whether the function has ever said yes. It is asked again if that is due. */
bool lc_poll_cancels(lc_poll *poll);

/* This thread is the library's own, so it never calls the caller's function. */
void lc_poll_never_here(void);

static inline bool lc_stop_is_asked(const lc_stop *stop) {
    return stop && ((stop->flag && *stop->flag) || (stop->poll && lc_poll_cancels(stop->poll)));
}

#endif

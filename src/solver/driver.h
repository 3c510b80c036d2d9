/* The one loop that runs every iterative method, for classifiers and for general QPs. It owns the
 * limits, interruption, progress, and the time that tracing takes. */
#ifndef LC_SOLVER_DRIVER_H
#define LC_SOLVER_DRIVER_H

#include "base/clock.h"
#include "base/options.h"

typedef enum {
    LC_STEPPED,
    LC_STOPPED,          /* it took no step, and can take no more */
    LC_FOUND_INFEASIBLE, /* its multipliers hold the certificate */
    LC_GAVE_UP           /* for lack of memory or time */
} lc_step;

/* What a solve has used, over all the methods that it runs. */
typedef struct {
    const lc_options *options;
    double started, time_limit_at, next_progress;
    lc_deadline
        deadline; /* a little later once the time is up, so that the answer can be checked */
    size_t iterations;
    double observing_seconds;
    const char *reason; /* why the last method stopped, as a phrase */
    bool exhausted;     /* one of the user's limits has been reached */
} lc_driver;

typedef struct {
    const char *name;
    size_t max_iter;   /* a cap on its steps */
    bool usual_limit;  /* the cap is one that --max-iter replaces */
    const double *gap; /* its latest estimate, for progress messages; or NULL */
    lc_step (*step)(void *context);
    void (*observe)(void *context);   /* before the first step and after each, off the clock */
    lc_step (*assess)(void *context); /* after each step: LC_STEPPED to go on; or NULL */
} lc_method;

lc_driver lc_driver_start(const lc_options *options, double time_limit_at);

/* Steps until the method stops or a limit is reached. */
lc_step lc_drive(lc_driver *driver, const lc_method *method, void *context);

/* Whether the user's limits forbid more steps. Sets `exhausted` and the reason where they do. */
bool lc_driver_is_exhausted(lc_driver *driver);

/* Call after something gave up. True where time ran out, which is an outcome; otherwise false, with
 * the error of an interruption or of a lack of memory. */
bool lc_driver_excuses(lc_driver *driver, lc_error *error);

/* Whether even the time for checking has run out. */
bool lc_is_past_grace(double time_limit_at);

#endif

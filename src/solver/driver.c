#include "solver/driver.h"

static const double PROGRESS_SECONDS = 0.5;

/* How long after the time limit the best point may still be checked. */
static const double GRACE_SECONDS = 0.4;

lc_driver lc_driver_start(const lc_options *options, double time_limit_at) {
    const double now = lc_clock();
    return (lc_driver){.options = options,
                       .started = now,
                       .time_limit_at = time_limit_at,
                       .next_progress = now + PROGRESS_SECONDS,
                       .deadline = {time_limit_at, options->stop_flag}};
}

bool lc_is_past_grace(double time_limit_at) {
    return lc_overdue(&(lc_deadline){time_limit_at + GRACE_SECONDS, NULL});
}

static bool time_is_up(lc_driver *driver) {
    if (!lc_overdue(&(lc_deadline){driver->time_limit_at, driver->options->stop_flag}))
        return false;
    driver->deadline.at = driver->time_limit_at + GRACE_SECONDS;
    driver->reason = "it reached --time-limit";
    return driver->exhausted = true;
}

bool lc_driver_is_exhausted(lc_driver *driver) {
    const size_t max_iter = driver->options->fit.max_iter;
    if (!time_is_up(driver) && max_iter && driver->iterations >= max_iter) {
        driver->reason = "it reached --max-iter";
        driver->exhausted = true;
    }
    return driver->exhausted;
}

bool lc_driver_excuses(lc_driver *driver, lc_error *error) {
    return lc_may_continue(driver->options, error) && (time_is_up(driver) || lc_fail_memory(error));
}

static void observe(lc_driver *driver, const lc_method *method, void *context) {
    const double began = lc_clock();
    method->observe(context);
    const double now = lc_clock();
    driver->observing_seconds += now - began;
    if (now < driver->next_progress)
        return;
    driver->next_progress = now + PROGRESS_SECONDS;
    if (method->gap && isfinite(*method->gap))
        lc_notify(driver->options, LC_PROGRESS, "%s: iteration %zu, gap about %.1e", method->name,
                  driver->iterations, *method->gap);
    else
        lc_notify(driver->options, LC_PROGRESS, "%s: iteration %zu", method->name,
                  driver->iterations);
}

lc_step lc_drive(lc_driver *driver, const lc_method *method, void *context) {
    const bool lifted = method->usual_limit && driver->options->fit.max_iter;
    observe(driver, method, context);
    for (size_t steps = 0; !lc_driver_is_exhausted(driver); steps++) {
        if (steps == method->max_iter && !lifted) {
            driver->reason = "it reached its usual limit, which --max-iter raises";
            break;
        }
        driver->reason = NULL;
        lc_step step = method->step(context);
        if (step == LC_STEPPED) {
            driver->iterations++;
            observe(driver, method, context);
            step = method->assess ? method->assess(context) : step;
        }
        if (step != LC_STEPPED) {
            time_is_up(driver); /* which may be why it stopped */
            return step;
        }
    }
    return LC_STOPPED;
}

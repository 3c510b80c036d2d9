/* Drives the active-set method on a general QP: limits, tracing, and the check that follows. */
#include <string.h>

#include "base/clock.h"
#include "base/options.h"
#include "base/text.h"
#include "model/qp_result.h"
#include "qp/active_set.h"
#include "qp/answer.h"

enum {
    ITERATIONS_PER_CONSTRAINT = 20, /* beyond this the method has stalled: 1 is usual */
    SPARE_ITERATIONS = 1000,
    TRACED_VARIABLES = 20 /* more columns than this help no reader */
};
static const double PROGRESS_SECONDS = 0.5;

typedef struct {
    const lc_qp *qp;
    const lc_options *options;
    lc_qp_result *result;
    lc_qp_event **trace_end;
    double started, reported;
} run;

static size_t visible(const lc_qp_state *s, size_t constraint) {
    return constraint < s->qp.m ? constraint : LC_QP_NONE;
}

static void record(run *r, const lc_qp_state *s, lc_qp_event event) {
    lc_qp_result *result = r->result;
    if (!r->options->fit.keep_trace)
        return;
    lc_qp_export_point(s, result->answer.x);
    event.objective = lc_qp_objective_at(r->qp, result->answer.x);
    event.violation = lc_qp_violation_at(r->qp, result->answer.x);
    if (result->n <= TRACED_VARIABLES)
        event.x = lc_pool_copy(&result->pool, result->answer.x, result->n, sizeof *event.x);
    *r->trace_end = lc_pool_copy(&result->pool, &event, 1, sizeof event);
    if (*r->trace_end)
        r->trace_end = &(*r->trace_end)->next;
}

static int phase_of(const lc_qp_state *s) {
    return s->violations ? 1 : 2;
}

static void record_start(run *r, const lc_qp_state *s) {
    lc_qp_event event = {.iteration = r->result->iterations,
                         .phase = phase_of(s),
                         .left = LC_QP_NONE,
                         .entered = LC_QP_NONE};
    for (size_t i = 0; i < s->qp.m; i++)
        if (s->W.contains[i]) {
            event.entered = i;
            record(r, s, event);
        }
    if (event.entered == LC_QP_NONE)
        record(r, s, event);
}

/* The limit that has been reached, or NULL. */
static const char *reached_limit(const run *r) {
    const lc_fit_options *limits = &r->options->fit;
    if (limits->max_iter && r->result->iterations >= limits->max_iter)
        return "the iteration limit was reached; raise --max-iter";
    if (lc_clock() - r->started >= limits->time_limit)
        return "the time limit was reached; raise --time-limit";
    return NULL;
}

static void report_progress(run *r, const lc_qp_state *s) {
    if (lc_clock() - r->reported < PROGRESS_SECONDS)
        return;
    r->reported = lc_clock();
    lc_notify(r->options, LC_PROGRESS, "iteration %zu, phase %d", r->result->iterations,
              phase_of(s));
}

static bool iterate_to_a_claim(run *r, lc_qp_state *s, lc_error *error) {
    lc_qp_result *result = r->result;
    result->answer.claim = LC_QP_CLAIMS_NOTHING;
    record_start(r, s);
    const size_t stalled = r->options->fit.max_iter ? SIZE_MAX
                                                    : result->iterations + SPARE_ITERATIONS +
                                                          ITERATIONS_PER_CONSTRAINT * s->qp.m;
    while (!(result->limit_reason = reached_limit(r)) && result->iterations < stalled) {
        if (!lc_may_continue(r->options, error))
            return false;
        const int phase = phase_of(s);
        const lc_qp_iteration done = lc_qp_iterate(s);
        result->answer.claim = done.claim;
        if (done.claim != LC_QP_CLAIMS_NOTHING)
            break;
        record(r, s,
               (lc_qp_event){.iteration = ++result->iterations,
                             .phase = phase,
                             .left = visible(s, done.left),
                             .entered = visible(s, done.entered)});
        report_progress(r, s);
    }
    return true;
}

static bool judge(const run *r, lc_error *error) {
    lc_qp_result *result = r->result;
    return (!result->pool.failed &&
            lc_qp_check(r->qp, &result->answer, r->options->fit.tol, &result->verdict)) ||
           lc_fail_memory(error);
}

static bool was_refused(const lc_qp_result *result) {
    return result->verdict.status == LC_LIMIT && !result->limit_reason;
}

/* Whether a tiny entry is a rounded 0 or a real value only the check can tell, so it is offered the
 * answer with more and more of them set to 0. */
static bool submit(const run *r, lc_qp_state *s, lc_error *error) {
    static const double noise_levels[] = {1e-24, 1e-15, 1e-13};
    for (size_t k = 0; k < LC_COUNT(noise_levels) && (k == 0 || was_refused(r->result)); k++) {
        lc_qp_export(s, r->qp, noise_levels[k], &r->result->answer);
        if (!judge(r, error))
            return false;
    }
    return true;
}

/* Starts from the answer so far, and replaces it. */
static bool attempt(run *r, bool balance, lc_error *error) {
    lc_pool pool = {0};
    lc_qp_state s;
    const bool ran = (lc_qp_state_init(&s, r->qp, r->result->answer.x, balance, &pool) ||
                      lc_fail_memory(error)) &&
                     iterate_to_a_claim(r, &s, error) && submit(r, &s, error);
    lc_pool_free(&pool);
    return ran;
}

/* The units that the solver chooses are a guess. Where it stalls or the check refuses its answer,
 * it goes on from there in the user's own. */
static bool solve(run *r, lc_error *error) {
    lc_qp_result *result = r->result;
    if (!attempt(r, true, error) || (was_refused(result) && !attempt(r, false, error)))
        return false;
    if (!was_refused(result))
        return true;
    result->limit_reason =
        result->answer.claim == LC_QP_CLAIMS_NOTHING
            ? "the method stalled; --max-iter lets it run longer"
            : "rounding error kept the answer from passing the check; the problem is "
              "too ill-conditioned for double precision";
    result->answer.claim = LC_QP_CLAIMS_NOTHING;
    return judge(r, error);
}

static bool parse_start(const char *text, size_t n, lc_pool *pool, double *x, lc_error *error) {
    size_t count = 0;
    char **words = lc_split(pool, text, ',', &count);
    if (!words)
        return lc_fail_memory(error);
    if (count != n)
        return lc_fail(error, LC_ERROR_USAGE,
                       "--start has %zu numbers, but the problem has %zu variables", count, n);
    for (size_t j = 0; j < n; j++)
        if (!lc_parse_number(words[j], &x[j]))
            return lc_fail(error, LC_ERROR_USAGE, "--start: '%s' is not a number", words[j]);
    return true;
}

/* Puts the start in the answer's x, which is 0 where none is given. */
static bool take_start(const run *r, const double *start, lc_error *error) {
    lc_qp_result *result = r->result;
    if (!start && r->options->fit.start)
        return parse_start(r->options->fit.start, result->n, &result->pool, result->answer.x,
                           error);
    for (size_t j = 0; start && j < result->n; j++) {
        if (!isfinite(start[j]))
            return lc_fail(error, LC_ERROR_INPUT, "entry %zu of the start is not finite", j + 1);
        result->answer.x[j] = start[j];
    }
    return true;
}

static lc_qp_result *new_result(const lc_qp *qp, lc_error *error) {
    lc_qp_result built = {.n = qp->n, .layout = qp->layout, .read_seconds = qp->read_seconds};
    built.answer.x = LC_NEW(&built.pool, double, qp->n);
    built.answer.y = LC_NEW(&built.pool, double, lc_qp_constraints(qp));
    built.answer.ray = LC_NEW(&built.pool, double, qp->n);
    lc_qp_result *result = LC_NEW(&built.pool, lc_qp_result, 1);
    if (built.pool.failed) {
        lc_pool_free(&built.pool);
        (void)lc_fail_memory(error);
        return NULL;
    }
    *result = built;
    return result;
}

lc_qp_result *lc_qp_solve(const lc_qp *qp, const double *start, const lc_options *options,
                          lc_error *error) {
    lc_options defaults;
    const double now = lc_clock();
    lc_qp_result *result = new_result(qp, error);
    if (!result)
        return NULL;
    run r = {qp, lc_options_or_defaults(options, &defaults), result, &result->trace, now, now};
    if (!take_start(&r, start, error) || !solve(&r, error)) {
        lc_qp_result_free(result);
        return NULL;
    }
    result->solve_seconds = lc_clock() - now;
    if (result->verdict.status == LC_LIMIT)
        lc_notify(r.options, LC_WARNING, "not solved: %s", result->limit_reason);
    return result;
}

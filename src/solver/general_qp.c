/* Puts the methods for a general QP under the driver, and has their answers checked. */
#include "base/clock.h"
#include "base/options.h"
#include "base/provenance.h"
#include "data/digest.h"
#include "qp/active_set.h"
#include "qp/answer.h"
#include "qp/refine.h"
#include "solver/driver.h"
#include "solver/qp_result.h"

enum {
    ITERATIONS_PER_CONSTRAINT = 20, /* beyond this the method has stalled: 1 is usual */
    SPARE_ITERATIONS = 1000,
    INTERIOR_ITERATIONS = 100, /* 20 are usual */
    INTERIOR_PATIENCE = 12, /* steps that fail to halve the error, as where there is no solution */
    TRACED_VARIABLES = 20   /* more columns than this help no reader */
};

/* The interior method's errors at which its active constraints are tried as the solution's. */
static const double FIRST_GOAL = 1e-8, GOAL_FALL = 1e-2, LAST_GOAL = 1e-18;

typedef struct {
    const lc_qp *qp;
    const lc_options *options;
    lc_qp_result *result;
    lc_qp_event **trace_end;
    lc_driver driver;
    lc_deadline deadline;
    lc_qp_state *state;
    lc_qp_event step; /* the last one; its phase is 0 before an attempt's first */
    bool stalled;
    lc_qp_answer best; /* of the points that attempts began or ended at */
    lc_qp_verdict best_verdict;
} run;

static size_t visible(const lc_qp_state *s, size_t constraint) {
    return constraint < s->qp.m ? constraint : LC_QP_NONE;
}

static void append_event(run *r, lc_qp_event event) {
    *r->trace_end = lc_pool_copy(&r->result->pool, &event, 1, sizeof event);
    if (*r->trace_end)
        r->trace_end = &(*r->trace_end)->next;
}

/* Returns the event, with the point filled in. */
static lc_qp_event record(run *r, const lc_qp_scaled *scaled, const double *x, lc_qp_event event) {
    lc_qp_result *result = r->result;
    if (!r->options->fit.keep_trace)
        return event;
    lc_qp_export_point(scaled, x, result->answer.x);
    event.objective = lc_qp_objective_at(r->qp, result->answer.x);
    event.violation = lc_qp_violation_at(r->qp, result->answer.x);
    if (result->n <= TRACED_VARIABLES)
        event.x = lc_pool_copy(&result->pool, result->answer.x, result->n, sizeof *event.x);
    append_event(r, event);
    return event;
}

static int phase_of(const lc_qp_state *s) {
    return s->violations ? 1 : 2;
}

static size_t next_member(const lc_qp_state *s, size_t from) {
    while (from < s->qp.m && !s->W.contains[from])
        from++;
    return visible(s, from);
}

static void record_start(run *r, const lc_qp_state *s) {
    lc_qp_event event = record(r, &s->qp, s->x,
                               (lc_qp_event){.iteration = r->driver.iterations,
                                             .phase = phase_of(s),
                                             .left = LC_QP_NONE,
                                             .entered = next_member(s, 0)});
    while (r->options->fit.keep_trace && event.entered != LC_QP_NONE &&
           (event.entered = next_member(s, event.entered + 1)) != LC_QP_NONE)
        append_event(r, event);
}

static lc_step take_step(void *context) {
    run *r = context;
    const int phase = phase_of(r->state);
    const lc_qp_iteration done = lc_qp_iterate(r->state);
    r->result->answer.claim = done.claim;
    r->step = (lc_qp_event){.iteration = r->driver.iterations + 1,
                            .phase = phase,
                            .left = visible(r->state, done.left),
                            .entered = visible(r->state, done.entered)};
    return done.claim == LC_QP_CLAIMS_NOTHING ? LC_STEPPED : LC_STOPPED;
}

static void observe(void *context) {
    run *r = context;
    if (r->step.phase)
        record(r, &r->state->qp, r->state->x, r->step);
    else
        record_start(r, r->state);
}

static void iterate_to_a_claim(run *r, lc_qp_state *s) {
    const lc_method method = {.name = "active-set",
                              .max_iter = SPARE_ITERATIONS + ITERATIONS_PER_CONSTRAINT * s->qp.m,
                              .usual_limit = true,
                              .step = take_step,
                              .observe = observe};
    r->result->solver = method.name;
    r->state = s;
    r->step.phase = 0;
    r->result->answer.claim = LC_QP_CLAIMS_NOTHING;
    lc_drive(&r->driver, &method, r);
    r->stalled = r->result->answer.claim == LC_QP_CLAIMS_NOTHING;
}

static bool judge(const run *r, lc_error *error) {
    lc_qp_result *result = r->result;
    return (!result->pool.failed &&
            lc_qp_check(r->qp, &result->answer, r->options->fit.tol, &result->verdict)) ||
           lc_fail_memory(error);
}

static bool is_undecided(run *r) {
    return r->result->verdict.status == LC_LIMIT && !lc_driver_is_exhausted(&r->driver);
}

static void copy_point(const lc_qp *qp, const lc_qp_answer *from, lc_qp_answer *to) {
    lc_copy(qp->n, from->x, to->x);
    lc_copy(lc_qp_constraints(qp), from->y, to->y);
}

/* Judges the answer as a mere point. A feasible one yields only to a lower feasible one, and one
 * that is not feasible also to any that is `later` on the method's path. */
static bool keep_if_best(run *r, bool later, lc_error *error) {
    const lc_qp_verdict *verdict = &r->result->verdict;
    r->result->answer.claim = LC_QP_CLAIMS_NOTHING;
    if (!judge(r, error))
        return false;
    const double gain = r->best_verdict.objective - verdict->objective;
    if (r->best_verdict.feasible ? verdict->feasible && (later ? gain >= 0 : gain > 0)
                                 : verdict->feasible || later) {
        copy_point(r->qp, &r->result->answer, &r->best);
        r->best_verdict = *verdict;
    }
    return true;
}

/* A ray may start at any feasible point, and the last may have run too far to stay one. */
static bool judge_certificate(run *r, lc_error *error) {
    lc_qp_result *result = r->result;
    if (!judge(r, error))
        return false;
    if (result->answer.claim != LC_QP_CLAIMS_UNBOUNDED || result->verdict.feasible ||
        !r->best_verdict.feasible)
        return true;
    lc_copy(r->qp->n, r->best.x, result->answer.x);
    return judge(r, error);
}

/* Whether a tiny entry is a rounded 0 or a real value only the check can tell, so it is offered the
 * answer with more and more of them set to 0. At last that is the whole of x. */
static bool submit(run *r, lc_qp_state *s, lc_error *error) {
    static const lc_qp_noise levels[] = {{1e-24, 1e-24}, {1e-24, 1e-24}, {1e-15, 1e-15},
                                         {1e-13, 1e-13}, {1e-11, 1e-11}, {1, 1e-13}};
    lc_qp_result *result = r->result;
    const lc_qp_claim claim = result->answer.claim;
    const bool certificate = claim == LC_QP_CLAIMS_INFEASIBLE || claim == LC_QP_CLAIMS_UNBOUNDED;
    for (size_t k = 0; k < LC_COUNT(levels) && result->verdict.status == LC_LIMIT; k++) {
        if (k == 1 && claim == LC_QP_CLAIMS_OPTIMAL)
            lc_qp_confine_residual(s);
        result->answer.claim = claim;
        lc_qp_export(s, r->qp, levels[k], &result->answer);
        if ((certificate && !judge_certificate(r, error)) ||
            (result->verdict.status == LC_LIMIT && !keep_if_best(r, k == 0, error)))
            return false;
        const bool needs_no_more =
            claim == LC_QP_CLAIMS_NOTHING && (s->violations || result->verdict.feasible);
        if (needs_no_more || lc_overdue(&r->deadline))
            break;
    }
    return true;
}

/* The units that the solver chooses are a guess. Where it stalls or the check refuses its answer,
 * it goes on with another: from Q, then from A and the costs, then from b. */
static const lc_qp_strategy strategies[] = {{{.Q = 0x1p12F, .c = 1, .b = 0x1p-6F}, true},
                                            {{.Q = 2, .c = 1, .b = 0x1p-20F}, true},
                                            {{.Q = 0x1p-5F, .c = 0x1p-6F, .b = 1}, false}};

/* Starts from the best point so far. */
static bool attempt(run *r, lc_qp_strategy strategy, lc_error *error) {
    lc_pool pool = {0};
    lc_qp_state s;
    const bool ready = lc_qp_state_init(&s, r->qp, r->best.x, strategy, &r->deadline, &pool);
    if (ready)
        iterate_to_a_claim(r, &s);
    const bool ran =
        lc_may_continue(r->options, error) &&
        (ready ? submit(r, &s, error) : lc_overdue(&r->deadline) || lc_fail_memory(error));
    lc_pool_free(&pool);
    return ran;
}

/* ---- The interior phase ---- */

typedef struct {
    run *r;
    lc_qp_interior method;
    lc_qp_face face;
    double goal;        /* the error at which to try the face next */
    double least_error; /* so far, within a factor of 2 */
    size_t idle_steps;  /* since that */
    size_t observed;    /* points, since the driver shows one again when it resumes */
    bool submitted;     /* a face, to the check */
} interior_run;

static lc_step take_interior_step(void *context) {
    interior_run *p = context;
    if (p->method.error <= p->goal)
        return LC_STOPPED;
    if (p->idle_steps++ > INTERIOR_PATIENCE || !lc_qp_interior_step(&p->method))
        return LC_GAVE_UP;
    if (p->method.error < p->least_error / 2) {
        p->least_error = p->method.error;
        p->idle_steps = 0;
    }
    return LC_STEPPED;
}

static void observe_interior(void *context) {
    interior_run *p = context;
    if (p->observed > p->r->driver.iterations)
        return;
    p->observed++;
    record(p->r, &p->method.qp, p->method.at.x,
           (lc_qp_event){
               .iteration = p->r->driver.iterations, .left = LC_QP_NONE, .entered = LC_QP_NONE});
}

static bool submit_face(interior_run *p, lc_error *error) {
    static const double levels[] = {1e-20, 1e-15, 1e-13, 1e-11};
    run *r = p->r;
    p->submitted = true;
    for (size_t k = 0; k < LC_COUNT(levels) && r->result->verdict.status == LC_LIMIT &&
                       (k == 0 || !lc_overdue(&r->deadline));
         k++) {
        lc_qp_export_face(&p->face, &p->method.qp, r->qp, (lc_qp_noise){levels[k], levels[k]},
                          &r->result->answer);
        if (!keep_if_best(r, k == 0, error))
            return false;
    }
    return true;
}

/* Each time that the error has fallen far enough, tries for the exact solution. */
static bool follow_path(interior_run *p, lc_error *error) {
    run *r = p->r;
    const lc_method method = {.name = "interior-point",
                              .max_iter = INTERIOR_ITERATIONS,
                              .step = take_interior_step,
                              .observe = observe_interior};
    for (bool going = true; going && is_undecided(r);) {
        going = lc_drive(&r->driver, &method, p) == LC_STOPPED && p->method.error <= p->goal &&
                p->method.error > LAST_GOAL;
        if (p->least_error <= FIRST_GOAL * 2 && lc_qp_face_solve(&p->face, &p->method) &&
            !submit_face(p, error))
            return false;
        p->goal = p->method.error * GOAL_FALL;
    }
    /* Only a limit returns the point: it may have run far away, so it is no start. */
    if (r->result->verdict.status != LC_LIMIT || is_undecided(r))
        return true;
    lc_qp_export_point(&p->method.qp, p->method.at.x, r->result->answer.x);
    lc_qp_clip_to_bounds(r->qp, r->result->answer.x);
    return keep_if_best(r, true, error);
}

/* Makes the answer's x the best point, whatever came before. */
static bool begin_at_answer(run *r, lc_error *error) {
    lc_qp_result *result = r->result;
    result->answer.relaxed = true; /* nothing speaks for the start */
    lc_qp_clip_to_bounds(r->qp, result->answer.x);
    lc_zero(lc_qp_constraints(r->qp), result->answer.y);
    r->best_verdict.feasible = false;
    if (!keep_if_best(r, true, error))
        return false;
    r->best_verdict.status = LC_LIMIT; /* Q may be untested, so only an attempt decides */
    r->best_verdict.gap = NAN;
    result->verdict = r->best_verdict;
    return true;
}

/* The active-set method mends a face that the check refuses. Where that fails too, the face may lie
 * far out on a ray, so it is forgotten. */
static bool attempt_interior(run *r, lc_error *error) {
    lc_pool pool = {0};
    interior_run p = {.r = r, .goal = FIRST_GOAL, .least_error = INFINITY};
    r->result->solver = "interior-point";
    const lc_team team = {lc_thread_count(r->options->fit.threads), &r->deadline};
    const bool ready = lc_qp_interior_init(&p.method, r->qp, r->best.x, team, &pool) &&
                       lc_qp_face_init(&p.face, &p.method.qp, &pool);
    const bool ran = (!ready || follow_path(&p, error)) && lc_may_continue(r->options, error);
    lc_pool_free(&pool);
    if (!ran || (p.submitted && is_undecided(r) && !attempt(r, strategies[0], error)))
        return false;
    if (!p.submitted || !is_undecided(r))
        return true;
    lc_zero(r->qp->n, r->result->answer.x);
    return begin_at_answer(r, error);
}

static bool solve(run *r, bool cold, lc_error *error) {
    lc_qp_result *result = r->result;
    if ((!r->qp->convex && !lc_qp_test_convexity(r->qp, &r->deadline, error)) ||
        !begin_at_answer(r, error))
        return false;
    if (cold && lc_qp_interior_pays(r->qp) && is_undecided(r) && !attempt_interior(r, error))
        return false;
    for (size_t k = 0; k < LC_COUNT(strategies) && is_undecided(r); k++)
        if (!attempt(r, strategies[k], error))
            return false;
    if (result->verdict.status != LC_LIMIT)
        return true;
    result->limit_reason =
        !is_undecided(r) ? r->driver.reason
        : r->stalled     ? "the method stalled; --max-iter lets it run longer"
                         : "rounding error kept the answer from passing the check; the problem is "
                           "too ill-conditioned for double precision";
    copy_point(r->qp, &r->best, &result->answer);
    result->verdict = r->best_verdict;
    return lc_may_continue(r->options, error);
}

/* Puts the start in the answer's x, which is 0 where none is given. */
static bool take_start(const run *r, const double *start, lc_error *error) {
    lc_qp_result *result = r->result;
    size_t count = result->n;
    if (!start && r->options->fit.start &&
        !(start = lc_parse_numbers(&result->pool, "--start", r->options->fit.start, &count, error)))
        return false;
    if (count != result->n)
        return lc_fail(error, LC_ERROR_USAGE,
                       "--start has %zu numbers, but the problem has %zu variables", count,
                       result->n);
    for (size_t j = 0; start && j < result->n; j++) {
        if (!isfinite(start[j]))
            return lc_fail(error, LC_ERROR_INPUT, "entry %zu of the start is not finite", j + 1);
        result->answer.x[j] = start[j];
    }
    return true;
}

static lc_qp_result *new_result(const lc_qp *qp, lc_error *error) {
    lc_qp_result built = {
        .solver = "active-set", .n = qp->n, .layout = qp->layout, .read_seconds = qp->read_seconds};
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

static uint64_t digest_of(const lc_qp *qp) {
    uint64_t digest = lc_digest_numbers(0, qp->Q, qp->n * qp->n);
    digest = lc_digest_numbers(lc_digest_numbers(digest, qp->c, qp->n), &qp->constant, 1);
    digest = lc_digest_numbers(digest, qp->rows, qp->layout.first[LC_QP_LB] * qp->n);
    digest = lc_digest_numbers(digest, qp->b, lc_qp_constraints(qp));
    return lc_digest_join(digest, qp->layout.first[LC_QP_AEQ]);
}

lc_qp_result *lc_qp_solve(const lc_qp *qp, const double *start, const lc_options *options,
                          lc_error *error) {
    lc_options defaults;
    lc_qp_result *result = new_result(qp, error);
    if (!result)
        return NULL;
    options = lc_options_or_defaults(options, &defaults);
    const double time_limit_at = lc_time_limit_at(options) - qp->convexity_seconds;
    run r = {.qp = qp,
             .options = options,
             .result = result,
             .trace_end = &result->trace,
             .driver = lc_driver_start(options, time_limit_at),
             .deadline = {time_limit_at, options->stop_flag},
             .best = {.x = LC_NEW(&result->pool, double, qp->n),
                      .y = LC_NEW(&result->pool, double, lc_qp_constraints(qp))}};
    result->provenance = lc_provenance_new(options, false, digest_of(qp), &result->pool);
    const double now = lc_clock();
    if (!(result->provenance || lc_fail_memory(error)) || !take_start(&r, start, error) ||
        !solve(&r, !start && !options->fit.start, error)) {
        lc_qp_result_free(result);
        return NULL;
    }
    result->iterations = r.driver.iterations;
    result->solve_seconds = lc_clock() - now - r.driver.observing_seconds;
    if (result->verdict.status == LC_LIMIT)
        lc_notify(r.options, LC_WARNING, "not solved: %s", result->limit_reason);
    return result;
}

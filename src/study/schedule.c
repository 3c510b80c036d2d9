/* Running a sweep on all cores.
 *
 * Each path of C is cut into stretches. A walk takes one split up one stretch, each fit starting
 * from the last. A walk always begins at its stretch's first point, even where a shard or a resumed
 * sweep needs only later ones, so every fit has the same start, and the same bits, however the work
 * is divided.
 *
 * A few more walks are open than there are threads, and a free thread advances the one that is
 * furthest behind. So points finish in order, and no core idles before the last fits. A lone
 * walk's stretches are taken from both ends in turn, or the dearest would be left to run alone. */
#include <math.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/threads.h"
#include "study/shares.h"
#include "study/shortcut.h"
#include "study/split.h"
#include "study/summary.h"

/* Each open walk holds a fitter. This many let the usual ten folds advance abreast. */
enum { WALKS_ABREAST = 10 };

static const double PROGRESS_SECONDS = 0.25;

/* Saving rewrites the whole file, so it may take only this share of the time. */
static const double SAVING_SHARE = 0.02;

typedef struct {
    size_t next, end; /* places in the work order; equal when the walk is over */
    bool warm, busy;
    lc_sweep_split split;
} walk;

typedef struct {
    lc_fit_record *records; /* while the point is under way */
    size_t recorded, worst_split;
} tally;

typedef struct {
    lc_sweep *sweep;
    lc_sweep_saver *save;
    void *context;
    size_t end;             /* of the places in hand */
    lc_shortcuts shortcuts; /* for them */
    size_t fit_threads;
    bool from_both_ends;

    pthread_mutex_t lock; /* guards all below, and the sweep's rows */
    walk *walks;
    size_t walk_count;
    walk coming; /* the next walk to open */
    size_t coming_stretch;
    tally *tallies;
    size_t fits_done, fits_wanted;
    double began, next_progress, next_save;
    bool unsaved, stopped;
    lc_error error;
} schedule;

static bool is_wanted(const schedule *s, size_t place) {
    return s->sweep->plan->is_mine[place] && !s->sweep->rows[s->sweep->plan->order[place]].finished;
}

static size_t stretch_at_turn(const schedule *s, size_t turn) {
    const size_t count = lc_stretches_in_path(s->sweep->plan);
    if (!s->from_both_ends || turn >= count)
        return turn;
    return turn % 2 ? count - 1 - turn / 2 : turn / 2;
}

/* Readies the first walk of the next stretch that has work; false where none has. */
static bool find_stretch(schedule *s) {
    const lc_sweep_plan *plan = s->sweep->plan;
    for (;;) {
        const size_t stretch = stretch_at_turn(s, s->coming_stretch);
        const size_t start = lc_stretch_start(plan, stretch);
        if (start >= s->end)
            return false;
        s->coming_stretch++;
        size_t end = lc_stretch_start(plan, stretch + 1);
        while (end > start && !is_wanted(s, end - 1))
            end--;
        if (end > start) {
            s->coming = (walk){start, end, lc_starts_warm(s->sweep, plan->order[start]), false,
                               (lc_sweep_split){.sweep = s->sweep, .threads = s->fit_threads}};
            return true;
        }
    }
}

/* NULL where every open walk has a thread and no more are coming. */
static walk *claim(schedule *s) {
    walk *hindmost = NULL;
    for (walk *w = s->walks; !s->stopped && w < s->walks + s->walk_count; w++) {
        if (w->next == w->end &&
            (s->coming.split.index < lc_sweep_fits(s->sweep) || find_stretch(s))) {
            *w = s->coming;
            s->coming.split.index++;
        }
        if (w->next < w->end && !w->busy && (!hindmost || w->next < hindmost->next))
            hindmost = w;
    }
    if (hindmost)
        hindmost->busy = true;
    return hindmost;
}

static void save_now_and_then(schedule *s) {
    const double began = lc_clock();
    if (!s->save || !s->unsaved || s->stopped || began < s->next_save)
        return;
    s->unsaved = false;
    s->stopped = !s->save(s->context, s->sweep, &s->error);
    s->next_save = began + (lc_clock() - began) / SAVING_SHARE;
}

static void free_records(tally *t, size_t splits) {
    for (size_t i = 0; t->records && i < splits; i++)
        free(t->records[i].counts);
    free(t->records);
    t->records = NULL;
}

/* Takes over the record's counts. */
static void note_fit(schedule *s, size_t point, size_t split, const lc_fit_record *record,
                     const lc_error *why) {
    lc_sweep *sweep = s->sweep;
    lc_sweep_row *row = &sweep->rows[point];
    tally *t = &s->tallies[point];
    if (!t->records && !(t->records = calloc(lc_sweep_fits(sweep), sizeof *t->records))) {
        free(record->counts);
        s->stopped = !lc_fail_memory(&s->error);
        return;
    }
    if (t->recorded == 0 || record->outcome > row->outcome ||
        (record->outcome == row->outcome && split < t->worst_split)) {
        t->worst_split = split;
        row->outcome = record->outcome;
        row->message = *why->message ? lc_pool_string(&sweep->pool, why->message) : NULL;
    }
    if (!sweep->failure)
        sweep->failure = why->code;
    t->records[split] = *record;
    s->fits_done++;
    if (++t->recorded < lc_sweep_fits(sweep))
        return;
    row->finished = lc_row_summarise(sweep, row, t->records);
    if (!row->finished)
        s->stopped = !lc_fail_memory(&s->error);
    free_records(t, lc_sweep_fits(sweep));
    s->unsaved = true;
}

static void show_progress(schedule *s) {
    const double now = lc_clock();
    if (now < s->next_progress || s->fits_done == 0)
        return;
    s->next_progress = now + PROGRESS_SECONDS;
    const double left =
        ceil((now - s->began) * (double)(s->fits_wanted - s->fits_done) / (double)s->fits_done);
    lc_notify(s->sweep->plan->options, LC_PROGRESS, "%zu of %zu fits, about %.0f:%02.0f left",
              s->fits_done, s->fits_wanted, floor(left / 60), fmod(left, 60));
}

/* Called with the lock held, and lets go of it while it fits. */
static void advance(schedule *s, walk *w) {
    const lc_sweep_plan *plan = s->sweep->plan;
    const size_t point = plan->order[w->next];
    const bool wanted = is_wanted(s, w->next);
    lc_fit_record record = {0};
    lc_error why = {0};

    pthread_mutex_unlock(&s->lock);
    if ((wanted || w->warm) && lc_may_continue(plan->options, &why)) {
        const lc_model *model;
        if (!lc_shortcut_scores(&s->shortcuts, w->next, w->split.index, &model))
            lc_split_fit(&w->split, point, w->warm, wanted ? &record : NULL, &why);
        else if (wanted)
            lc_shortcut_record(&s->shortcuts, s->sweep, w->next, w->split.index, &record, &why);
    }
    if (w->next + 1 == w->end)
        lc_split_free(&w->split);
    pthread_mutex_lock(&s->lock);

    if (why.code == LC_ERROR_INTERRUPTED) {
        s->stopped = true;
        s->error = why;
        free(record.counts);
    } else if (wanted) {
        note_fit(s, point, w->split.index, &record, &why);
    }
    w->next++;
    w->busy = false;
}

static void work(void *context, size_t index, size_t worker) {
    schedule *s = context;
    (void)index;
    pthread_mutex_lock(&s->lock);
    for (walk *w; (w = claim(s));) {
        advance(s, w);
        save_now_and_then(s);
        if (worker == 0) /* the listener belongs to the calling thread */
            show_progress(s);
    }
    pthread_mutex_unlock(&s->lock);
}

static bool has_kernel(const lc_sweep *sweep) {
    return sweep->plan->options->fit.kernel || lc_grid_has(&sweep->grid, "kernel");
}

/* Decided from the whole sweep, not from what is left of it: a fit's threads affect its last bits.
 */
static size_t share_threads(schedule *s) {
    const lc_sweep *sweep = s->sweep;
    const size_t threads = lc_thread_count(sweep->plan->options->fit.threads);
    const size_t paths = sweep->grid.point_count / sweep->plan->path_length;
    const size_t walks = lc_product(paths, lc_sweep_fits(sweep));
    const size_t stretches = lc_stretches_in_path(sweep->plan);
    /* A lone path shares its threads out by stretches only where each gets several. */
    const bool few = lc_product(walks, 2 * stretches) <= threads ||
                     (walks == 1 && (has_kernel(sweep) || stretches < 2 * threads));
    s->fit_threads = few ? threads : 1;
    s->from_both_ends = walks == 1 && !few && threads > 1;
    return few ? 1 : threads;
}

/* A fitter may hold as much as the data, or a kernel's whole cache. */
static size_t count_walks(const lc_sweep *sweep, size_t workers) {
    const size_t abreast = workers - 1 + lc_min(lc_sweep_fits(sweep), WALKS_ABREAST);
    const size_t bytes = lc_matrix_entries(&sweep->plan->data->x) * sizeof(double);
    return !has_kernel(sweep) && lc_memory_holds(lc_product(bytes, 2 * abreast)) ? abreast
                                                                                 : workers;
}

/* Leave-one-out goes a stretch at a time, since its walks share the fits to all the rows. */
static void run_walks(schedule *s, size_t workers) {
    const lc_sweep *sweep = s->sweep;
    const bool shortcuts = lc_may_take_shortcuts(sweep);
    while (!s->stopped && s->end < sweep->grid.point_count) {
        s->end = shortcuts ? lc_stretch_start(sweep->plan, s->coming_stretch + 1)
                           : sweep->grid.point_count;
        if (!find_stretch(s))
            continue;
        if (shortcuts)
            lc_shortcuts_make(&s->shortcuts, sweep, s->coming.next, s->coming.end);
        lc_parallel_until(s->sweep->plan->options->stop_flag, workers, workers, work, s);
        lc_shortcuts_free(&s->shortcuts);
    }
}

bool lc_sweep_run(lc_sweep *sweep, lc_sweep_saver *save, void *context, lc_error *error) {
    if (!sweep->plan)
        return true;
    const size_t points = sweep->grid.point_count;
    schedule s = {.sweep = sweep,
                  .save = save,
                  .context = context,
                  .lock = PTHREAD_MUTEX_INITIALIZER,
                  .coming.split.index = lc_sweep_fits(sweep),
                  .began = lc_clock()};
    s.next_progress = s.began + PROGRESS_SECONDS;
    for (size_t place = 0; place < points; place++)
        s.fits_wanted += is_wanted(&s, place) ? lc_sweep_fits(sweep) : 0;
    const size_t workers = share_threads(&s);
    lc_pool pool = {0};
    s.walk_count = count_walks(sweep, workers);
    s.walks = LC_NEW(&pool, walk, s.walk_count);
    s.tallies = LC_NEW(&pool, tally, points);
    if (pool.failed) {
        lc_pool_free(&pool);
        return lc_fail_memory(error);
    }

    run_walks(&s, workers);

    for (size_t i = 0; i < s.walk_count; i++)
        lc_split_free(&s.walks[i].split);
    for (size_t point = 0; point < points; point++)
        free_records(&s.tallies[point], lc_sweep_fits(sweep));
    lc_pool_free(&pool);
    pthread_mutex_destroy(&s.lock);
    if (s.stopped)
        return lc_fail(error, s.error.code, "%s", s.error.message);
    lc_sweep_remark(sweep, sweep->plan->options);
    return true;
}

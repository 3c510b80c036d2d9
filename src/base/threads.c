/* One pool of helper threads serves the process. A caller posts its loop and starts on it at once.
 * Helpers join as they come, and the caller waits only for those that did, so a helper that is slow
 * to wake, or could not be started, delays nothing. OpenMP's pool would not survive fork(). */
#include "base/threads.h"

#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/pool.h"
#include "config.h"

/* Waking a thread takes about this long, so a shorter wait is cheaper spent awake. */
static const double SPIN_SECONDS = 1e-4;

/* A thread's stack, malloc arena and BLAS buffer take 200 MiB of address space. Under `ulimit -v`
 * the default number of threads leaves more than half of the limit to the data. */
static const size_t BYTES_PER_THREAD = (size_t)512 << 20;

static long usable_cores(void) {
#ifdef HAVE_SCHED_GETAFFINITY
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0)
        return CPU_COUNT(&cores);
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

static long count_in(const char *variable) {
    const char *setting = getenv(variable);
    return setting ? strtol(setting, NULL, 10) : 0;
}

/* Not every cluster binds a job to the cores that it was granted. */
static long granted_cores(void) {
    const long for_task = count_in("SLURM_CPUS_PER_TASK"), usable = usable_cores();
    const long granted = for_task > 0 ? for_task : count_in("SLURM_CPUS_ON_NODE");
    return granted > 0 && granted < usable ? granted : usable;
}

size_t lc_thread_count(size_t requested) {
    if (requested)
        return requested;
    long count = count_in("OMP_NUM_THREADS");
    if (count < 1)
        count = granted_cores();
    struct rlimit space = {.rlim_cur = RLIM_INFINITY};
    (void)getrlimit(RLIMIT_AS, &space);
    const size_t affordable = lc_min(space.rlim_cur / BYTES_PER_THREAD, LC_MOST_THREADS);
    return lc_max(1, lc_min((size_t)count, affordable));
}

#ifdef HAVE_OPENBLAS
char *openblas_get_config(void); /* its cblas.h clashes with GSL's */
#endif

/* OpenBLAS lends a buffer to each thread inside it, and may crash when they run out. It has 50, or
 * twice the MAX_THREADS that it was built for, and its own threads can hold half of them. */
static size_t threads_that_blas_allows(void) {
#ifdef HAVE_OPENBLAS
    const char *built_for = strstr(openblas_get_config(), "MAX_THREADS=");
    return lc_max(50 / 2, built_for ? strtoul(strchr(built_for, '=') + 1, NULL, 10) : 0);
#else
    return LC_MOST_THREADS;
#endif
}

typedef struct loop {
    lc_task *task;
    void *context;
    size_t count, threads;
    size_t joined;            /* helpers so far */
    atomic_size_t next_index; /* the one field that changes without the lock */
    atomic_size_t working;    /* helpers now */
    struct loop *next;
} loop;

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t posted, left;
    loop *loops;
    size_t helpers, wanted; /* started, and asked for by all the loops */
    atomic_size_t posts;
} thread_pool;

static thread_pool pool;
static size_t most_helpers;

/* A BLAS built on OpenMP starts a team under each thread that has not declined one. */
static void (*set_openmp_threads)(int);

/* Also in the child of a fork(), which has none of its parent's threads. */
static void empty_pool(void) {
    pool = (thread_pool){.lock = PTHREAD_MUTEX_INITIALIZER,
                         .posted = PTHREAD_COND_INITIALIZER,
                         .left = PTHREAD_COND_INITIALIZER};
}

static void set_up_pool(void) {
    empty_pool();
    set_openmp_threads = (void (*)(int))dlsym(RTLD_DEFAULT, "omp_set_num_threads");
    if (pthread_atfork(NULL, NULL, empty_pool) == 0)
        most_helpers = threads_that_blas_allows() - 1;
}

static void run_tasks(loop *l, size_t worker) {
    for (size_t index; (index = l->next_index++) < l->count;)
        l->task(l->context, index, worker);
}

/* Lets go of the lock until `counter` changes, but for no longer than SPIN_SECONDS. */
static bool changes_soon(const atomic_size_t *counter) {
    const size_t before = *counter;
    pthread_mutex_unlock(&pool.lock);
    for (const double end = lc_clock() + SPIN_SECONDS; *counter == before && lc_clock() < end;)
        continue;
    pthread_mutex_lock(&pool.lock);
    return *counter != before;
}

static loop *loop_to_join(void) {
    loop *l = pool.loops;
    while (l && (l->joined + 1 == l->threads || l->next_index >= l->count))
        l = l->next;
    return l;
}

static void *help(void *unused) {
    lc_poll_never_here();
    if (set_openmp_threads)
        set_openmp_threads(1);
    pthread_mutex_lock(&pool.lock);
    for (;;) {
        loop *l;
        while (!(l = loop_to_join()))
            pthread_cond_wait(&pool.posted, &pool.lock);
        const size_t worker = ++l->joined;
        l->working++;
        pthread_mutex_unlock(&pool.lock);
        run_tasks(l, worker);
        pthread_mutex_lock(&pool.lock);
        if (--l->working == 0)
            pthread_cond_broadcast(&pool.left);
        if (!loop_to_join())
            (void)changes_soon(&pool.posts);
    }
    return unused;
}

static void post(loop *l) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, set_up_pool);
    pthread_mutex_lock(&pool.lock);
    l->next = pool.loops;
    pool.loops = l;
    pool.wanted += l->threads - 1;
    for (pthread_t thread; pool.helpers < lc_min(pool.wanted, most_helpers) &&
                           pthread_create(&thread, NULL, help, NULL) == 0;
         pool.helpers++)
        pthread_detach(thread);
    pool.posts++;
    pthread_mutex_unlock(&pool.lock);
    for (size_t i = 1; i < l->threads; i++)
        pthread_cond_signal(&pool.posted);
}

static void withdraw(loop *l) {
    pthread_mutex_lock(&pool.lock);
    loop **link = &pool.loops;
    while (*link != l)
        link = &(*link)->next;
    *link = l->next;
    pool.wanted -= l->threads - 1;
    while (l->working)
        if (!changes_soon(&l->working))
            pthread_cond_wait(&pool.left, &pool.lock);
    pthread_mutex_unlock(&pool.lock);
}

void lc_parallel(size_t threads, size_t count, lc_task *task, void *context) {
    lc_parallel_until(NULL, threads, count, task, context);
}

void lc_parallel_until(const lc_stop *stop, size_t threads, size_t count, lc_task *task,
                       void *context) {
    loop l = {.task = task, .context = context, .count = count, .threads = lc_min(threads, count)};
    const bool shared = l.threads > 1;
    if (shared)
        post(&l);
    run_tasks(&l, 0);
    while (stop && stop->poll && l.working && !lc_stop_is_asked(stop))
        nanosleep(&(struct timespec){.tv_nsec = (long)(SPIN_SECONDS * 1e9)}, NULL);
    if (shared)
        withdraw(&l);
}

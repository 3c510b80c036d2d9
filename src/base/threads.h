/* The library's one level of threads. Threads inside threads were measured slower, so work that
 * runs under lc_parallel is given a thread count of 1. */
#ifndef LC_BASE_THREADS_H
#define LC_BASE_THREADS_H

#include "base/stop.h"

enum { LC_MOST_THREADS = 256 };

/* `requested` or, where that is 0, OMP_NUM_THREADS or the cores that this process may use, and
 * that Slurm has granted it. */
size_t lc_thread_count(size_t requested);

/* Runs task(context, index, worker) for each index below `count`, started in order of index.
 * `worker` is below `threads`; worker 0 is the calling thread. Fewer threads may take part, down to
 * the caller alone, so no task may wait for a later one. */
typedef void lc_task(void *context, size_t index, size_t worker);
void lc_parallel(size_t threads, size_t count, lc_task *task, void *context);

/* The same for long tasks. Only the caller may ask whether to stop, so it goes on asking while it
 * waits for the others. */
void lc_parallel_until(const lc_stop *stop, size_t threads, size_t count, lc_task *task,
                       void *context);

#endif

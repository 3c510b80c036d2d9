#include "base/threads.h"

#include "base/pool.h"

#ifdef _OPENMP
#include <omp.h>
#endif

size_t lc_thread_count(size_t requested) {
#ifdef _OPENMP
    return requested ? requested : (size_t)omp_get_max_threads();
#else
    return lc_max(requested, 1);
#endif
}

void lc_parallel(size_t threads, size_t count, lc_task *task, void *context) {
    const size_t team = lc_min(threads, count);
    if (team <= 1) {
        for (size_t index = 0; index < count; index++)
            task(context, index, 0);
        return;
    }
    size_t worker = 0;
#pragma omp parallel for num_threads((int)team) schedule(dynamic) private(worker)
    for (size_t index = 0; index < count; index++) {
#ifdef _OPENMP
        worker = (size_t)omp_get_thread_num();
#endif
        task(context, index, worker);
    }
}

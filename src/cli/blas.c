#include "cli/blas.h"

#include <dlfcn.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_version.h>
#include <pthread.h>
#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "cli/command.h"
#include "config.h"

#ifdef HAVE_OPENBLAS

/* OpenBLAS's cblas.h clashes with GSL's. Calling these also keeps --as-needed from dropping it. */
void openblas_set_num_threads(int count);
char *openblas_get_config(void);

/* The dynamic linker binds OpenBLAS's own calls of these functions to the ones below. */
#define REPLACES_OPENBLAS __attribute__((visibility("default")))

/* Asked while OpenBLAS loads, before main() could speak. Otherwise it starts a thread for each
 * core, which costs time and, under `ulimit -v`, hangs the process at exit. */
REPLACES_OPENBLAS int openblas_num_threads_env(void) {
    return 1;
}

/* OpenBLAS keeps a buffer of 128 MiB for each thread inside it, and retries for ever where it
 * cannot map one. So each time that it is about to need one more, we first try whether it can. */
static const size_t BUFFER_BYTES = (size_t)129 << 20;
static pthread_mutex_t buffer_lock = PTHREAD_MUTEX_INITIALIZER;
static size_t buffers_mapped, buffers_lent;
static void *(*lend_buffer)(int);
static void (*return_buffer)(void *);

static void require_room_for_buffer(void) {
    void *room =
        mmap(NULL, BUFFER_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room == MAP_FAILED) {
        (void)fputs("linclass: not enough memory: OpenBLAS needs 128 MiB of address space for each "
                    "thread; raise ulimit -v or lower --threads\n",
                    stderr);
        _exit(CLI_EXIT_ERROR);
    }
    munmap(room, BUFFER_BYTES);
}

REPLACES_OPENBLAS void *blas_memory_alloc(int position) {
    pthread_mutex_lock(&buffer_lock);
    if (!lend_buffer) {
        lend_buffer = (void *(*)(int))dlsym(RTLD_NEXT, "blas_memory_alloc");
        return_buffer = (void (*)(void *))dlsym(RTLD_NEXT, "blas_memory_free");
    }
    if (++buffers_lent > buffers_mapped) {
        require_room_for_buffer();
        buffers_mapped++;
    }
    void *buffer = lend_buffer(position);
    pthread_mutex_unlock(&buffer_lock);
    return buffer;
}

REPLACES_OPENBLAS void blas_memory_free(void *buffer) {
    pthread_mutex_lock(&buffer_lock);
    return_buffer(buffer);
    buffers_lent--;
    pthread_mutex_unlock(&buffer_lock);
}

#endif

#ifdef HAVE_BLIS
void bli_thread_set_num_threads(int64_t count);
#endif

#if defined(HAVE_SCHED_GETAFFINITY) && defined(__GLIBC__)

/* Under OMP_PROC_BIND, a BLAS built on OpenMP ties the main thread to one core as it loads, and our
 * threads would inherit that. So the cores are noted before any library starts. */
static cpu_set_t granted_cores;

static void note_cores(void) {
    (void)sched_getaffinity(0, sizeof granted_cores, &granted_cores);
}

__attribute__((section(".preinit_array"), used)) static void (*first_of_all)(void) = note_cores;

static void take_back_cores(void) {
    (void)sched_setaffinity(0, sizeof granted_cores, &granted_cores);
}

#else
static void take_back_cores(void) {}
#endif

/* The library has threads of its own, so the BLAS gets none. */
void cli_blas_start(void) {
    gsl_set_error_handler_off();
    take_back_cores();
#if defined(HAVE_OPENBLAS)
    openblas_set_num_threads(1);
#elif defined(HAVE_BLIS)
    bli_thread_set_num_threads(1);
#endif
}

__attribute__((unused)) static bool defines(const Dl_info *library, const char *function) {
    Dl_info origin;
    return dladdr(dlsym(RTLD_DEFAULT, function), &origin) && origin.dli_fbase == library->dli_fbase;
}

void cli_print_version(void) {
    Dl_info blas = {.dli_fname = "linked statically"};
    dladdr(dlsym(RTLD_DEFAULT, "cblas_dgemm"), &blas);
    const char *description = "neither OpenBLAS nor BLIS, so large fits may be slow";
#if defined(HAVE_OPENBLAS)
    if (defines(&blas, "openblas_get_config"))
        description = openblas_get_config();
#elif defined(HAVE_BLIS)
    if (defines(&blas, "bli_thread_set_num_threads"))
        description = "BLIS";
#endif
    printf("linclass %s\nGSL %s\nBLAS: %s (%s)\n", PACKAGE_VERSION, gsl_version, description,
           blas.dli_fname);
    puts("Licence GPL-3.0-or-later: free software, with no warranty.");
}

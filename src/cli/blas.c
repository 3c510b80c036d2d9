#include "cli/blas.h"

#include <dlfcn.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_version.h>
#include <pthread.h>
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

void cli_blas_start(void) {
    gsl_set_error_handler_off();
#ifdef HAVE_OPENBLAS
    openblas_set_num_threads(1); /* the library has threads of its own */
#endif
}

void cli_print_version(void) {
    Dl_info blas = {.dli_fname = "linked statically"};
    dladdr(dlsym(RTLD_DEFAULT, "cblas_dgemm"), &blas);
    const char *description = "not OpenBLAS, so large fits may be slow";
#ifdef HAVE_OPENBLAS
    Dl_info openblas = {0};
    dladdr(dlsym(RTLD_DEFAULT, "openblas_get_config"), &openblas);
    if (openblas.dli_fbase == blas.dli_fbase)
        description = openblas_get_config();
#endif
    printf("linclass %s\nGSL %s\nBLAS: %s (%s)\n", PACKAGE_VERSION, gsl_version, description,
           blas.dli_fname);
    puts("Licence GPL-3.0-or-later: free software, with no warranty.");
}

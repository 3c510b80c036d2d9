/* Touching a small page for the first time costs as much as many passes over it, and is half the
 * time of a small fit. So the heap begins with huge pages, and keeps them when they are freed. */
#include "cli/heap.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "config.h"

#if defined HAVE_MALLOPT && defined MADV_HUGEPAGE

#include <malloc.h>

enum { KEPT_BYTES = 16 << 20, LARGEST_IN_HEAP = KEPT_BYTES, USUAL_PADDING = 128 << 10 };

void cli_heap_start(void) {
    mallopt(M_MMAP_THRESHOLD, LARGEST_IN_HEAP);
    mallopt(M_TRIM_THRESHOLD, 2 * KEPT_BYTES);
    mallopt(M_TOP_PAD, KEPT_BYTES);
    char *end = sbrk(0);                                      /* of the heap, and so of a page */
    void *volatile block = malloc(2 * (size_t)USUAL_PADDING); /* makes it grow */
    (void)madvise(end, (uintptr_t)sbrk(0) - (uintptr_t)end, MADV_HUGEPAGE);
    free(block);
    mallopt(M_TOP_PAD, USUAL_PADDING);
}

#else

void cli_heap_start(void) {}

#endif

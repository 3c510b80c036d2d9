/* The program's settings for malloc. The library leaves those to its host. */
#ifndef CLI_HEAP_H
#define CLI_HEAP_H

/* Call before the first large allocation. */
void cli_heap_start(void);

#endif

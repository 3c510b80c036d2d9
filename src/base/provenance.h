/* What a result can be made again from: the version, the options in force and the data's digest. */
#ifndef LC_BASE_PROVENANCE_H
#define LC_BASE_PROVENANCE_H

#include <stdint.h>

#include "base/options.h"

typedef struct lc_provenance {
    const char *version;
    char data[17];
    size_t count;
    const char **names, **values; /* as lc_options_set takes them; a repeatable one may recur */
} lc_provenance;

/* It lists the options that were given or differ from their defaults, but not those of figures and
 * threads; and the seed and the tolerance, unless a grid varies them. Those of sweeps and
 * comparisons are only for a `study`. NULL, with the pool failed, without memory. */
lc_provenance *lc_provenance_new(const lc_options *options, bool study, uint64_t digest,
                                 lc_pool *pool);

#endif

#include "base/provenance.h"

#include <inttypes.h>
#include <string.h>

#include "config.h"

const char *lc_version(void) {
    return PACKAGE_VERSION;
}

static bool is_on_grid(const lc_options *options, const char *name) {
    const lc_option_list *grid = &options->study.grid;
    for (size_t i = 0; i < grid->count; i++)
        if (strncmp(grid->values[i], name, strlen(name)) == 0 &&
            grid->values[i][strlen(name)] == '=')
            return true;
    return false;
}

static bool is_among(const char *group, const char *const groups[3]) {
    return strcmp(group, groups[0]) == 0 || strcmp(group, groups[1]) == 0 ||
           strcmp(group, groups[2]) == 0;
}

static bool is_in_force(const lc_options *options, const lc_option *option, bool study) {
    static const char *const idle[] = {"figure", "library", "threads"};
    static const char *const of_studies[] = {"sweep", "compare", "repeats"};
    const lc_option_info *info = &option->info;
    if (is_among(info->group, idle) || (!study && is_among(info->group, of_studies)))
        return false;
    if (strcmp(info->name, "seed") == 0 || strcmp(info->name, "tol") == 0)
        return !study || !is_on_grid(options, info->name);
    return option->type == LC_OPTION_LIST || lc_options_get(options, info->name) ||
           !lc_option_is_default(options, option);
}

/* Only counts them until the provenance has room. */
static void list_options(lc_provenance *p, const lc_options *options, bool study, lc_pool *pool) {
    const lc_option_info *info;
    p->count = 0;
    for (size_t i = 0; (info = lc_option_at(i)); i++) {
        const lc_option *option = lc_option_find(info->name);
        if (!is_in_force(options, option, study))
            continue;
        lc_number_text buffer;
        const bool repeats = option->type == LC_OPTION_LIST;
        const char *one = repeats ? NULL : lc_option_text(options, option, &buffer);
        const lc_option_list list =
            repeats
                ? *(const lc_option_list *)(const void *)((const char *)options + option->offset)
                : (lc_option_list){one != NULL, &one};
        for (size_t v = 0; v < list.count; v++, p->count++) {
            if (p->names) {
                p->names[p->count] = info->name;
                p->values[p->count] = lc_pool_string(pool, list.values[v]);
            }
        }
    }
}

lc_provenance *lc_provenance_new(const lc_options *options, bool study, uint64_t digest,
                                 lc_pool *pool) {
    lc_provenance *p = LC_NEW(pool, lc_provenance, 1);
    if (!p)
        return NULL;
    p->version = lc_version();
    lc_format(p->data, sizeof p->data, "%016" PRIx64, digest);
    list_options(p, options, study, pool);
    p->names = LC_NEW(pool, const char *, p->count);
    p->values = LC_NEW(pool, const char *, p->count);
    if (!pool->failed)
        list_options(p, options, study, pool);
    return pool->failed ? NULL : p;
}

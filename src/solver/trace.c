#include "solver/trace.h"

#include <string.h>

#include "base/pool.h"

void lc_solver_list_add(lc_solver_list *list, const char *name) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->names[i], name) != 0 && kept + 1 < LC_COUNT(list->names))
            list->names[kept++] = list->names[i];
    list->names[kept] = name;
    list->count = kept + 1;
}

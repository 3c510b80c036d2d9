/* A grid's SPEC is refused with a message, or else gives each point a value. */
#include "study/grid.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *spec = strndup((const char *)bytes, size);
    require(spec != NULL);
    lc_grid grid = LC_EMPTY_GRID;
    lc_pool pool = {0};
    lc_error error = {0};
    if (lc_grid_parse(&grid, spec, &pool, &error)) {
        require(grid.axis_count == 1 && grid.point_count && grid.point_count <= LC_MAX_POINTS);
        for (size_t point = 0; point < grid.point_count; point++)
            require(*lc_grid_value(&grid, 0, point) != '\0');
    } else {
        require(has_message(&error));
    }
    lc_pool_free(&pool);
    free(spec);
    return 0;
}

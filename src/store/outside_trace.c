/* Another program's iterates, in the columns that --trace writes. Its objective is not read. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "store/outside.h"

/* Whole numbers up to here are exact, and fit a size_t. */
static const double MOST_COUNTED = 4e9;

/* b and w3, or b_2 and w3_2 for the second score. */
static bool is_coefficient(const char *name, size_t *j, size_t *score) {
    char *end = NULL;
    *j = *score = 0;
    if (name[0] == 'w' && name[1] >= '1' && name[1] <= '9')
        *j = strtoul(name + 1, &end, 10);
    else if (name[0] != 'b')
        return false;
    const char *rest = end ? end : name + 1;
    if (rest[0] != '_' || rest[1] < '1' || rest[1] > '9')
        return !*rest;
    *score = strtoul(rest + 1, &end, 10) - 1;
    return !*end;
}

/* The column of each coefficient, from 1. */
static size_t *place_coefficients(lc_iterates *it, const lc_sheet *sheet, lc_pool *pool,
                                  lc_error *error) {
    size_t count = 0, j, score;
    for (size_t c = 0; sheet->col_names && c < sheet->cols; c++) {
        if (is_coefficient(sheet->col_names[c], &j, &score)) {
            it->features = lc_max(it->features, lc_min(j, sheet->cols));
            it->scores = lc_max(it->scores, lc_min(score, sheet->cols) + 1);
            count++;
        }
    }
    bool whole = it->features && count == lc_product(it->scores, it->features + 1);
    size_t *column = LC_NEW(pool, size_t, count);
    for (size_t c = 0; column && whole && c < sheet->cols; c++) {
        if (is_coefficient(sheet->col_names[c], &j, &score)) {
            whole = !column[score * (it->features + 1) + j];
            column[score * (it->features + 1) + j] = c + 1;
        }
    }
    if (!whole)
        lc_error_set(error, LC_ERROR_INPUT,
                     "%s needs a header with each of b, w1, w2, ... once, as --trace writes it; "
                     "with many classes b_1, w1_1, ..., b_2, w1_2, ...",
                     it->path);
    else if (!column)
        (void)lc_fail_memory(error);
    return whole ? column : NULL;
}

/* A column that may be absent or empty; its values are NaN then. */
static bool read_column(const lc_iterates *it, const lc_sheet *sheet, const char *name,
                        double least, bool whole, double *values, lc_error *error) {
    size_t c = 0;
    while (c < sheet->cols && !lc_equal_ignoring_case(sheet->col_names[c], name))
        c++;
    const bool given = c < sheet->cols && *sheet->cells[(sheet->rows - 1) * sheet->cols + c];
    for (size_t i = 0; i < sheet->rows; i++) {
        values[i] = NAN;
        if (given && !lc_sheet_number(sheet, i * sheet->cols + c, it->path, &values[i], error))
            return false;
        if (given && (values[i] < least ||
                      (whole && (values[i] > MOST_COUNTED || values[i] != floor(values[i])))))
            return lc_fail(error, LC_ERROR_INPUT,
                           "%s: row %zu: %s is a %snumber from %g on, not %g", it->path, i + 1,
                           name, whole ? "whole " : "", least, values[i]);
    }
    return true;
}

static bool read_costs(lc_iterates *it, const lc_sheet *sheet, lc_pool *pool, lc_error *error) {
    const size_t n = it->count;
    double *iteration = LC_NEW(pool, double, 4 * n);
    it->part = LC_NEW(pool, size_t, n);
    if (pool->failed)
        return lc_fail_memory(error);
    double *seconds = iteration + n, *passes = seconds + n, *part = passes + n;
    if (!read_column(it, sheet, "iteration", 0, true, iteration, error) ||
        !read_column(it, sheet, "seconds", 0, false, seconds, error) ||
        !read_column(it, sheet, "passes", 0, false, passes, error) ||
        !read_column(it, sheet, "part", 1, true, part, error))
        return false;
    for (size_t i = 0; i < n; i++) {
        it->points[i].iteration = isnan(iteration[i]) ? i : (size_t)iteration[i];
        it->points[i].seconds = seconds[i];
        it->points[i].passes = passes[i];
        it->part[i] = isnan(part[i]) ? 0 : (size_t)part[i] - 1;
    }
    it->part = isnan(part[0]) ? NULL : it->part;
    return true;
}

/* Leaves the name to the caller. */
static bool from_sheet(lc_iterates *it, const lc_sheet *sheet, const char *path, lc_pool *pool,
                       lc_error *error) {
    *it = (lc_iterates){.path = path, .count = sheet->rows};
    const size_t *column = place_coefficients(it, sheet, pool, error);
    if (!column)
        return false;
    const size_t size = it->scores * (it->features + 1);
    double *theta = LC_NEW(pool, double, it->count *size);
    if (!(it->points = LC_NEW(pool, lc_trace_point, it->count)) || !theta)
        return lc_fail_memory(error);
    for (size_t i = 0; i < it->count; i++, theta += size) {
        it->points[i] = (lc_trace_point){
            .gradient_norm = NAN, .entered = LC_NO_ROW, .left = LC_NO_ROW, .theta = theta};
        for (size_t j = 0; j < size; j++)
            if (!lc_sheet_number(sheet, i * sheet->cols + column[j] - 1, path, &theta[j], error))
                return false;
    }
    return read_costs(it, sheet, pool, error);
}

bool lc_comparison_add_trace(lc_comparison *comparison, const char *name, const char *path,
                             lc_error *error) {
    lc_pool scratch = {0}, *pool = &comparison->pool;
    lc_iterates *iterates = LC_NEW(pool, lc_iterates, 1);
    const char *kept_name = lc_pool_string(pool, name), *kept_path = lc_pool_string(pool, path);
    if (pool->failed)
        return lc_fail_memory(error);
    lc_sheet sheet;
    const char *text = lc_read_whole(path, comparison->options, &scratch, error);
    const bool read = text && lc_sheet_parse(&sheet, text, path, &scratch, error) &&
                      from_sheet(iterates, &sheet, kept_path, pool, error);
    lc_pool_free(&scratch);
    iterates->name = kept_name;
    return read && lc_comparison_enter(comparison, iterates, error);
}

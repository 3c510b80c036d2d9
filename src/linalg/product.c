#include "linalg/product.h"

#include <gsl/gsl_cblas.h>

#include "base/pool.h"
#include "linalg/multiply.h"

enum {
    FLOPS_PER_THREAD = 1 << 22, /* below this, waking a thread costs more than it saves */
    TILE = 384,                 /* large enough that the BLAS's copying costs little */
    FEWEST_OWN_COLUMNS = 12,    /* with fewer, our own kernel's tiles are mostly empty */
    SMALL_TRIANGLE = 16,        /* a power of two */
    SLICE = 128                 /* the columns that a thread solves for at once */
};

typedef struct {
    const lc_deadline *deadline;
    double multiple;
    lc_array a, b, c;
    bool square;
} job;

bool lc_share_out(lc_team team, double flops, size_t count, lc_task *task, void *context) {
    const size_t worthwhile = (size_t)(flops / FLOPS_PER_THREAD);
    lc_parallel(lc_max(1, lc_min(team.threads, worthwhile)), count, task, context);
    return !lc_overdue(team.deadline);
}

static enum CBLAS_TRANSPOSE way(lc_array a) {
    return a.transposed ? CblasTrans : CblasNoTrans;
}

static size_t tiles(size_t n) {
    return (n + TILE - 1) / TILE;
}

void lc_multiply_by_blas(double multiple, lc_array a, lc_array b, lc_array c, bool upper) {
    const int rows = (int)c.rows, cols = (int)c.cols, depth = (int)a.cols;
    if (upper)
        cblas_dsyrk(CblasRowMajor, CblasUpper, way(a), rows, depth, multiple, a.data, (int)a.stride,
                    1, c.data, (int)c.stride);
    else if (cols == 1) /* as a matrix product, this would spend its time on copying A */
        cblas_dgemv(CblasRowMajor, way(a), a.transposed ? depth : rows, a.transposed ? rows : depth,
                    multiple, a.data, (int)a.stride, b.data, b.transposed ? 1 : (int)b.stride, 1,
                    c.data, (int)c.stride);
    else
        cblas_dgemm(CblasRowMajor, way(a), way(b), rows, cols, depth, multiple, a.data,
                    (int)a.stride, b.data, (int)b.stride, 1, c.data, (int)c.stride);
}

static void add_tile(void *context, size_t index, size_t worker) {
    (void)worker;
    const job *j = context;
    const size_t top = index / tiles(j->c.cols) * TILE, left = index % tiles(j->c.cols) * TILE;
    const size_t bottom = lc_min(top + TILE, j->c.rows), right = lc_min(left + TILE, j->c.cols);
    if (j->square && top > left)
        return;
    lc_multiplier *multiply = lc_multiply_by_avx512();
    if (!multiply || j->c.cols < FEWEST_OWN_COLUMNS)
        multiply = lc_multiply_by_blas;
    for (size_t k = 0; k < j->a.cols && !lc_overdue(j->deadline); k += TILE) {
        const size_t end = lc_min(k + TILE, j->a.cols);
        multiply(j->multiple, lc_subarray(j->a, top, bottom, k, end),
                 lc_subarray(j->b, k, end, left, right),
                 lc_subarray(j->c, top, bottom, left, right), j->square && top == left);
    }
}

static bool add(lc_team team, job j) {
    return lc_share_out(team, 2 * (double)(j.c.rows * j.c.cols) * (double)j.a.cols,
                        tiles(j.c.rows) * tiles(j.c.cols), add_tile, &j);
}

bool lc_add_product(lc_team team, double multiple, lc_array a, lc_array b, lc_array c) {
    return add(team, (job){team.deadline, multiple, a, b, c, false});
}

bool lc_add_square(lc_team team, double multiple, lc_array a, lc_array c) {
    return add(team, (job){team.deadline, multiple, a, lc_transposed(a), c, true});
}

/* The BLAS multiplies much faster than it solves, so it solves only small triangles. As in a
 * recursion by halves, each run of 2ᵏ of them is then taken out of the next run at once. */
static void solve_slice(void *context, size_t index, size_t worker) {
    (void)worker;
    const job *j = context;
    const size_t n = j->b.rows, left = index * SLICE, right = lc_min(left + SLICE, j->b.cols);
    const bool down = j->a.transposed;
    for (size_t done = 0; done < n && !lc_overdue(j->deadline);) {
        const size_t size = lc_min(SMALL_TRIANGLE, n - done), top = down ? done : n - done - size;
        cblas_dtrsm(CblasRowMajor, CblasLeft, CblasUpper, way(j->a), CblasNonUnit, (int)size,
                    (int)(right - left), 1, lc_at(j->a, top, top), (int)j->a.stride,
                    lc_at(j->b, top, left), (int)j->b.stride);
        done += size;
        const size_t run = done & -done, next = lc_min(run, n - done);
        const size_t from = down ? done - run : n - done, to = down ? done : n - done - next;
        if (next)
            lc_add_product((lc_team){1, j->deadline}, -1,
                           lc_subarray(j->a, to, to + next, from, from + run),
                           lc_subarray(j->b, from, from + run, left, right),
                           lc_subarray(j->b, to, to + next, left, right));
    }
}

bool lc_solve_triangle(lc_team team, lc_array r, lc_array b) {
    return lc_share_out(team, (double)(b.rows * b.rows) * (double)b.cols,
                        (b.cols + SLICE - 1) / SLICE, solve_slice,
                        &(job){.deadline = team.deadline, .a = r, .b = b});
}

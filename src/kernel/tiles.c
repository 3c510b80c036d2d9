/* The kernel's values in double precision, a tile at a time. Dot products come from a matrix
 * product, and distances from ‖x − z‖² = ‖x‖² + ‖z‖² − 2 x·z wherever that keeps its digits. */
#include "linalg/simd.h"

#include <gsl/gsl_cblas.h>

#include "kernel/whole.h"
#include "linalg/sigmoid.h"
#include "linalg/vector.h"

enum {
    TILE = 512, /* large enough that copying the rows costs little */
    MOST_HEIGHT = 1024,
    TILE_VALUES = 1 << 20, /* wide rows make a tile shorter, which bounds a thread's memory */
    NARROW = 24,           /* up to so many features, subtracting rows beats a matrix product */
    SPARSE = 16,           /* a stored entry costs about this many of a matrix product's */
    SCATTERED = 8,         /* sparse rows that are multiplied at once, if there is room */
    LANES = 32
};

/* The formula errs by ε (‖x‖² + ‖z‖²). That shows in the kernel's value only if it is many times
 * both the distance and 1/γ. */
static const double CANCELLATION = 8;

typedef struct {
    double *a, *b; /* the tile's rows, dense; if b is sparse, a few of a, and all entries of b */
    double *a_squares, *b_squares;         /* ‖row‖² */
    double *values;                        /* TILE apart */
    float *whole_a, *whole_b, *whole_dots; /* in their place, for whole numbers */
} workspace;

typedef struct {
    const lc_kernel *kernel;
    const lc_deadline *deadline;
    lc_points a, b;
    size_t tile, height; /* a tile's columns and rows */
    bool dense, square, whole;
    double shift;                   /* of whole numbers */
    size_t *shifted, shifted_count; /* sparse: the columns whose origin is not 0 */
    size_t lanes;                   /* sparse: the rows scattered at once */
    size_t width;
    const double *beta; /* NULL where `out` is K itself */
    double *out;
    workspace *spaces;
} job;

typedef struct {
    size_t first, count;
} range;

bool lc_kernel_prefers_dense(const lc_matrix *x) {
    return !x->start || x->cols <= NARROW || lc_matrix_entries(x) * SPARSE >= x->rows * x->cols;
}

LC_VECTORISED(void, lc_kernel_features,
              (const lc_kernel *kernel, const lc_matrix *x, size_t row, double *z),
              (kernel, x, row, z)) {
    if (x->start)
        lc_matrix_row(x, row, z);
    const double *from = x->start ? z : x->values + row * x->cols;
    const double *origin = kernel->origin, *factor = kernel->factor;
    const size_t d = x->cols;
#pragma omp simd
    for (size_t j = 0; j < d; j++)
        z[j] = (from[j] - origin[j]) * factor[j];
}

static void pack(const job *j, lc_points points, range r, double *rows, double *squares) {
    const size_t d = points.x->cols;
    for (size_t i = 0; i < r.count; i++) {
        lc_kernel_features(j->kernel, points.x, lc_point(points, r.first + i), rows + i * d);
        squares[i] = lc_dot(d, rows + i * d, rows + i * d);
    }
}

static void pack_whole(const job *j, lc_points points, range r, float *rows, double *squares) {
    const size_t d = points.x->cols;
    for (size_t i = 0; i < r.count; i++)
        squares[i] = lc_whole_row(d, points.x->values + lc_point(points, r.first + i) * d, j->shift,
                                  rows + i * d);
}

/* ---- A tile's dot products or distances, in five ways ---- */

static void whole_dots(const job *j, const workspace *w, range rows, range cols) {
    const int d = (int)j->b.x->cols;
    pack_whole(j, j->b, cols, w->whole_b, w->b_squares);
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)rows.count, (int)cols.count, d, 1,
                w->whole_a, d, w->whole_b, d, 0, w->whole_dots, TILE);
}

/* −γ ‖x − z‖², for the z that are the columns of b. */
static LC_VECTORISED(void, subtract_rows,
                     (size_t d, const double *x, const double *b, size_t count, double gamma,
                      double *out),
                     (d, x, b, count, gamma, out)) {
    for (size_t first = 0; first < count; first += LANES) {
        double sum[LANES] = {0};
        for (size_t c = 0; c < d; c++)
            UNROLLED(size_t part = 0; part < LANES; part += 8) {
#pragma omp simd
                for (size_t k = part; k < part + 8; k++) {
                    const double difference = x[c] - b[c * TILE + first + k];
                    sum[k] += difference * difference;
                }
            }
#pragma omp simd
        for (size_t k = 0; k < LANES; k++)
            out[first + k] = -gamma * sum[k];
    }
}

static void narrow_exponents(const job *j, const workspace *w, range rows, range cols) {
    const size_t d = j->b.x->cols;
    double z[NARROW];
    for (size_t k = 0; k < cols.count; k++) {
        lc_kernel_features(j->kernel, j->b.x, lc_point(j->b, cols.first + k), z);
        for (size_t c = 0; c < d; c++)
            w->b[c * TILE + k] = z[c];
    }
    for (size_t i = 0; i < rows.count; i++)
        subtract_rows(d, w->a + i * d, w->b, cols.count, j->kernel->gamma, w->values + i * TILE);
}

static void dense_dots(const job *j, const workspace *w, range rows, range cols) {
    const int d = (int)j->b.x->cols, stride = d ? d : 1;
    pack(j, j->b, cols, w->b, w->b_squares);
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)rows.count, (int)cols.count, d, 1,
                w->a, stride, w->b, stride, 0, w->values, TILE);
}

static double seen(const lc_kernel *kernel, size_t column, double x) {
    return (x - kernel->origin[column]) * kernel->factor[column];
}

/* Writes a row into z, whose columns are `lanes` apart and otherwise 0, and returns its square; or
 * takes it out again. */
static double scatter(const job *j, size_t row, bool erase, double *z) {
    const lc_entries x = lc_entries_of(j->a.x, row);
    double square = 0;
    for (size_t s = 0; s < j->shifted_count; s++)
        z[j->shifted[s] * j->lanes] = seen(j->kernel, j->shifted[s], 0);
    for (size_t e = 0; e < x.count; e++) {
        const size_t c = lc_entry_column(x, e);
        const double value = z[c * j->lanes] = erase ? 0 : seen(j->kernel, c, x.values[e]);
        square += j->kernel->origin[c] == 0 ? value * value : 0;
    }
    for (size_t s = 0; s < j->shifted_count; s++)
        square += z[j->shifted[s] * j->lanes] * z[j->shifted[s] * j->lanes];
    return square;
}

/* One sparse row's dot products with the rows that are scattered side by side in z. */
static LC_VECTORISED(void, gather,
                     (size_t count, const double *x, const uint32_t *index, size_t lanes,
                      const double *z, double *dots),
                     (count, x, index, lanes, z, dots)) {
    lc_quad low = {0}, high = {0};
    for (size_t e = 0; lanes == SCATTERED && e < count; e++) {
        const lc_quad *column = (const lc_quad *)(z + index[e] * lanes);
        low += x[e] * column[0];
        high += x[e] * column[1];
    }
    *(lc_quad *)dots = low;
    *(lc_quad *)(dots + 4) = high;
    for (size_t e = 0; lanes == 1 && e < count; e++)
        *dots += x[e] * z[index[e]];
}

static void sparse_dots(const job *j, const workspace *w, range rows, range cols) {
    const lc_matrix *x = j->b.x;
    for (size_t k = 0, stored = 0; k < cols.count; k++) {
        const size_t row = lc_point(j->b, cols.first + k), first = stored;
        for (size_t e = x->start[row]; e < x->start[row + 1]; e++)
            w->b[stored++] = seen(j->kernel, x->index[e], x->values[e]);
        w->b_squares[k] = lc_dot(stored - first, w->b + first, w->b + first);
    }
    for (size_t top = 0; top < rows.count; top += j->lanes) {
        const size_t height = lc_min(j->lanes, rows.count - top);
        for (size_t i = 0; i < height; i++)
            w->a_squares[top + i] =
                scatter(j, lc_point(j->a, rows.first + top + i), false, w->a + i);
        for (size_t k = 0, stored = 0; k < cols.count; k++) {
            const size_t *start = x->start + lc_point(j->b, cols.first + k);
            double dots[SCATTERED];
            gather(start[1] - *start, w->b + stored, x->index + *start, j->lanes, w->a, dots);
            stored += start[1] - *start;
            for (size_t i = 0; i < height; i++)
                w->values[(top + i) * TILE + k] = dots[i];
        }
        for (size_t i = 0; i < height; i++)
            scatter(j, lc_point(j->a, rows.first + top + i), true, w->a + i);
    }
}

static void look_up(const job *j, const workspace *w, range rows, range cols) {
    for (size_t i = 0; i < rows.count; i++)
        for (size_t k = 0; k < cols.count; k++)
            w->values[i * TILE + k] =
                lc_matrix_get(j->a.x, lc_point(j->a, rows.first + i),
                              j->kernel->column[lc_point(j->b, cols.first + k)]);
}

/* ---- From those to the kernel's values ---- */

/* Replaces dot products by −γ ‖x − z‖², or by 1 where that would cancel. Returns how many would. */
static LC_VECTORISED(double, to_exponents,
                     (size_t count, double gamma, double square, const double *squares, double *v),
                     (count, gamma, square, squares, v)) {
    double cancelled = 0;
#pragma omp simd reduction(+ : cancelled)
    for (size_t k = 0; k < count; k++) {
        const double size = gamma * (square + squares[k]), exponent = 2 * gamma * v[k] - size;
        const double capped = exponent < 0 ? exponent : 0;
        const double lost = size <= CANCELLATION * (1 - capped) ? 0 : 1;
        v[k] = lost > 0 ? 1 : capped;
        cancelled += lost;
    }
    return cancelled;
}

static LC_VECTORISED(void, to_powers, (size_t count, const lc_kernel *kernel, double *v),
                     (count, kernel, v)) {
    const double gamma = kernel->gamma, coef0 = kernel->coef0;
    double base[TILE];
#pragma omp simd
    for (size_t k = 0; k < count; k++)
        v[k] = base[k] = gamma * v[k] + coef0;
    for (size_t power = 1; power < kernel->degree; power++)
#pragma omp simd
        for (size_t k = 0; k < count; k++)
            v[k] *= base[k];
}

static bool is_narrow(const job *j) {
    return j->kernel->kind == LC_KERNEL_RBF && j->b.x->cols <= NARROW;
}

static void finish_row(const job *j, const workspace *w, range rows, size_t i, range cols,
                       double *v) {
    const lc_kernel *kernel = j->kernel;
    if (kernel->kind == LC_KERNEL_POLY)
        to_powers(cols.count, kernel, v);
    if (kernel->kind != LC_KERNEL_RBF)
        return;
    if (j->whole)
        lc_whole_distances(cols.count, -kernel->gamma * *kernel->factor * *kernel->factor,
                           w->a_squares[i], w->b_squares, w->whole_dots + i * TILE, v);
    else if (!is_narrow(j) &&
             to_exponents(cols.count, kernel->gamma, w->a_squares[i], w->b_squares, v) > 0)
        for (size_t k = 0; k < cols.count; k++)
            if (v[k] > 0)
                v[k] = -kernel->gamma * lc_kernel_distance(kernel, j->a.x,
                                                           lc_point(j->a, rows.first + i), j->b.x,
                                                           lc_point(j->b, cols.first + k));
    lc_exp_negative(cols.count, v);
}

/* ---- The tiles ---- */

static void use_row(const job *j, size_t row, range cols, const double *v) {
    const size_t n = j->b.count;
    for (size_t s = 0; j->beta && s < j->width; s++)
        j->out[s * j->a.count + row] += lc_dot(cols.count, v, j->beta + s * n + cols.first);
    if (!j->beta)
        lc_copy(cols.count, v, j->out + row * n + cols.first);
}

static void mirror(const job *j, range rows, range cols, const double *values) {
    for (size_t k = 0; k < cols.count; k++)
        for (size_t i = 0; i < lc_min(rows.count, cols.first + k - rows.first); i++)
            j->out[(cols.first + k) * j->b.count + rows.first + i] = values[i * TILE + k];
}

static void begin_tile(const job *j, const workspace *w, range rows, range cols) {
    if (j->kernel->kind == LC_KERNEL_PRECOMPUTED)
        look_up(j, w, rows, cols);
    else if (is_narrow(j))
        narrow_exponents(j, w, rows, cols);
    else if (j->whole)
        whole_dots(j, w, rows, cols);
    else if (j->dense)
        dense_dots(j, w, rows, cols);
    else
        sparse_dots(j, w, rows, cols);
}

static void do_strip(void *context, size_t index, size_t worker) {
    const job *j = context;
    const workspace *w = &j->spaces[worker];
    const range rows = {index * j->height, lc_min(j->height, j->a.count - index * j->height)};
    if (lc_overdue(j->deadline))
        return;
    if (j->whole)
        pack_whole(j, j->a, rows, w->whole_a, w->a_squares);
    else if (j->dense)
        pack(j, j->a, rows, w->a, w->a_squares);
    for (size_t first = j->square ? rows.first : 0; first < j->b.count && !lc_overdue(j->deadline);
         first += j->tile) {
        const range cols = {first, lc_min(j->tile, j->b.count - first)};
        begin_tile(j, w, rows, cols);
        for (size_t i = 0; i < rows.count; i++) {
            double *v = w->values + (j->whole && !j->square ? 0 : i * TILE);
            finish_row(j, w, rows, i, cols, v);
            use_row(j, rows.first + i, cols, v);
        }
        if (j->square)
            mirror(j, rows, cols, w->values);
    }
}

static size_t longest_row(lc_points points) {
    const size_t *start = points.x->start;
    size_t longest = 0;
    for (size_t i = 0; i < points.count; i++)
        longest = lc_max(longest, start[lc_point(points, i) + 1] - start[lc_point(points, i)]);
    return longest;
}

/* A tall tile spreads the cost of copying long rows, but a few strips keep the threads at work. */
static void shape_tiles(job *j, size_t length) {
    const size_t affordable = lc_max(2, TILE_VALUES / (length + 1));
    const size_t useful = lc_max(TILE / 4, lc_min(2 * length, j->a.count / 4 + 1));
    j->tile = lc_min(TILE, affordable / 2);
    j->height = lc_min(lc_min(affordable, MOST_HEIGHT), j->square || !j->dense ? TILE / 2 : useful);
}

static workspace new_workspace(const job *j, size_t length, lc_pool *pool) {
    const size_t height = lc_min(j->height, j->a.count), width = lc_min(j->tile, j->b.count);
    workspace w = {.a_squares = LC_NEW(pool, double, height),
                   .b_squares = LC_NEW(pool, double, TILE),
                   .values = LC_NEW(pool, double, j->whole && !j->square ? TILE : height * TILE)};
    if (j->whole) {
        w.whole_a = LC_NEW(pool, float, height *length);
        w.whole_b = LC_NEW(pool, float, width *length);
        w.whole_dots = LC_NEW(pool, float, height *TILE);
    } else {
        w.a = LC_NEW(pool, double, j->dense ? height *length : j->lanes * j->b.x->cols);
        w.b = LC_NEW(pool, double, (is_narrow(j) ? TILE : width) * length);
    }
    return w;
}

static bool run(lc_team team, job j) {
    const bool given = j.kernel->kind == LC_KERNEL_PRECOMPUTED;
    const size_t d = given ? 0 : j.b.x->cols;
    const bool sparse = !given && !lc_kernel_prefers_dense(j.b.x);
    const size_t length = sparse ? longest_row(j.b) : d;
    j.deadline = team.deadline;
    j.dense = !given && !sparse;
    j.whole = j.kernel->kind == LC_KERNEL_RBF && !is_narrow(&j) &&
              lc_is_whole(j.kernel, j.a, j.b, &j.shift);
    j.lanes = sparse && d * SCATTERED <= 2 * (size_t)TILE_VALUES ? SCATTERED : 1;
    shape_tiles(&j, length);
    const size_t strips = (j.a.count + j.height - 1) / j.height;
    team.threads = lc_min(team.threads, strips);

    lc_pool pool = {0};
    j.shifted = LC_NEW(&pool, size_t, length);
    for (size_t c = 0; sparse && j.shifted && c < d && j.shifted_count < length; c++)
        if (j.kernel->origin[c] != 0)
            j.shifted[j.shifted_count++] = c;
    j.spaces = LC_NEW(&pool, workspace, team.threads);
    for (size_t t = 0; j.spaces && t < team.threads; t++)
        j.spaces[t] = new_workspace(&j, length, &pool);
    const double flops = (double)j.a.count * (double)j.b.count * (double)(2 * length + 50);
    const bool ok = !pool.failed && lc_share_out(team, flops, strips, do_strip, &j);
    lc_pool_free(&pool);
    return ok;
}

bool lc_kernel_matrix(const lc_kernel *kernel, lc_team team, lc_points a, lc_points b, double *k) {
    return run(team, (job){.kernel = kernel, .a = a, .b = b, .out = k});
}

bool lc_kernel_square(const lc_kernel *kernel, lc_team team, lc_points a, double *k) {
    return run(team, (job){.kernel = kernel, .a = a, .b = a, .square = true, .out = k});
}

bool lc_kernel_product(const lc_kernel *kernel, lc_team team, lc_points a, lc_points b,
                       size_t width, const double *beta, double *out) {
    lc_zero(width * a.count, out);
    return run(team,
               (job){.kernel = kernel, .a = a, .b = b, .width = width, .beta = beta, .out = out});
}

/* Whole passes. Each thread takes one fixed range of rows and their sums are added in order, so
 * the same thread count gives the same bits. */
#include "linalg/simd.h"

#include <float.h>
#include <math.h>

#include "base/threads.h"
#include "linalg/block.h"
#include "linalg/sketch.h"
#include "linalg/vector.h"

enum {
    WORK_BETWEEN_LOOKS = 1 << 26, /* at the deadline, in multiplications */
    BLOCK_ENTRIES = 1 << 13,      /* a block is read twice, so it should stay in the cache */
    NEAREST_ENTRIES = 1 << 10,   /* or in the first-level one, where that holds enough dense rows */
    ENTRIES_PER_THREAD = 1 << 16 /* below this, waking a thread costs more than it saves */
};

typedef struct {
    double *scores, *sums, *bias_sums, *centred;
    double total;
} share;

struct lc_design_work {
    double *w; /* the pass's weights, scaled, in the kernels' layout */
    double *biases;
    share *shares;
    double rows_read;
};

typedef struct {
    const lc_design *design;
    const lc_block_kernels *kernels;
    size_t width, share_count, block_rows;
    const double *w; /* scaled, in the kernels' layout; or NULL */
    lc_block_rule *rule;
    const void *context;
    bool combines;
} pass;

/* With many vectors the weights are the larger load, and a block shares them among more rows. */
static size_t block_rows(const lc_design *design, size_t width) {
    const size_t length = (size_t)lc_design_row_length(design);
    const bool nearest = width == 1 && !design->x->start && 16 * length <= NEAREST_ENTRIES;
    const size_t fitting = (nearest ? NEAREST_ENTRIES : BLOCK_ENTRIES * lc_min(width, 4)) / length;
    return lc_min(LC_BLOCK_ROWS, lc_max(1, fitting / 8) * 8);
}

bool lc_design_prepare(lc_design *design, size_t width, size_t threads, lc_pool *pool) {
    const size_t weights = lc_product(lc_max(2, width), design->x->cols); /* 2 for the moments */
    const size_t centred =
        width > 1 && !design->x->start ? block_rows(design, width) * design->x->cols : 0;
    struct lc_design_work *work = LC_NEW(pool, struct lc_design_work, 1);
    share *shares = LC_NEW(pool, share, threads);
    if (!work || !shares)
        return false;
    *work = (struct lc_design_work){LC_NEW(pool, double, weights), LC_NEW(pool, double, width),
                                    shares, 0};
    for (size_t s = 0; s < threads; s++)
        shares[s] =
            (share){LC_NEW(pool, double, width *LC_BLOCK_ROWS), LC_NEW(pool, double, weights),
                    LC_NEW(pool, double, width), LC_NEW(pool, double, centred), 0};
    design->threads = threads;
    design->work = work;
    return !pool->failed;
}

static void tally_row(lc_entries row, double *restrict reach, double *restrict squares) {
    for (size_t e = 0; row.index && e < row.count; e++) {
        reach[row.index[e]] = lc_larger(reach[row.index[e]], fabs(row.values[e]));
        squares[row.index[e]] += row.values[e] * row.values[e];
    }
    if (row.index)
        return;
#pragma omp simd
    for (size_t j = 0; j < row.count; j++) {
        reach[j] = lc_larger(reach[j], fabs(row.values[j]));
        squares[j] += row.values[j] * row.values[j];
    }
}

bool lc_design_over(const lc_matrix *x, const lc_design *like, size_t width, lc_design *design,
                    lc_pool *pool) {
    const size_t p = x->cols + 1;
    double *zeros = LC_NEW(pool, double, p), *ones = LC_NEW(pool, double, p);
    double *reach = LC_NEW(pool, double, p), *spread = LC_NEW(pool, double, p);
    *design = (lc_design){
        x, NULL, x->rows, p, zeros, ones, true, reach, spread, reach, .deadline = like->deadline};
    if (!lc_design_prepare(design, width, like->threads, pool))
        return false;
    for (size_t i = 0; i < x->rows; i++)
        tally_row(lc_entries_of(x, i), reach + 1, spread + 1);
    for (size_t j = 0; j < p; j++) {
        ones[j] = 1;
        spread[j] = sqrt(spread[j] / (double)x->rows);
    }
    reach[0] = spread[0] = 1;
    return true;
}

double lc_design_row_length(const lc_design *design) {
    return 1 + (double)lc_matrix_entries(design->x) / (double)design->x->rows;
}

double *lc_design_rows_read(const lc_design *design) {
    return &design->work->rows_read;
}

static LC_VECTORISED(void, add_biases,
                     (size_t count, size_t width, const double *biases, double *scores),
                     (count, width, biases, scores)) {
    const double only = *biases;
#pragma omp simd
    for (size_t i = 0; i < (width == 1 ? count : 0); i++)
        scores[i] += only;
    for (size_t i = 0; width > 1 && i < count; i++, scores += width)
#pragma omp simd
        for (size_t k = 0; k < width; k++)
            scores[k] += biases[k];
}

static LC_VECTORISED(void, sum_columns, (size_t count, size_t width, const double *u, double *sums),
                     (count, width, u, sums)) {
    double only = 0;
#pragma omp simd reduction(+ : only)
    for (size_t i = 0; i < (width == 1 ? count : 0); i++)
        only += u[i];
    *sums += only;
    for (size_t i = 0; width > 1 && i < count; i++, u += width)
#pragma omp simd
        for (size_t k = 0; k < width; k++)
            sums[k] += u[k];
}

static void run_share(void *context, size_t index, size_t worker) {
    (void)worker;
    const pass *p = context;
    const lc_design *design = p->design;
    share *own = &design->work->shares[index];
    const size_t width = p->width, end = design->rows * (index + 1) / p->share_count;
    const size_t length = (size_t)lc_design_row_length(design);
    size_t work = 0;
    double *scores = own->scores, total = 0;
    if (p->combines) {
        lc_zero(width * design->x->cols, own->sums);
        lc_zero(width, own->bias_sums);
    }
    for (size_t first = design->rows * index / p->share_count; first < end;
         first += p->block_rows) {
        if (width > 1 && (work += p->block_rows * width * length) > WORK_BETWEEN_LOOKS) {
            work = 0;
            if (lc_overdue(design->deadline)) {
                total = NAN;
                break;
            }
        }
        const size_t count = lc_min(p->block_rows, end - first);
        const bool next_adjoins = !design->pick && first + 2 * count <= design->rows;
        const lc_block block = {
            design, first, count, width, p->w && p->combines && next_adjoins, own->centred};
        if (p->w) {
            p->kernels->scores(&block, p->w, scores);
            add_biases(block.count, width, design->work->biases, scores);
        }
        total += p->rule(p->context, first, block.count, scores);
        if (!p->combines)
            continue;
        p->kernels->combine(&block, scores, own->sums);
        sum_columns(block.count, width, scores, own->bias_sums);
    }
    own->total = total;
}

/* By the vector instructions that a row takes. Adding up a vector's lanes takes about four, and a
 * lane across is half as dear again, unless there are enough to fill whole tiles. */
static const lc_block_kernels *kernels_for(const lc_matrix *x, size_t width) {
    if (x->start)
        return &lc_sparse_kernels;
    const size_t along = width * ((x->cols + 7) / 8 + 4);
    const size_t across = x->cols * ((width + 7) / 8) * (width < 32 ? 3 : 2) / 2;
    const lc_block_kernels *kinds = lc_avx512_kernels() ? lc_avx512_kernels() : lc_dense_kernels;
    return kinds + (width > 1 && across < along ? LC_ACROSS : LC_ALONG);
}

static size_t shares_for(const lc_design *design, size_t width) {
    const size_t entries = design->rows * (size_t)lc_design_row_length(design) * width;
    return lc_max(1, lc_min(design->threads, entries / ENTRIES_PER_THREAD));
}

/* Between the caller's vectors, which have their bias first, and the kernels' layout. Features go
 * in tiles, so that each side is read or written only once. */
static void rearrange(const pass *p, const double *factor, bool inwards, const double *from,
                      double *to) {
    enum { TILE = 64 };
    const size_t d = p->design->x->cols, tile = p->kernels->interleaved && p->width > 1 ? TILE : d;
    const size_t k_step = p->kernels->interleaved ? 1 : d;
    const size_t j_step = p->kernels->interleaved ? p->width : 1;
    for (size_t first = 0; first < d; first += tile)
        for (size_t k = 0, end = lc_min(d, first + tile); k < p->width; k++) {
            const size_t theirs = k * (d + 1) + 1, ours = k * k_step;
            for (size_t j = first; inwards && j < end; j++)
                to[ours + j * j_step] = from[theirs + j] * factor[j];
            for (size_t j = first; !inwards && j < end; j++)
                to[theirs + j] = from[ours + j * j_step] * factor[j];
        }
}

double lc_design_pass(const lc_design *design, size_t width, const double *v, lc_block_rule *rule,
                      const void *context, double *out) {
    const size_t d = design->x->cols;
    const bool sketched = design->sketch && width == 1;
    const double *factor = sketched ? design->sketch->unit : design->factor;
    pass p = {.design = design,
              .kernels = sketched ? &lc_sketch_kernels : kernels_for(design->x, width),
              .width = width,
              .share_count = shares_for(design, width),
              .block_rows = block_rows(design, width),
              .rule = rule,
              .context = context,
              .combines = out != NULL};
    struct lc_design_work *work = design->work;
    const bool as_they_are = width == 1 && design->plain && !sketched;
    p.w = !v ? NULL : as_they_are ? v + 1 : work->w;
    for (size_t k = 0; v && k < width; k++)
        work->biases[k] = v[k * design->cols];
    if (v && !as_they_are)
        rearrange(&p, factor, true, v, work->w);
    if (v && sketched)
        lc_sketch_take_weights(design, work->w);

    lc_parallel(p.share_count, p.share_count, run_share, &p);

    share *all = work->shares;
    for (size_t s = 1; s < p.share_count; s++) {
        all->total += all[s].total;
        if (out) {
            lc_axpy(width * d, 1, all[s].sums, all->sums);
            lc_axpy(width, 1, all[s].bias_sums, all->bias_sums);
        }
    }
    for (size_t k = 0; out && k < width; k++)
        out[k * design->cols] = all->bias_sums[k];
    if (out && as_they_are)
        lc_copy(d, all->sums, out + 1);
    else if (out)
        rearrange(&p, factor, false, all->sums, out);
    work->rows_read += (double)design->rows;
    return all->total;
}

typedef struct {
    size_t width;
    const double *from;
    double *to;
} transfer;

static double store(const void *context, size_t first, size_t count, double *scores) {
    const transfer *t = context;
    lc_copy(count * t->width, scores, t->to + first * t->width);
    return 0;
}

static double load(const void *context, size_t first, size_t count, double *scores) {
    const transfer *t = context;
    lc_copy(count * t->width, t->from + first * t->width, scores);
    return 0;
}

bool lc_design_scores(const lc_design *design, size_t width, const double *v, double *scores) {
    return lc_design_pass(design, width, v, store, &(transfer){.width = width, .to = scores},
                          NULL) == 0;
}

void lc_design_combine(const lc_design *design, size_t width, const double *u, double *out) {
    lc_design_pass(design, width, NULL, load, &(transfer){.width = width, .from = u}, out);
}

typedef struct {
    const lc_design *design;
    const double *u;
    size_t share_count;
} moments;

static void add_moments(void *context, size_t index, size_t worker) {
    (void)worker;
    const moments *m = context;
    share *own = &m->design->work->shares[index];
    const size_t n = m->design->rows;
    double mass = 0;
    lc_zero(2 * m->design->x->cols, own->sums);
    for (size_t i = n * index / m->share_count; i < n * (index + 1) / m->share_count; i++) {
        lc_design_add_moments(m->design, i, m->u[i], own->sums);
        mass += m->u[i];
    }
    own->total = mass;
}

void lc_design_moments(const lc_design *design, const double *u, double *first, double *second) {
    moments m = {design, u, shares_for(design, 1)};
    lc_parallel(m.share_count, m.share_count, add_moments, &m);
    lc_zero(design->cols, first);
    lc_zero(design->cols, second);
    for (const share *s = design->work->shares; s < design->work->shares + m.share_count; s++) {
        second[0] = first[0] += s->total;
        for (size_t j = 0; j < design->x->cols; j++) {
            first[j + 1] += s->sums[2 * j];
            second[j + 1] += s->sums[2 * j + 1];
        }
    }
    design->work->rows_read += (double)design->rows;
}

double lc_design_score_noise(const lc_design *design, const double *v) {
    double terms = 0;
    for (size_t j = 0; j < design->cols; j++)
        terms += design->reach[j] * fabs(v[j]);
    /* The weights, the centring, the products and the sum each round once or a few times. */
    return 8 * DBL_EPSILON * terms;
}

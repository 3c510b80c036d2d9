/* Sparse data in which many columns have a single entry, as hashed features and small corpora do.
 *
 * Under ½‖w‖², the weights of the columns that only one row uses are in proportion to its entries z
 * there, so one column with the entry ‖z‖ stands for them all. A column that no row uses has the
 * weight 0. `auto` solves the problem on the columns that are left. */
#include <math.h>

#include "linalg/vector.h"
#include "solver/reduction.h"

typedef struct {
    lc_matrix x;
    uint32_t *place; /* of each feature among the new ones, from 1; 0 where it is unused */
    double *share;   /* w = share · u */
    bool done;
} merging;

static double entry_at(const lc_design *design, size_t e) {
    const uint32_t j = design->x->index[e];
    return (design->x->values[e] - design->centre[j]) * design->factor[j];
}

/* Places the columns that stay as they are. */
static void place_shared_columns(merging *m, const lc_problem *problem) {
    const lc_design *design = &problem->design;
    const lc_matrix *x = design->x;
    for (size_t i = 0; i < design->rows; i++) {
        const size_t row = lc_design_source(design, i);
        for (size_t e = x->start[row]; e < x->start[row + 1]; e++)
            m->place[x->index[e]] += m->place[x->index[e]] < 2;
    }
    for (size_t j = 0; j < x->cols; j++) {
        const bool stays = m->place[j] > 1;
        m->x.cols += stays;
        m->place[j] = stays ? (uint32_t)m->x.cols : 0;
        m->share[j] = stays;
    }
}

static void add_row(merging *m, const lc_design *design, size_t i) {
    const lc_matrix *x = design->x;
    const size_t row = lc_design_source(design, i), begin = x->start[row], end = x->start[row + 1];
    size_t count = m->x.start[i];
    double squares = 0;
    for (size_t e = begin; e < end; e++) {
        const double z = m->x.values[count] = entry_at(design, e);
        const uint32_t place = m->place[x->index[e]];
        m->x.index[count] = place - 1;
        count += place != 0;
        squares += place ? 0 : z * z;
    }
    if (squares > 0) {
        const double length = m->x.values[count] = sqrt(squares);
        m->x.index[count++] = (uint32_t)m->x.cols++;
        for (size_t e = begin; e < end; e++)
            if (!m->place[x->index[e]]) {
                m->place[x->index[e]] = (uint32_t)m->x.cols;
                m->share[x->index[e]] = entry_at(design, e) / length;
            }
    }
    m->x.start[i + 1] = count;
}

static bool set(void *state, lc_run *run) {
    merging *m = state;
    const lc_design *design = &run->problem->design;
    const size_t entries = lc_design_entries(design);
    m->x = (lc_matrix){.rows = design->rows,
                       .values = LC_NEW(run->pool, double, entries),
                       .start = LC_NEW(run->pool, size_t, design->rows + 1),
                       .index = LC_NEW(run->pool, uint32_t, entries)};
    m->place = LC_NEW(run->pool, uint32_t, design->x->cols);
    m->share = LC_NEW(run->pool, double, design->x->cols);
    if (run->pool->failed)
        return false;
    place_shared_columns(m, run->problem);
    for (size_t i = 0; i < design->rows; i++)
        add_row(m, design, i);
    *lc_design_rows_read(design) += (double)design->rows;
    return true;
}

static void project(const void *context, const lc_run *run, double *u) {
    const merging *m = context;
    const size_t p = run->problem->design.cols;
    for (const double *w = run->theta; w < run->theta + run->problem->size; w += p) {
        u[0] = w[0];
        for (size_t j = 1; j < p; j++)
            u[m->place[j - 1]] += m->share[j - 1] * w[j];
        u += m->x.cols + 1;
    }
}

static void lift(const void *context, const lc_run *run, const double *u) {
    const merging *m = context;
    const size_t p = run->problem->design.cols;
    for (double *w = run->theta; w < run->theta + run->problem->size; w += p) {
        w[0] = u[0];
        for (size_t j = 1; j < p; j++)
            w[j] = m->share[j - 1] * u[m->place[j - 1]];
        u += m->x.cols + 1;
    }
}

static lc_step iterate(void *state, lc_run *run) {
    merging *m = state;
    if (m->done)
        return LC_STOPPED;
    m->done = true;
    return lc_solve_reduced(&(lc_reduction){&m->x, m, project, lift}, run->options->fit.tol, run);
}

/* At least 2 · columns − entries columns are rare. The reduced problem has no more of them than
 * rows, and so is not reduced again. */
static bool fits(const lc_problem *problem) {
    const lc_matrix *x = problem->design.x;
    return x->start && lc_is_penalised(problem) &&
           2 * x->cols > lc_matrix_entries(x) + x->rows + x->cols / 4;
}

const lc_solver lc_rare_columns = {.name = "rare-columns",
                                   .losses = 1 << LC_QUADRATIC | 1 << LC_SMOOTH | 1 << LC_HINGE,
                                   .solves = LC_SOLVES_SMOOTH | LC_SOLVES_HARD_MARGIN,
                                   .polishes = true,
                                   .max_iter = 2,
                                   .fits = fits,
                                   .state_size = sizeof(merging),
                                   .set = set,
                                   .iterate = iterate};

#include "solver/face_system.h"

#include <gsl/gsl_cblas.h>
#include <math.h>
#include <string.h>

#include "linalg/cholesky.h"
#include "linalg/vector.h"
#include "problem/objective.h"

enum { LARGEST_FACTORED_FACE = 1000, MOST_CG_STEPS = 200 };

/* A Gram matrix is formed so many times faster, for each multiplication, than a product. */
static const double GRAM_SPEEDUP = 16, USUAL_CG_STEPS = 20;

/* Keeps a face with dependent columns solvable; its long step then ends where a weight is zero. */
static const double LEAST_DAMPING = 1e-13;

/* Below this, damping hardly shortens a step. */
static const double FIRST_DAMPING = 1e-6;

/* So few multiplications take a few hundredths of a second, however sparse the data. */
static const double SLIGHT_WORK = 1e9;

/* out = H v for one block of H. */
static void multiply_block(const lc_face_system *system, const double *v, double *out) {
    const lc_problem *problem = system->hessian->problem;
    if (!system->matrix) {
        lc_hessian_product(system->hessian, v, out);
        return;
    }
    const size_t order = lc_hessian_order(problem);
    cblas_dsymv(CblasRowMajor, CblasUpper, (int)order, problem->cost, system->matrix, (int)order, v,
                1, 0, out, 1);
    for (size_t j = 0; problem->penalty.l2 > 0 && j < order; j++)
        out[j] += lc_is_bias(problem, j) ? 0 : problem->penalty.l2 * v[j];
}

void lc_face_system_multiply(const lc_face_system *system, const double *v, double *out) {
    const lc_problem *problem = system->hessian->problem;
    const size_t block = system->matrix ? lc_hessian_order(problem) : problem->size;
    for (size_t start = 0; start < problem->size; start += block)
        multiply_block(system, v + start, out + start);
}

/* The vectors of conjugate gradients hold the members alone. */
static void multiply_on_face(const void *context, const double *v, double *out) {
    const lc_face_system *system = context;
    const size_t *members = system->members;
    if (system->selected) {
        lc_hessian_product(&(lc_hessian){&system->face, system->hessian->curvature}, v, out);
    } else {
        lc_zero(lc_hessian_order(system->hessian->problem), system->spread);
        for (size_t i = 0; i < system->count; i++)
            system->spread[members[i]] = v[i];
        multiply_block(system, system->spread, system->product);
        for (size_t i = 0; i < system->count; i++)
            out[i] = system->product[members[i]];
    }
    for (size_t i = 0; i < system->count; i++)
        out[i] += system->damping * system->diagonal[members[i]] * v[i];
}

/* The diagonal is taken about the weighted mean row, which sets each weight free of its bias. */
static void divide_by_diagonal(const void *context, const double *v, double *out) {
    const lc_face_system *system = context;
    const size_t p = system->hessian->problem->design.cols, count = system->count;
    lc_copy(count, v, out);
    for (size_t first = 0, end = 1; first < count; first = end++) {
        if (system->members[count - 1] < system->members[first] + p)
            end = count;
        while (end < count && system->members[end] < system->members[first] + p)
            end++;
        lc_solve_diagonal(end - first, system->mean + first, system->inverse + first, out + first);
    }
}

static bool matrix_is_slight(const lc_problem *problem) {
    const double order = (double)lc_hessian_order(problem);
    const double height = (double)lc_hessian_root(&(lc_hessian){problem, NULL}).rows;
    return (height + order) * order * order <= SLIGHT_WORK;
}

static bool may_have_matrix(const lc_problem *problem) {
    const double order = (double)lc_hessian_order(problem);
    const double entries = (double)problem->design.rows * lc_design_row_length(&problem->design);
    return matrix_is_slight(problem) ||
           (order * order < 4 * entries && lc_hessian_affordable(problem));
}

static void take_matrix(lc_face_system *system) {
    const lc_problem *problem = system->hessian->problem;
    system->matrix = system->room;
    system->lazy = !lc_is_quadratic(problem) && lc_hessian_work(problem) > LC_SMALL_WORK;
    system->largest_factored = lc_min(lc_hessian_order(problem), LARGEST_FACTORED_FACE);
    system->selection.whole = NULL;
}

/* lc_hessian_work counts the root's rows, of which a softmax's matrix needs only a share. */
static double matrix_work(const lc_problem *problem) {
    return lc_hessian_work(problem) / (lc_is_softmax(problem) ? (double)problem->width : 1);
}

/* Sparse rows, and many classes, enter a matrix far more slowly than they pass through a product.
 * So products serve until one step has spent on them what the matrix would cost. */
static bool starts_with_matrix(const lc_problem *problem) {
    if (lc_is_softmax(problem))
        return matrix_work(problem) < USUAL_CG_STEPS * lc_pass_work(problem);
    return !problem->design.x->start || matrix_is_slight(problem);
}

bool lc_face_system_wants_matrix(const lc_face_system *system) {
    const lc_problem *problem = system->hessian->problem;
    const double read = *lc_design_rows_read(&problem->design) - system->rows_read;
    return system->room && !system->matrix &&
           read / (double)problem->design.rows * lc_pass_work(problem) > matrix_work(problem);
}

bool lc_face_system_prepare(lc_face_system *system, const lc_hessian *hessian, const double *sign,
                            const lc_run *run) {
    lc_pool *pool = run->pool;
    const lc_problem *problem = hessian->problem;
    const lc_design *design = &problem->design;
    const size_t order = lc_hessian_order(problem), most = lc_min(order, LARGEST_FACTORED_FACE);
    /* Without the matrix, a face's is formed from the rows, where that costs less than CG would. */
    const double spare = USUAL_CG_STEPS * lc_design_row_length(design) - (double)order;
    *system = (lc_face_system){.hessian = hessian,
                               .sign = sign,
                               .damping = LEAST_DAMPING,
                               .largest_factored =
                                   lc_min(most, (size_t)sqrt(fmax(0, GRAM_SPEEDUP * spare))),
                               .rows_read = *lc_design_rows_read(design),
                               .diagonal = LC_NEW(pool, double, problem->size),
                               .bias_row = LC_NEW(pool, double, problem->size),
                               .row_weights = LC_NEW(pool, double, design->rows)};
    if (may_have_matrix(problem)) {
        if (!run->memo->gram_room)
            run->memo->gram_room = LC_NEW(&run->memo->pool, double, lc_product(order, order));
        system->room = run->memo->gram ? run->memo->gram : run->memo->gram_room;
        pool->failed |= !system->room;
        if (starts_with_matrix(problem) || run->memo->gram)
            take_matrix(system);
        else if (lc_is_softmax(problem))
            system->largest_factored = 0;
    }
    system->factored = LC_NEW(pool, size_t, most);
    system->factor = LC_NEW(pool, double, lc_product(most, most));
    system->floor = LC_NEW(pool, double, most);
    double **vectors[] = {&system->packed, &system->spread, &system->product, &system->mean,
                          &system->inverse};
    for (size_t v = 0; v < LC_COUNT(vectors); v++)
        *vectors[v] = LC_NEW(pool, double, order);
    if (!system->matrix && !lc_is_softmax(problem))
        lc_selection_prepare(&system->selection, design, design->cols, pool);
    system->members = LC_NEW(pool, size_t, order);
    return lc_cg_prepare(&system->cg, order, (lc_operator){multiply_on_face, system},
                         (lc_operator){divide_by_diagonal, system}, problem->design.deadline, pool);
}

static bool measure_diagonal(lc_face_system *system) {
    const lc_problem *problem = system->hessian->problem;
    for (size_t k = 0; k < problem->width && !lc_overdue(problem->design.deadline); k++) {
        for (size_t i = 0; i < problem->design.rows; i++)
            system->row_weights[i] = lc_row_curvature(system->hessian, i, k);
        lc_design_moments(&problem->design, system->row_weights,
                          system->bias_row + k * problem->design.cols,
                          system->diagonal + k * problem->design.cols);
    }
    return !lc_overdue(problem->design.deadline);
}

static bool measure_matrix(lc_face_system *system) {
    const lc_design *design = &system->hessian->problem->design;
    const lc_rows root = lc_hessian_root(system->hessian);
    lc_zero(root.cols * root.cols, system->matrix);
    *lc_design_rows_read(design) += (double)design->rows;
    if (!system->lazy || root.add_gram)
        return lc_gram_add(&root, 1, system->matrix);
    const bool ok = lc_gram_add_roughly(&root, 1, system->matrix);
    for (size_t j = 0; j < root.cols; j++)
        system->matrix[j * root.cols + j] *= 1 + LC_ROUGH_DAMPING;
    return ok;
}

bool lc_face_system_measure(lc_face_system *system, lc_memo *memo, bool slow, bool stuck) {
    const lc_problem *problem = system->hessian->problem;
    const size_t order = lc_hessian_order(problem);
    if (lc_face_system_wants_matrix(system))
        take_matrix(system);
    system->rows_read = *lc_design_rows_read(&problem->design);
    system->lazy &= !(stuck && system->fresh);
    const bool keeps = lc_is_quadratic(problem) || (system->lazy && !slow);
    system->fresh = !keeps || !(system->matrix ? memo->gram != NULL : system->measured);
    if (system->fresh) {
        system->factored_count = 0;
        memo->gram = NULL;
        if (!(system->matrix ? measure_matrix(system) : measure_diagonal(system)))
            return false;
        memo->gram = system->matrix;
    }
    for (size_t j = 0; (system->fresh || !system->measured) && j < problem->size; j++) {
        const double square =
            system->matrix ? system->matrix[j % order * (order + 1)] : system->diagonal[j];
        system->diagonal[j] =
            problem->cost * square + (lc_is_bias(problem, j) ? 0 : problem->penalty.l2);
    }
    return system->measured = true;
}

void lc_face_system_damp(lc_face_system *system, bool more) {
    const double before = system->damping;
    if (more)
        system->damping = lc_clip(10 * before, FIRST_DAMPING, 1);
    else
        system->damping = before > FIRST_DAMPING ? before / 3 : LEAST_DAMPING;
    if (system->damping != before)
        system->factored_count = 0;
}

static void row_on_face(const void *context, size_t row, double *a) {
    const lc_face_system *system = context;
    const lc_rows root = lc_hessian_root(system->hessian);
    double *whole = system->spread;
    root.row(root.context, row, whole);
    for (size_t i = 0; i < system->count; i++)
        a[i] = whole[system->members[i]];
}

/* Puts the members' part of Z'DZ in `factor`. False without memory. */
static bool gather(lc_face_system *system) {
    const lc_rows root = lc_hessian_root(system->hessian);
    const size_t count = system->count, *members = system->members;
    if (!system->matrix) {
        const lc_design *design = &system->hessian->problem->design;
        *lc_design_rows_read(design) += (double)design->rows;
        lc_zero(count * count, system->factor);
        return lc_gram_add(
            &(lc_rows){root.rows, count, row_on_face, system, 1, .deadline = design->deadline}, 1,
            system->factor);
    }
    for (size_t i = 0; i < count; i++)
        for (size_t j = i; j < count; j++)
            system->factor[i * count + j] = system->matrix[members[i] * root.cols + members[j]];
    return true;
}

static bool factor_face(lc_face_system *system) {
    const lc_problem *problem = system->hessian->problem;
    const size_t count = system->count, bytes = count * sizeof *system->members;
    if (count == system->factored_count && memcmp(system->members, system->factored, bytes) == 0)
        return true;
    system->factored_count = 0;
    if (!gather(system))
        return false;
    for (size_t i = 0; i < count; i++) {
        system->factor[i * count + i] *= 1 + system->damping;
        system->factor[i * count + i] +=
            lc_is_bias(problem, system->members[i]) ? 0 : lc_ridge(problem);
    }
    if (!lc_cholesky_within(count, system->factor, system->floor, problem->design.threads,
                            problem->design.deadline))
        return false;
    memcpy(system->factored, system->members, bytes);
    system->factored_count = count;
    return true;
}

static void solve_by_cg(lc_face_system *system, size_t start, double residual) {
    const size_t count = system->count;
    system->selected =
        system->selection.whole && lc_selection_pays(&system->selection, system->members, count);
    if (system->selected) {
        lc_select_columns(&system->selection, system->members, count);
        system->face = *system->hessian->problem;
        system->face.design = system->selection.design;
        system->face.width = 1;
        system->face.size = count;
    }
    const lc_problem *problem = system->hessian->problem;
    for (size_t i = 0; i < count; i++) {
        const size_t j = system->members[i], bias = j - j % problem->design.cols;
        const double *row = system->matrix ? system->matrix + bias * lc_hessian_order(problem)
                                           : system->bias_row + start;
        const double diagonal = system->diagonal[start + j];
        system->mean[i] = j > bias && row[bias] > 0 ? row[j] / row[bias] : 0;
        const double variance =
            fmax(diagonal - problem->cost * row[j] * system->mean[i], 1e-12 * diagonal);
        system->inverse[i] = variance > 0 ? 1 / variance : 0;
    }
    const double fraction = system->matrix ? 1e-3 : residual;
    system->cg.size = count;
    lc_cg_start(&system->cg, system->packed);
    for (size_t k = 0; k < MOST_CG_STEPS && !lc_cg_reached(&system->cg, fraction); k++)
        if (!lc_cg_step(&system->cg))
            break;
    lc_copy(count, system->cg.x, system->packed);
}

/* One block of H, from `start` on. */
static void solve_block(lc_face_system *system, size_t start, const double *slope, double residual,
                        double *step) {
    const lc_problem *problem = system->hessian->problem;
    const size_t order = lc_hessian_order(problem);
    size_t *members = system->members, count = 0;
    for (size_t j = 0; j < order; j++) {
        members[count] = j;
        count += system->sign[start + j] != 0;
    }
    system->count = count;
    for (size_t i = 0; i < count; i++)
        system->packed[i] = slope[start + members[i]];
    if (count <= system->largest_factored && factor_face(system)) {
        lc_scale(count, -1 / problem->cost, system->packed);
        lc_cholesky_solve(count, system->factor, system->packed);
    } else {
        solve_by_cg(system, start, residual);
    }
    lc_zero(order, step + start);
    for (size_t i = 0; i < count; i++)
        step[start + members[i]] = system->packed[i];
}

void lc_face_system_solve(lc_face_system *system, const double *slope, double residual,
                          double *step) {
    const lc_problem *problem = system->hessian->problem;
    for (size_t start = 0; start < problem->size; start += lc_hessian_order(problem))
        solve_block(system, start, slope, residual, step);
}

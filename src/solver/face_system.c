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
static const double DAMPING = 1e-13;

/* Single precision leaves this much of the diagonal in doubt. */
static const double SINGLE_NOISE = 1e-5;

/* So few multiplications take a few hundredths of a second, however sparse the data. */
static const double SLIGHT_WORK = 1e9;

void lc_face_system_multiply(const lc_face_system *system, const double *v, double *out) {
    const lc_problem *problem = system->hessian->problem;
    const size_t order = lc_hessian_order(problem);
    if (!system->matrix)
        lc_hessian_product(system->hessian, v, out);
    for (size_t start = 0; system->matrix && start < problem->size; start += order)
        cblas_dsymv(CblasRowMajor, CblasUpper, (int)order, 1, system->matrix, (int)order, v + start,
                    1, 0, out + start, 1);
    if (system->matrix)
        lc_add_penalty_gradient(problem, v, out);
}

static void multiply_on_face(const void *context, const double *v, double *out) {
    const lc_face_system *system = context;
    lc_face_system_multiply(system, v, out);
    for (size_t j = 0; j < system->cg.size; j++)
        out[j] = system->sign[j] != 0 ? out[j] + DAMPING * system->diagonal[j] * v[j] : 0;
}

static void divide_by_diagonal(const void *context, const double *v, double *out) {
    const lc_face_system *system = context;
    for (size_t j = 0; j < system->cg.size; j++)
        out[j] = system->diagonal[j] > 0 ? v[j] / system->diagonal[j] : 0;
}

static bool deserves_matrix(const lc_problem *problem) {
    const double order = (double)lc_hessian_order(problem);
    const double entries = (double)problem->design.rows * lc_design_row_length(&problem->design);
    const double height = (double)lc_hessian_root(&(lc_hessian){problem, NULL}).rows;
    return (height + order) * order * order <= SLIGHT_WORK ||
           (order * order < 4 * entries && lc_hessian_affordable(problem));
}

/* Without the matrix, a face's is formed from the rows, where that costs less than CG would. */
static size_t largest_factored_face(const lc_problem *problem) {
    const size_t order = lc_hessian_order(problem), most = lc_min(order, LARGEST_FACTORED_FACE);
    if (deserves_matrix(problem))
        return most;
    const double spare = USUAL_CG_STEPS * lc_design_row_length(&problem->design) - (double)order;
    return lc_min(most, (size_t)sqrt(fmax(0, GRAM_SPEEDUP * spare)));
}

bool lc_face_system_prepare(lc_face_system *system, const lc_hessian *hessian, const double *sign,
                            const lc_run *run) {
    lc_pool *pool = run->pool;
    const lc_problem *problem = hessian->problem;
    const size_t order = lc_hessian_order(problem), most = largest_factored_face(problem);
    *system = (lc_face_system){.hessian = hessian,
                               .sign = sign,
                               .largest_factored = most,
                               .diagonal = LC_NEW(pool, double, problem->size),
                               .row_weights = LC_NEW(pool, double, problem->design.rows)};
    if (deserves_matrix(problem)) {
        system->matrix = run->memo->gram
                             ? run->memo->gram
                             : LC_NEW(&run->memo->pool, double, lc_product(order, order));
        system->lazy = !lc_is_quadratic(problem) && lc_hessian_work(problem) > LC_SMALL_WORK;
        pool->failed |= !system->matrix;
    }
    system->factored = LC_NEW(pool, size_t, most);
    system->factor = LC_NEW(pool, double, lc_product(most, most));
    system->floor = LC_NEW(pool, double, most);
    system->packed = LC_NEW(pool, double, most);
    system->members = LC_NEW(pool, size_t, order);
    return lc_cg_prepare(&system->cg, problem->size, (lc_operator){multiply_on_face, system},
                         (lc_operator){divide_by_diagonal, system}, problem->design.deadline, pool);
}

static bool measure_diagonal(lc_face_system *system) {
    const lc_problem *problem = system->hessian->problem;
    for (size_t k = 0; k < problem->width && !lc_overdue(problem->design.deadline); k++) {
        for (size_t i = 0; i < problem->design.rows; i++)
            system->row_weights[i] = lc_row_curvature(system->hessian, i, k);
        lc_design_moments(&problem->design, system->row_weights, system->cg.x,
                          system->diagonal + k * problem->design.cols);
    }
    return !lc_overdue(problem->design.deadline);
}

static bool measure_matrix(lc_face_system *system) {
    const lc_design *design = &system->hessian->problem->design;
    const lc_rows root = lc_hessian_root(system->hessian);
    double *size = system->cg.x;
    lc_zero(root.cols * root.cols, system->matrix);
    *lc_design_rows_read(design) += (double)design->rows;
    if (!system->lazy)
        return lc_gram_add(&root, 1, system->matrix);
    for (size_t j = 0; j < root.cols; j++)
        size[j] = design->reach[j % design->cols];
    const bool ok = lc_gram_add_roughly(&root, size, 1, system->matrix);
    for (size_t j = 0; j < root.cols; j++)
        system->matrix[j * root.cols + j] *= 1 + SINGLE_NOISE;
    return ok;
}

bool lc_face_system_measure(lc_face_system *system, lc_memo *memo, bool slow, bool stuck) {
    const lc_problem *problem = system->hessian->problem;
    const size_t order = lc_hessian_order(problem);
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

static void row_on_face(const void *context, size_t row, double *a) {
    const lc_face_system *system = context;
    const lc_rows root = lc_hessian_root(system->hessian);
    double *whole = system->cg.x;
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
        return lc_gram_add(&(lc_rows){root.rows, count, row_on_face, system, 1, design->deadline},
                           1, system->factor);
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
        system->factor[i * count + i] *= 1 + DAMPING;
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

/* One block of H, from `start` on, by Cholesky's method. False where its face is too large. */
static bool solve_block(lc_face_system *system, size_t start, const double *slope, double *step) {
    const lc_problem *problem = system->hessian->problem;
    const size_t order = lc_hessian_order(problem);
    size_t *members = system->members, count = 0;
    for (size_t j = 0; j < order; j++)
        if (system->sign[start + j] != 0)
            members[count++] = j;
    system->count = count;
    if (count > system->largest_factored || (count && !factor_face(system)))
        return false;
    for (size_t i = 0; i < count; i++)
        system->packed[i] = -slope[start + members[i]] / problem->cost;
    lc_cholesky_solve(count, system->factor, system->packed);
    lc_zero(order, step + start);
    for (size_t i = 0; i < count; i++)
        step[start + members[i]] = system->packed[i];
    return true;
}

void lc_face_system_solve(lc_face_system *system, const double *slope, double *step) {
    const lc_problem *problem = system->hessian->problem;
    bool solved = true;
    for (size_t start = 0; solved && start < problem->size; start += lc_hessian_order(problem))
        solved = solve_block(system, start, slope, step);
    if (solved)
        return;
    const double fraction = system->matrix ? 1e-3 : 0.1;
    lc_cg_start(&system->cg, slope);
    for (size_t k = 0; k < MOST_CG_STEPS && !lc_cg_reached(&system->cg, fraction); k++)
        if (!lc_cg_step(&system->cg))
            break;
    lc_copy(problem->size, system->cg.x, step);
}

#include "solver/table.h"

#include <string.h>

#include "base/text.h"

/* Of two neighbours with one name, the second serves where the first does not fit. */
/* clang-format off */
static const lc_solver *const solvers[] = {
    &lc_pinv, &lc_pinv_by_qr,
    &lc_cholesky_solver,
    &lc_cg_solver,
    &lc_steepest,
    &lc_conjugate_fr,
    &lc_conjugate_pr,
    &lc_bfgs,
    &lc_newton,
    &lc_newton_cg,
    &lc_lbfgs,
    &lc_sgd,
    &lc_prox_newton,
    &lc_active_set,
    &lc_alm,
    &lc_dual_cd,
    &lc_pegasos,
    &lc_classic_perceptron,
    &lc_pocket_perceptron,
    &lc_averaged_perceptron,
    &lc_fisher,
};
/* clang-format on */

const char *lc_solver_name_for(const lc_loss *loss, size_t index) {
    for (size_t s = 0; s < LC_COUNT(solvers); s++) {
        const bool repeats = s && strcmp(solvers[s]->name, solvers[s - 1]->name) == 0;
        if (solvers[s]->losses & 1U << loss->family && !repeats && index-- == 0)
            return solvers[s]->name;
    }
    return NULL;
}

/* Why the solver cannot take the problem's loss or penalty, whatever its size; or NULL. */
static const char *objection(const lc_solver *solver, const lc_problem *problem) {
    if (!(solver->losses & 1U << problem->loss->family))
        return "is for another loss";
    if (isinf(problem->cost))
        return solver->solves & LC_SOLVES_HARD_MARGIN ? NULL : "needs -C";
    if (problem->penalty.l1 > 0)
        return solver->solves & LC_SOLVES_LASSO ? NULL : "cannot take --penalty l1 or elastic";
    return solver->solves & LC_SOLVES_SMOOTH ? NULL : "is for --penalty l1 and elastic";
}

bool lc_solver_takes(const lc_solver *solver, const lc_problem *problem) {
    return !objection(solver, problem) && (!solver->fits || solver->fits(problem));
}

/* Its place in the table; the table's length where there is none. */
static size_t able_solver(const char *name, const lc_problem *problem) {
    for (size_t s = 0; s < LC_COUNT(solvers); s++)
        if (lc_solver_takes(solvers[s], problem) && strcmp(solvers[s]->name, name) == 0)
            return s;
    return LC_COUNT(solvers);
}

const lc_solver *lc_solver_find(const char *name, const lc_problem *problem, lc_error *error) {
    const size_t place = able_solver(name, problem);
    if (place < LC_COUNT(solvers))
        return solvers[place];
    const char *why = "does not exist", *other;
    for (size_t s = 0; s < LC_COUNT(solvers); s++)
        if (strcmp(solvers[s]->name, name) == 0 && !(why = objection(solvers[s], problem)))
            why = "needs a matrix too large for so many features";
    char others[256] = "";
    for (size_t s = 0, length = 0; (other = lc_solver_name_for(problem->loss, s)); s++)
        if (able_solver(other, problem) < LC_COUNT(solvers))
            length += lc_format(others + length, sizeof others - length, ", %s", other);
    lc_error_set(error, LC_ERROR_USAGE, "the solver %s %s; use one of auto%s", name, why, others);
    return NULL;
}

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "solver/solver.h"

/* clang-format off */
static const lc_solver *const solvers[] = {
    &lc_pinv,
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
    &lc_discriminant,
};
/* clang-format on */

const lc_solver *lc_solver_at(lc_kind kind, size_t index) {
    for (size_t s = 0; s < LC_COUNT(solvers); s++)
        if (solvers[s]->kinds & 1U << kind && index-- == 0)
            return solvers[s];
    return NULL;
}

const char *lc_solver_name_at(const char *model, size_t index) {
    lc_kind kind;
    const lc_solver *solver = lc_kind_parse(model, &kind, NULL) ? lc_solver_at(kind, index) : NULL;
    return solver ? solver->name : NULL;
}

static const char *objection(const lc_solver *solver, const lc_problem *problem) {
    if (isinf(problem->cost)) {
        if (!(solver->solves & LC_SOLVES_HARD_MARGIN))
            return "needs -C";
    } else if (problem->penalty == LC_LASSO) {
        if (!(solver->solves & LC_SOLVES_LASSO))
            return "cannot take --penalty l1";
    } else if (!(solver->solves & LC_SOLVES_SMOOTH)) {
        return "is for --penalty l1";
    }
    return solver->fits && !solver->fits(problem) ? "needs a matrix too large for so many features"
                                                  : NULL;
}

bool lc_solver_takes(const lc_solver *solver, const lc_problem *problem) {
    return !objection(solver, problem);
}

const lc_solver *lc_solver_find(const char *name, const lc_problem *problem, lc_error *error) {
    const char *why = NULL;
    char others[256] = "";
    size_t length = 0;
    const lc_solver *solver;
    for (size_t s = 0; (solver = lc_solver_at(problem->kind, s)); s++) {
        const char *own = objection(solver, problem);
        if (strcmp(solver->name, name) == 0) {
            if (!own)
                return solver;
            why = own;
        } else if (!own) {
            length += lc_format(others + length, sizeof others - length, ", %s", solver->name);
        }
    }
    const char *model = lc_model_name_at(problem->kind);
    if (why)
        lc_error_set(error, LC_ERROR_USAGE, "the solver %s %s; use one of auto%s", name, why,
                     others);
    else
        lc_error_set(error, LC_ERROR_USAGE, "%s has no solver '%s'; use one of auto%s", model, name,
                     others);
    return NULL;
}

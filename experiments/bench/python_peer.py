"""Runs one Python peer in a process of its own, so that its memory and CPU time are its own.

Usage: python_peer.py CACHE DATA PROBLEM_JSON PEER_JSON TOLERANCE CPU_CAP RESULT.npz
"""

import json
import sys
import warnings
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning

from datasets import Cache
from generators import Array, Matrix
from objectives import SWEEP_C, SWEEP_FOLDS, signs
from stopwatch import timed
from workloads import Peer, Problem

NO_LIMIT = 10**8  # iterations: the tolerance alone stops a peer
KERNEL_CACHE_MB = 2000  # holds the whole kernel matrix of pair
BIAS_FEATURE = 100  # all but frees LIBLINEAR's bias under ‖w‖₁, where it costs no iterations
MODULES = {"SVC": "svm", "LinearSVC": "svm", "LinearDiscriminantAnalysis": "discriminant_analysis"}
REGRESSORS = ("LinearRegression", "Ridge", "Lasso")


def estimator(problem: Problem, peer: Peer, tol: float, rows: int) -> Any:
    c = problem.c or np.inf
    if peer.package == "glum":
        return import_module("glum").GeneralizedLinearRegressor(
            family="binomial",
            alpha=1 / (rows * c),
            l1_ratio=int(problem.l1),
            gradient_tol=tol,
            max_iter=10**4,
        )
    module = import_module(f"{peer.package}.{MODULES.get(peer.library, 'linear_model')}")
    make = getattr(module, peer.library)
    common = {"tol": tol, "max_iter": NO_LIMIT, "random_state": 0}
    method = {"solver": peer.solver.removesuffix("-dual"), "dual": peer.solver.endswith("-dual")}
    match peer.library:
        case "LinearRegression":
            return make()
        case "Ridge":
            return make(alpha=1 / c, solver=peer.solver, **(common if tol else {}))
        case "Lasso":
            return make(alpha=1 / (rows * c), precompute=peer.solver == "gram", **common)
        case "LinearDiscriminantAnalysis":
            return make(solver=peer.solver)
        case "LogisticRegression" if problem.l1:
            return make(C=c, l1_ratio=1, intercept_scaling=BIAS_FEATURE, **method, **common)
        case "LogisticRegression":
            return make(C=c, **method, **common)
        case "LogisticRegressionCV":
            return make(
                Cs=SWEEP_C,
                cv=SWEEP_FOLDS,
                l1_ratios=(0,),
                scoring="accuracy",
                refit=False,
                use_legacy_attributes=False,
                **method,
                **common,
            )
        case "SVC":
            kernel = {"gamma": problem.gamma} if problem.gamma else {"kernel": "linear"}
            return make(C=c, **kernel, tol=tol, cache_size=KERNEL_CACHE_MB)
        case "LinearSVC":
            return make(C=c, loss="hinge", dual=True, **common)
    raise ValueError(f"no peer is called {peer.name}")


def dense(matrix: Matrix) -> Array:
    return np.atleast_2d(matrix.toarray() if sparse.issparse(matrix) else matrix)


def answer(problem: Problem, peer: Peer, model: Any) -> dict[str, Any]:
    """The fields of a Fit, with linclass's signs."""
    if peer.library == "LogisticRegressionCV":
        thetas = model.coefs_paths_.reshape(-1, model.coefs_paths_.shape[-1])
        return {"weights": thetas[:, :-1], "bias": thetas[:, -1]}
    bias = np.ravel(model.intercept_)
    if problem.gamma:
        return {"weights": dense(model.dual_coef_), "bias": bias, "support": model.support_}
    sign = -1 if problem.ovo else 1
    return {"weights": sign * dense(model.coef_), "bias": sign * bias}


def warm_up(problem: Problem, peer: Peer, like: Matrix) -> None:
    """A first fit loads modules and starts threads, which is no part of solving."""
    x = np.random.default_rng(0).standard_normal((40, 2))
    model = estimator(problem, peer, peer.first_tolerance or 0, len(x))
    model.fit(sparse.csr_matrix(x) if sparse.issparse(like) else x, np.arange(len(x)) % 2.0)


def main() -> None:
    folder, data, problem_json, peer_json, tol, cpu_cap, result = sys.argv[1:]
    cache = Cache(Path(folder))
    problem, peer = Problem(**json.loads(problem_json)), Peer(**json.loads(peer_json))
    if peer.package == "numpy":
        path = cache.file(data)
        np.savez(
            result, **timed(lambda: np.loadtxt(path, delimiter=",", skiprows=1), float(cpu_cap))
        )
        return
    warnings.simplefilter("ignore", ConvergenceWarning)  # the recomputed objective tells
    x, y = cache.load(data)
    targets = signs(y).squeeze() if peer.library in REGRESSORS else y
    warm_up(problem, peer, x)
    model = estimator(problem, peer, float(tol), len(y))
    times = timed(lambda: model.fit(x, targets), float(cpu_cap))
    np.savez(result, **answer(problem, peer, model), **times)


if __name__ == "__main__":
    main()

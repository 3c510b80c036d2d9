"""Runs one Python peer in a process of its own, so that its memory and CPU time are its own.

Usage: python_peer.py CACHE DATA LIBRARY SOLVER TOLERANCE CPU_CAP RESULT.npz
"""

import signal
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LinearRegression, LogisticRegression, LogisticRegressionCV
from sklearn.svm import SVC, LinearSVC

from datasets import Cache
from objectives import SWEEP_C, SWEEP_FOLDS

NO_LIMIT = 10**8  # iterations: the tolerance alone stops a peer
KERNEL_CACHE_MB = 2000  # holds the whole kernel matrix of pair


def estimator(library: str, solver: str, tol: float) -> Any:
    common = {"tol": tol, "max_iter": NO_LIMIT, "random_state": 0}
    method = {"solver": solver.removesuffix("-dual"), "dual": solver.endswith("-dual")}
    match library:
        case "LinearRegression":
            return LinearRegression()
        case "LogisticRegression":
            return LogisticRegression(C=1, **method, **common)
        case "LogisticRegressionCV":
            return LogisticRegressionCV(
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
            return SVC(C=1, kernel="linear", tol=tol, cache_size=KERNEL_CACHE_MB)
        case "LinearSVC":
            return LinearSVC(C=1, loss="hinge", dual=True, **common)
    raise ValueError(f"no peer is called {library}")


def timed(work: Callable[[], object], cpu_cap: float) -> dict[str, Any]:
    signal.setitimer(signal.ITIMER_PROF, cpu_cap)  # its signal ends the process, even inside C
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    times = {"seconds": time.perf_counter() - wall, "cpu": time.process_time() - cpu}
    signal.setitimer(signal.ITIMER_PROF, 0)
    return times


def main() -> None:
    folder, data, library, solver, tol, cpu_cap, result = sys.argv[1:]
    cache = Cache(Path(folder))
    if library == "numpy.loadtxt":
        path = cache.file(data)
        np.savez(
            result, **timed(lambda: np.loadtxt(path, delimiter=",", skiprows=1), float(cpu_cap))
        )
        return
    warnings.simplefilter("ignore", ConvergenceWarning)  # the recomputed objective tells
    x, y = cache.load(data)
    targets = 2 * y - 1 if library == "LinearRegression" else y
    model = estimator(library, solver, float(tol))
    times = timed(lambda: model.fit(x, targets), float(cpu_cap))
    if library == "LogisticRegressionCV":
        thetas = model.coefs_paths_.reshape(-1, x.shape[1] + 1)
        weights, bias = thetas[:, :-1], thetas[:, -1]
    else:
        weights, bias = np.atleast_2d(model.coef_), np.atleast_1d(model.intercept_)
    np.savez(result, weights=weights, bias=bias, **times)


if __name__ == "__main__":
    main()

"""Runs one peer on one quadratic program, in a process of its own. The time includes its set-up.

Usage: qp_peer.py PROBLEM.json.gz PACKAGE SOLVER TOLERANCE CPU_CAP RESULT.npz
"""

import gzip
import json
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from generators import Array
from stopwatch import timed

Solve = Callable[[], Any]  # returns x
NO_BOUND = 1e30  # what DAQP and ProxQP take for infinite
DAQP_EQUALITY = 5
DAQP_PROXIMAL = 1e-2  # for a singular Q. With less, it seldom sees that it has converged


@dataclass(frozen=True)
class Program:
    """min ½ x'Qx + c'x + constant with low ≤ rows x ≤ high. The rows are I, then A, then Aeq."""

    q: Array
    c: Array
    constant: float
    rows: Array
    low: Array
    high: Array

    @staticmethod
    def read(path: Path) -> "Program":
        keys = json.loads(gzip.decompress(path.read_bytes()))
        n, b, beq = len(keys["c"]), keys.get("b", []), keys.get("beq", [])
        rows = np.vstack([np.eye(n), *keys.get("A", []), *keys.get("Aeq", [])])
        low = np.array(keys.get("lb", [None] * n) + [None] * len(b) + beq, float)
        high = np.array(keys.get("ub", [None] * n) + b + beq, float)
        low[np.isnan(low)], high[np.isnan(high)] = -NO_BOUND, NO_BOUND
        q, c = np.array(keys["Q"], float), np.array(keys["c"], float)
        return Program(q, c, keys.get("constant", 0), rows, low, high)

    def error(self, x: Array, optimum: float) -> float:
        """The worse of the objective's error and any row's violation, each relative to its size."""
        value, sums = x @ self.q @ x / 2 + self.c @ x + self.constant, self.rows @ x
        sizes = np.maximum(1, np.abs(self.rows) @ np.abs(x))
        violations = np.maximum(self.low - sums, sums - self.high) / sizes
        size = max(1, abs(optimum), abs(optimum - self.constant))  # no peer is told the constant
        return float(np.max([abs(value - optimum) / size, *violations]))


def by_clarabel(p: Program, tol: float) -> Solve:
    import clarabel

    equal = p.low == p.high
    upper, lower = ~equal & (p.high < NO_BOUND), ~equal & (p.low > -NO_BOUND)
    a = sparse.csc_matrix(np.vstack([p.rows[equal], p.rows[upper], -p.rows[lower]]))
    b = np.concatenate([p.high[equal], p.high[upper], -p.low[lower]])
    cones = [clarabel.ZeroConeT(equal.sum()), clarabel.NonnegativeConeT(len(b) - equal.sum())]
    q, settings = sparse.triu(p.q, format="csc"), clarabel.DefaultSettings()
    settings.verbose = False
    settings.tol_feas = settings.tol_gap_abs = settings.tol_gap_rel = tol
    return lambda: clarabel.DefaultSolver(q, p.c, a, b, cones, settings).solve().x


def by_proxqp(p: Program, tol: float, backend: str) -> Solve:
    import proxsuite

    equal = p.low == p.high
    rest = ~equal & ((p.high < NO_BOUND) | (p.low > -NO_BOUND))
    stored = sparse.csc_matrix if backend == "sparse" else np.array
    equalities = stored(p.rows[equal]), p.high[equal]
    parts = stored(p.q), p.c, *equalities, stored(p.rows[rest]), p.low[rest], p.high[rest]
    solve = getattr(proxsuite.proxqp, backend).solve
    return lambda: solve(*parts, eps_abs=tol).x


def by_daqp(p: Program, tol: float) -> Solve:
    import daqp

    sense = np.where(p.low == p.high, DAQP_EQUALITY, 0).astype(np.intc)
    singular = np.linalg.matrix_rank(p.q, hermitian=True) < len(p.c)
    settings = {"primal_tol": tol, "iter_limit": 10**4, "eps_prox": singular * DAQP_PROXIMAL}
    return lambda: daqp.solve(p.q, p.c, p.rows[len(p.c) :], p.high, p.low, sense, **settings)[0]


def main() -> None:
    path, package, solver, tolerance, cpu_cap, result = sys.argv[1:]
    program, tol = Program.read(Path(path)), float(tolerance)
    if package == "proxsuite":
        solve = by_proxqp(program, tol, solver)
    else:
        solve = {"clarabel": by_clarabel, "daqp": by_daqp}[package](program, tol)
    x: list[float] = []
    times = timed(lambda: x.extend(solve()), float(cpu_cap))
    np.savez(result, x=x, **times)


if __name__ == "__main__":
    main()

"""Convex quadratic programs."""

import ctypes
import json
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning

from ._data import Floats, Matrix
from ._library import Handle, call_for_text, lib
from ._model import NoSolutionError
from ._options import Options


@dataclass(frozen=True)
class QPResult:
    """`multipliers` has the arrays A, Aeq, lb and ub; `kkt`, each condition's largest residual."""

    status: str
    x: Floats
    objective: float
    gap: float | None
    iterations: int
    multipliers: dict[str, Floats]
    kkt: dict[str, float]


class _Arrays(ctypes.Structure):
    _fields_ = [
        *((name, ctypes.c_size_t) for name in ("variables", "inequalities", "equalities")),
        *((name, ctypes.c_void_p) for name in ("Q", "c")),
        ("constant", ctypes.c_double),
        *((name, ctypes.c_void_p) for name in ("A", "b", "Aeq", "beq", "lb", "ub")),
    ]


def _array(name: str, value: Matrix, *shape: int) -> Floats:
    value = value.toarray() if sparse.issparse(value) else value
    array = np.array(value, np.float64, order="C", ndmin=len(shape))
    if array.shape != shape and (array.size or np.prod(shape)):
        raise ValueError(f"{name} has the shape {array.shape}, but must have {shape}")
    return array


def _bound(value: Matrix, variables: int, absent: float) -> list[float]:
    values = value if np.ndim(value) else [value] * variables
    return [absent if each is None else each for each in values]


def _with_arrays(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_arrays(each) for key, each in value.items()}
    return np.array(value, np.float64) if isinstance(value, list) else value


def solve_qp(
    Q: Matrix,
    c: Matrix,
    A: Matrix = None,
    b: Matrix = None,
    Aeq: Matrix = None,
    beq: Matrix = None,
    lb: Matrix = None,
    ub: Matrix = None,
    *,
    constant: float = 0.0,
    start: Matrix = None,
    **options: Any,
) -> QPResult:
    """Minimises ½ x'Qx + c'x + constant, subject to Ax ≤ b, Aeq x = beq and lb ≤ x ≤ ub.

    Q is None in a linear program. The options are tol, max_iter and time_limit.
    """
    if (A is None) != (b is None) or (Aeq is None) != (beq is None):
        raise ValueError("A and b go together, as do Aeq and beq")
    n, m, p = (0 if vector is None else np.size(vector) for vector in (c, b, beq))
    given = dict(Q=(Q, n, n), c=(c, n), A=(A, m, n), b=(b, m), Aeq=(Aeq, p, n), beq=(beq, p))
    given |= dict(lb=(_bound(lb, n, -np.inf), n), ub=(_bound(ub, n, np.inf), n))
    arrays = {name: _array(name, *each) for name, each in given.items() if each[0] is not None}
    addresses = {name: array.ctypes.data for name, array in arrays.items()}
    first = None if start is None else _array("start", start, n).ctypes

    settings, fields = Options(options), _Arrays(n, m, p, constant=constant, **addresses)
    problem = Handle(settings.run(lib.lc_qp_new, ctypes.byref(fields)), lib.lc_qp_free)
    result = Handle(settings.run(lib.lc_qp_solve, problem, first, settings), lib.lc_qp_result_free)
    report = _with_arrays(json.loads(call_for_text(lib.lc_qp_json, result)))
    status = report["status"]
    if status in ("infeasible", "unbounded"):
        raise NoSolutionError(f"the problem is {status}", status, report["certificate"])
    if status == "limit":
        reason = report.get("reason") or "a limit was reached"
        warnings.warn(f"x is not optimal: {reason}", ConvergenceWarning, stacklevel=2)
    return QPResult(*(report.get(name) for name in QPResult.__dataclass_fields__))

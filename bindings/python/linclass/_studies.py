"""Sweeps over options, and comparisons of solvers or models."""

import ctypes
import json
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning

from ._data import Data, Matrix, labelled
from ._figure import Figure
from ._library import Handle, call, call_for_text, lib
from ._load import estimator_for
from ._model import Model
from ._options import Options, spell


class _Study:
    """`results` has a dictionary for each row of the table, and `report` is the whole JSON."""

    def __init__(self, handle: Handle, kind: str) -> None:
        self._handle, self._plot = handle, getattr(lib, f"lc_plot_{kind}")
        self._text = call_for_text(getattr(lib, f"lc_{kind}_text"), handle)
        self.report: dict[str, Any] = json.loads(
            call_for_text(getattr(lib, f"lc_{kind}_json"), handle)
        )
        self.results: list[dict[str, Any]] = self.report["results"]

    def plot(self, kind: str | None = None, **options: Any) -> Figure:
        """`kind` is as for --plot-kind; by default, the one that suits."""
        return Figure(lambda path, o: o.run(self._plot, self._handle, kind, path, o), options)

    def __repr__(self) -> str:
        return self._text


class Comparison(_Study):
    """What `compare` found: `results`, the whole `report`, and `plot()`."""


class Sweep(_Study):
    """What `sweep` found: `results`, the points `best` and `one_se`, and the whole `report`."""

    def __init__(self, handle: Handle, options: Options, classes: NDArray[Any]) -> None:
        super().__init__(handle, "sweep")
        self._options, self._classes = options, classes
        self.best: dict[str, Any] = self.report["best"]
        self.one_se: dict[str, Any] | None = self.report.get("one_se")

    def refit(self, choice: str = "best") -> Any:
        """An estimator fitted to all the rows at the "best" or the "one-se" point."""
        model = Model(self._options.run(lib.lc_sweep_refit, self._handle, choice))
        self._options.warn()
        if model.status == "limit":
            warnings.warn(lib.lc_model_reason(model).decode(), ConvergenceWarning, stacklevel=2)
        return estimator_for(model, self._classes)


def _sets(
    X: Matrix, y: Matrix, sample_weight: Matrix, test: tuple[Matrix, Matrix] | None
) -> tuple[Data, Data | None, NDArray[Any]]:
    data, classes = labelled(X, y, sample_weight)
    if test is None:
        return data, None, classes
    if hasattr(X, "columns") and list(getattr(test[0], "columns", X.columns)) != list(X.columns):
        raise ValueError("the test rows must have the columns of X, in the same order")
    return data, labelled(*test, classes=classes)[0], classes


def sweep(
    model: str | Sequence[str],
    X: Matrix,
    y: Matrix,
    grid: Mapping[str, Any] | None = None,
    *,
    sample_weight: Matrix = None,
    test: tuple[Matrix, Matrix] | None = None,
    **options: Any,
) -> Sweep:
    """Scores a model, such as "svm", at every point of a grid, by folds or on `test`.

    A grid's values are lists, or ranges such as "1e-3:1e2:log6". The options are the program's.
    """
    data, held_out, classes = _sets(X, y, sample_weight, test)
    given = Options(options)
    for name, values in (grid or {}).items():
        given.set("grid", f"{name.replace('_', '-')}={spell(values)}")
    address = given.run(lib.lc_sweep_new, spell(model), data, held_out, given)
    handle = Handle(address, lib.lc_sweep_free, data, held_out, given)
    given.run(lib.lc_sweep_run, handle, None, None)
    call(lib.lc_sweep_has_scores, handle, ctypes.byref(ctypes.c_int()))
    given.warn()
    result = Sweep(handle, given, classes)
    if short := sum(point["status"] == "limit" for point in result.results):
        warnings.warn(f"{short} points ended at a limit", ConvergenceWarning, stacklevel=2)
    return result


def compare(
    model: str | Sequence[str],
    X: Matrix,
    y: Matrix,
    *,
    sample_weight: Matrix = None,
    test: tuple[Matrix, Matrix] | None = None,
    **options: Any,
) -> Comparison:
    """Times the solvers of a model, or sets several models side by side."""
    data, held_out, _ = _sets(X, y, sample_weight, test)
    given = Options({"keep_trace": True} | options)
    address = call(lib.lc_comparison_new, spell(model), given)
    handle = Handle(address, lib.lc_comparison_free, data, held_out, given)
    given.run(lib.lc_comparison_run, handle, data, held_out)
    given.warn()
    return Comparison(handle, "comparison")

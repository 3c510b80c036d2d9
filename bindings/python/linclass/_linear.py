"""Least squares, logistic regression and the perceptron."""

import warnings
from itertools import count, takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.class_weight import compute_class_weight

from ._data import Floats, Matrix
from ._estimator import Probabilistic, Scoring, Settings, finite, seed_from
from ._library import lib

ClassWeight = dict[Any, float] | str | None
_FREE_BIAS = (True, "every model has a bias, which is never penalised")
_THEIR_SOLVERS = ("svd", "lsqr", "sparse_cg", "sag", "saga", "liblinear", "newton-cholesky")


def _solver(model: str, name: str) -> str:
    """All solvers reach the same optimum, so `auto` stands in for those of scikit-learn alone."""
    ours = takewhile(bool, (lib.lc_solver_name_at(model.encode(), i) for i in count()))
    return "auto" if name in (*_THEIR_SOLVERS, "lbfgs") and name.encode() not in ours else name


class ClassWeighted(Scoring):
    class_weight: ClassWeight

    def _class_factors(self, classes: NDArray[Any], y: Matrix, weights: Matrix) -> Floats | None:
        if self.class_weight is None:
            return None
        return np.asarray(compute_class_weight(self.class_weight, classes=classes, y=y))


class LeastSquaresClassifier(ClassWeighted):
    """Regression on classes coded as ±1: scikit-learn's RidgeClassifier, with C = 1 / alpha.

    `alpha`, if given, takes the place of `C`. With C=None or alpha=0 there is no penalty.
    """

    _name = "lsq"
    _fixed = {"fit_intercept": _FREE_BIAS, "positive": (False, "the weights have no bounds")}

    def __init__(
        self,
        alpha: float | None = None,
        *,
        C: float | None = 1.0,
        fit_intercept: bool = True,
        copy_X: bool = True,
        max_iter: int | None = None,
        tol: float = 1e-9,
        class_weight: ClassWeight = None,
        solver: str = "auto",
        positive: bool = False,
        random_state: Any = None,
        options: Settings | None = None,
    ) -> None:
        self._keep(locals())

    def _settings(self, X: Matrix, classes: NDArray[Any]) -> Settings:
        if self.alpha is not None and self.C != 1:
            raise ValueError("give alpha or C, not both: C is 1 / alpha")
        if self.alpha is not None and not self.alpha >= 0:
            raise ValueError(f"alpha must be at least 0, not {self.alpha}")
        C = finite(self.C) if self.alpha is None else 1 / self.alpha if self.alpha else None
        solver, seed = _solver(self._name, self.solver), seed_from(self.random_state)
        return dict(C=C, solver=solver, tol=self.tol, max_iter=self.max_iter, seed=seed)

    def _describe(self) -> None:
        super()._describe()
        self.n_iter_ = np.array([self._iterations()])
        if len(self.classes_) == 2 and hasattr(self, "coef_"):
            self.coef_ = self.coef_[0]  # as RidgeClassifier has it


class LogisticRegression(ClassWeighted, Probabilistic):
    """Logistic regression, or softmax for more classes. C=None is no penalty.

    `l1_ratio` goes from the L2 penalty at 0 to the L1 at 1. `tol` is the certified relative gap.
    """

    _name = "logistic"
    _fixed = {"fit_intercept": _FREE_BIAS}

    def __init__(
        self,
        penalty: str | None = "auto",
        *,
        C: float | None = 1.0,
        l1_ratio: float | None = 0.0,
        dual: bool = False,
        tol: float = 1e-9,
        fit_intercept: bool = True,
        intercept_scaling: float = 1,
        class_weight: ClassWeight = None,
        random_state: Any = None,
        solver: str = "auto",
        max_iter: int | None = None,
        verbose: int = 0,
        warm_start: bool = False,
        n_jobs: int | None = None,
        options: Settings | None = None,
    ) -> None:
        self._keep(locals())

    def _settings(self, X: Matrix, classes: NDArray[Any]) -> Settings:
        ratios = {"auto": self.l1_ratio, "elasticnet": self.l1_ratio, "l1": 1, "l2": 0, None: 0}
        if self.penalty not in ratios:
            raise ValueError(f"penalty must be one of {list(ratios)}, not {self.penalty!r}")
        if self.solver == "liblinear":
            warnings.warn("liblinear penalises the intercept, and linclass does not", stacklevel=3)
        C = finite(self.C) if self.penalty else None
        solver, seed = _solver(self._name, self.solver), seed_from(self.random_state)
        settings = dict(C=C, solver=solver, tol=self.tol, max_iter=self.max_iter, seed=seed)
        if C is None or not (ratio := ratios[self.penalty]):
            return settings
        return settings | (
            dict(penalty="l1") if ratio == 1 else dict(penalty="elastic", l1_ratio=ratio)
        )

    def _class_factors(self, classes: NDArray[Any], y: Matrix, weights: Matrix) -> Floats | None:
        if self.class_weight is None:
            return None
        return np.asarray(
            compute_class_weight(self.class_weight, classes=classes, y=y, sample_weight=weights)
        )

    def _describe(self) -> None:
        super()._describe()
        self.n_iter_ = np.array([self._iterations()])


class Perceptron(ClassWeighted):
    """Rosenblatt's perceptron, one-vs-rest. It stops at no mistakes, or after `max_iter` epochs."""

    _name = "perceptron"
    _fixed = {
        "fit_intercept": _FREE_BIAS,
        "penalty": (None, "the perceptron has no objective to penalise; see SVC"),
        "early_stopping": (False, "the perceptron stops when it makes no mistake"),
    }

    def __init__(
        self,
        *,
        penalty: str | None = None,
        alpha: float = 0.0001,
        l1_ratio: float = 0.15,
        fit_intercept: bool = True,
        max_iter: int | None = 1000,
        tol: float | None = None,
        shuffle: bool = True,
        verbose: int = 0,
        eta0: float = 1.0,
        n_jobs: int | None = None,
        random_state: Any = 0,
        early_stopping: bool = False,
        validation_fraction: float = 0.1,
        n_iter_no_change: int = 5,
        class_weight: ClassWeight = None,
        warm_start: bool = False,
        options: Settings | None = None,
    ) -> None:
        self._keep(locals())

    def _settings(self, X: Matrix, classes: NDArray[Any]) -> Settings:
        order, seed = "shuffled" if self.shuffle else "file", seed_from(self.random_state)
        return dict(epochs=self.max_iter, step=self.eta0, order=order, seed=seed)

    def _describe(self) -> None:
        super()._describe()
        self.n_iter_ = self._iterations()

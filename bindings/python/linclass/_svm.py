"""The support vector machine, in the layout that scikit-learn has from LIBSVM."""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ._data import Floats, Matrix
from ._estimator import Settings, finite, seed_from
from ._linear import ClassWeight, ClassWeighted


class SVC(ClassWeighted):
    """The SVM, one-vs-one. C=None is the hard margin, which may not exist: see NoSolutionError.

    `kernel` is "rbf", "linear", "poly" or "precomputed". `tol` is the certified relative gap.
    """

    _name = "svm"
    _fixed = {"probability": (False, "wrap the SVC in CalibratedClassifierCV")}

    def __init__(
        self,
        *,
        C: float | None = 1.0,
        kernel: str = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        shrinking: bool = True,
        probability: bool = False,
        tol: float = 1e-9,
        cache_size: float = 1024,
        class_weight: ClassWeight = None,
        verbose: bool = False,
        max_iter: int = -1,
        decision_function_shape: str = "ovr",
        break_ties: bool = False,
        random_state: Any = None,
        options: Settings | None = None,
    ) -> None:
        self._keep(locals())

    def _settings(self, X: Matrix, classes: NDArray[Any]) -> Settings:
        if self.kernel not in ("linear", "poly", "rbf", "precomputed"):
            raise ValueError(
                f"kernel must be 'linear', 'poly', 'rbf' or 'precomputed', not {self.kernel!r}: "
                "only a positive semidefinite kernel has a certificate"
            )
        if self.decision_function_shape not in ("ovr", "ovo"):
            raise ValueError("decision_function_shape must be 'ovr' or 'ovo'")
        settings: Settings = dict(C=finite(self.C), tol=self.tol, seed=seed_from(self.random_state))
        settings["max_iter"] = None if self.max_iter == -1 else self.max_iter
        settings["multiclass"] = "ovo" if len(classes) > 2 else None
        if self.kernel != "linear":
            settings |= dict(kernel=self.kernel, cache=int(np.ceil(self.cache_size)))
        if self.kernel in ("poly", "rbf"):
            settings["gamma"] = self._gamma_for(X)
        if self.kernel == "poly":
            settings |= dict(degree=self.degree, coef0=self.coef0)
        return settings

    def _gamma_for(self, X: Matrix) -> Any:
        """scikit-learn's "scale" differs from the library's in paying no heed to weights."""
        if self.gamma != "scale":
            return 1 / X.shape[1] if self.gamma == "auto" else self.gamma
        if "scale" in (self.options or {}):
            return None  # only the library sees the scaled features
        variance = X.multiply(X).mean() - X.mean() ** 2 if sparse.issparse(X) else X.var()
        return 1 / (X.shape[1] * variance) if variance > 0 else 1

    def _class_factors(self, classes: NDArray[Any], y: Matrix, weights: Matrix) -> Floats | None:
        factors = super()._class_factors(classes, y, weights)
        self.class_weight_ = np.ones(len(classes)) if factors is None else factors
        return factors

    def _sign(self) -> int:
        """With more than two classes, LIBSVM has the first of a pair positive, and we the last."""
        return -1 if self._has_pairs() else 1

    def _has_pairs(self) -> bool:
        return self._pairs and len(self.classes_) > 2

    def _describe(self) -> None:
        # The command line's models are one-vs-rest unless told otherwise.
        self._pairs = len(self.classes_) == 2 or self._model.one_vs_one()
        if (weights := self._model.weights()) is not None:
            self.coef_ = self._sign() * weights
        self.intercept_ = self._sign() * self._model.biases()
        self.n_iter_ = np.array([self._iterations()])
        self.fit_status_ = int(self.status_ == "limit")

    def _describe_training(self, X: Matrix, codes: NDArray[np.intp], weights: Matrix) -> None:
        self.shape_fit_ = X.shape
        if not self._pairs:
            return
        class_count = len(self.classes_)
        dual = np.zeros((class_count - 1, len(codes)))
        for score, (first, second) in enumerate(combinations(range(class_count), 2)):
            rows, multipliers = self._model.support(score)
            is_second = codes[rows] == second
            signs = np.where(is_second, self._sign(), -self._sign())
            dual[np.where(is_second, first, second - 1), rows] = signs * multipliers
        support = np.flatnonzero(dual.any(axis=0))
        support = support[np.argsort(codes[support], kind="stable")]
        self.support_, self.dual_coef_ = support.astype(np.int32), dual[:, support]
        self.n_support_ = np.bincount(codes[support], minlength=class_count).astype(np.int32)
        self.support_vectors_ = np.empty((0, 0)) if self.kernel == "precomputed" else X[support]

    def _votes(self, scores: Floats) -> tuple[Floats, Floats]:
        """Each class's wins, and the sum of its pairs' scores in its favour."""
        votes, favour = np.zeros((2, len(scores), len(self.classes_)))
        pairs = combinations(range(len(self.classes_)), 2)
        for score, (first, second) in zip(scores.T, pairs, strict=True):
            votes[:, first] += score < 0
            votes[:, second] += score >= 0
            favour[:, first] -= score
            favour[:, second] += score
        return votes, favour

    def decision_function(self, X: Matrix) -> Floats:
        """A score for each pair, or for each class its votes, moved by under ⅓ to order ties."""
        scores = self._scores(X)
        if not self._has_pairs() or self.decision_function_shape == "ovo":
            return self._sign() * scores
        votes, favour = self._votes(scores)
        return np.asarray(votes + favour / (3 * (np.abs(favour) + 1)))

    def predict(self, X: Matrix) -> NDArray[Any]:
        """Tied votes go to the first class or, with break_ties, as on the command line."""
        if self.break_ties or not self.__sklearn_is_fitted__() or not self._has_pairs():
            return super().predict(X)
        votes, _ = self._votes(self._scores(X))
        return np.asarray(self.classes_[votes.argmax(axis=1)])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.kernel == "precomputed"
        return tags

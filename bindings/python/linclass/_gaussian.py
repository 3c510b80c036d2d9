"""Gaussian classes. Their variances are the unbiased ones, where scikit-learn divides by n."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.sparsefuncs import mean_variance_axis

from ._data import Data, Floats, Matrix, names_of, row_weights
from ._estimator import Probabilistic, Scoring, Settings

_OWN_ESTIMATE = (None, "the covariance is estimated and checked by the library; see shrinkage")


class _Gaussian(Probabilistic):
    def _prior_settings(self, classes: NDArray[Any]) -> Settings:
        if self.priors is None:
            return {}
        if len(self.priors) != len(classes):
            raise ValueError(f"there are {len(self.priors)} priors for {len(classes)} classes")
        return {"priors": dict(zip(names_of(classes), self.priors, strict=True))}

    def _estimate(self, file: Any, key: str) -> Floats:
        return np.array(file["gaussians"][key], np.float64)


class LinearDiscriminantAnalysis(
    ClassNamePrefixFeaturesOutMixin, TransformerMixin, _Gaussian, Scoring
):
    """One covariance for all classes, over n − K. `transform` projects on Fisher's directions."""

    _name = "lda"
    _fixed = {"covariance_estimator": _OWN_ESTIMATE}

    def __init__(
        self,
        solver: str = "svd",
        shrinkage: float | str | None = None,
        priors: Matrix = None,
        n_components: int | None = None,
        store_covariance: bool = False,
        tol: float = 0.0001,
        covariance_estimator: None = None,
        options: Settings | None = None,
    ) -> None:
        self._keep(locals())

    def _settings(self, X: Matrix, classes: NDArray[Any]) -> Settings:
        most = min(X.shape[1], len(classes) - 1)
        if self.n_components is not None and not 1 <= self.n_components <= most:
            raise ValueError(
                f"n_components must be from 1 to {most}, given the features and classes"
            )
        return self._prior_settings(classes) | {"shrinkage": self.shrinkage}

    def _describe(self) -> None:
        super()._describe()
        file = self._model.file()
        if "gaussians" not in file:  # a file of the first format, or one-vs-rest
            return
        self.priors_, self.means_ = self._estimate(file, "priors"), self._estimate(file, "means")
        self.xbar_ = self.priors_ @ np.nan_to_num(self.means_)
        self._directions = np.array(file["directions"] or []).reshape(-1, len(self.xbar_)).T
        if file["gaussians"]["roots"] is not None:
            root = self._estimate(file, "roots")
            self.covariance_ = root.T @ root
        elif self.store_covariance:
            raise ValueError("store_covariance: with so many features, no covariance is formed")

    def _describe_training(self, X: Matrix, codes: NDArray[np.intp], weights: Matrix) -> None:
        """Gives each direction the length at which the variance within classes is 1."""
        if not hasattr(self, "means_") or len(self.xbar_) != X.shape[1]:
            return
        directions, means = self._directions, np.nan_to_num(self.means_)
        if hasattr(self, "covariance_"):
            within = np.sum(directions * (self.covariance_ @ directions), axis=0)
        else:
            weights = row_weights(weights, len(codes))
            squares = weights @ (X @ directions - (means @ directions)[codes]) ** 2
            within = squares / (weights.sum() - np.count_nonzero(self.priors_))
        self.scalings_ = directions / np.sqrt(np.where(within > 0, within, 1))
        between = self.priors_ @ ((means - self.xbar_) @ self.scalings_) ** 2
        self.explained_variance_ratio_ = (between / between.sum())[: self.n_components]
        self._n_features_out = len(self.explained_variance_ratio_)

    def transform(self, X: Matrix) -> Floats:
        X = self._checked(X)
        Data(X)  # refuses what is not finite
        if not hasattr(self, "scalings_"):
            raise ValueError("transform needs a model fitted here, jointly and without a basis")
        scalings = self.scalings_[:, : self._n_features_out]
        return np.asarray(X @ scalings - self.xbar_ @ scalings)


class QuadraticDiscriminantAnalysis(_Gaussian, Scoring):
    """A covariance for each class, over nₖ − 1."""

    _name = "qda"
    _fixed = {
        "covariance_estimator": _OWN_ESTIMATE,
        "reg_param": (0.0, "use shrinkage, whose target is the identity times the mean variance"),
    }

    def __init__(
        self,
        *,
        solver: str = "svd",
        shrinkage: float | str | None = None,
        priors: Matrix = None,
        reg_param: float = 0.0,
        store_covariance: bool = False,
        tol: float = 0.0001,
        covariance_estimator: None = None,
        options: Settings | None = None,
    ) -> None:
        self._keep(locals())

    def _settings(self, X: Matrix, classes: NDArray[Any]) -> Settings:
        return self._prior_settings(classes) | {"shrinkage": self.shrinkage}

    def _describe(self) -> None:
        file = self._model.file()
        self.priors_, self.means_ = self._estimate(file, "priors"), self._estimate(file, "means")
        self._roots = np.split(self._estimate(file, "roots"), len(self.classes_))
        if self.store_covariance:
            self.covariance_ = [root.T @ root for root in self._roots]

    @property
    def rotations_(self) -> list[Floats]:
        """Each covariance's principal axes, as columns."""
        return [np.linalg.svd(root).Vh.T for root in self._roots]

    @property
    def scalings_(self) -> list[Floats]:
        """The variances along those axes."""
        return [np.linalg.svd(root).S ** 2 for root in self._roots]


def _largest_variance(X: Matrix) -> float:
    variances = mean_variance_axis(X, axis=0)[1] if sparse.issparse(X) else X.var(axis=0)
    return float(variances.max())


class GaussianNB(_Gaussian):
    """Naive Bayes, with a variance for each class and feature, over nₖ − 1.

    `var_smoothing` times the largest of the features' variances is added to every variance.
    """

    _name = "naive-bayes"

    def __init__(
        self, *, priors: Matrix = None, var_smoothing: float = 1e-9, options: Settings | None = None
    ) -> None:
        self._keep(locals())

    def _settings(self, X: Matrix, classes: NDArray[Any]) -> Settings:
        self.epsilon_ = self.var_smoothing * _largest_variance(X)
        return self._prior_settings(classes) | {"added_variance": self.epsilon_ or None}

    def _describe(self) -> None:
        file = self._model.file()
        self.class_prior_ = self._estimate(file, "priors")
        self.theta_, self.var_ = self._estimate(file, "means"), self._estimate(file, "roots") ** 2

    def _describe_training(self, X: Matrix, codes: NDArray[np.intp], weights: Matrix) -> None:
        self.class_count_ = np.bincount(codes, row_weights(weights, len(codes)))

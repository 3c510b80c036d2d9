"""What the estimators share: fitting, predicting and saving."""

import os
from numbers import Integral
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import log_expit, log_softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from ._data import FORM, Data, Floats, Matrix, encode_columns, encode_labels, names_of, row_weights
from ._library import call, lib
from ._model import Model
from ._options import Options

Settings = dict[str, Any]


class Estimator(ClassifierMixin, BaseEstimator):
    _name: ClassVar[str]  # the library's
    _fixed: ClassVar[dict[str, tuple[object, str]]] = {}  # a parameter's only value, and why
    _model: Model
    _columns: list[Any] | None = None  # those of the table that a loaded model was fitted to
    classes_: NDArray[Any]
    options: Settings | None

    def _keep(self, arguments: dict[str, Any]) -> None:
        """Stores a constructor's arguments unchanged, as scikit-learn requires."""
        self.__dict__.update({name: arguments[name] for name in self._get_param_names()})

    def _settings(self, X: Matrix, classes: NDArray[Any]) -> Settings:
        """The parameters as the library's options."""
        raise NotImplementedError

    def _class_factors(self, classes: NDArray[Any], y: Matrix, weights: Matrix) -> Floats | None:
        return None

    def _describe(self) -> None:
        """Sets the attributes that the model alone gives."""
        if (weights := self._model.weights()) is not None:
            self.coef_, self.intercept_ = weights, self._model.biases()

    def _describe_training(self, X: Matrix, codes: NDArray[np.intp], weights: Matrix) -> None:
        """Sets those that need the training rows."""

    def fit(self, X: Matrix, y: Matrix, sample_weight: Matrix = None) -> Self:
        """Warns where the status is `limit`, and raises NoSolutionError where there is no model."""
        earlier = self.__dict__.pop("_model", None)
        self.__dict__.pop("_columns", None)
        for name in [name for name in self.__dict__ if name.endswith("_")]:
            delattr(self, name)
        for name, (value, reason) in self._fixed.items():
            if getattr(self, name) != value:
                raise ValueError(f"linclass supports only {name}={value!r}: {reason}")
        rows, labels = validate_data(self, X, y, **FORM)
        classes, codes = encode_labels(labels)
        if len(classes) < 2:
            raise ValueError("y has only one class, and a classifier needs two")
        data = Data(rows)
        data.set_classes(codes, names_of(classes))
        data.set_names(X, y)
        weights = None if sample_weight is None else row_weights(sample_weight, data.rows)
        if (factors := self._class_factors(classes, labels, weights)) is not None:
            weights = row_weights(weights, data.rows) * factors[codes]
        if weights is not None:
            data.set_weights(weights)

        options = Options(self._settings(rows, classes) | (self.options or {}))
        if earlier and getattr(self, "warm_start", False):
            model = Model(options.run(lib.lc_fit_from, earlier, data, options))
        else:
            model = Model(options.run(lib.lc_fit, self._name, data, options))
        self._adopt(model, classes)
        self._describe_training(rows, codes, weights)
        options.warn(ConvergenceWarning if model.status == "limit" else UserWarning)
        return self

    def _adopt(self, model: Model, classes: NDArray[Any]) -> None:
        self._model, self.classes_, self.n_features_in_ = model, classes, model.features
        self.status_ = model.status
        self.gap_: float = lib.lc_model_gap(model)
        self.objective_: float = lib.lc_model_objective(model)
        self._describe()

    def _iterations(self) -> int:
        """As scikit-learn counts: testing a start that is already optimal is one."""
        return max(1, int(lib.lc_model_iterations(self._model)))

    def _checked(self, X: Matrix) -> Matrix:
        check_is_fitted(self)
        if self._columns and hasattr(X, "iloc"):
            X = encode_columns(X, self._columns, self.feature_names_in_)
        return validate_data(self, X, reset=False, **FORM)

    def predict(self, X: Matrix) -> NDArray[Any]:
        data = Data(self._checked(X))
        return self.classes_[self._model.predict(data)]

    def _scores(self, X: Matrix) -> Floats:
        data = Data(self._checked(X))
        scores = self._model.scores(data)
        return scores[:, 0] if len(self.classes_) == 2 else scores

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the model file that `linclass predict` and `linclass.load` read."""
        check_is_fitted(self)
        call(lib.lc_model_save, self._model, path)

    def __sklearn_is_fitted__(self) -> bool:
        return "_model" in self.__dict__

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags


class Scoring(Estimator):
    def decision_function(self, X: Matrix) -> Floats:
        """A score for each class or, of two, the one for the second."""
        return self._scores(X)


class Probabilistic(Estimator):
    def predict_proba(self, X: Matrix) -> Floats:
        data = Data(self._checked(X))
        return self._model.probabilities(data)

    def predict_log_proba(self, X: Matrix) -> Floats:
        probabilities = self.predict_proba(X)
        if probabilities.all() or not self._is_softmax():
            return np.log(probabilities)
        scores = self._scores(X)  # they still know what underflowed
        both = np.column_stack([-scores, scores])
        return np.asarray(log_expit(both) if scores.ndim == 1 else log_softmax(scores, axis=1))

    def _is_softmax(self) -> bool:
        file = self._model.file()
        return file["rule"] in ("sign", "joint") and file["model"] != "probit"


def seed_from(random_state: Any) -> int | None:
    if random_state is None or isinstance(random_state, Integral):
        return None if random_state is None else int(random_state)
    return int(check_random_state(random_state).randint(2**31 - 1))


def finite(C: float | None) -> float | None:
    """None and infinity both mean no penalty."""
    return None if C == np.inf else C

"""Estimators from the library's models."""

import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._data import names_of
from ._estimator import Estimator, Settings
from ._gaussian import GaussianNB, LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from ._library import call, lib
from ._linear import LeastSquaresClassifier, LogisticRegression, Perceptron
from ._model import Model
from ._svm import SVC


class Probit(LogisticRegression):
    """Only for models that come from a file or a sweep."""

    _name = "probit"


_ESTIMATORS: dict[str, type[Estimator]] = {
    kind._name: kind
    for kind in (
        LeastSquaresClassifier,
        LogisticRegression,
        Probit,
        SVC,
        Perceptron,
        LinearDiscriminantAnalysis,
        QuadraticDiscriminantAnalysis,
        GaussianNB,
    )
}
# The options that pose the problem, which a clone needs in order to fit the same one.
_PROBLEM = """penalty l1-ratio loss kernel gamma degree coef0 multiclass scale basis basis-width
    centres class-weight priors shrinkage pooling rank laplace added-variance threshold""".split()


def _labels(names: list[str]) -> NDArray[Any]:
    """Integers or booleans where all the names spell them."""
    if set(names) == {"False", "True"}:
        return np.array([name == "True" for name in names])
    try:
        numbers = np.array([int(name) for name in names])
    except ValueError:
        return np.array(names)
    return numbers if len(set(names_of(numbers))) == len(names) else np.array(names)


def _parameters(model: Model, file: Any, known: Settings) -> Settings:
    given = {name: lib.lc_model_option(model, name.encode()) for name in _PROBLEM}
    options = {name: value.decode() for name, value in given.items() if value is not None}
    parameters = {"C": file.get("C"), "var_smoothing": 0.0, "break_ties": True}
    if "kernel" in known:
        for name, kind in dict(kernel=str, gamma=float, degree=int, coef0=float).items():
            if name in options:
                parameters[name] = kind(options.pop(name))
        parameters = {"kernel": "linear", "coef0": 1.0} | parameters
        options.setdefault("multiclass", "auto")
    parameters["options"] = options or None
    return {name: value for name, value in parameters.items() if name in known}


def estimator_for(model: Model, classes: NDArray[Any] | None = None) -> Any:
    file = model.file()
    estimator = _ESTIMATORS[file["model"]]()
    estimator.set_params(**_parameters(model, file, estimator.get_params()))
    estimator._adopt(model, _labels(model.class_names) if classes is None else classes)
    estimator._columns = file.get("columns")
    if estimator._columns:
        names = [lib.lc_model_feature_name(model, j).decode() for j in range(model.features)]
        estimator.feature_names_in_ = np.array(names, object)
    return estimator


def load(path: str | os.PathLike[str]) -> Any:
    """The fitted estimator in a model file, as `linclass fit -o` and `save` write."""
    return estimator_for(Model(call(lib.lc_model_load, path)))

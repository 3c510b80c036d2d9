"""Exact linear classifiers, as scikit-learn estimators. The manual is docs/python.md.

Every estimator has `status_`, `gap_` and `objective_`, and takes any further options of
`linclass fit` in the dictionary `options`.
"""

from ._figure import Figure, plot
from ._gaussian import GaussianNB, LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from ._library import lib as _lib
from ._linear import LeastSquaresClassifier, LogisticRegression, Perceptron
from ._load import load
from ._model import NoSolutionError
from ._qp import QPResult, solve_qp
from ._studies import Comparison, Sweep, compare, sweep
from ._svm import SVC

__version__: str = _lib.lc_version().decode()
__all__ = [
    "SVC",
    "Comparison",
    "Figure",
    "GaussianNB",
    "LeastSquaresClassifier",
    "LinearDiscriminantAnalysis",
    "LogisticRegression",
    "NoSolutionError",
    "Perceptron",
    "QPResult",
    "QuadraticDiscriminantAnalysis",
    "Sweep",
    "compare",
    "load",
    "plot",
    "solve_qp",
    "sweep",
]

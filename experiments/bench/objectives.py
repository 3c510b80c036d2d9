"""Every contender's objective, recomputed from its weights. The bias is never penalised."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logsumexp
from sklearn.model_selection import StratifiedKFold

from datasets import Array, Matrix

SWEEP_C = np.logspace(-4, 2, 13)
SWEEP_FOLDS = StratifiedKFold(5)


@dataclass(frozen=True)
class Fit:
    weights: Array  # a row for each score
    bias: Array


def objective(model: str, x: Matrix, y: Array, fit: Fit) -> float:
    """Least squares has no penalty; the other models have C = 1."""
    scores = x @ fit.weights.T + fit.bias
    penalty = np.sum(fit.weights**2) / 2
    if len(fit.bias) > 1:
        own_scores = scores[np.arange(len(y)), y.astype(int)]
        return float(penalty + np.sum(logsumexp(scores, axis=1) - own_scores))
    margins = (2 * y - 1) * scores[:, 0]
    if model == "lsq":
        return float(np.sum((1 - margins) ** 2) / 2)
    losses = np.maximum(0, 1 - margins) if model == "svm" else np.logaddexp(0, -margins)
    return float(penalty + losses.sum())


def logistic_error(x: Array, t: Array, theta: Array, c: float) -> float:
    """The relative error by Newton's decrement. The last column of x is ones, for the bias."""
    margins = t * (x @ theta)
    wrong = expit(-margins)
    penalised = np.append(np.ones(len(theta) - 1), 0)
    gradient = penalised * theta - c * x.T @ (t * wrong)
    weighted = x * np.sqrt(c * wrong * (1 - wrong))[:, None]
    step = np.linalg.solve(weighted.T @ weighted + np.diag(penalised), gradient)
    value = penalised @ theta**2 / 2 + c * np.logaddexp(0, -margins).sum()
    return float(gradient @ step / 2 / value)


def sweep_error(x: Array, y: Array, fit: Fit) -> float:
    """The worst error among the fits of a sweep, which come fold by fold."""
    thetas = np.column_stack([fit.weights, fit.bias]).reshape(-1, len(SWEEP_C), x.shape[1] + 1)
    worst = 0.0
    for (rows, _), path in zip(SWEEP_FOLDS.split(x, y), thetas, strict=True):
        train = np.column_stack([x[rows], np.ones(len(rows))])
        for c, theta in zip(SWEEP_C, path, strict=True):
            worst = max(worst, logistic_error(train, 2 * y[rows] - 1, theta, c))
    return worst

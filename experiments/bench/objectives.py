"""Every contender's objective, recomputed from its weights. The bias is never penalised."""

import itertools
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logsumexp
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import StratifiedKFold
from sklearn.utils import gen_batches

from generators import Array, Matrix
from workloads import Problem

SWEEP_C = np.logspace(-4, 2, 13)
SWEEP_FOLDS = StratifiedKFold(5)
PATH_C = np.logspace(-3, 0, 50)
KERNEL_BLOCK_ROWS = 500


@dataclass(frozen=True)
class Fit:
    weights: Array  # a row for each score; with a kernel, a column for each row of `support`
    bias: Array
    support: NDArray[np.intp] | None = None


def scores_and_penalty(problem: Problem, x: Matrix, fit: Fit) -> tuple[Array, float]:
    if fit.support is None:
        sizes = np.abs(fit.weights) if problem.l1 else fit.weights**2 / 2
        return x @ fit.weights.T + fit.bias, float(sizes.sum())
    vectors = x[fit.support]
    sums = np.vstack(
        [
            rbf_kernel(x[block], vectors, gamma=problem.gamma) @ fit.weights.T
            for block in gen_batches(x.shape[0], KERNEL_BLOCK_ROWS)
        ]
    )
    return sums + fit.bias, float(np.sum(fit.weights.T * sums[fit.support]) / 2)


def signs(y: Array) -> Array:
    """t: one column for two classes, and otherwise one for each class against the rest."""
    classes = np.unique(y)
    return np.where(y[:, None] == classes[1 if len(classes) == 2 else 0 :], 1.0, -1.0)


def loss(model: str, scores: Array, t: Array) -> float:
    if model == "logistic" and t.shape[1] > 1:
        return float(np.sum(logsumexp(scores, axis=1) - scores[t > 0]))
    margins = t * scores
    if model == "lsq":
        return float(np.sum((1 - margins) ** 2) / 2)
    return float(
        np.sum(np.maximum(0, 1 - margins) if model == "svm" else np.logaddexp(0, -margins))
    )


def objective(problem: Problem, x: Matrix, y: Array, fit: Fit) -> float:
    if problem.ovo:
        pairs = itertools.combinations(np.unique(y), 2)
        return sum(
            objective(replace(problem, ovo=False), x[rows], y[rows], Fit(w[None], b))
            for pair, w, b in zip(pairs, fit.weights, fit.bias, strict=True)
            for rows in [np.isin(y, pair)]
        )
    scores, penalty = scores_and_penalty(problem, x, fit)
    losses = loss(problem.model, scores, signs(y))
    return penalty + problem.c * losses if problem.c else losses


def lda_error(x: Array, y: Array, fit: Fit) -> float:
    """The relative residual of Σ(wₖ − w₁) = μₖ − μ₁, whichever count of rows Σ divides by."""
    means = np.array([x[y == k].mean(axis=0) for k in np.unique(y)])
    within = x - means[y.astype(int)]
    steps = fit.weights if len(means) == 2 else fit.weights[1:] - fit.weights[0]
    image, wanted = steps @ (within.T @ within), means[1:] - means[0]
    residual = min(np.linalg.norm(image / n - wanted) for n in (len(y), len(y) - len(means)))
    return float(residual / np.linalg.norm(wanted))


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

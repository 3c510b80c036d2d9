"""Workloads beyond the table: seeded shapes against scikit-learn, and tenfold growth."""

import math
import random
from dataclasses import replace

from shapes import Shape
from workloads import (
    DISCRIMINANTS,
    L1_LOGISTIC,
    LDA,
    LINEAR_REGRESSION,
    LINEAR_SVC,
    LOGISTIC,
    LSQ,
    RIDGE,
    SPARSE_RIDGES,
    SVC,
    SVM,
    Peer,
    Problem,
    Workload,
    logistic,
)

SHAPES = 48
LASSO = replace(RIDGE, l1=True)
PROBLEMS = (LOGISTIC, SVM, RIDGE, L1_LOGISTIC, LSQ, LOGISTIC, LASSO, LDA)
MOST_WORK = 1e9  # about a second of scikit-learn's, in the units of work()
MOST_CELLS = 3e6  # keeps the files small
CAP_SECONDS = 4
MOST_GROWTH = 15


def draw_shape(rng: random.Random, storage: str) -> Shape:
    def between(low: float, high: float) -> float:
        return float(f"{math.exp(rng.uniform(math.log(low), math.log(high))):.2g}")

    rows, classes = int(between(100, 300_000)), rng.choice([2, 2, 2, 3, 5, 10, 30, 100])
    if storage == "sparse":
        features = int(between(500, 100_000))
        return Shape(rows, features, classes, density=between(5 / features, 100 / features))
    if storage == "levels":
        return Shape(rows, int(between(1, 20)), classes, levels=int(between(20, 5000)))
    features = int(between(2, 10_000))
    return Shape(rows, features, classes, spread=between(*(s / features**0.5 for s in (0.5, 3))))


def work(shape: Shape, problem: Problem) -> float:
    """A rough count of scikit-learn's operations. The same seed must give the same shapes on every
    machine, so a clock cannot choose them."""
    scores = 1 if shape.classes == 2 else shape.classes
    cells = shape.rows * shape.cells_a_row
    dense = not shape.sparse and not shape.levels
    if dense and problem.model in ("lsq", "lda") and not problem.l1:
        return cells * (50 + min(shape.rows, shape.features) / 2) + 20 * shape.rows * scores
    sweep = scores * (cells * (1 if dense else 3) + 20 * (shape.rows + shape.features))
    passes = {"lsq": 50, "logistic": 50, "svm": 1000}[problem.model]
    if problem.l1:  # only saga fits softmax with ‖w‖₁
        passes *= 100 if problem.model == "logistic" and scores > 1 else 4
    return float(sweep * passes * max(1, problem.c or 1) ** 0.5)


def suits(shape: Shape, problem: Problem) -> bool:
    if problem.model == "lda" and shape.rows < 2 * shape.features + shape.classes:
        return False  # a singular covariance has no one answer to compare
    small = shape.rows * shape.cells_a_row <= MOST_CELLS and shape.rows >= 20 * shape.classes
    return small and MOST_WORK / 30 <= work(shape, problem) <= MOST_WORK


def peers(shape: Shape, problem: Problem) -> tuple[Peer, ...]:
    dense, two = not shape.sparse and not shape.levels, shape.classes == 2
    tall = dense and shape.rows > 10 * shape.features
    match problem.model:
        case "lda":
            return DISCRIMINANTS
        case "svm" if problem.ovo:
            return (SVC,)
        case "svm":
            return (LINEAR_SVC.at(1e-3), SVC) if two else (LINEAR_SVC.at(1e-3),)
        case "logistic" if problem.l1:
            return logistic("liblinear" if two else "saga", first=1e-4)
        case "logistic":
            third = ["newton-cholesky"] if tall else ["liblinear"] if two else []
            return logistic("newton-cg", "lbfgs", *third, first=1e-5)
    if problem.l1:
        plain = Peer("Lasso", "", 1e-4)
        return (replace(plain, solver="gram", threaded=True), plain) if tall else (plain,)
    if problem.c:
        return (Peer("Ridge", "cholesky", None, True), SPARSE_RIDGES[0]) if dense else SPARSE_RIDGES
    return (LINEAR_REGRESSION,)


def scan(seed: int) -> list[Workload]:
    """Each problem in turn, on each storage that scikit-learn solves it for."""
    rng, workloads = random.Random(seed), []
    for i in range(SHAPES):
        problem = PROBLEMS[i % len(PROBLEMS)]
        storage = "dense"
        if problem.c:
            problem = replace(problem, c=rng.choice([0.01, 0.1, 1, 10, 100]))
            storage = ("dense", "sparse", "levels")[i % 3]
        shape = draw_shape(rng, storage)
        while not suits(shape, problem):
            shape = draw_shape(rng, storage)
        if problem.model == "svm" and storage == "dense" and shape.classes > 2:
            problem = replace(problem, ovo=True)  # as SVC fits it; LinearSVC crawls on dense rows
        name = f"scan-{seed}-{i + 1:02}"
        workloads.append(
            Workload(name, shape.name, problem, 1, peers(shape, problem), cap=CAP_SECONDS)
        )
    return workloads


def growth(name: str, small: Shape, large: Shape, **problems: Problem) -> list[Workload]:
    return [
        Workload(
            f"growth-{name}-{key}",
            large.name,
            problem,
            1 / MOST_GROWTH,
            baseline=(small.name, problem),
        )
        for key, problem in problems.items()
    ]


LINEAR = {"ridge": RIDGE, "logistic": LOGISTIC, "l1": L1_LOGISTIC, "svm": SVM}
# fmt: off
GROWTH = (
    *growth("rows", Shape(30_000, 30), Shape(300_000, 30), **LINEAR, lda=LDA),
    *growth("sparse", Shape(10_000, 2000, density=0.01), Shape(100_000, 2000, density=0.01),
            **LINEAR),
    *growth("classes", Shape(20_000, 50, 10), Shape(20_000, 50, 100), ridge=RIDGE,
            logistic=LOGISTIC, svm=SVM),
    *growth("classes", Shape(20_000, 50, 100), Shape(20_000, 50, 1000), lda=LDA),
    *growth("levels", Shape(50_000, 3, levels=150), Shape(50_000, 3, levels=1500), **LINEAR),
)
# fmt: on

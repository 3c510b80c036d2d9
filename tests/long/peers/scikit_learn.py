"""The recipes for scikit-learn."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import (
    ElasticNet,
    Lasso,
    LinearRegression,
    LogisticRegression,
    Perceptron,
    RidgeClassifier,
)
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC, LinearSVC

from recipes import (
    SINGLE,
    THREE,
    TWO,
    Array,
    C,
    Table,
    agree,
    check_all,
    differ,
    linclass,
    ours,
    ours_with_penalised_bias,
    recipe,
    report,
)

TIGHT = {"tol": 1e-10, "max_iter": 10**6, "random_state": 0}
logistic = partial(LogisticRegression, C=C, solver="newton-cholesky", **TIGHT)
svc = partial(SVC, kernel="linear", C=C, tol=1e-9)
SEPARABLE = replace(TWO, y=np.where(TWO.x[:, 2] + TWO.x[:, 3] / 2 > 2.02, 1.0, 0.0))


def coefficients(model: Any) -> Array:
    if hasattr(model, "estimators_"):
        return np.vstack([coefficients(part) for part in model.estimators_])
    return np.column_stack([np.atleast_1d(model.intercept_), np.atleast_2d(model.coef_)])


def theirs(model: Any, table: Table = TWO, weighted: bool = False) -> Array:
    """Two classes go in as t, which serves regressors too."""
    targets = table.t if len(set(table.y)) == 2 else table.y
    weights = {"sample_weight": table.weight} if weighted else {}
    return coefficients(model.fit(table.x, targets, **weights))


@recipe
def defaults() -> None:
    assert LogisticRegression().C == SVC().C == LinearSVC().C == 1
    assert LogisticRegression().tol == Lasso().tol == ElasticNet().tol == LinearSVC().tol == 1e-4
    assert (SVC().tol, LinearRegression().tol) == (1e-3, 1e-6)
    assert LogisticRegression().max_iter == 100
    assert Lasso().max_iter == ElasticNet().max_iter == LinearSVC().max_iter == 1000
    assert LinearSVC().loss == "squared_hinge"


@recipe
def least_squares() -> None:
    agree(ours("lsq"), theirs(LinearRegression()))
    agree(ours("lsq --weight weight"), theirs(LinearRegression(), weighted=True))


@recipe
def dependent_columns() -> None:
    table = replace(TWO, x=np.column_stack([TWO.x, TWO.x[:, 0] + 1]))
    mine, peer = ours("lsq", table), theirs(LinearRegression(), table)
    agree(mine[0], np.linalg.pinv(np.column_stack([np.ones(len(table.x)), table.x])) @ table.t)
    agree(peer[0, 1:], np.linalg.pinv(table.x - table.x.mean(axis=0)) @ table.t)
    differ(mine, peer)


@recipe
def columns_in_unlike_units() -> None:
    table = replace(TWO, x=TWO.x * [1e7, 1, 1, 1])
    differ(ours("lsq", table), theirs(LinearRegression(), table))
    agree(ours("lsq", table), theirs(LinearRegression(tol=1e-14), table))


@recipe
def ridge() -> None:
    peer = RidgeClassifier(alpha=1 / C)
    for table in TWO, THREE:
        agree(ours(f"lsq -C {C}", table), theirs(peer, table))
        agree(ours(f"lsq -C {C} --weight weight", table), theirs(peer, table, weighted=True))


@recipe
def lasso() -> None:
    options = f"lsq -C {C} --penalty l1"
    by_rows, by_weight = (Lasso(alpha=1 / (n * C), **TIGHT) for n in (len(TWO.x), sum(TWO.weight)))
    agree(ours(options), theirs(by_rows))
    agree(ours(f"{options} --weight weight"), theirs(by_weight, weighted=True))
    differ(ours(f"{options} --weight weight"), theirs(by_rows, weighted=True))


@recipe
def unpenalised_logistic() -> None:
    agree(ours("logistic"), theirs(logistic(C=np.inf)))
    assert report("logistic", SEPARABLE)["status"] == "separated"
    assert np.isfinite(theirs(LogisticRegression(C=np.inf), SEPARABLE)).all()


@recipe
def penalised_logistic() -> None:
    for table in TWO, THREE:
        agree(ours(f"logistic -C {C}", table), theirs(logistic(), table))
        agree(ours(f"logistic -C {C} --weight weight", table), theirs(logistic(), table, True))
    agree(ours_with_penalised_bias("logistic", C), theirs(logistic(solver="liblinear")))


@recipe
def l1_logistic() -> None:
    options, peer = f"logistic -C {C} --penalty l1", logistic(l1_ratio=1, solver="saga")
    agree(ours(options), theirs(peer))
    agree(ours(f"{options} --weight weight"), theirs(peer, weighted=True))


@recipe
def elastic_net() -> None:
    for ratio, choice in (0.3, "--l1-ratio 0.3"), (0.5, ""):
        for n, weight in (len(TWO.x), ""), (sum(TWO.weight), "--weight weight"):
            options = f"-C {C} --penalty elastic {choice} {weight}"
            net = ElasticNet(alpha=1 / (n * C), l1_ratio=ratio, **TIGHT)
            agree(ours(f"lsq {options}"), theirs(net, weighted=bool(weight)))
            saga = logistic(l1_ratio=ratio, solver="saga")
            for table in TWO, THREE:
                agree(ours(f"logistic {options}", table), theirs(saga, table, bool(weight)))


@recipe
def squared_hinge() -> None:
    model = "svm --loss squared-hinge"
    peer = LinearSVC(C=C, dual=False, intercept_scaling=1e4, **TIGHT)
    for table in TWO, THREE:
        agree(ours(f"{model} -C {C}", table), theirs(peer, table))
    agree(ours(f"{model} -C {C} --weight weight"), theirs(peer, weighted=True))
    agree(ours_with_penalised_bias(model, C), theirs(LinearSVC(C=C, **TIGHT)))


@recipe
def soft_margin() -> None:
    agree(ours(f"svm -C {C}"), theirs(svc()), SINGLE)
    agree(ours(f"svm -C {C} --weight weight"), theirs(svc(), weighted=True), SINGLE)
    agree(ours_with_penalised_bias("svm", C), theirs(LinearSVC(loss="hinge", C=C, **TIGHT)))


@recipe
def hard_margin() -> None:
    table = replace(SEPARABLE, x=SEPARABLE.x + SEPARABLE.t[:, None] / 4)
    enough = 2 * max(report("svm", table)["multipliers"])
    agree(ours("svm", table), theirs(svc(C=enough), table), SINGLE)


@recipe
def perceptron() -> None:
    peer = Perceptron(tol=None)
    differ(ours("perceptron", SEPARABLE), theirs(peer, SEPARABLE))
    assert report("perceptron", SEPARABLE)["train"]["errors"] == 0
    assert peer.score(SEPARABLE.x, SEPARABLE.t) == 1


@recipe
def lda() -> None:
    n = len(TWO.x)
    agree(ours("lda")[:, 1:], (n - 2) / n * theirs(LinearDiscriminantAnalysis())[:, 1:])


@recipe
def several_classes() -> None:
    for rule, wrapper in ("ovr", OneVsRestClassifier), ("ovo", OneVsOneClassifier):
        mine = ours(f"logistic -C {C} --multiclass {rule}", THREE)
        agree(mine, theirs(wrapper(logistic()), THREE))
    agree(ours(f"svm -C {C} --multiclass ovo", THREE), -theirs(svc(), THREE), SINGLE)


@recipe
def tied_votes() -> None:
    theta = ours(f"svm -C {C} --multiclass ovo", THREE)
    x = 3 * np.random.default_rng(1).standard_normal((5000, 4))
    scores = theta[:, 0] + x @ theta[:, 1:].T
    cyclic = np.abs(np.sign(scores) @ [1, -1, 1]) == 3
    x = x[cyclic & (np.abs(scores).min(axis=1) > 0.01)]
    tied = Table(x, np.ones(len(x)), np.ones(len(x)))
    mine = np.array(linclass("predict model.json --scores", tied)["predictions"], float)
    assert len(set(mine)) > 1
    assert (mine == OneVsOneClassifier(svc()).fit(THREE.x, THREE.y).predict(x)).all()
    assert (svc().fit(THREE.x, THREE.y).predict(x) == 1).all()


@recipe
def scaling() -> None:
    for options, scaler, weighted in [
        ("--scale standard", StandardScaler().fit(TWO.x), False),
        ("--scale standard --weight weight", StandardScaler().fit(TWO.x, None, TWO.weight), True),
        ("--scale minmax", MinMaxScaler().fit(TWO.x), False),
    ]:
        mine, x = ours(f"logistic -C {C} {options}")[0], scaler.transform(TWO.x)
        peer = theirs(logistic(), replace(TWO, x=x), weighted)[0]
        agree(mine[0] + TWO.x @ mine[1:], peer[0] + x @ peer[1:])
        differ(mine, peer)


@recipe
def class_weights() -> None:
    mine = ours(f"logistic -C {C} --class-weight 1=3,3=0.5", THREE)
    agree(mine, theirs(logistic(class_weight={1: 3, 2: 1, 3: 0.5}), THREE))


@recipe
def balanced() -> None:
    options = f"-C {C} --class-weight balanced"
    softmax = logistic(class_weight="balanced")
    agree(ours(f"logistic {options}", THREE), theirs(softmax, THREE))
    agree(ours(f"logistic {options} --weight weight", THREE), theirs(softmax, THREE, True))
    agree(
        ours(f"svm {options} --multiclass ovo", THREE),
        -theirs(svc(class_weight="balanced"), THREE),
        SINGLE,
    )
    for rule, wrapper in ("ovr", OneVsRestClassifier), ("ovo", OneVsOneClassifier):
        mine = ours(f"logistic {options} --multiclass {rule}", THREE)
        differ(mine, theirs(wrapper(softmax), THREE))


@recipe
def balanced_by_rows() -> None:
    by_weight = {t: TWO.weight.sum() / (2 * TWO.weight[TWO.t == t].sum()) for t in (-1, 1)}
    for model, peer in ("svm", svc), ("lsq", partial(RidgeClassifier, alpha=1 / C)):
        options = f"{model} -C {C} --class-weight balanced"
        agree(ours(options), theirs(peer(class_weight="balanced")), SINGLE)
        mine = ours(f"{options} --weight weight")
        differ(mine, theirs(peer(class_weight="balanced"), weighted=True))
        agree(mine, theirs(peer(class_weight=by_weight), weighted=True), SINGLE)


if __name__ == "__main__":
    check_all()

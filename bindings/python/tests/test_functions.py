"""Model files, studies, figures and quadratic programs."""

import io
import json
import os
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning

import linclass as lc

IRIS = Path(__file__).parents[3] / "experiments/data/iris.csv"
TABLE = pd.read_csv(IRIS)
X, y = TABLE.iloc[:, :-1], TABLE.iloc[:, -1]


def program(*arguments: str | Path) -> str:
    return subprocess.check_output([os.environ["LINCLASS"], *arguments], text=True)


def predicted(model: Path, table: Path) -> Any:
    return pd.read_csv(io.StringIO(program("predict", model, table)))["class"]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    "model",
    [
        lc.LeastSquaresClassifier(),
        lc.LogisticRegression(),
        lc.SVC(),
        lc.Perceptron(),
        lc.LinearDiscriminantAnalysis(),
        lc.QuadraticDiscriminantAnalysis(),
        lc.GaussianNB(),
    ],
    ids=str,
)
def test_to_the_program(model: Any, tmp_path: Path) -> None:
    model.fit(X.iloc[:, ::-1], y).save(tmp_path / "model.json")
    assert_array_equal(predicted(tmp_path / "model.json", IRIS), model.predict(X.iloc[:, ::-1]))


@pytest.mark.parametrize(
    "command",
    [
        "lsq --basis poly:2",
        "logistic -C 3 --scale standard --penalty l1",
        "svm -C 1",
        "svm -C 1 --multiclass ovo --kernel poly",
        "svm -C 1 --kernel rbf --scale standard",
        "lda --rank 1",
        "qda --shrinkage 0.1",
        "naive-bayes --added-variance 0.5",
    ],
)
def test_from_the_program(command: str, tmp_path: Path) -> None:
    program("fit", *command.split(), IRIS, "-o", tmp_path / "model.json")
    model, expected = lc.load(tmp_path / "model.json"), predicted(tmp_path / "model.json", IRIS)
    assert_array_equal(model.predict(TABLE), expected)
    assert_array_equal(clone(model).fit(X, y).predict(X), expected)


def test_text_columns_from_the_program(tmp_path: Path) -> None:
    table = X.assign(size=np.resize(["s", "m", "l"], len(y)), wide=X.iloc[:, 1].shift(1) > 3)
    table.assign(wide=table["wide"].astype(int)).to_csv(tmp_path / "t.csv", index=False)
    program("fit", "probit", "-C", "9", tmp_path / "t.csv", "-o", tmp_path / "m.json")
    model = lc.load(tmp_path / "m.json")
    assert_array_equal(model.predict(table), predicted(tmp_path / "m.json", tmp_path / "t.csv"))
    with pytest.raises(ValueError, match="xl"):
        model.predict(table.assign(size="xl"))


def test_sweep() -> None:
    ours = lc.sweep("logistic", X, y, {"C": np.array([1e-3, 1, 10])}, folds=3, scale="standard")
    flags = "--grid C=1e-3,1,10 --folds 3 --scale standard --json".split()
    theirs = json.loads(program("sweep", "logistic", IRIS, *flags))["results"]
    assert [p["mean_accuracy"] for p in ours.results] == [p["mean_accuracy"] for p in theirs]
    assert ours.refit().C == ours.best["C"] and ours.refit().score(X, y) > 0.9
    assert "<svg" in ours.plot().svg and "accuracy" in repr(ours)
    tested = lc.sweep("lda", X, y, test=(X[100:], y[100:]))
    assert tested.best["mean_accuracy"] == tested.refit().score(X[100:], y[100:])


def test_compare() -> None:
    found = lc.compare("logistic", X[50:], y[50:], C=1, solvers=["newton", "lbfgs"], repeats=1)
    optimum = lc.LogisticRegression().fit(X[50:], y[50:]).objective_
    assert [row["objective"] for row in found.results] == pytest.approx([optimum] * 2)
    assert "lbfgs" in found.plot().script


def test_plot(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    rows = X.iloc[50:, 2:], y[50:]
    models = [lc.SVC().fit(*rows), lc.LogisticRegression().fit(*rows)]
    figure = lc.plot(models[0], *rows, title="Petals")
    assert "Petals" in figure._repr_svg_()
    assert "second" in lc.plot(models, *rows, "roc", labels=["first", "second"]).svg
    assert "setosa" in lc.plot(None, X, y).svg
    assert not list(tmp_path.iterdir())
    figure.save("a.png")
    assert Path("a.png").read_bytes().startswith(b"\x89PNG") and Path("a.gp").exists()
    with pytest.raises(ValueError, match="needs X"):
        lc.plot(models[0], kind="roc")


def test_qp() -> None:
    result = lc.solve_qp(2 * np.eye(2), [-2, -5], [[-1, 2]], [2], lb=0, ub=[None, 9], constant=7.25)
    assert_allclose([*result.x, result.objective, *result.multipliers["A"]], [1.4, 1.7, 0.8, 0.8])
    with pytest.raises(ValueError, match="shape"):
        lc.solve_qp(np.eye(3), [1, 2])
    with pytest.warns(ConvergenceWarning):
        assert (
            lc.solve_qp(None, -np.ones(9), np.eye(9), np.arange(1, 10), max_iter=1).status
            == "limit"
        )


def test_qp_certificates() -> None:
    with pytest.raises(lc.NoSolutionError, match="infeasible") as caught:
        lc.solve_qp(None, [1], [[1]], [0], lb=1)
    farkas = caught.value.certificate["farkas"]
    assert_allclose([*farkas["A"], *farkas["lb"]], [1, 1])
    with pytest.raises(lc.NoSolutionError, match="unbounded") as caught:
        lc.solve_qp(None, [1], ub=0)
    assert caught.value.certificate["ray"][0] < 0

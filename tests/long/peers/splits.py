"""Sweeps' splits and metrics. Our own folds are read from --predictions and holdout_rows."""

import csv
import json
import subprocess
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.testing import assert_allclose
from numpy.typing import NDArray
from sklearn import metrics
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import GridSearchCV, LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

Array = NDArray[Any]
close = partial(assert_allclose, atol=1e-7)

ROWS, CS = 240, [0.003, 0.05, 1.0]
rng = np.random.default_rng(1)
SUBJECT = rng.integers(0, 40, ROWS)
PART = rng.integers(1, 5, ROWS)
COUNT = rng.integers(1, 6, ROWS)
THREE = (rng.integers(0, 3, 40)[SUBJECT] + (rng.random(ROWS) < 0.2)) % 3
TWO = (THREE == 2).astype(int)
# Whole numbers make ties among the scores.
WHOLE = np.round(rng.normal(size=(ROWS, 3)) + np.outer(THREE, [1, 0.5, 0]))
GAPPY = np.where(rng.random(WHOLE.shape) < 0.1, np.nan, WHOLE)
GRID = "--scale standard --missing mean --grid C=" + ",".join(map(str, CS))


def write(x: Array, y: Array) -> None:
    table = np.column_stack([x, SUBJECT, PART, COUNT, y])
    np.savetxt("data.csv", table, "%.17g", ",", header="a,b,c,subject,part,n,class", comments="")


def run(command: str, options: str) -> Any:
    words = f"linclass {command} data.csv --features a,b,c --json {options}".split()
    return json.loads(subprocess.run(words, check=True, stdout=subprocess.PIPE).stdout)


def read(name: str) -> dict[str, Array]:
    rows = list(csv.DictReader(Path(name).read_text().splitlines()))
    return {key: np.array([float(row[key] or "nan") for row in rows]) for key in rows[0]}


def sweep(options: str, model: str = "logistic") -> tuple[Any, dict[str, Array], dict[str, Array]]:
    report = run(f"sweep {model}", f"{options} --splits splits.csv --predictions rows.csv")
    return report, read("splits.csv"), read("rows.csv")


def pipeline(c: float = 1) -> Any:
    fit = LogisticRegression(C=c, solver="newton-cholesky", tol=1e-12)
    return Pipeline([("fill", SimpleImputer()), ("scale", StandardScaler()), ("fit", fit)])


def score(y: Array, p: Array, weight: Array | None, threshold: float = 0.5) -> dict[str, float]:
    two = p.shape[1] == 2
    guess = (p[:, 1] >= threshold).astype(int) if two else p.argmax(axis=1)
    scorers = {
        "accuracy": (metrics.accuracy_score, guess),
        "balanced_accuracy": (metrics.balanced_accuracy_score, guess),
        "f1": (partial(metrics.f1_score, average="binary" if two else "macro"), guess),
        "mcc": (metrics.matthews_corrcoef, guess),
        "log_loss": (metrics.log_loss, p),
        "brier": (metrics.brier_score_loss, p),
    }
    if two:
        scorers["auc"] = (metrics.roc_auc_score, p[:, 1])
        scorers["average_precision"] = (metrics.average_precision_score, p[:, 1])
    return {key: f(y, given, sample_weight=weight) for key, (f, given) in scorers.items()}


def check_splits(y: Array, how: str) -> None:
    counted = "--counts" in how
    x = WHOLE if counted else GAPPY  # SimpleImputer takes no weights
    write(x, y)
    keys = "accuracy,balanced_accuracy,f1,mcc,log_loss,brier"
    keys += ",auc,average_precision" if y is TWO else ""
    report, splits, rows = sweep(f"{GRID} {how} --metric {keys}")
    for point, c in enumerate(CS):
        scores = []
        for split in np.flatnonzero(splits["C"] == c):
            mine = (rows["repeat"] == splits["repeat"][split]) & (
                rows["fold"] == splits["fold"][split]
            )
            test = rows["row"][mine].astype(int) - 1
            train = np.setdiff1d(np.arange(ROWS), test)
            assert "--groups" not in how or not set(SUBJECT[test]) & set(SUBJECT[train])
            assert "--fold-column" not in how or set(PART[test]) == {splits["fold"][split]}
            weights = {f"{step}__sample_weight": COUNT[train] for step in ("scale", "fit")}
            model = pipeline(c).fit(x[train], y[train], **(weights if counted else {}))
            p = model.predict_proba(x[test])
            scores.append(score(y[test], p, COUNT[test] if counted else None))
            for key, value in scores[-1].items():
                close(splits[key][split], value, err_msg=f"{how}: {key}")
            if c == report["best"]["C"]:
                close(rows["p_1"][mine], p[:, 1])
        for key in keys.split(","):
            values = [one[key] for one in scores]
            close(report["results"][point][f"mean_{key}"], np.mean(values))
            if len(values) > 1:
                close(report["results"][point][f"sd_{key}"], np.std(values, ddof=1))


def check_holdout() -> None:
    write(GAPPY, TWO)
    report = run("fit logistic", "--scale standard --missing mean -C 1 --holdout 0.3")
    test = np.array(report["holdout_rows"]) - 1
    assert len(test) == 0.3 * ROWS and abs(TWO[test].sum() - 0.3 * TWO.sum()) < 1
    train = np.setdiff1d(np.arange(ROWS), test)
    p = pipeline().fit(GAPPY[train], TWO[train]).predict_proba(GAPPY[test])
    for key, value in score(TWO[test], p, None).items():
        close(report["test"][key][1] if key == "f1" else report["test"][key], value)


def check_nested(how: str) -> None:
    """The outer folds are those of --folds, and the inner ones those of the remaining rows."""
    write(GAPPY, TWO)
    nested = sweep(f"{GRID} {how} --folds 3 --outer-folds 4 --metric brier")[0]["nested"]
    outer = sweep(f"{GRID} {how} --folds 4")[2]["fold"]
    scores = []
    for fold, choice in enumerate(nested["chosen"], 1):
        test = outer == fold
        dropped = ",".join(map(str, np.flatnonzero(test) + 1))
        inner = PredefinedSplit(sweep(f"{GRID} {how} --folds 3 --drop-rows {dropped}")[2]["fold"])
        search = GridSearchCV(pipeline(), {"fit__C": CS}, scoring="neg_brier_score", cv=inner)
        search.fit(GAPPY[~test], TWO[~test])
        scores.append(-search.score(GAPPY[test], TWO[test]))
        close(
            [choice["C"], choice["inner_score"], choice["score"]],
            [search.best_params_["fit__C"], -search.best_score_, scores[-1]],
        )
    close([nested["mean"], nested["sd"]], [np.mean(scores), np.std(scores, ddof=1)])


def check_pooling_thresholds_and_features() -> None:
    """Most single subjects lack a class."""
    write(GAPPY, TWO)
    report = run(
        "sweep logistic",
        "--scale standard --missing mean -C 1 --groups subject --folds loo --metric f1,mcc "
        "--grid features=a,a+c,all --grid threshold=0.21,0.63",
    )
    for point in report["results"]:
        x = GAPPY[:, {"a": [0], "a+c": [0, 2], "all": [0, 1, 2]}[point["features"]]]
        p = cross_val_predict(
            pipeline(), x, TWO, cv=PredefinedSplit(SUBJECT), method="predict_proba"
        )
        theirs = score(TWO, p, None, point["threshold"])
        close([point["mean_f1"], point["mean_mcc"]], [theirs["f1"], theirs["mcc"]])


def check_left_out_and_path() -> None:
    x = WHOLE + rng.normal(size=WHOLE.shape)
    write(x, TWO)
    for name, model, tolerance in [
        ("lsq", RidgeClassifier(alpha=2), 1e-9),
        ("svm", SVC(kernel="linear", C=0.5, tol=1e-9), 1e-4),  # its kernel is in single precision
    ]:
        theirs = cross_val_predict(model, x, TWO, cv=LeaveOneOut(), method="decision_function")
        assert_allclose(sweep("-C 0.5 --folds loo", name)[2]["score"], theirs, atol=tolerance)
    sweep("--grid C=0.01,1 --path path.csv", "lsq")
    path = read("path.csv")
    for step, c in enumerate(path["C"]):
        ridge = RidgeClassifier(alpha=1 / c).fit(x, TWO)
        ours = [path[key][step] for key in ("bias", "a", "b", "c")]
        close(ours, np.append(ridge.intercept_, ridge.coef_))


for classes in (TWO, THREE):
    for way in (
        "--folds 4 --repeats 2",
        "--groups subject --folds 3 --repeats 2",
        "--fold-column part",
        "--fold-column part --counts n",
        "--holdout 0.3 --repeats 3",
        "--holdout 0.3 --groups subject",
    ):
        check_splits(classes, way)
check_holdout()
check_nested("")
check_nested("--groups subject")
check_pooling_thresholds_and_features()
check_left_out_and_path()

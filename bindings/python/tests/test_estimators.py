"""The estimators against scikit-learn's contract, and against its numbers."""

import pickle
from typing import Any

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn import discriminant_analysis, linear_model, naive_bayes, svm
from sklearn.datasets import load_digits, load_iris
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import linclass as lc

X, y = load_iris(return_X_y=True)
X[142, 0] += 0.1  # it repeats row 101, and equal rows have no unique multipliers
WEIGHTS = np.random.default_rng(0).uniform(0.5, 2, len(y))
SUBSETS = pytest.mark.parametrize("rows", [slice(60, None), slice(10, None)], ids=["two", "three"])
REPEATS = [f"check_sample_weight_equivalence_on_{form}_data" for form in ("dense", "sparse")]
SINGULAR = [*REPEATS, "check_sample_weights_shape", "check_sample_weights_not_overwritten"]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("estimator", "failures", "reason"),
    [
        (lc.LeastSquaresClassifier(), [], ""),
        (lc.LogisticRegression(), [], ""),
        (lc.SVC(kernel="linear"), [], ""),
        (lc.SVC(gamma="auto"), [], ""),
        (lc.SVC(), REPEATS, "as in scikit-learn, gamma='scale' pays no heed to weights"),
        (lc.Perceptron(), REPEATS, "one step of weight 2 is not two visits to a row"),
        (lc.LinearDiscriminantAnalysis(), [], ""),
        (lc.QuadraticDiscriminantAnalysis(), SINGULAR, "these data's covariances are singular"),
        (lc.GaussianNB(), [], ""),
    ],
    ids=str,
)
def test_contract(estimator: Any, failures: list[str], reason: str) -> None:
    results = check_estimator(estimator, expected_failed_checks=dict.fromkeys(failures, reason))
    assert {each["check_name"] for each in results if each["status"] == "xfail"} == set(failures)


def assert_alike(ours: Any, theirs: Any, names: str, tolerance: float) -> None:
    for name in names.split():
        mine, other = getattr(ours, name), getattr(theirs, name)
        if callable(mine):
            mine, other = mine(X), other(X)
        assert np.shape(mine) == np.shape(other), name
        assert_allclose(mine, other, atol=tolerance, rtol=0, err_msg=name)


@SUBSETS
@pytest.mark.parametrize("class_weight", [None, "balanced", {1: 3}], ids=str)
def test_linear_models(rows: slice, class_weight: Any) -> None:
    data = X[rows], y[rows], WEIGHTS[rows]
    ridge = [
        kind(3, class_weight=class_weight).fit(*data)
        for kind in (lc.LeastSquaresClassifier, linear_model.RidgeClassifier)
    ]
    assert_alike(ridge[0], ridge[1], "coef_ intercept_ decision_function predict", 1e-9)
    logistic = [
        kind(C=2, class_weight=class_weight, solver="newton-cholesky", tol=1e-11).fit(*data)
        for kind in (lc.LogisticRegression, linear_model.LogisticRegression)
    ]
    assert_alike(logistic[0], logistic[1], "coef_ intercept_ predict_log_proba predict", 1e-6)


@pytest.mark.parametrize("l1_ratio", [0.3, 1])
def test_l1_ratio(l1_ratio: float) -> None:
    model = lc.LogisticRegression(C=2, l1_ratio=l1_ratio).fit(X[50:], y[50:])
    loss, w = -model.predict_log_proba(X[50:])[range(100), y[50:] - 1].sum(), model.coef_
    penalty = l1_ratio * abs(w).sum() + (1 - l1_ratio) * (w**2).sum() / 2
    assert model.objective_ == pytest.approx(penalty + 2 * loss, rel=1e-12)


@SUBSETS
@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
@pytest.mark.parametrize("shape", ["ovr", "ovo"])
def test_svc(rows: slice, kernel: str, shape: str) -> None:
    given: dict[str, Any] = dict(kernel=kernel, decision_function_shape=shape, C=0.1, tol=1e-9)
    ours, theirs = (
        kind(**given).fit(X[rows], y[rows], WEIGHTS[rows]) for kind in (lc.SVC, svm.SVC)
    )
    names = "support_ n_support_ support_vectors_ dual_coef_ intercept_ decision_function predict"
    # LIBSVM keeps kernel values in single precision.
    assert_alike(ours, theirs, names + " coef_" * (kernel == "linear"), 2e-3)


def test_precomputed_kernel_in_folds() -> None:
    search = GridSearchCV(lc.SVC(kernel="precomputed"), {"C": [1]}).fit(X @ X.T, y)
    assert_array_equal(search.predict(X @ X.T), lc.SVC(kernel="linear").fit(X, y).predict(X))


def test_perceptron_counts_epochs() -> None:
    whole = np.round(10 * X[50:])
    given: dict[str, Any] = dict(max_iter=7, shuffle=False, tol=None, eta0=0.5)
    with pytest.warns(ConvergenceWarning, match="epoch"):
        ours = lc.Perceptron(**given).fit(whole, y[50:])
    assert_alike(ours, linear_model.Perceptron(**given).fit(whole, y[50:]), "coef_ intercept_", 0)


def test_gaussians_differ_only_in_the_divisor() -> None:
    given: dict[str, Any] = dict(store_covariance=True, priors=[0.2, 0.3, 0.5])
    qda = lc.QuadraticDiscriminantAnalysis(**given).fit(X, y)
    peer = discriminant_analysis.QuadraticDiscriminantAnalysis(**given).fit(X, y)
    assert_alike(qda, peer, "means_ priors_ predict", 1e-12)
    assert_allclose(qda.covariance_[1], np.cov(X[y == 1].T))
    assert_allclose(qda.rotations_[1] * qda.scalings_[1] @ qda.rotations_[1].T, qda.covariance_[1])

    lda = lc.LinearDiscriminantAnalysis().fit(X, y)
    peer = discriminant_analysis.LinearDiscriminantAnalysis().fit(X, y)
    assert_alike(lda, peer, "means_ priors_ xbar_ explained_variance_ratio_ predict", 1e-10)
    assert_allclose(
        np.cov(lda.transform(X).T - lda.transform(lda.means_)[y].T, ddof=3), np.eye(2), atol=1e-12
    )

    bayes = lc.GaussianNB(var_smoothing=0.01).fit(X, y)
    peer = naive_bayes.GaussianNB(var_smoothing=0.01).fit(X, y)
    assert_alike(bayes, peer, "theta_ class_prior_ class_count_ epsilon_", 1e-12)
    assert_allclose(bayes.var_ - bayes.epsilon_, (peer.var_ - peer.epsilon_) * 50 / 49)
    assert bayes.status_ == "optimal"


def test_naive_bayes_takes_constant_features() -> None:
    pixels, digits = load_digits(return_X_y=True)
    assert lc.GaussianNB().fit(pixels, digits).score(pixels, digits) > 0.85


@pytest.mark.parametrize(
    "form", [np.asfortranarray, sparse.csc_array, sparse.coo_matrix, np.ndarray.tolist]
)
def test_forms_of_input(form: Any) -> None:
    names = np.array(["a, b", "é", "ж"])[y]
    model = lc.LogisticRegression().fit(form(X), names)
    assert_allclose(model.coef_, lc.LogisticRegression().fit(X, y).coef_, atol=1e-7)
    assert model.predict(form(X))[-1] == "ж"


def test_pipeline_in_parallel() -> None:
    pipeline = make_pipeline(StandardScaler(), lc.SVC())
    search = GridSearchCV(pipeline, {"svc__C": [1e-3, 10]}, n_jobs=2, error_score="raise")
    assert search.fit(X[20:], y[20:]).best_params_ == {"svc__C": 10}


def test_outcomes() -> None:
    with pytest.warns(ConvergenceWarning):
        model = lc.LogisticRegression(max_iter=1).fit(X, y)
    assert model.status_ == "limit" and model.gap_ > model.tol
    with pytest.warns(UserWarning, match="separation") as heard:
        assert lc.LogisticRegression(C=None).fit(X, y == 0).status_ == "separated"
    assert len(heard) == 1


@pytest.mark.parametrize("first", [0, 50])
def test_no_hard_margin(first: int) -> None:
    with pytest.raises(lc.NoSolutionError) as caught:
        lc.SVC(C=None, kernel="linear").fit(X[first:], y[first:])
    proof = pickle.loads(pickle.dumps(caught.value)).certificate
    rows, weights = proof["rows"] + first, proof["weights"]
    means = [np.average(X[rows], 0, weights * (y[rows] == k)) for k in (1, 2)]
    assert_allclose(means[0], means[1], atol=1e-9)


def test_warm_start() -> None:
    model = lc.LogisticRegression(warm_start=True, solver="newton")
    cold = model.fit(X, y).n_iter_[0]
    assert model.set_params(C=1.1).fit(X, y).n_iter_[0] < cold


@pytest.mark.parametrize(
    ("estimator", "words"),
    [
        (lc.LogisticRegression(fit_intercept=False), "fit_intercept"),
        (lc.LogisticRegression(C=-1), "C"),
        (lc.LogisticRegression(solver="none"), "solver"),
        (lc.LogisticRegression(options={"colour": 1}), "colour"),
        (lc.LeastSquaresClassifier(2, C=2), "not both"),
        (lc.SVC(kernel="sigmoid"), "semidefinite"),
        (lc.SVC(probability=True), "CalibratedClassifierCV"),
        (lc.QuadraticDiscriminantAnalysis(reg_param=0.1), "shrinkage"),
    ],
)
def test_refusals(estimator: Any, words: str) -> None:
    with pytest.raises(ValueError, match=words):
        estimator.fit(X, y)

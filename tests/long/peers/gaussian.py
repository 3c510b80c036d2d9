"""The recipes for scikit-learn's Gaussian classes and basis functions."""

from dataclasses import replace

import numpy as np
from sklearn.covariance import ledoit_wolf_shrinkage
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB
from sklearn.preprocessing import PolynomialFeatures

from recipes import THREE, TWO, Array, C, Table, agree, check_all, linclass, ours, recipe, report

CLASSES = [THREE.x[THREE.y == k] for k in (1, 2, 3)]
SIZES = np.array([len(rows) for rows in CLASSES])


def posteriors(options: str, table: Table = THREE) -> Array:
    report(options, table)
    return np.array(linclass("predict model.json --proba", table)["probabilities"])


@recipe
def qda() -> None:
    for shrinkage in 0, 0.3:
        peer = QuadraticDiscriminantAnalysis(
            solver="eigen", shrinkage=shrinkage, store_covariance=True
        )
        theirs = np.array(peer.fit(THREE.x, THREE.y).covariance_)
        mine = np.array(report(f"qda --shrinkage {shrinkage}", THREE)["covariances"])
        agree(mine * ((SIZES - 1) / SIZES)[:, None, None], theirs)


@recipe
def naive_bayes() -> None:
    peer = GaussianNB(var_smoothing=0).fit(THREE.x, THREE.y)
    peer.var_ *= (SIZES / (SIZES - 1))[:, None]
    agree(posteriors("naive-bayes"), peer.predict_proba(THREE.x))


@recipe
def shrunken_lda() -> None:
    wide = replace(TWO, x=np.random.default_rng(1).standard_normal((len(TWO.x), 150)))
    for table in TWO, wide:
        peer = LinearDiscriminantAnalysis(solver="lsqr", shrinkage=0.3).fit(table.x, table.y)
        n = len(table.x)
        agree(ours("lda --shrinkage 0.3", table)[:, 1:], (n - 2) / n * peer.coef_)


@recipe
def ledoit_wolf() -> None:
    within = np.vstack([rows - rows.mean(axis=0) for rows in CLASSES])
    agree(report("lda --shrinkage auto", THREE)["shrinkages"][0], ledoit_wolf_shrinkage(within))
    mine = report("qda --shrinkage auto", THREE)["shrinkages"]
    agree(mine, [ledoit_wolf_shrinkage(rows) for rows in CLASSES])


@recipe
def monomials() -> None:
    peer = PolynomialFeatures(3, include_bias=False)
    expanded = replace(TWO, x=peer.fit_transform(TWO.x))
    agree(ours(f"logistic -C {C} --basis poly:3"), ours(f"logistic -C {C}", expanded))


if __name__ == "__main__":
    check_all()

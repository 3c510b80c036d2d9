"""Writes the generated data sets, as files that every contender can read."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from shapes import Shape

Array = NDArray[np.float64]
Labels = NDArray[np.int64]
Matrix = Any  # an Array or a SciPy CSR matrix, which has no type stubs

ZIPF_EXPONENT = 1.3  # of the two larger text columns; the others' levels are equally likely


def write_csv(path: Path, x: Array, t: Labels) -> None:
    header = ",".join([f"x{j + 1}" for j in range(x.shape[1])] + ["class"])
    np.savetxt(path, np.column_stack([x, t]), "%.6g", ",", header=header, comments="")


def write_libsvm(path: Path, x: Matrix, t: Labels) -> None:
    with path.open("w") as file:
        for label, start, end in zip(t, x.indptr[:-1], x.indptr[1:], strict=True):
            cells = zip(x.indices[start:end].tolist(), x.data[start:end].tolist(), strict=True)
            print(label, *(f"{j + 1}:{value:.6g}" for j, value in cells), file=file)


def noisy_labels(scores: Array, noise: float, rng: np.random.Generator) -> Labels:
    """Balanced ±1 labels from a linear rule, with noise relative to the rule's spread."""
    noisy = scores + noise * scores.std() * rng.standard_normal(len(scores))
    return np.where(noisy > np.median(noisy), 1, -1)


def write_tall(path: Path) -> None:
    """1,000,000 × 20 Gaussian with mean 1 and correlation 0.8^|i − j|, to 6 digits."""
    rows, dims = 1_000_000, 20
    rng = np.random.default_rng(1)
    lags = np.abs(np.subtract.outer(np.arange(dims), np.arange(dims)))
    x = 1 + rng.standard_normal((rows, dims)) @ np.linalg.cholesky(0.8**lags).T
    t = noisy_labels(x @ rng.standard_normal(dims), 0.5, rng)
    write_csv(path, x, t)


def write_text(path: Path) -> None:
    """100,000 × 50,000 with Zipf columns, tf-idf weights and unit rows, in LIBSVM's format."""
    rows, dims = 100_000, 50_000
    words = 92  # a row; repeats leave about 72 different ones
    rng = np.random.default_rng(2)
    zipf = 1 / np.arange(1, dims + 1)
    columns = rng.permutation(dims)[rng.choice(dims, rows * words, p=zipf / zipf.sum())]
    x = sparse.csr_matrix(
        (np.ones(rows * words), (np.repeat(np.arange(rows), words), columns)), (rows, dims)
    )
    idf = 1 + np.log((1 + rows) / (1 + np.bincount(x.indices, minlength=dims)))
    x.data *= idf[x.indices]
    x.data /= np.repeat(np.sqrt(np.add.reduceat(x.data**2, x.indptr[:-1])), np.diff(x.indptr))
    t = noisy_labels(x @ rng.standard_normal(dims), 0.3, rng)
    write_libsvm(path, x, t)


def write_shell(path: Path) -> None:
    """50,000 × 10 Gaussian, positive outside a noisy sphere in the first five features."""
    rng = np.random.default_rng(3)
    x = rng.standard_normal((50_000, 10))
    outside = np.sum(x[:, :5] ** 2, axis=1) + rng.standard_normal(len(x)) > 4.35
    write_csv(path, x, np.where(outside, 1, -1))


def noisy_classes(x: Matrix, classes: int, rng: np.random.Generator) -> Labels:
    """The largest of a noisy linear score for each class."""
    scores = x @ rng.standard_normal((x.shape[1], classes))
    scores = (scores - scores.mean(axis=0)) / scores.std(axis=0)
    return np.asarray(np.argmax(scores + 0.5 * rng.standard_normal(scores.shape), axis=1))


def with_indicators(numbers: Array, texts: list[NDArray[Any]]) -> Matrix:
    """Text columns coded as linclass codes them: against the first of their sorted levels."""
    blocks = [sparse.csr_matrix(numbers)]
    for text in texts:
        codes = np.unique(text, return_inverse=True)[1]
        blocks.append(sparse.csr_matrix((np.ones(len(text)), (range(len(text)), codes)))[:, 1:])
    return sparse.hstack(blocks, format="csr")


def write_levels(path: Path, shape: Shape, rng: np.random.Generator) -> None:
    numbers = rng.standard_normal((shape.rows, shape.features))
    texts = []
    for count, exponent in zip(shape.level_counts, [ZIPF_EXPONENT] * 2 + [0] * 2, strict=True):
        odds = np.arange(1.0, count + 1) ** -exponent
        texts.append(np.char.mod("v%d", rng.choice(count, shape.rows, p=odds / odds.sum())))
    y = noisy_classes(with_indicators(numbers, texts), shape.classes, rng)
    cells = np.column_stack([np.char.mod("%.6g", numbers), *texts, y.astype(str)])
    header = ",".join([f"x{j + 1}" for j in range(cells.shape[1] - 1)] + ["class"])
    np.savetxt(path, cells, "%s", ",", header=header, comments="")


def write_shape(shape: Shape, path: Path) -> None:
    rng = np.random.default_rng([shape.rows, shape.features, shape.classes])
    if shape.levels:
        write_levels(path, shape, rng)
    elif shape.sparse:  # positive values, in rows of about unit length
        rows = np.repeat(np.arange(shape.rows), shape.cells_a_row)
        values = rng.exponential((2 * shape.cells_a_row) ** -0.5, len(rows))
        x = sparse.csr_matrix((values, (rows, rng.integers(shape.features, size=len(rows)))))
        write_libsvm(path, x, noisy_classes(x, shape.classes, rng))
    else:
        y = rng.permutation(shape.rows) % shape.classes
        means = shape.spread * rng.standard_normal((shape.classes, shape.features))
        write_csv(path, means[y] + rng.standard_normal((shape.rows, shape.features)), y)

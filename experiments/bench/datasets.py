"""The benchmark's data sets: made once in a cache folder, then read by every contender."""

import gzip
import itertools
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.datasets import dump_svmlight_file, load_svmlight_file

Array = NDArray[np.float64]
Matrix = Any  # an Array or a SciPy CSR matrix, which has no type stubs

FASHION = Path(os.environ.get("FASHION_MNIST", "/usr/share/datasets/fashion-mnist"))
IMAGES = FASHION / "train-images-idx3-ubyte.gz"
LABELS = FASHION / "train-labels-idx1-ubyte.gz"
IRIS = Path(__file__).resolve().parent.parent / "data" / "iris.csv"
PAIR = (0, 6)  # T-shirts and shirts, the classes that are hardest to tell apart


def noisy_labels(scores: Array, noise: float, rng: np.random.Generator) -> NDArray[np.int64]:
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
    header = ",".join([f"x{j + 1}" for j in range(dims)] + ["class"])
    np.savetxt(path, np.column_stack([x, t]), "%.6g", ",", header=header, comments="")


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
    with path.open("w") as file:
        for label, start, end in zip(t, x.indptr[:-1], x.indptr[1:], strict=True):
            cells = zip(x.indices[start:end].tolist(), x.data[start:end].tolist(), strict=True)
            print(label, *(f"{j + 1}:{value:.6g}" for j, value in cells), file=file)


def cached(path: Path, write: Callable[[Path], None]) -> Path:
    """`path`, written first if it is missing. An interrupted write leaves no half file."""
    if not path.exists():
        partial = path.with_name(f"partial-{path.name}")
        write(partial)
        partial.rename(path)
    return path


def read_idx(path: Path, header_bytes: int) -> NDArray[np.uint8]:
    return np.frombuffer(gzip.decompress(path.read_bytes()), np.uint8, offset=header_bytes)


def fashion(classes: tuple[int, ...], rows: int | None = None) -> tuple[Array, Array]:
    labels = read_idx(LABELS, 8)
    kept = np.flatnonzero(np.isin(labels, classes))[:rows]
    return read_idx(IMAGES, 16).reshape(len(labels), -1)[kept] / 255, labels[kept].astype(float)


@dataclass(frozen=True)
class Cache:
    """The data sets, by name: pair, pair-2000, fashion, tall, tall-tenth, text and iris."""

    folder: Path

    def file(self, name: str) -> Path:
        """The data as a program reads them."""
        match name:
            case "tall":
                return cached(self.folder / "tall.csv", write_tall)
            case "tall-tenth":
                return cached(self.folder / "tall-tenth.csv", self._write_tenth)
            case "text":
                return cached(self.folder / "text.svm", write_text)
            case "pair-2000":
                return cached(self.folder / "pair-2000.svm", self._write_small_pair)
            case "iris":
                return IRIS
        return IMAGES

    def arguments(self, name: str) -> list[str]:
        """What makes linclass read the data that `load` returns."""
        pixels = ["--label-file", str(LABELS), "--scale", "255"]
        options = {
            "pair": [*pixels, "--classes", ",".join(map(str, PAIR))],
            "fashion": pixels,
            "iris": ["--classes", "setosa,versicolor"],
        }
        return [str(self.file(name)), *options.get(name, [])]

    def load(self, name: str) -> tuple[Matrix, Array]:
        """The features, and each row's class counted from 0."""
        with np.load(cached(self.folder / f"{name}.npz", lambda path: self._save(name, path))) as z:
            if "x" in z:
                return z["x"], z["y"]
            return sparse.csr_matrix((z["data"], z["indices"], z["indptr"])), z["y"]

    def _parse(self, name: str) -> tuple[Matrix, Array]:
        path = self.file(name)
        if name == "iris":
            x = np.loadtxt(path, delimiter=",", skiprows=1, usecols=range(4), max_rows=100)
            return x, np.repeat([0.0, 1.0], 50)
        if path.suffix == ".csv":
            table = np.loadtxt(path, delimiter=",", skiprows=1)
            return np.ascontiguousarray(table[:, :-1]), table[:, -1]
        if path.suffix == ".svm":
            x, labels = load_svmlight_file(path, zero_based=False)
            return x, labels
        return fashion(PAIR if name == "pair" else tuple(range(10)))

    def _save(self, name: str, path: Path) -> None:
        x, labels = self._parse(name)
        y = np.unique(labels, return_inverse=True)[1].astype(float)
        if sparse.issparse(x):  # LIBLINEAR takes only 32-bit indices
            indices, indptr = x.indices.astype(np.int32), x.indptr.astype(np.int32)
            np.savez(path, y=y, data=x.data, indices=indices, indptr=indptr)
        else:
            np.savez(path, y=y, x=x)

    def _write_tenth(self, path: Path) -> None:
        with self.file("tall").open() as tall:
            path.write_text("".join(itertools.islice(tall, 100_001)))

    @staticmethod
    def _write_small_pair(path: Path) -> None:
        x, labels = fashion(PAIR, 2000)
        dump_svmlight_file(x, np.where(labels == PAIR[1], 1, -1), str(path), zero_based=False)

"""The benchmark's data sets: made once in a cache folder, then read by every contender."""

import gzip
import itertools
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.datasets import dump_svmlight_file, load_svmlight_file

from generators import (
    Array,
    Matrix,
    with_indicators,
    write_shape,
    write_shell,
    write_tall,
    write_text,
)
from shapes import Shape

FASHION = Path(os.environ.get("FASHION_MNIST", "/usr/share/datasets/fashion-mnist"))
IMAGES = FASHION / "train-images-idx3-ubyte.gz"
LABELS = FASHION / "train-labels-idx1-ubyte.gz"
TEST_IMAGES = FASHION / "t10k-images-idx3-ubyte.gz"
TEST_LABELS = FASHION / "t10k-labels-idx1-ubyte.gz"
IRIS = Path(__file__).resolve().parent.parent / "data" / "iris.csv"
PAIR = (0, 6)  # T-shirts and shirts, the classes that are hardest to tell apart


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
    """The data sets, by the names in README.md or by the name of a Shape."""

    folder: Path

    def file(self, name: str) -> Path:
        """The data as a program reads them."""
        if shape := Shape.named(name):
            ending = "svm" if shape.sparse else "csv"
            return cached(self.folder / f"{name}.{ending}", lambda path: write_shape(shape, path))
        match name:
            case "shell":
                return cached(self.folder / "shell.csv", write_shell)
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
        if (shape := Shape.named(name)) and shape.levels:  # or many levels would pass for IDs
            columns = (f"x{shape.features + j + 1}" for j in range(len(shape.level_counts)))
            options[name] = ["--categorical", ",".join(columns)]
        return [str(self.file(name)), *options.get(name, [])]

    def test_arguments(self, name: str) -> list[str]:
        """Any rows to score on, so that a sweep fits all the training rows once."""
        if self.file(name) == IMAGES:
            return ["--test", str(TEST_IMAGES), "--test-label-file", str(TEST_LABELS)]
        return ["--test", str(self.file(name))]

    @staticmethod
    def positions(name: str, row_numbers: list[int]) -> NDArray[np.intp]:
        """Where `load` puts the rows that linclass numbers from 1 in the whole file."""
        rows = np.array(row_numbers, np.intp) - 1
        if name == "pair":
            return np.searchsorted(np.flatnonzero(np.isin(read_idx(LABELS, 8), PAIR)), rows)
        return rows

    def for_r(self, name: str) -> Path:
        """Doubles: rows, columns, non-zeros (0 if dense), the classes, and x by columns."""

        def write(path: Path) -> None:
            x, y = self.load(name)
            if sparse.issparse(x):
                x = x.tocsc()
                parts = [x.shape, [x.nnz], y, x.indptr, x.indices, x.data]
            else:
                parts = [x.shape, [0], y, x.ravel("F")]
            np.concatenate(parts, dtype=float).tofile(path)

        return cached(self.folder / f"{name}.doubles", write)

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
        if (shape := Shape.named(name)) and shape.levels:
            cells = np.loadtxt(path, str, delimiter=",", skiprows=1)
            numbers, texts = cells[:, : shape.features], cells[:, shape.features : -1]
            return with_indicators(numbers.astype(float), list(texts.T)), cells[:, -1].astype(float)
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

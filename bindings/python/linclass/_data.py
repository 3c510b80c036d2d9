"""NumPy, SciPy and pandas input as the library's data."""

import ctypes
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_consistent_length, column_or_1d

from ._library import Handle, call, lib

Matrix: TypeAlias = Any  # an array, a sparse matrix, a data frame or nested lists
Floats: TypeAlias = NDArray[np.float64]

# For check_array. The library itself refuses what is not finite, which spares a pass.
FORM: dict[str, Any] = dict(accept_sparse="csr", dtype=np.float64, ensure_all_finite=False)
_BY_ROWS, _BY_COLUMNS = 0, 1


def strings(texts: Sequence[str]) -> Any:
    return (ctypes.c_char_p * len(texts))(*(text.encode() for text in texts))


def copy_of(address: Any, count: int, kind: Any = np.float64) -> NDArray[Any]:
    return np.frombuffer(ctypes.string_at(address, count * np.dtype(kind).itemsize), kind).copy()


def names_of(classes: NDArray[Any]) -> list[str]:
    """As a file would spell them."""
    return [str(int(c) if isinstance(c, float) else c) for c in classes.tolist()]


def encode_labels(y: Matrix) -> tuple[NDArray[Any], NDArray[np.intp]]:
    """The sorted classes, and each row's place among them."""
    y = column_or_1d(y, warn=True)
    check_classification_targets(y)
    return np.unique(y, return_inverse=True)


def encode_columns(frame: Any, columns: Sequence[Any], names: NDArray[Any]) -> Any:
    """A model file's columns, picked by name, with a 0/1 feature for each level after the first."""
    features = []
    for column in columns:
        if column["name"] not in frame:
            raise ValueError(f"X lacks the model's column {column['name']!r}")
        values = frame[column["name"]]
        if not (levels := column.get("levels")):
            features.append(values.fillna(column["fill"]) if "fill" in column else values)
        elif unknown := set(values.map(str)) - set(levels):
            raise ValueError(f"{column['name']!r} has levels that the model lacks: {unknown}")
        else:
            features += [values.map(str) == level for level in levels[1:]]
    return type(frame)(np.column_stack(features), columns=names)


class Data(Handle):
    """A view of a matrix that check_array has put in FORM. Rows in C's order are not copied."""

    def __init__(self, X: Matrix) -> None:
        self.rows = X.shape[0]
        try:
            address, arrays = self._sparse(X) if sparse.issparse(X) else self._dense(X)
        except ValueError:
            check_array(X, accept_sparse=True, input_name="X")  # the words that users know
            raise
        super().__init__(address, lib.lc_data_free, arrays)

    @staticmethod
    def _dense(X: Floats) -> tuple[int, object]:
        X = np.require(X, requirements=("F" if X.flags.fnc else "C", "A"))
        order = _BY_ROWS if X.flags.c_contiguous else _BY_COLUMNS
        return call(lib.lc_data_view_dense, *X.shape, X.ctypes, order), X

    @staticmethod
    def _sparse(X: Matrix) -> tuple[int, object]:
        if not X.has_canonical_format:
            X = X.copy()
            X.sum_duplicates()
        indices, values = np.ascontiguousarray(X.indices), np.ascontiguousarray(X.data)
        starts = np.ascontiguousarray(X.indptr, indices.dtype)
        layout = starts.ctypes, indices.ctypes, indices.itemsize, values.ctypes, _BY_ROWS
        return call(lib.lc_data_view_sparse, *X.shape, *layout), (indices, values)

    def set_classes(self, codes: NDArray[np.intp], names: Sequence[str]) -> None:
        check_consistent_length(range(self.rows), codes)
        places = np.ascontiguousarray(codes, np.intc)
        call(lib.lc_data_set_classes, self, places.ctypes, strings(names), len(names))

    def set_weights(self, weights: Matrix) -> None:
        call(lib.lc_data_set_weights, self, row_weights(weights, self.rows).ctypes)

    def set_names(self, X: Matrix, y: Matrix) -> None:
        """A data frame's names go into figures and model files."""
        columns, label = list(getattr(X, "columns", [])), getattr(y, "name", None)
        if columns and all(isinstance(column, str) for column in columns):
            label = label if isinstance(label, str) and label not in columns else None
            call(lib.lc_data_set_columns, self, len(columns), strings(columns), None, None, label)


def row_weights(weights: Matrix, rows: int) -> Floats:
    weights = np.asarray(1 if weights is None else weights, np.float64)
    if weights.shape not in ((), (rows,)):
        raise ValueError(f"sample_weight has the shape {weights.shape}, but X has {rows} rows")
    if not weights.any():
        raise ValueError("every sample weight is zero")
    return np.ascontiguousarray(np.broadcast_to(weights, rows))


def labelled(
    X: Matrix, y: Matrix, sample_weight: Matrix = None, classes: NDArray[Any] | None = None
) -> tuple[Data, NDArray[Any]]:
    """Data with their classes, which are `classes` where those are given."""
    data = Data(check_array(X, **FORM))
    found, codes = encode_labels(y)
    if classes is None:
        classes = found
    else:
        places = {name: k for k, name in enumerate(names_of(classes))}
        if unknown := set(names_of(found)) - set(places):
            raise ValueError(f"y has classes that the training rows lack: {sorted(unknown)}")
        codes = np.array([places[name] for name in names_of(found)])[codes]
    data.set_classes(codes, names_of(classes))
    data.set_names(X, y)
    if sample_weight is not None:
        data.set_weights(sample_weight)
    return data, classes

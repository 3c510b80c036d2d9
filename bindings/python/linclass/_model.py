"""A model of the library's, as arrays."""

import ctypes
import json
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._data import Data, Floats, copy_of
from ._library import Handle, call, call_for_text, lib


class NoSolutionError(ValueError):
    """The problem is `infeasible` or `unbounded`, as `status` says. `certificate` proves it."""

    def __init__(self, message: str, status: str, certificate: dict[str, Any]) -> None:
        super().__init__(message, status, certificate)  # all three, so that it pickles
        self.status, self.certificate = status, certificate

    def __str__(self) -> str:
        return str(self.args[0])


class Model(Handle):
    def __init__(self, address: int) -> None:
        super().__init__(address, lib.lc_model_free)
        self.status: str = lib.lc_status_name(lib.lc_model_status(self)).decode()
        self.features: int = lib.lc_model_features(self)
        self.score_count: int = lib.lc_model_scores(self)
        places = range(lib.lc_model_classes(self))
        self.class_names: list[str] = [lib.lc_model_class_name(self, k).decode() for k in places]
        if self.status == "infeasible":
            rows, weights = self._weighted_rows(lib.lc_model_conflict)
            raise NoSolutionError(
                "no hard margin exists: with the certificate's weights, its rows have the same "
                "mean in two classes. Give a finite C",
                self.status,
                {"rows": rows, "weights": weights},
            )

    def __reduce__(self) -> tuple[Any, ...]:
        return _from_text, (call_for_text(lib.lc_model_to_text, self),)

    def file(self) -> Any:
        """The model file's JSON."""
        return json.loads(call_for_text(lib.lc_model_to_text, self))

    def one_vs_one(self) -> bool:
        return bool(lib.lc_model_option(self, b"multiclass") == b"ovo")

    def biases(self) -> Floats:
        return np.array([lib.lc_model_bias(self, s) for s in range(self.score_count)])

    def weights(self) -> Floats | None:
        count = lib.lc_model_weight_count(self)
        rows = (lib.lc_model_weights(self, s) for s in range(self.score_count))
        return np.array([copy_of(row, count) for row in rows]) if count else None

    def support(self, score: int) -> tuple[NDArray[np.intp], Floats]:
        return self._weighted_rows(lib.lc_model_support, score)

    def _weighted_rows(self, function: Any, *arguments: int) -> tuple[NDArray[np.intp], Floats]:
        rows, values = ctypes.c_void_p(), ctypes.c_void_p()
        count = function(self, *arguments, ctypes.byref(rows), ctypes.byref(values))
        return copy_of(rows, count, np.intp), copy_of(values, count)

    def predict(self, data: Data) -> NDArray[np.intp]:
        return self._filled(np.empty(data.rows, np.intp), lib.lc_predict, data)

    def scores(self, data: Data) -> Floats:
        return self._filled(np.empty((data.rows, self.score_count)), lib.lc_predict_scores, data)

    def probabilities(self, data: Data) -> Floats:
        result = np.empty((data.rows, len(self.class_names)))
        return self._filled(result, lib.lc_predict_probabilities, data)

    def _filled(self, result: NDArray[Any], function: Any, data: Data) -> NDArray[Any]:
        call(function, self, data, result.ctypes)
        return result


def _from_text(text: str) -> Model:
    return Model(call(lib.lc_model_from_text, text.encode()))

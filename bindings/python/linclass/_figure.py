"""Figures, which show themselves in a notebook."""

import ctypes
import os
from collections.abc import Callable, Sequence
from itertools import count, takewhile
from typing import Any

from sklearn.utils.validation import check_is_fitted

from ._data import Data, Matrix, labelled
from ._estimator import Estimator, Settings
from ._library import FIGURE_SINK, lib, share_environment
from ._options import Options

Drawing = Callable[[str, Options], object]


class Figure:
    """`svg` is the picture, and `script` the gnuplot script that draws it."""

    def __init__(self, draw: Drawing, settings: Settings) -> None:
        self._draw, self._settings = draw, settings
        files: dict[bytes, bytes] = {}

        def keep(_context: int, path: bytes, content: int, length: int) -> bool:
            files[path] = ctypes.string_at(content, length)
            return True

        options, sink = Options(settings), FIGURE_SINK(keep)
        lib.lc_options_draw_to(options, sink, None)
        self._render("figure.svg", options)
        self.svg, self.script = files[b"figure.svg"].decode(), files[b"figure.gp"].decode()

    def _render(self, path: str, options: Options) -> None:
        share_environment()
        self._draw(path, options)
        options.warn()

    def save(self, path: str | os.PathLike[str]) -> None:
        """In the format that the ending names, with the script beside it."""
        self._render(os.fspath(path), Options(self._settings))

    def _repr_svg_(self) -> str:
        return self.svg


class _Item(ctypes.Structure):
    _fields_ = [("model", ctypes.c_void_p), ("data", ctypes.c_void_p), ("label", ctypes.c_char_p)]


class _Kind(ctypes.Structure):
    _fields_ = [
        *((name, ctypes.c_char_p) for name in ("name", "summary")),
        *((name, ctypes.c_bool) for name in ("needs_model", "needs_data")),
    ]


def _kind_named(name: str) -> _Kind:
    kinds = map(_Kind.from_address, takewhile(bool, map(lib.lc_plot_kind_at, count())))
    by_name = {kind.name.decode(): kind for kind in kinds}
    if name not in by_name:
        raise ValueError(f"there is no figure {name!r}; the kinds are {', '.join(by_name)}")
    return by_name[name]


def _data_for(model: Estimator | None, X: Matrix, y: Matrix) -> Data | None:
    if X is None:
        return None
    if y is None:
        raise ValueError("a figure of X needs y too")
    if model is None:
        return labelled(X, y)[0]
    data, _ = labelled(model._checked(X), y, classes=model.classes_)
    if not model._columns:
        data.set_names(X, y)
    return data


def plot(
    model: Estimator | Sequence[Estimator] | None = None,
    X: Matrix = None,
    y: Matrix = None,
    kind: str | None = None,
    *,
    labels: Sequence[str] | None = None,
    **options: Any,
) -> Figure:
    """Draws a fitted estimator, or several, on the rows X and y; or with none, the rows alone.

    `kind` and the options are those of `linclass plot`, such as kind="roc" or style="grey".
    """
    models: list[Any] = list(model) if isinstance(model, list | tuple) else [model]
    for each in models:
        if isinstance(each, Estimator):
            check_is_fitted(each)
        elif each is not None:
            raise TypeError(f"plot draws linclass's estimators, not a {type(each).__name__}")
    handles = [None if each is None else each._model for each in models]
    sets = [_data_for(each, X, y) for each in models]
    name = kind or ("data" if model is None else "boundary")
    needs = _kind_named(name)
    if needs.needs_model and None in handles:
        raise ValueError(f"the figure {name!r} needs a fitted estimator")
    if needs.needs_data and X is None:
        raise ValueError(f"the figure {name!r} needs X and y")
    if kind is None and isinstance(model, Estimator):
        return Figure(lambda path, o: o.run(lib.lc_plot_fit, *handles, *sets, path, o), options)

    def draw(path: str, given: Options) -> None:
        texts = [label.encode() for label in labels] if labels else [None] * len(models)
        items = (_Item * len(models))()
        for item, handle, data, text in zip(items, handles, sets, texts, strict=True):
            item.model, item.data = (h and h._as_parameter_ for h in (handle, data))
            item.label = text
        given.run(lib.lc_plot, name, items, len(items), path, given)

    return Figure(draw, options)

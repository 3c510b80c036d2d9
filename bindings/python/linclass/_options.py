"""The program's options as keywords, and long calls that Ctrl-C can stop."""

import ctypes
import os
import threading
import warnings
from collections.abc import Iterable, Mapping
from concurrent.futures import Future, wait
from typing import Any

import numpy as np

from ._library import LISTENER, Handle, call, lib

_WARNING = 1  # of lc_message_kind


def spell(value: object) -> str:
    """A value as it is typed after a flag."""
    if isinstance(value, str | os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return ",".join(f"{name}={spell(each)}" for name, each in value.items())
    if isinstance(value, Iterable):
        return ",".join(map(spell, value))
    return str(value)


class Options(Handle):
    def __init__(self, settings: Mapping[str, object]) -> None:
        self._stop = ctypes.c_int(0)
        heard: list[str] = []

        def hear(_context: int, kind: int, message: bytes) -> None:
            if kind == _WARNING:
                heard.append(message.decode(errors="replace"))

        self.heard, listener = heard, LISTENER(hear)
        super().__init__(call(lib.lc_options_new), lib.lc_options_free, self._stop, listener)
        lib.lc_options_stop_on(self, ctypes.byref(self._stop))
        lib.lc_options_listen(self, listener, None)
        for name, value in settings.items():
            self.set(name, value)

    def set(self, name: str, value: object) -> None:
        """None and False leave the default, and True is a flag."""
        is_flag = isinstance(value, bool | np.bool_)
        if value is not None and (value if is_flag else True):
            text = None if is_flag else spell(value)
            call(lib.lc_options_set, self, name.replace("_", "-"), text)

    def run(self, function: Any, *arguments: object) -> Any:
        """Calls on another thread, since Python handles signals only while its main one is free."""
        outcome: Future[Any] = Future()

        def work() -> None:
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(call(function, *arguments))
                except BaseException as error:
                    outcome.set_exception(error)

        try:
            threading.Thread(target=work, name="linclass").start()
            wait([outcome])
        except BaseException:
            self._stop.value = 1
            if not outcome.cancel():
                wait([outcome])
            raise
        return outcome.result()

    def warn(self, category: type[Warning] = UserWarning) -> None:
        """Passes on what the library has warned of."""
        while self.heard:
            warnings.warn(self.heard.pop(0), category, stacklevel=3)

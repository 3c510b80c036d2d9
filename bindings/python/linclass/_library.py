"""Loads the C library, declares its functions, and calls them."""

import ctypes
import os
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_bool, c_char_p, c_double, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import Any

# Deep binding prefers the library's own OpenBLAS to any BLAS that the host has made global.
lib = ctypes.CDLL(str(Path(__file__).with_name("liblinclass.so")), os.RTLD_DEEPBIND)

LISTENER = ctypes.CFUNCTYPE(None, c_void_p, c_int, c_char_p)
FIGURE_SINK = ctypes.CFUNCTYPE(c_bool, c_void_p, c_char_p, c_void_p, c_size_t)

# The result, then the arguments: Pointer, String, siZe, Int, Double, Bool, Void or Error.
_TYPES = dict(P=c_void_p, S=c_char_p, Z=c_size_t, I=c_int, D=c_double, B=c_bool, V=None, E=c_void_p)
PROTOTYPES = {
    "lc_version": "S",
    "lc_status_name": "SI",
    "lc_options_new": "PE",
    "lc_options_free": "VP",
    "lc_options_set": "BPSSE",
    "lc_options_listen": "VPPP",
    "lc_options_stop_on": "VPP",
    "lc_options_draw_to": "VPPP",
    "lc_data_view_dense": "PZZPIE",
    "lc_data_view_sparse": "PZZPPZPIE",
    "lc_data_set_classes": "BPPPZE",
    "lc_data_set_weights": "BPPE",
    "lc_data_set_columns": "BPZPPPSE",
    "lc_data_free": "VP",
    "lc_fit": "PSPPE",
    "lc_fit_from": "PPPPE",
    "lc_solver_name_at": "SSZ",
    "lc_model_free": "VP",
    "lc_model_status": "IP",
    "lc_model_reason": "SP",
    "lc_model_iterations": "ZP",
    "lc_model_objective": "DP",
    "lc_model_gap": "DP",
    "lc_model_features": "ZP",
    "lc_model_classes": "ZP",
    "lc_model_class_name": "SPZ",
    "lc_model_feature_name": "SPZ",
    "lc_model_option": "SPS",
    "lc_model_scores": "ZP",
    "lc_model_bias": "DPZ",
    "lc_model_weights": "PPZ",
    "lc_model_weight_count": "ZP",
    "lc_model_conflict": "ZPPP",
    "lc_model_support": "ZPZPP",
    "lc_predict": "BPPPE",
    "lc_predict_scores": "BPPPE",
    "lc_predict_probabilities": "BPPPE",
    "lc_model_save": "BPSE",
    "lc_model_load": "PSE",
    "lc_model_to_text": "PPE",
    "lc_model_from_text": "PSE",
    "lc_qp_new": "PPE",
    "lc_qp_free": "VP",
    "lc_qp_solve": "PPPPE",
    "lc_qp_json": "PPE",
    "lc_qp_result_free": "VP",
    "lc_plot_kind_at": "PZ",
    "lc_plot_fit": "BPPSPE",
    "lc_plot": "BSPZSPE",
    "lc_sweep_new": "PSPPPE",
    "lc_sweep_run": "BPPPE",
    "lc_sweep_has_scores": "BPPE",
    "lc_sweep_refit": "PPSE",
    "lc_sweep_text": "PPE",
    "lc_sweep_json": "PPE",
    "lc_plot_sweep": "BPSSPE",
    "lc_sweep_free": "VP",
    "lc_comparison_new": "PSPE",
    "lc_comparison_run": "BPPPE",
    "lc_comparison_text": "PPE",
    "lc_comparison_json": "PPE",
    "lc_plot_comparison": "BPSSPE",
    "lc_comparison_free": "VP",
    "free": "VP",
}
for _name, _letters in PROTOTYPES.items():
    getattr(lib, _name).restype = _TYPES[_letters[0]]
    getattr(lib, _name).argtypes = [_TYPES[letter] for letter in _letters[1:]]
lib.gsl_set_error_handler_off()  # it would abort the interpreter

_EXCEPTIONS = {1: ValueError, 2: ValueError, 3: OSError, 4: MemoryError, 5: KeyboardInterrupt}


class _Error(ctypes.Structure):
    _fields_ = [("code", c_int), ("message", ctypes.c_char * 1024)]


class _BlasThreads:
    """The library has its own threads, so OpenBLAS gets one until the last caller has left."""

    def __init__(self) -> None:
        self.reset()
        os.register_at_fork(after_in_child=self.reset)

    def reset(self) -> None:
        self.lock, self.callers, self.usual = threading.RLock(), 0, 1

    @contextmanager
    def held_to_one(self) -> Iterator[None]:
        with self.lock:
            self.callers += 1
            if self.callers == 1:
                self.usual = lib.openblas_get_num_threads()
                lib.openblas_set_num_threads(1)
        try:
            yield
        finally:
            with self.lock:
                self.callers -= 1
                if self.callers == 0:
                    lib.openblas_set_num_threads(self.usual)


_blas_threads = _BlasThreads()


def call(function: Any, *arguments: object) -> Any:
    """Calls a function that can fail, without the GIL, and raises its error."""
    error = _Error()
    encoded = [os.fsencode(a) if isinstance(a, str | os.PathLike) else a for a in arguments]
    with _blas_threads.held_to_one():
        result = function(*encoded, ctypes.byref(error))
    if not result:
        raise _EXCEPTIONS[error.code](error.message.decode(errors="replace"))
    return result


def call_for_text(function: Any, *arguments: object) -> str:
    address = call(function, *arguments)
    try:
        return ctypes.string_at(address).decode()
    finally:
        lib.free(address)


def share_environment() -> None:
    """For gnuplot. Deep binding finds libc's `environ`, which is unset if Python has its own."""
    ours, hosts = (c_void_p.in_dll(library, "environ") for library in (lib, ctypes.CDLL(None)))
    if ctypes.addressof(ours) != ctypes.addressof(hosts):
        ours.value = hosts.value


class Handle:
    """Owns a pointer of the library's, and keeps alive whatever that refers to."""

    def __init__(self, address: int, free: Any, *needed: object) -> None:
        self._as_parameter_ = c_void_p(address)
        # Not at exit, when a daemon thread may still be using it.
        weakref.finalize(self, lambda _: free(address), needed).atexit = False  # type: ignore[misc]

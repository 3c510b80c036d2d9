"""The library inside its host: prototypes, BLAS, memory, threads and signals."""

import ctypes
import os
import re
import signal
import subprocess
import sys
import threading
import tracemalloc
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from scipy import sparse

import linclass as lc
from linclass._data import Data
from linclass._library import PROTOTYPES, call, lib

RANDOM = np.random.default_rng(0)
X, y = RANDOM.normal(size=(2000, 200)), RANDOM.integers(2, size=2000)


def letter(declaration: str) -> str:
    if "*" in declaration:
        return {"const char": "S", "lc_error": "E"}.get(declaration.rsplit("*", 1)[0].strip(), "P")
    return dict(size_t="Z", double="D", bool="B", void="V").get(declaration.split()[0], "I")


def test_prototypes_are_the_headers() -> None:
    header = (Path(__file__).parents[3] / "src/linclass.h").read_text()
    declared = {
        name: letter(result) + "".join(letter(a) for a in arguments.split(",") if a != "void")
        for result, name, arguments in re.findall(
            r"^([\w *]+?)(lc_\w+)\((.*?)\);", header, re.M | re.S
        )
    }
    assert PROTOTYPES == {name: declared[name] for name in PROTOTYPES if name != "free"} | {
        "free": "VP"
    }


def test_a_hosts_blas_does_not_win(tmp_path: Path) -> None:
    names = [f"cblas_d{name}" for name in "gemm gemv syrk trsm trsv dot axpy nrm2".split()]
    source = "void _exit(int);" + "".join(f"void {name}(void) {{ _exit(9); }}" for name in names)
    host = tmp_path / "host.so"
    subprocess.run(
        ["cc", "-shared", "-fPIC", "-xc", "-", "-o", host], input=source.encode(), check=True
    )
    script = f"""
import ctypes, os, numpy, sklearn.base
ctypes.CDLL({str(host)!r}, os.RTLD_GLOBAL)
os.RTLD_DEEPBIND *= int(input())
import linclass
X = numpy.random.default_rng(0).normal(size=(400, 100))
linclass.LeastSquaresClassifier(C=None, solver="pinv").fit(X, X[:, 0] > 0)
"""
    for deep, code in (b"1", 0), (b"0", 9):  # the second shows that the trap works
        assert subprocess.run([sys.executable, "-c", script], input=deep).returncode == code


def test_openblas_is_bound() -> None:
    def file_of(function: Any) -> bytes | None:
        info = (ctypes.c_char_p * 4)()
        assert ctypes.CDLL(None).dladdr(function, info)
        return info[0]

    assert file_of(lib.cblas_dgemm) == file_of(lib.openblas_get_config)


def test_blas_threads_are_one_within_and_restored() -> None:
    usual = lib.openblas_get_num_threads()
    lib.openblas_set_num_threads(2)
    assert call(lambda _: lib.openblas_get_num_threads()) == 1
    lc.LogisticRegression().fit(X, y)
    assert lib.openblas_get_num_threads() == 2
    lib.openblas_set_num_threads(usual)


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_rows_are_not_copied(form: Any) -> None:
    rows = form(X)
    values = rows.data if sparse.issparse(rows) else rows
    lib.lc_data_uses.restype = ctypes.c_bool
    assert lib.lc_data_uses(Data(rows), values.ctypes)
    tracemalloc.start()
    lc.LogisticRegression().fit(rows, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.nbytes / 10


def test_ctrl_c_stops_an_endless_fit() -> None:
    """The timer is Python code, so it also shows that the GIL is free."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    model = lc.Perceptron(max_iter=10**12, options={"time_limit": 3600})
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        model.fit(X, y)
    signal.signal(signal.SIGINT, earlier)
    assert not hasattr(model, "status_")
    assert lc.LogisticRegression().fit(X, y).status_ == "optimal"


def test_gnuplot_gets_the_environment(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    (tmp_path / "gnuplot").write_text(f'#!/bin/sh\necho "$GREETING" >"{tmp_path}/heard"\nexit 1\n')
    (tmp_path / "gnuplot").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("GREETING", "hello")
    with pytest.raises(OSError):
        lc.plot(kind="links")
    assert (tmp_path / "heard").read_text() == "hello\n"

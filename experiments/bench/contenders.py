"""Runs linclass or a peer once, and brings back its time, memory and weights."""

import io
import json
import math
import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from sklearn.datasets import load_svmlight_file

from datasets import Cache
from objectives import Fit
from workloads import Peer, Workload

HERE = Path(__file__).resolve().parent
PACKAGES = {
    "liblinear-train": "liblinear-tools",
    "svm-train": "libsvm-tools",
    "Rscript": "r-cran-e1071",
}
LIMIT_EXIT_CODE = 4
BRIEF_SECONDS = 0.3  # so short a process is timed again without GNU time, whose start would show


class ContenderError(Exception):
    """The contender is missing, or failed."""


class OverCapError(ContenderError):
    """The contender used up its CPU time."""


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu: float
    megabytes: float
    output: str
    fit: Fit | None = None
    status: str = "optimal"


def missing(peer: Peer) -> str | None:
    """How to install the peer, if that is needed."""
    if peer.library not in PACKAGES:
        return None
    present = shutil.which(peer.library) is not None
    if present and peer.library == "Rscript":
        probe = subprocess.run(
            ["Rscript", "-e", "library(e1071)"], capture_output=True, check=False
        )
        present = probe.returncode == 0
    return None if present else f"{peer.name} is missing: apt install {PACKAGES[peer.library]}"


def read_liblinear_model(path: Path) -> Fit:
    head, numbers = path.read_text().split("\nw\n")
    theta = np.array(numbers.split(), float) * (1 if "label 1 " in head else -1)
    return Fit(theta[None, :-1], theta[-1:])


def read_libsvm_model(path: Path, features: int) -> Fit:
    head, vectors = path.read_text().split("\nSV\n")
    fields = dict(line.split(" ", 1) for line in head.splitlines())
    sign = int(fields["label"].split()[0])
    x, coefficients = load_svmlight_file(
        io.BytesIO(vectors.encode()), n_features=features, zero_based=False
    )
    return Fit(sign * (x.T @ coefficients)[None], np.array([-sign * float(fields["rho"])]))


@dataclass(frozen=True)
class Contenders:
    linclass: Path
    cache: Cache
    scratch: Path

    def _execute(self, command: list[str], one_thread: bool = False, cpu_cap: float = 0) -> Run:
        """GNU time measures memory: a child of this process would inherit this one's peak."""
        peak = self.scratch / "peak"
        limit = ["prlimit", f"--cpu={math.ceil(cpu_cap)}"] if cpu_cap else []
        threads = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"} if one_thread else {}
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        started = time.perf_counter()
        done = subprocess.run(
            ["time", "--quiet", "--format=%M", f"--output={peak}", *limit, *command],
            env=os.environ | threads,
            capture_output=True,
            text=True,
            check=False,
        )
        seconds = time.perf_counter() - started
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        ended_by = done.returncode - 128
        if ended_by == signal.SIGPROF or (cpu_cap and ended_by == signal.SIGKILL):
            raise OverCapError(f"{' '.join(command)}: out of CPU time")
        at_limit = command[0] == str(self.linclass) and done.returncode == LIMIT_EXIT_CODE
        if done.returncode and not at_limit:
            raise ContenderError(f"{' '.join(command)}: exit {done.returncode}\n{done.stderr}")
        cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        if seconds < BRIEF_SECONDS:
            started = time.perf_counter()
            subprocess.run(command, env=os.environ | threads, capture_output=True, check=False)
            seconds = time.perf_counter() - started
        megabytes = int(peak.read_text()) * 1024 / 1e6
        return Run(seconds, cpu, megabytes, done.stdout, status="limit" if at_limit else "optimal")

    def ours(self, workload: Workload, tol: float) -> Run:
        problem = [workload.model, *self.cache.arguments(workload.data), "--tol", str(tol)]
        if workload.timed == "sweep":
            grid = ["--grid", "C=1e-4:1e2:log13", "--folds", "5", "--json"]
            run = self._execute([str(self.linclass), "sweep", *problem, *grid])
            statuses = {point["status"] for point in json.loads(run.output)["results"]}
            return replace(run, status=", ".join(sorted(statuses)))
        penalty = [] if workload.model == "lsq" else ["-C", "1"]
        command = [str(self.linclass), "fit", *problem, *penalty]
        if workload.timed == "process":
            model = self.scratch / "model.json"
            run = self._execute([*command, "-o", str(model)])
            report = json.loads(model.read_text())
        else:
            run = self._execute([*command, "--json"])
            report = json.loads(run.output)
            run = replace(run, seconds=report["seconds"][workload.timed])
        scale = 255 if "--scale" in problem else 1  # weights come in the file's units
        return replace(run, fit=Fit(scale * np.array(report["weights"]), np.array(report["bias"])))

    def peer(self, workload: Workload, peer: Peer, tol: float | None, cpu_cap: float = 0) -> Run:
        """With a cap, the peer gets one thread: waiting threads would spin its CPU time away."""
        if peer.library not in PACKAGES:
            return self._python_peer(workload, peer, tol, cpu_cap)
        data, model = str(self.cache.file(workload.data)), self.scratch / "model"
        if peer.library == "Rscript":
            run = self._execute(["Rscript", str(HERE / "iris_svm.R"), data, str(tol)])
            theta = np.array(run.output.split(), float)
            return replace(run, fit=Fit(theta[None, 1:], theta[:1]))
        is_libsvm = peer.library == "svm-train"
        method = ["-t", "0", "-m", "2000"] if is_libsvm else [*peer.solver.split(), "-B", "1"]
        command = [peer.library, "-q", *method, "-c", "1", "-e", str(tol), data, str(model)]
        run = self._execute(command, cpu_cap=cpu_cap)
        if is_libsvm:
            features = self.cache.load(workload.data)[0].shape[1]
            return replace(run, fit=read_libsvm_model(model, features))
        return replace(run, fit=read_liblinear_model(model))

    def _python_peer(self, workload: Workload, peer: Peer, tol: float | None, cap: float) -> Run:
        result = self.scratch / "peer.npz"
        task = [self.cache.folder, workload.data, peer.library, peer.solver, tol or 0, cap, result]
        command = [sys.executable, str(HERE / "python_peer.py"), *map(str, task)]
        run = self._execute(command, one_thread=cap > 0)
        with np.load(result) as saved:
            fit = Fit(saved["weights"], saved["bias"]) if "bias" in saved else None
            return replace(run, seconds=float(saved["seconds"]), cpu=float(saved["cpu"]), fit=fit)

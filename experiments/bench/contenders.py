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
from dataclasses import asdict, dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.datasets import load_svmlight_file

from datasets import Cache
from objectives import PATH_C, Fit
from workloads import Peer, Workload

HERE = Path(__file__).resolve().parent
DEBIAN_PACKAGES = {
    "liblinear-train": "liblinear-tools",
    "svm-train": "libsvm-tools",
    "e1071": "r-cran-e1071",
    "glmnet": "r-cran-glmnet",
}
LIMIT_EXIT_CODE = 4
R_START_SECONDS = 2  # loading R, glmnet and the data, which a cap on the fit must leave room for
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
    objective: float | None = None  # as reported, where there are no weights to recompute it from


def interpreter(package: str) -> str:
    """Intel's extension needs an older scikit-learn, and so an environment of its own."""
    return (os.environ.get("INTELEX_PYTHON") if package == "sklearnex" else None) or sys.executable


def succeeds(*command: str) -> bool:
    if not shutil.which(command[0]):
        return False
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


@cache
def missing(package: str) -> str | None:
    """How to install a peer's package, if that is needed."""
    if package in ("sklearn", "numpy"):
        return None
    if package not in DEBIAN_PACKAGES:
        present = succeeds(interpreter(package), "-c", f"import {package}")
        advice = "set INTELEX_PYTHON" if package == "sklearnex" else "install it from conda-forge"
        return None if present else f"{package} is missing: {advice}, as README.md shows"
    if DEBIAN_PACKAGES[package].startswith("r-cran"):
        present = succeeds("Rscript", "-e", f"library({package})")
    else:
        present = shutil.which(package) is not None
    return None if present else f"{package} is missing: apt install {DEBIAN_PACKAGES[package]}"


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

    def execute(self, command: list[str], one_thread: bool = False, cpu_cap: float = 0) -> Run:
        """GNU time measures memory: a child of this process would inherit this one's peak."""
        peak = self.scratch / "peak"
        limit = ["prlimit", f"--cpu={math.ceil(cpu_cap)}"] if cpu_cap else []
        if one_thread:  # Intel's threads heed no variable, but count the cores that they may use
            limit += ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))]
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
        problem = workload.problem
        data = [problem.model, *self.cache.arguments(workload.data), "--tol", str(tol)]
        if workload.timed == "sweep":
            return self._our_sweep([*data, "--grid", "C=1e-4:1e2:log13", "--folds", "5"])
        if workload.timed == "path":
            grid = ["--grid", f"C={PATH_C[0]}:{PATH_C[-1]}:log{len(PATH_C)}"]
            test = self.cache.test_arguments(workload.data)
            return self._our_sweep([*data, *replace(problem, c=None).options, *grid, *test])
        command = [str(self.linclass), "fit", *data, *problem.options]
        if workload.timed == "process":
            model = self.scratch / "model.json"
            run = self.execute([*command, "-o", str(model)])
            report = json.loads(model.read_text())
        else:
            run = self.execute([*command, "--json"])
            report = json.loads(run.output)
            run = replace(run, seconds=report["seconds"][workload.timed], status=report["status"])
        bias = np.array(report["bias"])
        if problem.gamma:
            support = self.cache.positions(workload.data, report["support_rows"])
            return replace(run, fit=Fit(np.atleast_2d(report["dual_weights"]), bias, support))
        scale = 255 if "--scale" in data else 1  # weights come in the file's units
        return replace(run, fit=Fit(scale * np.array(report["weights"]), bias))

    def _our_sweep(self, arguments: list[str]) -> Run:
        run = self.execute([str(self.linclass), "sweep", *arguments, "--json"])
        points = json.loads(run.output)["results"]
        statuses = ", ".join(sorted({point["status"] for point in points}))
        return replace(run, status=statuses, objective=points[-1]["objective"])

    def peer(self, workload: Workload, peer: Peer, tol: float | None, cpu_cap: float = 0) -> Run:
        """With a cap, the peer gets one thread: waiting threads would spin its CPU time away."""
        if peer.package not in DEBIAN_PACKAGES:
            return self._python_peer(workload, peer, tol, cpu_cap)
        if peer.package == "glmnet":
            return self._glmnet(workload, tol, cpu_cap)
        data, model = str(self.cache.file(workload.data)), self.scratch / "model"
        if peer.package == "e1071":
            run = self.execute(["Rscript", str(HERE / "iris_svm.R"), data, str(tol)])
            theta = np.array(run.output.split(), float)
            return replace(run, fit=Fit(theta[None, 1:], theta[:1]))
        is_libsvm = peer.library == "svm-train"
        method = ["-t", "0", "-m", "2000"] if is_libsvm else [*peer.solver.split(), "-B", "1"]
        command = [peer.library, "-q", *method, "-c", "1", "-e", str(tol), data, str(model)]
        run = self.execute(command, cpu_cap=cpu_cap)
        if is_libsvm:
            features = self.cache.load(workload.data)[0].shape[1]
            return replace(run, fit=read_libsvm_model(model, features))
        return replace(run, fit=read_liblinear_model(model))

    def _glmnet(self, workload: Workload, tol: float | None, cap: float) -> Run:
        problem = workload.problem
        costs = PATH_C if workload.timed == "path" else [problem.c]
        task = [self.cache.for_r(workload.data), problem.model, int(problem.l1), tol or 0, *costs]
        command = ["Rscript", str(HERE / "glmnet_peer.R"), *map(str, task)]
        run = self.execute(command, cap > 0, cap + R_START_SECONDS if cap else 0)
        seconds, cpu, bias, *weights = map(float, run.output.split())
        return replace(
            run, seconds=seconds, cpu=cpu, fit=Fit(np.array([weights]), np.array([bias]))
        )

    def _python_peer(self, workload: Workload, peer: Peer, tol: float | None, cap: float) -> Run:
        result = self.scratch / "peer.npz"
        problem, method = (json.dumps(asdict(part)) for part in (workload.problem, peer))
        task = [self.cache.folder, workload.data, problem, method, tol or 0, cap, result]
        command = [interpreter(peer.package), "-B", str(HERE / "python_peer.py"), *map(str, task)]
        run = self.execute(command, one_thread=cap > 0)
        with np.load(result) as saved:
            parts = [saved[part] for part in ("weights", "bias", "support") if part in saved]
            fit = Fit(*parts) if parts else None
            return replace(run, seconds=float(saved["seconds"]), cpu=float(saved["cpu"]), fit=fit)

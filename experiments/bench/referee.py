"""Runs one workload for every contender, and judges their answers by one objective."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

import numpy as np
from scipy import sparse

from contenders import ContenderError, Contenders, Run, missing
from datasets import cached
from objectives import lda_error, objective, sweep_error
from report import Row, Timing
from search import CORES, TARGET, Outcome, Trial, search
from workloads import Peer, Problem, Workload

REPEAT_SECONDS = 8  # a contender is not run again once its runs have taken so long
TIGHT = 1e-9
PERFECT = 1e-10  # of the number of rows: what the error of a perfect fit is relative to
KERNEL_MEGABYTES = 1024 * 2**20 / 1e6 + 100  # the default cache, and the rest


def repeated(contender: Callable[[], Run], repeats: int) -> list[Run]:
    runs = [contender()]
    while len(runs) < repeats and sum(run.seconds for run in runs) < REPEAT_SECONDS:
        runs.append(contender())
    return runs


class Referee:
    def __init__(self, workload: Workload, contenders: Contenders, repeats: int) -> None:
        self.workload, self.contenders, self.repeats = workload, contenders, repeats
        self.x, self.y = contenders.cache.load(workload.data)
        self.outcome_path = contenders.cache.folder / f"{workload.name}.search.json"
        self.peers = [peer for peer in workload.peers if not missing(peer.package)]
        self.advice = sorted(
            {advice for peer in workload.peers if (advice := missing(peer.package))}
        )

    def write_optimum(self, path: Path) -> None:
        run = self.contenders.ours(replace(self.workload, timed="solve"), TIGHT)
        if run.status != "optimal" or run.fit is None:
            raise ContenderError(f"linclass could not certify the optimum to {TIGHT:g}")
        path.write_text(f"{objective(self.workload.problem, self.x, self.y, run.fit)!r}\n")

    @cached_property
    def optimum(self) -> float:
        if self.workload.optimum is not None:
            return self.workload.optimum
        path = self.contenders.cache.folder / f"{self.workload.title.replace(' ', '_')}.optimum"
        return float(cached(path, self.write_optimum).read_text())

    def error(self, run: Run) -> float:
        """Absolute, so that a peer that beat the supposed optimum would show."""
        problem = self.workload.problem
        if self.workload.timed == "sweep":
            return sweep_error(self.x, self.y, run.fit) if run.fit else np.nan
        if run.fit and problem.model == "lda":
            return lda_error(self.x, self.y, run.fit)
        value = objective(problem, self.x, self.y, run.fit) if run.fit else run.objective
        if value is None:
            return np.nan
        return abs(value - self.optimum) / max(self.optimum, PERFECT * len(self.y))

    def search(self) -> None:
        def attempt(peer: Peer, tol: float | None, cap: float) -> Trial:
            run = self.contenders.peer(self.workload, peer, tol, cap)
            error = np.nan_to_num(self.error(run), nan=np.inf) if run.fit else 0
            return Trial(peer, tol, float(error), run.cpu)

        search(self.workload, self.peers, attempt, self.outcome_path)

    def time(self, name: str, contender: Callable[[], Run], judged: bool = True) -> Timing:
        """The fastest of a few runs."""
        runs = repeated(contender, self.repeats)
        best = min(runs, key=lambda run: run.seconds)
        error = self.error(best) if judged and self.workload.timed != "read" else np.nan
        return Timing(name, best.seconds, max(run.megabytes for run in runs), error, best.status)

    def time_baseline(self, data: str, problem: Problem) -> Timing:
        own = partial(
            self.contenders.ours, replace(self.workload, data=data, problem=problem), TARGET
        )
        return self.time(f"our {problem.model} on {data}", own, judged=False)

    def time_peer(self, outcome: Outcome) -> Timing:
        timings = [
            self.time(
                f"{peer.name}, tol {tol:g}" if tol else peer.name,
                partial(self.contenders.peer, self.workload, peer, tol),
            )
            for peer in self.peers
            if peer.name in outcome.finalists
            for tol in [outcome.finalists[peer.name]]
        ]
        return min(timings, key=lambda timing: timing.seconds, default=Timing())

    def allowed_megabytes(self) -> float:
        """1.5 times the data, 50 MB, and a Gram matrix and its factor for each score or thread."""
        if sparse.issparse(self.x):
            data = self.x.data.nbytes + self.x.indices.nbytes + self.x.indptr.nbytes
        else:
            data = self.x.nbytes
        problem, classes = self.workload.problem, int(self.y.max()) + 1
        if problem.gamma:
            return float(data / 1e6 + KERNEL_MEGABYTES)
        if problem.model == "logistic" and classes > 2:
            models = classes
        else:
            models = CORES if self.workload.timed == "sweep" or classes > 2 else 1
        side = min(self.x.shape[0], self.x.shape[1] + 1)
        factors = 2 * models * 8 * side**2 if side**2 <= self.x.size else 0
        return float(1.5 * data + factors) / 1e6 + 50

    def notes(self, outcome: Outcome) -> list[str]:
        different = " (it penalises the bias, so it solves a different problem)"
        untried = ", ".join(peer.name for peer in self.peers if peer.name not in outcome.findings)
        return (
            self.advice
            + ([f"not tried: {untried}"] if untried else [])
            + [
                f"{peer.name} {outcome.findings[peer.name]}"
                + (different if peer.penalises_bias else "")
                for peer in self.peers
                if peer.first_tolerance and peer.name in outcome.findings
            ]
        )

    def measure(self, with_peers: bool) -> Row:
        workload = self.workload
        ours = self.time("linclass", partial(self.contenders.ours, workload, TARGET))
        allowed = self.allowed_megabytes()
        if workload.baseline:
            baseline = self.time_baseline(*workload.baseline)
            if workload.name.startswith("growth"):
                allowed = baseline.megabytes / workload.floor
            return Row(workload, ours, baseline, allowed)
        if not with_peers:
            return Row(workload, ours, None, allowed)
        outcome = Outcome.load(self.outcome_path)
        if self.peers and not outcome.findings:
            likeliest = self.peers[0]
            outcome.finalists[likeliest.name] = likeliest.first_tolerance
            outcome.findings[likeliest.name] = "was timed at a guessed tolerance, without a search"
        return Row(workload, ours, self.time_peer(outcome), allowed, self.notes(outcome))

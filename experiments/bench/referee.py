"""Runs one workload for every contender, and judges their answers by one objective."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial

import numpy as np
from scipy import sparse

from contenders import ContenderError, Contenders, Run, missing
from objectives import objective, sweep_error
from report import Row, Timing
from search import CORES, TARGET, Outcome, Trial, search
from workloads import Peer, Workload

MOST_REPEATS = 5
REPEAT_SECONDS = 8  # a contender is not run again once its runs have taken so long
TIGHT = 1e-9


class Referee:
    def __init__(self, workload: Workload, contenders: Contenders) -> None:
        self.workload, self.contenders = workload, contenders
        self.x, self.y = contenders.cache.load(workload.data)
        self.outcome_path = contenders.cache.folder / f"{workload.name}.search.json"
        absent = {peer: advice for peer in workload.peers if (advice := missing(peer))}
        self.peers = [peer for peer in workload.peers if peer not in absent]
        self.advice = list(absent.values())

    @cached_property
    def optimum(self) -> float:
        if self.workload.optimum is not None:
            return self.workload.optimum
        run = self.contenders.ours(replace(self.workload, timed="solve"), TIGHT)
        if run.status != "optimal" or run.fit is None:
            raise ContenderError(f"linclass could not certify the optimum to {TIGHT:g}")
        return objective(self.workload.model, self.x, self.y, run.fit)

    def error(self, run: Run) -> float:
        """Absolute, so that a peer that beat the supposed optimum would show."""
        if run.fit is None:
            return np.nan
        if self.workload.timed == "sweep":
            return sweep_error(self.x, self.y, run.fit)
        return abs(objective(self.workload.model, self.x, self.y, run.fit) / self.optimum - 1)

    def search(self) -> None:
        def attempt(peer: Peer, tol: float | None, cap: float) -> Trial:
            run = self.contenders.peer(self.workload, peer, tol, cap)
            error = np.nan_to_num(self.error(run), nan=np.inf) if run.fit else 0
            return Trial(peer, tol, float(error), run.cpu)

        search(self.workload, self.peers, attempt, self.outcome_path)

    def time(self, name: str, contender: Callable[[], Run], judged: bool = True) -> Timing:
        """The fastest of a few runs."""
        runs = [contender()]
        while len(runs) < MOST_REPEATS and sum(run.seconds for run in runs) < REPEAT_SECONDS:
            runs.append(contender())
        best = min(runs, key=lambda run: run.seconds)
        error = self.error(best) if judged and self.workload.timed != "read" else np.nan
        return Timing(name, best.seconds, max(run.megabytes for run in runs), error, best.status)

    def time_peer(self, outcome: Outcome) -> Timing:
        if self.workload.baseline:
            data, model = self.workload.baseline
            own = partial(
                self.contenders.ours, replace(self.workload, data=data, model=model), TARGET
            )
            return self.time(f"our {model} on {data}", own, judged=False)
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
        dims, classes = self.x.shape[1] + 1, int(self.y.max()) + 1
        models = CORES if self.workload.timed == "sweep" else classes if classes > 2 else 1
        factors = 2 * models * 8 * dims**2 if dims**2 < self.x.size else 0
        return float(1.5 * data + factors) / 1e6 + 50

    def notes(self, outcome: Outcome) -> list[str]:
        different = " (it penalises the bias, so it solves a different problem)"
        return self.advice + [
            f"{peer.name} {outcome.findings.get(peer.name, 'has not been tried')}"
            + (different if peer.penalises_bias else "")
            for peer in self.peers
            if peer.first_tolerance
        ]

    def measure(self) -> Row:
        outcome = Outcome.load(self.outcome_path)
        if self.peers and not outcome.findings:
            likeliest = self.peers[0]
            outcome.finalists[likeliest.name] = likeliest.first_tolerance
            outcome.findings[likeliest.name] = "was timed at a guessed tolerance, without a search"
        ours = self.time("linclass", partial(self.contenders.ours, self.workload, TARGET))
        peer = self.time_peer(outcome)
        return Row(self.workload, ours, peer, self.allowed_megabytes(), self.notes(outcome))

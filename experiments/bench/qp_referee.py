"""Times each contender on the Maros–Meszaros problems, and judges its x by their known optima."""

import csv
import json
import os
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from contenders import HERE, ContenderError, Contenders, Run, missing
from objectives import Fit
from qp_peer import Program
from referee import TIGHT, repeated
from report import Row, Timing
from search import TARGET
from workloads import Peer, Workload

FAILURE_SECONDS = 20.0  # also the limit on each solve
SHIFT_SECONDS = 10.0


def shifted_geometric_mean(seconds: list[float]) -> float:
    return float(SHIFT_SECONDS * np.expm1(np.mean(np.log1p(np.array(seconds) / SHIFT_SECONDS))))


class QpReferee:
    def __init__(self, workload: Workload, contenders: Contenders, repeats: int) -> None:
        self.workload, self.contenders, self.repeats = workload, contenders, repeats
        self.folder = Path(os.environ.get("MAROS_MESZAROS", ""))
        if not (self.folder / "optima.json").exists():
            raise ContenderError("set MAROS_MESZAROS to a folder with NAME.json.gz and optima.json")
        self.optima: dict[str, float] = json.loads((self.folder / "optima.json").read_text())
        self.present = [peer for peer in workload.peers if not missing(peer.package)]
        self.peers = self.present[:1]

    def search(self) -> None:
        """There is no tolerance to find, so to search is to time every peer."""
        self.peers = self.present

    def ours(self, path: Path) -> Run:
        limits = ["--tol", str(TIGHT), "--time-limit", str(FAILURE_SECONDS)]
        command = [str(self.contenders.linclass), "qp", str(path), *limits, "--json"]
        run = self.contenders.execute(command)
        report = json.loads(run.output)
        fit = Fit(np.array(report["x"], float), np.zeros(0))
        return replace(run, seconds=report["seconds"]["solve"], fit=fit)

    def theirs(self, peer: Peer, path: Path) -> Run:
        result = self.contenders.scratch / "peer.npz"
        task = [
            HERE / "qp_peer.py",
            path,
            peer.package,
            peer.solver,
            TIGHT,
            FAILURE_SECONDS,
            result,
        ]
        run = self.contenders.execute([sys.executable, "-B", *map(str, task)])
        with np.load(result) as saved:
            return replace(run, seconds=float(saved["seconds"]), fit=Fit(saved["x"], np.zeros(0)))

    def time(self, peer: Peer | None, name: str) -> Timing:
        path = self.folder / f"{name}.json.gz"
        failure = Timing(name, FAILURE_SECONDS, status="failed")
        try:
            contender = partial(self.theirs, peer, path) if peer else partial(self.ours, path)
            best = min(repeated(contender, self.repeats), key=lambda run: run.seconds)
        except ContenderError as error:
            print(error, file=sys.stderr)
            return failure
        assert best.fit
        excess = Program.read(path).error(best.fit.weights, self.optima[name])
        solved = best.status == "optimal" and excess <= TARGET
        return Timing(name, best.seconds, best.megabytes, excess) if solved else failure

    def write_seconds(self, timings: dict[str, list[Timing]]) -> None:
        path = self.contenders.cache.folder / f"{self.workload.name}.csv"
        columns = ([timing.seconds for timing in column] for column in timings.values())
        with path.open("w", newline="") as file:
            table = [["problem", *timings], *zip(self.optima, *columns, strict=True)]
            csv.writer(file, lineterminator="\n").writerows(table)

    def measure(self, with_peers: bool) -> Row:
        field = {"linclass": None} | {peer.name: peer for peer in self.peers if with_peers}
        timings = {who: [self.time(field[who], name) for name in self.optima] for who in field}
        self.write_seconds(timings)
        means, notes = [], []
        for who, column in timings.items():
            failed = ", ".join(timing.name for timing in column if timing.status == "failed")
            seconds = shifted_geometric_mean([timing.seconds for timing in column])
            megabytes = float(np.fmax.reduce([timing.megabytes for timing in column]))
            error = float(np.fmax.reduce([timing.error for timing in column]))
            means.append(Timing(who, seconds, megabytes, error, "failed" if failed else "optimal"))
            notes.append(f"{who} has a mean of {seconds:.3g} s, and fails on {failed or 'none'}")
        if not with_peers:
            return Row(self.workload, means[0], None, np.nan, notes)
        untried = [peer for peer in self.workload.peers if peer not in self.peers]
        notes += [missing(peer.package) or f"not tried: {peer.name}" for peer in untried]
        best = min(means[1:], key=lambda timing: timing.seconds, default=Timing())
        return Row(self.workload, means[0], best, np.nan, notes)

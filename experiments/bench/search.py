"""Finds a workload's best peer: each solver at the loosest tolerance that reaches the target.

Trials are capped and ranked by CPU time on one thread, so a busy machine does not change the
outcome. The outcome, never a time, is kept in the cache folder after each solver.
"""

import json
import os
import sys
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path

from contenders import OverCapError
from workloads import Peer, Workload

TARGET = 1e-6
TOLERANCES = [float(f"{digit}e{power}") for power in range(0, -15, -1) for digit in (3, 1)]
CORES = len(os.sched_getaffinity(0))
MARGIN = 1.25  # a solver is stopped once it has taken so much longer than the best
PLATEAU = 4  # steps of tolerance, a hundredfold, that fail to halve the error


@dataclass(frozen=True)
class Trial:
    peer: Peer
    tol: float | None
    error: float
    cpu: float


Attempt = Callable[[Peer, float | None, float], Trial]  # the last argument is the CPU cap


@dataclass
class Outcome:
    finalists: dict[str, float | None] = field(default_factory=dict)  # peer: tolerance
    findings: dict[str, str] = field(default_factory=dict)  # on every peer that was tried

    @staticmethod
    def load(path: Path) -> "Outcome":
        return Outcome(**json.loads(path.read_text())) if path.exists() else Outcome()

    def save(self, path: Path) -> None:
        partial = path.with_suffix(".partial")
        partial.write_text(json.dumps(asdict(self), indent=2) + "\n")
        partial.replace(path)


def most_accurate(trials: list[Trial]) -> list[Trial]:
    """Those that reach the target or, if none does, come within twice the least error."""
    least = min(trial.error for trial in trials)
    return [trial for trial in trials if trial.error <= (TARGET if least <= TARGET else 2 * least)]


def loosest(trials: list[Trial]) -> Trial:
    return max(most_accurate(trials), key=lambda trial: trial.tol or 0)


def next_tolerance(trials: list[Trial]) -> float | None:
    """Tighter until the target is reached or the error stops falling; then looser while it holds."""
    best, last = loosest(trials), trials[-1]
    if best.tol is None or last.tol is None:
        return None
    best_step, last_step = TOLERANCES.index(best.tol), TOLERANCES.index(last.tol)
    if best.error <= TARGET:
        step = best_step - 1
    elif last_step - best_step >= PLATEAU:
        return None
    else:
        step = last_step + (1 if best is last and last.error < 10 * TARGET else 2)
    if not 0 <= step < len(TOLERANCES) or any(trial.tol == TOLERANCES[step] for trial in trials):
        return None
    return TOLERANCES[step]


def tune(peer: Peer, attempt: Attempt, cap: float) -> tuple[Trial | None, str]:
    """The peer's best trial, and a sentence on how it fared."""
    trials: list[Trial] = []
    ending = "tighter tolerances do not help"
    try:
        trials.append(attempt(peer, peer.first_tolerance, cap))
        while tol := next_tolerance(trials):
            trials.append(attempt(peer, tol, cap))
    except OverCapError:
        ending = "tighter tolerances ran out of time"
    if not trials:
        return None, f"ran out of time at tolerance {peer.first_tolerance}"
    best = loosest(trials)
    where = f" at tolerance {best.tol:g}" if best.tol else ""
    if best.error <= TARGET:
        return best, f"reaches {TARGET:g}{where}"
    return best, f"reaches only {best.error:.0e}{where}; {ending}"


def ideal_seconds(trial: Trial) -> float:
    return trial.cpu / (CORES if trial.peer.threaded else 1)


def finalists(trials: list[Trial]) -> list[Trial]:
    """The fastest on one thread, and the fastest if threads scaled perfectly: often the same."""
    field = most_accurate(trials) if trials else []
    keys: list[Callable[[Trial], float]] = [lambda trial: trial.cpu, ideal_seconds]
    return [min(field, key=key) for key in keys if field]


def cap_for(peer: Peer, workload: Workload, leaders: list[Trial]) -> float:
    """Against a leader that misses the target, a slower solver may still win by reaching it."""
    if not leaders or leaders[0].error > TARGET:
        return workload.cap
    best = min(leaders, key=lambda trial: trial.cpu)
    gains_by_threads = CORES if peer.threaded and not best.peer.threaded else 1
    return min(workload.cap, MARGIN * gains_by_threads * best.cpu)


def search(workload: Workload, peers: list[Peer], attempt: Attempt, path: Path) -> None:
    """Tries the peers that the outcome at `path` does not yet cover."""
    outcome = Outcome.load(path)
    untried = [peer for peer in peers if peer.name not in outcome.findings]
    if not untried:
        return
    leaders = finalists(
        [
            attempt(p, outcome.finalists[p.name], 2 * workload.cap)
            for p in peers
            if p.name in outcome.finalists
        ]
    )
    for peer in untried:
        best, finding = tune(peer, attempt, cap_for(peer, workload, leaders))
        print(f"{workload.name}: {peer.name} {finding}", file=sys.stderr)
        leaders = finalists([*leaders, best] if best else leaders)
        outcome.finalists = {trial.peer.name: trial.tol for trial in leaders}
        outcome.findings[peer.name] = finding
        outcome.save(path)

"""What is timed, against whom, and the least speed-up that linclass aims for."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Peer:
    library: str  # a class or function in Python, or a program
    solver: str = ""
    first_tolerance: float | None = 1e-3  # where the search starts; None if it takes none
    threaded: bool = False

    @property
    def name(self) -> str:
        return f"{self.library} {self.solver}".strip()

    @property
    def penalises_bias(self) -> bool:
        return "liblinear" in self.name or self.library == "LinearSVC"


@dataclass(frozen=True)
class Workload:
    name: str
    data: str
    model: str
    timed: Literal["solve", "read", "process", "sweep"]
    floor: float
    peers: tuple[Peer, ...] = ()  # the likeliest winner first: its time caps the others'
    cap: float = 30  # CPU seconds for one trial of the search
    optimum: float | None = None  # where the data are public; otherwise a tight fit finds it
    baseline: tuple[str, str] | None = None  # our own (data, model), where no peer is the measure


def logistic(*solvers: str, library: str = "LogisticRegression") -> tuple[Peer, ...]:
    return tuple(
        Peer(library, solver, 1e-4 if uses_blas else 0.1, uses_blas)
        for solver in solvers
        for uses_blas in [solver in ("newton-cholesky", "newton-cg", "lbfgs")]
    )


MULTINOMIAL = ("newton-cg", "lbfgs", "sag", "saga")
LIBLINEAR = ("liblinear-dual", "liblinear")
EVERY_SOLVER = ("newton-cholesky", *MULTINOMIAL, *LIBLINEAR)
LINEAR_SVC = Peer("LinearSVC", first_tolerance=0.1)

# fmt: off
WORKLOADS = (
    Workload("pair-lsq", "pair", "lsq", "solve", 5,
             (Peer("LinearRegression", first_tolerance=None, threaded=True),), optimum=2415.03256702),
    Workload("pair-logistic", "pair", "logistic", "solve", 5,
             logistic(*EVERY_SOLVER), optimum=3486.34191527),
    # Two rows, so that a peer that stops short of the target still counts when it is the faster.
    Workload("pair-svm", "pair", "svm", "solve", 60,
             (Peer("SVC"),), cap=200, optimum=3515.93548850),
    Workload("pair-svm-liblinear", "pair", "svm", "solve", 60,
             (LINEAR_SVC,), cap=200, optimum=3515.93548850),
    Workload("tall-logistic", "tall", "logistic", "solve", 10, logistic(*EVERY_SOLVER)),
    Workload("tall-svm", "tall", "svm", "solve", 1 / 5, baseline=("tall", "logistic")),
    Workload("tall-growth", "tall", "logistic", "solve", 1 / 12,
             baseline=("tall-tenth", "logistic")),
    Workload("text-logistic", "text", "logistic", "solve", 3, logistic(*LIBLINEAR)),
    Workload("text-logistic-others", "text", "logistic", "solve", 1, logistic(*MULTINOMIAL)),
    Workload("text-svm", "text", "svm", "solve", 3, (LINEAR_SVC,)),
    Workload("softmax", "fashion", "logistic", "solve", 8,
             (Peer("LogisticRegression", "newton-cg", 1e-6, threaded=True),
              *logistic("lbfgs", "newton-cholesky", "sag", "saga")),
             cap=500, optimum=20993.5683443),
    Workload("sweep", "pair", "logistic", "sweep", 6,
             (Peer("LogisticRegressionCV", "newton-cholesky", 1e-5, threaded=True),
              *logistic(*MULTINOMIAL, "liblinear", library="LogisticRegressionCV")), cap=300),
    Workload("read-csv", "tall", "lsq", "read", 3, (Peer("numpy.loadtxt", first_tolerance=None),)),
    Workload("text-logistic-process", "text", "logistic", "process", 4,
             (Peer("liblinear-train", "-s 7", 0.1), Peer("liblinear-train", "-s 0"))),
    Workload("text-svm-process", "text", "svm", "process", 4,
             (Peer("liblinear-train", "-s 3", 0.1),)),
    Workload("pair-2000-svm-process", "pair-2000", "svm", "process", 1, (Peer("svm-train"),)),
    Workload("iris-process", "iris", "svm", "process", 25, (Peer("Rscript", "e1071"),)),
)
# fmt: on

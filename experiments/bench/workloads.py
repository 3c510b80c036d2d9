"""What is timed, against whom, and the least speed-up that linclass aims for."""

from dataclasses import dataclass, replace
from typing import Literal

from shapes import Shape


@dataclass(frozen=True)
class Problem:
    model: str
    c: float | None = None
    l1: bool = False
    ovo: bool = False
    gamma: float | None = None  # of the RBF kernel

    @property
    def options(self) -> list[str]:
        return [
            *(["-C", f"{self.c:g}"] if self.c else []),
            *(["--penalty", "l1"] if self.l1 else []),
            *(["--multiclass", "ovo"] if self.ovo else []),
            *(["--kernel", "rbf", "--gamma", f"{self.gamma:g}"] if self.gamma else []),
        ]


@dataclass(frozen=True)
class Peer:
    library: str  # a class or function, or a program
    solver: str = ""
    first_tolerance: float | None = 1e-3  # where the search starts; None if it takes none
    threaded: bool = False
    package: str = "sklearn"  # what Python or R loads, or the program

    @property
    def name(self) -> str:
        maker = "intelex" if self.package == "sklearnex" else ""
        return f"{maker} {self.library} {self.solver}".strip()

    @property
    def penalises_bias(self) -> bool:
        return "liblinear" in self.name or self.library == "LinearSVC"

    def at(self, tolerance: float | None) -> "Peer":
        return replace(self, first_tolerance=tolerance)


@dataclass(frozen=True)
class Workload:
    name: str
    data: str
    problem: Problem
    floor: float
    peers: tuple[Peer, ...] = ()  # the likeliest winner first: its time caps the others'
    timed: Literal["solve", "read", "process", "sweep", "path"] = "solve"
    cap: float = 30  # CPU seconds for one trial of the search
    optimum: float | None = None  # where the data are public; otherwise a tight fit finds it
    baseline: tuple[str, Problem] | None = None  # our own fit, where no peer is the measure

    @property
    def title(self) -> str:
        return " ".join([self.problem.model, self.data, *self.problem.options])


def logistic(
    *solvers: str, first: float | None = None, library: str = "LogisticRegression"
) -> tuple[Peer, ...]:
    """`first` is the tolerance that the first solver is known to need."""
    leader, *others = (
        Peer(library, solver, 1e-4 if uses_blas else 0.1, uses_blas)
        for solver in solvers
        for uses_blas in [solver in ("newton-cholesky", "newton-cg", "lbfgs")]
    )
    return (leader.at(first) if first else leader, *others)


def intelex(peer: Peer) -> Peer:
    return replace(peer, package="sklearnex", threaded=True)


def program(name: str, solver: str = "", tolerance: float = 1e-3) -> Peer:
    return Peer(name, solver, tolerance, package=name)


LSQ, RIDGE, LDA = Problem("lsq"), Problem("lsq", 1), Problem("lda")
LOGISTIC, L1_LOGISTIC, SVM = Problem("logistic", 1), Problem("logistic", 1, True), Problem("svm", 1)

MULTINOMIAL = ("newton-cg", "lbfgs", "sag", "saga")
LIBLINEAR = ("liblinear-dual", "liblinear")
SVC, LINEAR_SVC = Peer("SVC"), Peer("LinearSVC", first_tolerance=0.1)
LINEAR_REGRESSION = Peer("LinearRegression", first_tolerance=None, threaded=True)
SPARSE_RIDGES = (Peer("Ridge", "sparse_cg", 3e-5), Peer("Ridge", "lsqr", 1e-4))
DISCRIMINANTS = tuple(
    Peer("LinearDiscriminantAnalysis", solver, None, True) for solver in ("svd", "lsqr", "eigen")
)
INTELEX_LBFGS, INTELEX_NEWTON = map(intelex, logistic("lbfgs", "newton-cg"))
GLUM, GLMNET = Peer("glum", "", 1e-4, True, "glum"), program("glmnet", "", 1e-7)
MANY_FEATURES = (
    *logistic("lbfgs", "newton-cg", *LIBLINEAR, first=3e-7),
    INTELEX_LBFGS,
    INTELEX_NEWTON,
    GLMNET,
)
QP_SOLVERS = (
    Peer("Clarabel", package="clarabel"),
    Peer("ProxQP", "dense", package="proxsuite"),
    Peer("ProxQP", "sparse", package="proxsuite"),
    Peer("DAQP", package="daqp"),
)

LEVELS = Shape(50_000, 3, levels=1500).name
WIDE = Shape(200, 20_000, spread=0.03).name
SQUARE = Shape(3000, 3000, spread=0.03).name
CLASSES = Shape(20_000, 50, 100).name
THOUSAND = Shape(20_000, 50, 1000).name

# fmt: off
WORKLOADS = (
    Workload("pair-lsq", "pair", LSQ, 2, (intelex(LINEAR_REGRESSION), LINEAR_REGRESSION),
             optimum=2415.03256702),
    Workload("pair-logistic", "pair", LOGISTIC, 5,
             (*logistic("newton-cholesky", *MULTINOMIAL, *LIBLINEAR, first=3e-5), GLUM, GLMNET,
              INTELEX_NEWTON, INTELEX_LBFGS), optimum=3486.34191527),
    Workload("pair-logistic-intelex", "pair", LOGISTIC, 12, (INTELEX_NEWTON.at(1e-5), INTELEX_LBFGS),
             optimum=3486.34191527),
    # Two rows, so that a peer that stops short of the target still counts when it is the faster.
    Workload("pair-svm", "pair", SVM, 15, (intelex(SVC), SVC), cap=200, optimum=3515.93548850),
    Workload("pair-svm-liblinear", "pair", SVM, 60, (LINEAR_SVC.at(1e-3),), cap=200,
             optimum=3515.93548850),
    Workload("tall-logistic", "tall", LOGISTIC, 10,
             (INTELEX_LBFGS.at(0.1), INTELEX_NEWTON, GLUM, GLMNET,
              *logistic("newton-cholesky", *MULTINOMIAL, *LIBLINEAR, first=1e-3))),
    Workload("tall-svm", "tall", SVM, 1 / 5, baseline=("tall", LOGISTIC)),
    Workload("tall-growth", "tall", LOGISTIC, 1 / 12, baseline=("tall-tenth", LOGISTIC)),
    Workload("text-logistic", "text", LOGISTIC, 3, logistic(*reversed(LIBLINEAR), first=0.01)),
    Workload("text-logistic-others", "text", LOGISTIC, 1,
             (*logistic(*MULTINOMIAL, first=1e-5), GLMNET)),
    Workload("text-svm", "text", SVM, 3, (LINEAR_SVC.at(3e-5),)),
    Workload("softmax", "fashion", LOGISTIC, 8,
             (*logistic("newton-cg", "lbfgs", "newton-cholesky", "sag", "saga", first=3e-6),
              INTELEX_NEWTON, INTELEX_LBFGS), cap=500, optimum=20993.5683443),
    Workload("sweep", "pair", LOGISTIC, 6,
             logistic("newton-cholesky", *MULTINOMIAL, "liblinear", first=1e-5,
                      library="LogisticRegressionCV"), "sweep", cap=300),
    Workload("l1-path", "pair", L1_LOGISTIC, 1.5, (GLMNET.at(None),), "path",
             optimum=3643.59950910),

    Workload("levels-ridge", LEVELS, RIDGE, 2, (*SPARSE_RIDGES, GLMNET)),
    Workload("levels-logistic", LEVELS, LOGISTIC, 2,
             (*logistic(*reversed(LIBLINEAR), *MULTINOMIAL, "newton-cholesky", first=1e-4), GLUM,
              GLMNET)),
    Workload("levels-l1", LEVELS, L1_LOGISTIC, 2,
             (*logistic("liblinear", "saga", first=1e-3), GLUM, GLMNET)),
    Workload("wide-lsq", WIDE, LSQ, 2, (LINEAR_REGRESSION, intelex(LINEAR_REGRESSION))),
    Workload("wide-logistic", WIDE, LOGISTIC, 2, MANY_FEATURES),
    Workload("wide-svm", WIDE, SVM, 2, (intelex(SVC).at(1e-6), SVC.at(1e-6))),
    Workload("wide-svm-liblinear", WIDE, SVM, 2, (LINEAR_SVC.at(1e-6),)),
    Workload("square-lsq", SQUARE, LSQ, 2, (LINEAR_REGRESSION, intelex(LINEAR_REGRESSION)), cap=60),
    Workload("square-logistic", SQUARE, LOGISTIC, 2, MANY_FEATURES),
    Workload("classes-logistic", CLASSES, Problem("logistic"), 2,
             (INTELEX_LBFGS.at(1e-3), INTELEX_NEWTON, *logistic("lbfgs", "newton-cg", first=1e-5))),
    Workload("classes-svm", CLASSES, replace(SVM, ovo=True), 2, (intelex(SVC), SVC), cap=200),
    Workload("thousand-lda", THOUSAND, LDA, 2, DISCRIMINANTS),

    Workload("pair-rbf", "pair", Problem("svm", 10, gamma=0.01), 1.5, (intelex(SVC), SVC), cap=200),
    Workload("shell-rbf", "shell", Problem("svm", 10, gamma=0.1), 3, (intelex(SVC), SVC), cap=200),
    Workload("maros-meszaros", "maros-meszaros", Problem("qp"), 1, QP_SOLVERS),

    Workload("read-csv", "tall", LSQ, 3, (Peer("numpy.loadtxt", "", None, package="numpy"),), "read"),
    Workload("text-logistic-process", "text", LOGISTIC, 4,
             (program("liblinear-train", "-s 7", 3), program("liblinear-train", "-s 0")), "process"),
    Workload("text-svm-process", "text", SVM, 4, (program("liblinear-train", "-s 3", 3e-5),),
             "process"),
    Workload("pair-2000-svm-process", "pair-2000", SVM, 1, (program("svm-train", "", 1e-4),),
             "process"),
    Workload("iris-process", "iris", SVM, 25, (Peer("Rscript", "e1071", 3e-6, package="e1071"),),
             "process"),
)
# fmt: on

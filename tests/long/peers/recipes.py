"""What the recipes share: the data of equivalents.sh, linclass's answers, and comparisons."""

import json
import subprocess
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]

C = 0.7  # not 1, which is its own reciprocal
EXACT = 1e-6  # of the largest coefficient; a peer at its tightest leaves less than this
SINGLE = 1e-4  # LIBSVM keeps its kernel values in single precision
APART = 1e-3  # answers to different problems are at least so far apart


@dataclass(frozen=True)
class Table:
    x: Array
    weight: Array
    y: Array

    @staticmethod
    def read(path: str) -> "Table":
        cells = np.loadtxt(path, delimiter=",", skiprows=1)
        return Table(cells[:, :-2].copy(), cells[:, -2].copy(), cells[:, -1].copy())

    @property
    def t(self) -> Array:
        return np.where(self.y == self.y.max(), 1.0, -1.0)

    def csv(self) -> str:
        names = [*(f"x{j + 1}" for j in range(self.x.shape[1])), "weight", "class"]
        rows = np.column_stack([self.x, self.weight, self.y]).tolist()
        return "".join(",".join(map(str, row)) + "\n" for row in [names, *rows])


TWO, THREE = Table.read("two.csv"), Table.read("three.csv")


def linclass(arguments: str, table: Table) -> Any:
    command = ["linclass", *arguments.split(), "-", "--json"]
    done = subprocess.run(command, input=table.csv(), capture_output=True, text=True, check=False)
    assert done.returncode == 0, f"linclass {arguments}: {done.stderr}"
    return json.loads(done.stdout)


def report(options: str, table: Table = TWO) -> Any:
    """Also leaves the model in model.json."""
    unweighted = "" if "--weight" in options else "--ignore weight"
    return linclass(f"fit {options} {unweighted} -o model.json", table)


def ours(options: str, table: Table = TWO) -> Array:
    """A row (b, w) for each score."""
    fit = report(options, table)
    return np.column_stack([fit["bias"], fit["weights"]])


def ours_with_penalised_bias(options: str, c: float) -> Array:
    """A column of ones stands for the bias. Each row's mirror image makes the free bias 0."""
    x = np.column_stack([np.ones(len(TWO.x)), TWO.x])
    mirrored = Table(np.vstack([x, -x]), np.tile(TWO.weight, 2), np.append(TWO.t, -TWO.t))
    return ours(f"{options} -C {c / 2}", mirrored)[:, 1:]


def distance(a: ArrayLike, b: ArrayLike) -> float:
    a, b = np.asarray(a), np.asarray(b)
    assert a.shape == b.shape, f"shapes {a.shape} and {b.shape}"
    return float(np.abs(a - b).max() / np.abs(a).max())


def agree(a: ArrayLike, b: ArrayLike, tolerance: float = EXACT) -> None:
    assert distance(a, b) <= tolerance, f"{distance(a, b):.1e} apart:\n{a!r}\n{b!r}"


def differ(a: ArrayLike, b: ArrayLike) -> None:
    assert distance(a, b) >= APART, f"only {distance(a, b):.1e} apart"


RECIPES: list[Callable[[], None]] = []


def recipe(check: Callable[[], None]) -> Callable[[], None]:
    RECIPES.append(check)
    return check


def check_all() -> None:
    failed = False
    for check in RECIPES:
        try:
            check()
            print(f"ok {check.__name__}")
        except AssertionError:
            traceback.print_exc()
            failed = True
    sys.exit(failed)

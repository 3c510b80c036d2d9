"""The recipes for the programs of LIBLINEAR and LIBSVM."""

import itertools
import re
import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np

from recipes import (
    SINGLE,
    THREE,
    TWO,
    Array,
    C,
    Table,
    agree,
    check_all,
    differ,
    ours,
    ours_with_penalised_bias,
    recipe,
)

SIGNED = replace(TWO, y=TWO.t)


def train(command: str, table: Table) -> str:
    """The text of the model file."""
    with open("data.svm", "w") as file:
        for label, row in zip(table.y, table.x, strict=True):
            print(int(label), *(f"{j + 1}:{value}" for j, value in enumerate(row)), file=file)
    subprocess.run([*command.split(), "-q", "-c", str(C), "data.svm", "peer.model"], check=True)
    return Path("peer.model").read_text()


def liblinear(options: str, table: Table = SIGNED, bias: float = 1) -> Array:
    """A row (b, w) for each score."""
    numbers = train(f"liblinear-train {options} -B {bias} -e 1e-10", table).split("\nw\n")[1]
    theta = np.array(numbers.split(), float).reshape(table.x.shape[1] + 1, -1).T
    return np.column_stack([bias * theta[:, -1], theta[:, :-1]])


def libsvm(table: Table) -> Array:
    """A row (rho, w) for each pair of classes."""
    head, body = train("svm-train -t 0 -e 1e-9", table).split("\nSV\n")
    fields = {name: values for name, *values in map(str.split, head.splitlines())}
    counts = [int(count) for count in fields["nr_sv"]]
    cells = np.array([line.split() for line in re.sub(r"\d+:", "", body).splitlines()], float)
    blocks = np.split(cells, np.cumsum(counts)[:-1])
    first = len(counts) - 1  # a vector's coefficients against each other class come before it
    weights = [
        blocks[i][:, j - 1] @ blocks[i][:, first:] + blocks[j][:, i] @ blocks[j][:, first:]
        for i, j in itertools.combinations(range(len(counts)), 2)
    ]
    return np.column_stack([np.array(fields["rho"], float), weights])


def usage(program: str) -> str:
    return subprocess.run([program], capture_output=True, text=True, check=False).stdout


@recipe
def defaults() -> None:
    for program, solvers, tolerance in [
        ("liblinear-train", "-s 0 and 2", "0.01"),
        ("liblinear-train", "-s 5 and 6", "0.01"),
        ("liblinear-train", "-s 1, 3, 4, and 7", "0.1"),
        ("svm-train", "-e epsilon", "0.001"),
    ]:
        assert usage(program).split(solvers)[1].split("(default ")[1].startswith(f"{tolerance})")
    model = train("liblinear-train", SIGNED)
    assert "L2R_L2LOSS_SVC_DUAL" in model and "bias -1" in model


@recipe
def penalised_bias() -> None:
    for options, solver in [
        ("logistic", 0),
        ("logistic --penalty l1", 6),
        ("svm", 3),
        ("svm --loss squared-hinge", 2),
    ]:
        agree(ours_with_penalised_bias(options, C), liblinear(f"-s {solver}"))
        differ(ours(f"{options} -C {C}"), liblinear(f"-s {solver}"))


@recipe
def large_bias_feature() -> None:
    agree(ours(f"logistic -C {C}"), liblinear("-s 0", bias=1e4))


@recipe
def first_label_is_positive() -> None:
    assert TWO.y[0] < TWO.y.max()
    agree(liblinear("-s 0"), -liblinear("-s 0", TWO))
    agree(libsvm(SIGNED), -libsvm(TWO), SINGLE)


@recipe
def one_against_the_rest() -> None:
    mine = ours(f"logistic -C {C} --multiclass ovr", THREE)
    agree(mine, liblinear("-s 0", THREE, bias=1e4))


@recipe
def signs_of_libsvm() -> None:
    minus_bias = np.array([-1, 1, 1, 1, 1])
    agree(ours(f"svm -C {C}"), minus_bias * libsvm(SIGNED), SINGLE)
    agree(ours(f"svm -C {C} --multiclass ovo", THREE), -minus_bias * libsvm(THREE), SINGLE)


if __name__ == "__main__":
    check_all()

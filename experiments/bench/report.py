"""The results as a table, a CSV file and a figure."""

import csv
import math
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from contenders import HERE
from search import TARGET
from workloads import Workload


@dataclass(frozen=True)
class Timing:
    name: str = "none"
    seconds: float = math.nan
    megabytes: float = math.nan
    error: float = math.nan  # relative, of the recomputed objective
    status: str = "optimal"


@dataclass(frozen=True)
class Row:
    workload: Workload
    ours: Timing
    peer: Timing | None  # None where only linclass was to be timed
    allowed_megabytes: float
    notes: list[str] = field(default_factory=list)

    @property
    def ratio(self) -> float:
        return self.peer.seconds / self.ours.seconds if self.peer else math.nan

    @property
    def verdict(self) -> str:
        faults = {
            "not certified": self.ours.status != "optimal" or self.ours.error > TARGET,
            "no peer": math.isnan(self.ratio) and self.peer is not None,
            "below the floor": self.ratio < self.workload.floor,
            "too much memory": self.ours.megabytes > self.allowed_megabytes,
        }
        faultless = "met" if self.peer else "certified"
        return ", ".join(fault for fault, found in faults.items() if found) or faultless

    def cells(self) -> dict[str, str]:
        def shown(value: float, form: str) -> str:
            return "" if math.isnan(value) else format(value, form)

        peer = self.peer or Timing()
        return {
            "workload": self.workload.name,
            "seconds": shown(self.ours.seconds, ".3g"),
            "error": shown(self.ours.error, ".0e"),
            "peer": peer.name,
            "peer_seconds": shown(peer.seconds, ".3g"),
            "peer_error": shown(peer.error, ".0e"),
            "ratio": shown(self.ratio, ".3g"),
            "floor": shown(self.workload.floor, ".2g"),
            "MB": shown(self.ours.megabytes, ".0f"),
            "allowed_MB": shown(self.allowed_megabytes, ".0f"),
            "peer_MB": shown(peer.megabytes, ".0f"),
            "verdict": self.verdict,
            "problem": self.workload.title,
        }


def markdown(rows: list[Row]) -> str:
    table = [list(rows[0].cells()), *(list(row.cells().values()) for row in rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    table.insert(1, ["-" * width for width in widths])
    lines = ["| " + " | ".join(map(str.ljust, cells, widths)) + " |" for cells in table]
    notes = [f"- {row.workload.name}: {note}" for row in rows for note in row.notes]
    return "\n".join([*lines, "", *notes, ""])


def write_csv(rows: list[Row], folder: Path) -> None:
    with (folder / "results.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0].cells()), lineterminator="\n")
        writer.writeheader()
        writer.writerows(row.cells() for row in rows)


def draw(rows: list[Row], folder: Path) -> str:
    """Draws results.csv, and says where the figure is."""
    if not shutil.which("gnuplot"):
        return "No figure: apt install gnuplot-nox"
    command = ["gnuplot", "-d", "-e", f"rows = {len(rows)}", str(HERE / "results.gp")]
    subprocess.run(command, cwd=folder, check=True)
    return f"Figure: {folder / 'results.png'}"

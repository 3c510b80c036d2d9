"""The shape of a generated data set. Its name says all that is needed to generate it."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Shape:
    rows: int
    features: int  # numeric ones
    classes: int = 2
    density: float = 1
    levels: int = 0  # of the largest of four text columns; 0 for no text
    spread: float = 0.3  # dense data: the deviation of the class means' coordinates

    @property
    def name(self) -> str:
        size = f"{self.rows}x{self.features}-k{self.classes}"
        if self.levels:
            return f"{size}-levels{self.levels}"
        return f"{size}-density{self.density:g}" if self.sparse else f"{size}-spread{self.spread:g}"

    @property
    def sparse(self) -> bool:
        return self.density < 1

    @property
    def level_counts(self) -> list[int]:
        return [max(2, self.levels * share // 1500) for share in (1500, 400, 50, 12) if self.levels]

    @property
    def cells_a_row(self) -> int:
        return max(1, round(self.density * self.features)) + len(self.level_counts)

    @staticmethod
    def named(name: str) -> "Shape | None":
        found = re.fullmatch(r"(\d+)x(\d+)-k(\d+)-(?:density(.+)|levels(\d+)|spread(.+))", name)
        if not found:
            return None
        rows, features, classes, density, levels, spread = found.groups()
        size = int(rows), int(features), int(classes)
        return Shape(*size, float(density or 1), int(levels or 0), float(spread or Shape.spread))

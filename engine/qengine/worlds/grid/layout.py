"""What is on each square of a grid world."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from qengine.errors import InputError
from qengine.td import Array

OPEN, WALL, START, CHERRY, GHOST, CLIFF = ".", "#", "S", "G", "H", "C"
LARGEST_SIDE = 30

Cell: TypeAlias = str | float
"""One of the letters above, or the reward of an end square."""


@dataclass(frozen=True)
class Layout:
    """Squares are numbered row by row, from 0 at the top left."""

    cells: tuple[Cell, ...]
    columns: int

    def __post_init__(self) -> None:
        if START not in self.cells:
            raise InputError("the world has no start: mark at least one square with S")

    @property
    def rows(self) -> int:
        return len(self.cells) // self.columns

    def where(self, *kinds: str) -> Array:
        return np.array([cell in kinds for cell in self.cells])

    def painted(self, square: int, cell: Cell) -> "Layout":
        return Layout((*self.cells[:square], cell, *self.cells[square + 1 :]), self.columns)

    def resized(self, rows: int, columns: int) -> "Layout":
        """Grows or shrinks at the bottom and right. If that loses every start, the bottom left is one."""
        cells = [
            self.cells[row * self.columns + column] if row < self.rows and column < self.columns else OPEN
            for row in range(rows)
            for column in range(columns)
        ]
        if START not in cells:
            cells[-columns] = START
        return Layout(tuple(cells), columns)

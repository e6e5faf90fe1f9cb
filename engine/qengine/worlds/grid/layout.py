"""What is on each square of a grid world."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from qengine.display import Square, grid, written
from qengine.errors import InputError
from qengine.td import Array

OPEN, WALL, START, CHERRY, GHOST, CLIFF = ".", "#", "S", "G", "H", "C"
LARGEST_SIDE = 30
LOOKS = {
    OPEN: ("", "", 0),
    WALL: ("", "", None),
    START: ("start", "S", 0),
    CHERRY: ("cherry", "G", 1),
    GHOST: ("ghost", "H", -1),
    CLIFF: ("cliff", "C", -1),
}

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

    def picture(self, caption: str, values: Array | None = None, arrows: Sequence[str] = ()) -> str:
        """For a notebook. Open squares can show a value and arrows."""
        squares, largest = [], 1.0 if values is None else float(np.abs(values).max()) or 1.0
        for place, cell in enumerate(self.cells):
            if not isinstance(cell, str):
                squares.append(Square(written(cell, 3), "end", np.sign(cell)))
            elif values is None or cell not in (OPEN, START):
                squares.append(Square(*LOOKS[cell]))
            else:
                mark, value = f"{'S' * (cell == START)} {arrows[place]}".strip(), values[place]
                squares.append(Square(written(round(value, 3), 3), mark, 0.7 * value / largest))
        return grid(caption, self.columns, squares)

    def _repr_html_(self) -> str:
        return self.picture(f"A grid world of {self.rows} × {self.columns} squares.")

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

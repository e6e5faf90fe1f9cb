"""What is on each square of a grid world."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from qengine.display import Square, grid, written
from qengine.errors import InputError
from qengine.td import Array

OPEN, WALL, START, CHERRY, GHOST, CLIFF = ".", "#", "S", "G", "H", "C"
JUMPS, LANDING = "ABDEJKLM", "′"
WINDS = "^v<>"
"""In the order of the moves."""
LARGEST_SIDE, STRONGEST_WIND = 30, 3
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


class Extra(NamedTuple):
    """What an open square or a start may hold besides."""

    pays: float | None = None
    """Its own reward, in place of the move's. On a jump, what jumping pays."""
    wind: str = ""
    """One of WINDS for each square that it blows the player, as in ^^."""
    letter: str = ""
    """A jump's, as in A, or its landing's, as in A′."""

    @property
    def jumps(self) -> bool:
        return len(self.letter) == 1


@dataclass(frozen=True)
class Layout:
    """Squares are numbered row by row, from 0 at the top left."""

    cells: tuple[Cell, ...]
    columns: int
    extras: Mapping[int, Extra] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        if START not in self.cells:
            raise InputError("the world has no start: mark at least one square with S")

    @property
    def rows(self) -> int:
        return len(self.cells) // self.columns

    def where(self, *kinds: str) -> Array:
        return np.array([cell in kinds for cell in self.cells])

    @cached_property
    def ends(self) -> Array:
        return ~self.where(OPEN, START, WALL, CLIFF)

    @cached_property
    def jumps(self) -> dict[int, int]:
        """Where each jump lands."""
        found = {extra.letter: square for square, extra in self.extras.items()}
        return {square: found[extra.letter + LANDING] for square, extra in self.extras.items() if extra.jumps}

    def extra(self, square: int) -> Extra:
        return self.extras.get(square, Extra())

    def picture(self, caption: str, values: Array | None = None, arrows: Sequence[str] = ()) -> str:
        """For a notebook. Open squares can show a value and arrows."""
        squares, largest = [], 1.0 if values is None else float(np.abs(values).max()) or 1.0
        for place, cell in enumerate(self.cells):
            pays, wind, letter = self.extra(place)
            besides = letter + wind + ("" if pays is None else f"{pays:+g}")
            if not isinstance(cell, str):
                squares.append(Square(written(cell, 3), "end", np.sign(cell)))
            elif values is None or cell not in (OPEN, START):
                words, mark, tint = LOOKS[cell]
                squares.append(Square(words, mark + besides, tint))
            else:
                mark, value = f"{'S' * (cell == START)}{besides} {arrows[place]}".strip(), values[place]
                squares.append(Square(written(round(value, 3), 3), mark, 0.7 * value / largest))
        return grid(caption, self.columns, squares)

    def _repr_html_(self) -> str:
        return self.picture(f"A grid world of {self.rows} × {self.columns} squares.")

    def painted(self, square: int, cell: Cell) -> "Layout":
        """It replaces all that was there, except that a start can share its square."""
        extras = {at: extra for at, extra in self.extras.items() if at != square or cell == START}
        return _tidied((*self.cells[:square], cell, *self.cells[square + 1 :]), self.columns, extras)

    def furnished(self, changes: Mapping[int, Mapping[str, Any]]) -> "Layout":
        """Changes parts of these squares' `Extra`, and opens any that wasn't open."""
        cells = [OPEN if at in changes and cell != START else cell for at, cell in enumerate(self.cells)]
        extras = {square: self.extra(square)._replace(**parts) for square, parts in changes.items()}
        return _tidied(cells, self.columns, {**self.extras, **extras})

    def resized(self, rows: int, columns: int) -> "Layout":
        """Grows or shrinks at the bottom and right. If that loses every start, the bottom left is one."""
        cells = [
            self.cells[row * self.columns + column] if row < self.rows and column < self.columns else OPEN
            for row in range(rows)
            for column in range(columns)
        ]
        if START not in cells:
            cells[-columns] = START
        places = {divmod(square, self.columns): extra for square, extra in self.extras.items()}
        extras = {y * columns + x: extra for (y, x), extra in places.items() if y < rows and x < columns}
        return _tidied(cells, columns, extras)


def _tidied(cells: Sequence[Cell], columns: int, extras: Mapping[int, Extra]) -> Layout:
    """A jump goes with its landing, and a landing with its last jump. No wind blows on a jump."""
    letters, kept = {extra.letter for extra in extras.values()}, {}
    for square, extra in sorted(extras.items()):
        if extra.jumps:
            extra = extra._replace(wind="") if extra.letter + LANDING in letters else Extra()
        elif extra.letter[:1] not in letters:
            extra = extra._replace(letter="")
        if extra != Extra():
            kept[square] = extra
    return Layout(tuple(cells), columns, kept)

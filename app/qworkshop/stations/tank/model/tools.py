"""What a tap on the board does: look at a square, steer towards it, or paint it."""

import numpy as np

from qengine.errors import InputError
from qengine.worlds.grid.layout import CHERRY, CLIFF, GHOST, OPEN, START, WALL, Cell, Layout

CELLS = {"cherry": CHERRY, "ghost": GHOST, "wall": WALL, "erase": OPEN, "start": START, "cliff": CLIFF}


class Tools:
    def __init__(self) -> None:
        self.chosen, self.all_showing, self.reward = "look", False, 5.0
        self.pointed: int | None = None
        self.picked: int | None = None
        self.strokes, self._reached = 0, 0
        self._stroke: Cell = OPEN

    @property
    def cursor(self) -> int | None:
        return self.picked if self.pointed is None else self.pointed

    def point_at(self, square: int | None) -> None:
        self.picked, self.pointed = square, None

    @property
    def painting(self) -> bool:
        return self.chosen not in ("look", "steer")

    def paint(self, layout: Layout, square: int, dragging: bool) -> Layout:
        """A stroke that begins on what the tool paints rubs it out instead."""
        self.point_at(square)
        if not dragging:
            self.strokes += 1
            cell = CELLS.get(self.chosen, self.reward)
            self._stroke, self._reached = OPEN if layout.cells[square] == cell else cell, square
        squares, self._reached = _line(self._reached, square, layout.columns), square
        for each in squares:
            if layout.cells[each] != START or self._stroke == START or layout.cells.count(START) > 1:
                layout = layout.painted(each, self._stroke)
            elif not dragging:
                self.all_showing = True
                raise InputError("that is the only start. Paint another with the Start tool first")
        return layout


def _line(first: int, last: int, columns: int) -> list[int]:
    """Every square on the way, as a quick pointer is seen on only a few of them."""
    start, end = np.array(divmod(first, columns)), np.array(divmod(last, columns))
    places = np.linspace(start, end, np.abs(end - start).max() + 1).round().astype(int)
    return [row * columns + column for row, column in places.tolist()]

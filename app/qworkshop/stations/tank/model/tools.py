"""What a tap on the board does: look at a square, steer towards it, or paint it."""

from contextlib import suppress

import numpy as np

from qengine.errors import InputError
from qengine.worlds.grid.layout import (
    CHERRY,
    CLIFF,
    GHOST,
    JUMPS,
    LANDING,
    OPEN,
    START,
    WALL,
    Cell,
    Extra,
    Layout,
)

CELLS = {"cherry": CHERRY, "ghost": GHOST, "wall": WALL, "erase": OPEN, "start": START, "cliff": CLIFF}


class Tools:
    def __init__(self) -> None:
        self.chosen, self.all_showing, self.reward, self.wind = "look", False, 5.0, "^"
        self.pointed: int | None = None
        self.picked: int | None = None
        self.jump_from: int | None = None
        """The first tap of a new jump."""
        self.strokes, self._reached, self._rubs_out = 0, 0, False

    @property
    def cursor(self) -> int | None:
        return self.picked if self.pointed is None else self.pointed

    def choose(self, tool: str) -> None:
        self.chosen, self.jump_from = tool, None

    def point_at(self, square: int | None) -> None:
        self.picked, self.pointed = square, None
        if square is None:
            self.jump_from = None

    @property
    def painting(self) -> bool:
        return self.chosen not in ("look", "steer")

    def paint(self, layout: Layout, square: int, dragging: bool) -> Layout:
        """A stroke that begins on what the tool paints rubs it out instead."""
        self.point_at(square)
        self.strokes += not dragging
        if self.chosen == "jump":
            return layout if dragging else self._jump(layout, square)
        if not dragging:
            self._reached, self._rubs_out = square, False
            self._rubs_out = self._dab(layout, square) == layout
            return self._dab(layout, square)
        squares, self._reached = _line(self._reached, square, layout.columns), square
        for each in squares:
            with suppress(InputError):  # A stroke passes over what it can't paint. Only a tap is told why.
                layout = self._dab(layout, each)
        return layout

    def _dab(self, layout: Layout, square: int) -> Layout:
        was = layout.cells[square]
        if self.chosen == "reward":
            if self._rubs_out and was not in (OPEN, START):
                return layout
            return layout.furnished({square: {"pays": None if self._rubs_out else self.reward}})
        if self.chosen == "wind":
            if was not in (OPEN, START) or layout.extra(square).jumps:
                raise InputError("wind blows only on an open square or a start, and not on a jump")
            return layout.furnished({square: {"wind": "" if self._rubs_out else self.wind}})
        cell: Cell = OPEN if self._rubs_out else CELLS.get(self.chosen, self.reward)
        if was != START or cell == START or layout.cells.count(START) > 1:
            return layout.painted(square, cell)
        if self.chosen == "erase" and square in layout.extras:
            return layout.furnished({square: Extra()._asdict()})
        self.all_showing = True  # So that the Start tool is in view.
        raise InputError("that is the only start. Paint another with the Start tool first")

    def _jump(self, layout: Layout, square: int) -> Layout:
        """One tap says where it starts, and the next where it lands. A tap on a jump takes it away."""
        first, self.jump_from, here = self.jump_from, None, layout.extra(square)
        if first is None and here.letter:
            return layout.furnished({square: Extra()._asdict() if here.jumps else {"letter": ""}})
        if first is None or first == square:
            self.jump_from = square if first is None else None
            return layout
        if here.jumps or layout.cells[square] not in (OPEN, START):
            self.jump_from = first
            raise InputError("a jump must land on an open square or a start, and not on another jump")
        used = {extra.letter for extra in layout.extras.values()}
        if not (letter := here.letter[:1] or next((each for each in JUMPS if each not in used), "")):
            raise InputError(
                f"a world has room for {len(JUMPS)} landings, which any number of jumps can share"
            )
        return layout.furnished(
            {first: {"letter": letter, "pays": self.reward}, square: {"letter": letter + LANDING}}
        )


def _line(first: int, last: int, columns: int) -> list[int]:
    """Every square on the way, as a quick pointer is seen on only a few of them."""
    start, end = np.array(divmod(first, columns)), np.array(divmod(last, columns))
    places = np.linspace(start, end, np.abs(end - start).max() + 1).round().astype(int)
    return [row * columns + column for row, column in places.tolist()]

"""What a world's own squares hold, as SVG with one unit to a square. `grid_drawing.py` adds the values."""

from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np

from qengine.td import Array
from qengine.worlds.grid.layout import CHERRY, CLIFF, GHOST, LARGEST_SIDE, OPEN, START, WALL, WINDS, Layout
from qengine.worlds.grid.rules import OFFSETS, GridRules, Move
from qworkshop.components.markup.html import Markup
from qworkshop.components.markup.sprites import sprite
from qworkshop.components.markup.words import brief


class Pen:
    def __init__(self, columns: int) -> None:
        self.columns = columns
        self.corners = _corners(columns)

    def centre(self, square: int) -> tuple[float, float]:
        return square % self.columns + 0.5, square // self.columns + 0.5

    def each(self, where: Array, shape: str) -> str:
        """The shape, drawn from the top left corner of each of these squares."""
        return "".join([self.corners[square] + shape for square in np.flatnonzero(where).tolist()])

    def tiles(self, where: Array, inset: float = 0) -> str:
        side = round(1 - 2 * inset, 2)
        return self.each(where, (f"m{inset} {inset}" if inset else "") + f"h{side:g}v{side:g}h-{side:g}z")

    def text(self, square: int, words: str, drop: float) -> str:
        x, y = self.centre(square)
        squeeze = ' textLength=".9" lengthAdjust="spacingAndGlyphs"' * (len(words) > 6)
        return f'<text x="{x}" y="{y + drop:g}"{squeeze}>{words}</text>'

    def label(self, square: int, words: str, style: str = "") -> str:
        """Small words in the top right corner."""
        x, y = self.centre(square)
        squeeze = ' textLength=".9" lengthAdjust="spacingAndGlyphs"' * (len(words) > 8)
        return f'<text class="label {style}" x="{x + 0.44:g}" y="{y - 0.3:g}"{squeeze}>{words}</text>'


@cache
def _corners(columns: int) -> list[str]:
    return [f"M{x} {y}" for y in range(LARGEST_SIDE) for x in range(columns)]


def starts_anywhere(layout: Layout) -> bool:
    """Then the key says so, as a mark on every square would only be clutter."""
    return OPEN not in layout.cells and layout.cells.count(START) > 4


def end_marks(layout: Layout, rules: GridRules, pen: Pen, numbered: bool) -> Iterator[str]:
    """An end square that pays on leaving has a value of its own, for which its mark makes room."""
    crowded = numbered and rules.pay == "leaving"
    for square in np.flatnonzero(layout.ends).tolist():
        cell, (x, y) = layout.cells[square], pen.centre(square)
        if isinstance(cell, str):
            name, reward = ("cherry", rules.goal_reward) if cell == CHERRY else ("ghost", rules.hazard_reward)
            paid = brief(reward, 2, signed=True)
            yield sprite(name, x - 0.06 * crowded, y - 0.12, 0.22 if crowded else 0.27)
            yield pen.label(square, paid) if crowded else pen.text(square, paid, 0.41)
        else:
            y, radius = (y - 0.16, 0.26) if crowded else (y, 0.41)
            yield f'<circle class="end" cx="{x}" cy="{y:g}" r="{radius}"/>'
            yield pen.text(square, brief(cell, 2, signed=True), -0.08 if crowded else 0.09)


@lru_cache(maxsize=2)
def extra_marks(layout: Layout) -> str:
    """Wind is chevrons at a square's top left, a jump is an arc, and letters and rewards are labels."""
    pen, chevrons, arcs, labels = Pen(layout.columns), "", "", ""
    for square, (pays, wind, letter) in layout.extras.items():
        corner = complex(*pen.centre(square)) - 0.32 - 0.3j * (layout.cells[square] != START)
        for gust in range(len(wind)):
            way = complex(*reversed(OFFSETS[Move(WINDS.index(wind[0]))]))
            chevrons += barbs(corner + (0.035 + 0.09 * (gust - (len(wind) - 1) / 2)) * way, way, 0.07)
        if words := " ".join(filter(None, (letter, "" if pays is None else brief(pays, 2, signed=True)))):
            labels += pen.label(square, words, "leap" if letter else "loss" if (pays or 0) < 0 else "gain")
    for square, landing in layout.jumps.items():
        first, last = (complex(*pen.centre(each)) - 0.33 - 0.1j for each in (square, landing))
        bend = (first + last) / 2 + 0.3j * (last - first) / abs(last - first)
        arcs += f'<path class="arc" d="M{point(first)}Q{point(bend)} {point(last)}"/>'
        arcs += f'<path d="{barbs(last, (last - bend) / abs(last - bend), 0.09)}"/>'
    return f'<path class="wind" d="{chevrons}"/><g class="jumps">{arcs}</g>{labels}'


def barbs(tip: complex, way: complex, size: float) -> str:
    return "M" + " ".join(point(tip - way * size * turn) for turn in (1 + 1j, 0, 1 - 1j))


def point(at: complex) -> str:
    return f"{at.real:.2f} {at.imag:.2f}"


def thumbnail(layout: Layout) -> Markup:
    pen = Pen(layout.columns)
    kinds = {"wall": WALL, "start": START, "cherry": CHERRY, "ghost": GHOST, "cliff": CLIFF}
    squares = {name: layout.where(cell) for name, cell in kinds.items()}
    squares["end"] = np.array([not isinstance(cell, str) for cell in layout.cells])
    squares["extra"] = np.isin(np.arange(len(layout.cells)), list(layout.extras))
    paths = "".join(f'<path class="{name}" d="{pen.tiles(where)}"/>' for name, where in squares.items())
    return Markup(
        f'<svg class="grid-thumbnail" viewBox="0 0 {layout.columns} {layout.rows}" aria-hidden="true">'
        f'<rect width="{layout.columns}" height="{layout.rows}"/>{paths}</svg>'
    )

"""What a chart can show. These are plain data, so a station's state can make them without Bokeh.

A `colour` is the name of a colour in the theme, such as "guess" or "series-2".
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from qworkshop.components.markup.words import brief
from qworkshop.tables import RUN_COLUMNS, Run, run_cells


@dataclass(frozen=True)
class Series:
    name: str
    x: ArrayLike
    y: ArrayLike
    colour: str = "series-1"
    style: Literal["line", "dashed", "dots", "line-dots"] = "line"
    band: tuple[ArrayLike, ArrayLike] | None = None
    """The low and the high edge of a shaded band."""
    run: Run | None = None
    """Its own seed and settings, if they aren't those of the rest of the chart."""


@dataclass(frozen=True)
class Level:
    """A dashed line right across, such as random play's score."""

    name: str
    y: float
    colour: str = "muted"


@dataclass(frozen=True)
class Flag:
    """An upright marker where something happened."""

    name: str
    x: float


Mark: TypeAlias = Series | Level | Flag


def table(marks: Sequence[Mark], x_label: str, y_label: str, run: Run) -> Iterator[list[object]]:
    """The first row of each series says which run it came from."""
    yield ["series", x_label, y_label, "band low", "band high", *RUN_COLUMNS]
    for mark in marks:
        if isinstance(mark, Series):
            source = [""] * (0 if mark.band else 2) + run_cells(run if mark.run is None else mark.run)
            for numbers in np.column_stack([mark.x, mark.y, *(mark.band or ())]).tolist():
                yield [mark.name, *(number if np.isfinite(number) else "" for number in numbers), *source]
                source = []
        else:
            yield [mark.name, "", mark.y] if isinstance(mark, Level) else [mark.name, mark.x]


def in_words(marks: Sequence[Mark], x_label: str) -> str:
    """The chart for someone who can't see it."""
    sentences = []
    for mark in marks:
        if isinstance(mark, Level):
            sentences.append(f"{mark.name}: {brief(mark.y)}.")
        elif isinstance(mark, Series) and np.size(mark.x):
            x, y = np.asarray(mark.x), np.asarray(mark.y)
            sentences.append(
                f"{mark.name}: from {brief(y[0])} to {brief(y[-1])} at {brief(x[-1])} ({x_label})."
            )
    return " ".join(sentences) or "No data yet."

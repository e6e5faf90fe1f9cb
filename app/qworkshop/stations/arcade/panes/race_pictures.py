"""A race's lines: for its chart, and as a sketch."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from qengine.td import Array
from qengine.training.arcade.race import band
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.marks import Flag, Level, Mark, Series
from qworkshop.stations.arcade.model.race import Race
from qworkshop.stations.arcade.panes.charts import random_play


def colour(index: int) -> str:
    return f"series-{index + 1}"


def needs_log_scale(race: Race) -> bool:
    """Values that pass an upper limit go so far that they would flatten the rest."""
    return bool(race.truth and race.truth.at_most)


def lines(race: Race) -> list[Series]:
    figure, drawn = "predicted" if race.judged_by == "predicted" else "score", []
    start = int(needs_log_scale(race))  # A new brain's values are about 0, which has no logarithm.
    for index, entrant in enumerate(race.entrants):
        steps, low, middle, high = (each[start:] for each in band(race.curves(entrant), figure))
        line = Series(entrant.label, steps, middle, colour(index), band=(low, high), run=race.run_of(entrant))
        drawn.append(line if index else replace(line, style="dashed"))
    return drawn


def _endings(race: Race) -> Iterator[Flag]:
    """Where a side's line stops because all its seeds have diverged."""
    for curves in map(race.curves, race.entrants):
        if all(curve and curve[-1].diverged for curve in curves):
            yield Flag("Ran away", max(curve[-1].step for curve in curves))


def marks(race: Race) -> list[Mark]:
    return [*lines(race), *_yardsticks(race), *_endings(race)]


def _yardsticks(race: Race) -> Iterator[Mark]:
    if race.truth:
        yield Level(race.truth.label, race.truth.value, "ink")
    elif race.judged_by == "predicted":
        for index, entrant in enumerate(race.entrants):
            real, name = band(race.curves(entrant), "real"), f"{entrant.label}: really got"
            yield Series(name, real.steps, real.median, colour(index), "dots", run=race.run_of(entrant))
    else:
        yield from random_play(race.entrants[0].settings)


def sketch(race: Race) -> Markup:
    drawn, truth = lines(race), race.truth

    def scaled(values: ArrayLike) -> Array:
        return np.log(values) if needs_log_scale(race) else np.asarray(values)

    heights = scaled(np.hstack([*(line.y for line in drawn), *([truth.value] if truth else [])]))

    def points(steps: ArrayLike, values: ArrayLike) -> str:
        across = 100 * np.asarray(steps) / race.steps
        down = 100 * (heights.max() - scaled(values)) / (np.ptp(heights) or 1)
        return " ".join(f"{x:.0f},{y:.0f}" for x, y in zip(across, down, strict=True))

    shape = '<polyline class="{}" style="color:var(--{})" points="{}"/>'
    shapes = [html(shape, line.style, line.colour, points(line.x, line.y)) for line in drawn]
    level = truth and html(shape, "level", "muted", points([0, race.steps], [truth.value] * 2))
    svg = '<svg viewBox="0 -10 100 120" preserveAspectRatio="none" aria-hidden="true">{}{}</svg>'
    return html(svg, level, shapes)

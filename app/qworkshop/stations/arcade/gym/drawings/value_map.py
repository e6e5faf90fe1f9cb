"""The best move and its value, all over the state: a tint for the value, and a sign for the move."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import groupby, product

import numpy as np

from qengine.td import Array
from qworkshop.components.markup.html import EMPTY, Markup, html
from qworkshop.components.markup.words import number
from qworkshop.stations.arcade.gym.drawings.looks import ACROBOT, SHOULDER, Look, Sense, state_in

WIDTH, HEIGHT = 250, 150
COLUMNS, ROWS, CELLS_A_SIGN = 30, 18, 3
MOST_WITH_SIGNS, MOST_WITH_NUMBERS, MOST_WITH_NAMES = 60, 28, 12
AS_FIGURES = (11, 18, 24, 35, 41, 48)
"""Which of the 10 × 6 signs give way to the value there."""
TINTS = 12
"""On each side of the middle."""
LEAST_SPAN = 1.0
"""Values closer than this don't get the whole scale, so that a new brain's noise looks like nothing."""


def axes(look: Look) -> tuple[Sense, ...]:
    """What runs across the map, and up it. Numbered states have neither, and are laid out in rows."""
    if look.states:
        return ()
    if look == ACROBOT:
        return SHOULDER, look.senses[4]
    return tuple(look.senses[at] for at in look.mapped if at < len(look.senses))


@lru_cache(maxsize=8)
def grid(look: Look) -> Array:
    """The senses at the centre of each cell, row by row from the top. Too many states give no cells."""
    if look.states:
        return np.eye(look.states * (look.states <= COLUMNS * ROWS), look.states, dtype=np.float32)
    columns, rows = _shape(look)
    down, across = np.indices((rows, columns)).reshape(2, -1) + 0.5
    shares = across / columns, 1 - down / rows
    places = [
        axis.low + share * (axis.high - axis.low) for axis, share in zip(axes(look), shares, strict=False)
    ]
    cells = np.tile([(sense.low + sense.high) / 2 for sense in look.senses], (rows * columns, 1))
    if look == ACROBOT:
        cells[:, 0], cells[:, 1], cells[:, 2], cells[:, 4] = (
            np.cos(places[0]),
            np.sin(places[0]),
            1,
            places[1],
        )
    else:
        cells[:, look.mapped[: len(places)]] = np.transpose(places)
    return cells.astype(np.float32)


def cells_of(look: Look, senses: Array) -> Array:
    """The cell of `grid` that each row of senses lies in, or nearest to."""
    if look.states:
        return np.asarray(senses[:, : look.states].argmax(axis=1))
    places = [np.zeros(len(senses), int)] * 2
    for way, (axis, at, count) in enumerate(zip(axes(look), look.mapped, _shape(look), strict=False)):
        share = (senses[:, at] - axis.low) / ((axis.high - axis.low) or 1)
        places[way] = np.clip((1 - share if way else share) * count, 0, count - 1).astype(int)
    return np.asarray(places[1] * COLUMNS + places[0])


def value_map(look: Look, values: Array, senses: Sequence[float]) -> Markup:
    """`values` has a row for each cell of `grid`, with NaN for a move that isn't allowed or known."""
    if not np.isfinite(values).any():
        return EMPTY
    before, after = _without_the_dot(look, np.asarray(values, np.float32).tobytes())
    return before + _dot(look, senses) + after


def _shape(look: Look) -> tuple[int, int]:
    if look.states:
        rows = max(round(math.sqrt(look.states * HEIGHT / WIDTH)), 1)
        return math.ceil(look.states / rows), rows
    return COLUMNS, ROWS if len(axes(look)) == 2 else 1


def _dot(look: Look, senses: Sequence[float]) -> Markup:
    if look.states:
        columns, rows = _shape(look)
        row, column = divmod(state_in(senses), columns)
        x, y = (column + 0.85) / columns, 1 - (row + 0.15) / rows
    else:
        now = [senses[at] for at in look.mapped if at < len(senses)]
        now = [math.atan2(senses[1], senses[0]), senses[4]] if look == ACROBOT else now
        x, y, *_ = [*map(Sense.share, axes(look), now), 0.2]
    return html('<i class="gym-dot" style="left:{:.1%};bottom:{:.1%}"></i>', x, y)


@lru_cache(maxsize=2)
def _without_the_dot(look: Look, packed: bytes) -> tuple[Markup, Markup]:
    """The dot moves far more often than the values change."""
    table = np.frombuffer(packed, np.float32).reshape(-1, len(look.moves))
    table = np.where(np.isfinite(table), table, -np.inf)
    best, known = table.max(axis=1).astype(float), np.isfinite(table).any(axis=1)
    low, high = best[known].min(), best[known].max()
    middle, reach = (low + high) / 2, max(high - low, LEAST_SPAN) / 2
    tints = np.rint(TINTS * np.where(known, best - middle, 0) / reach).astype(int).tolist()
    write = partial(number, places=0 if reach >= 10 else 1 if reach >= 1 else 2)
    picture = html(
        '<svg viewBox="0 0 {} {}" role="img" aria-label="{}">{}{}</svg>',
        WIDTH,
        HEIGHT,
        f"A map of the best move and its value, which runs from {write(low)} to {write(high)}.",
        _tints(tints, *_shape(look)),
        _marks(look, table, write),
    )
    key = html(
        '<figcaption class="value-key"><span>Best move and its value{}</span>'
        '<span>{}<i></i>{}</span><span><b class="gym-dot"></b>now</span></figcaption>',
        look.held and f" ({look.held})",
        write(middle - reach),
        write(middle + reach),
    )
    return (
        html('<figure class="gym-map {}"><div class="gym-plane">{}', "numbered" * bool(look.states), picture),
        html("</div>{}{}</figure>", map(_axis, axes(look), ("across", "up")), key),
    )


def _tints(tints: list[int], columns: int, rows: int) -> Markup:
    """One path for each tint, which is far quicker to redraw than a shape for each cell."""
    paths = dict.fromkeys(range(-TINTS, TINTS + 1), "")
    for row in range(rows):
        column = 0
        for tint, cells in groupby(tints[row * columns : (row + 1) * columns]):
            length = len(list(cells))
            paths[tint] += f"M{column} {row}h{length}v1h-{length}z"
            column += length
    drawn = "".join(
        f'<path class="{"high" if tint > 0 else "low"}" fill-opacity="{abs(tint) / TINTS:.2f}" d="{path}"/>'
        for tint, path in paths.items()
        if tint
    )
    return Markup(
        f'<g class="gym-tints" transform="scale({WIDTH / columns:g} {HEIGHT / rows:g})">{drawn}</g>'
    )


def _marks(look: Look, table: Array, write: Callable[[float], str]) -> Iterator[Markup]:
    """Signs for the moves, and some of the values as figures, so that nothing rests on colour alone."""
    columns, rows = _shape(look)
    every = 1 if look.states else CELLS_A_SIGN
    marked = product(range(every // 2, rows, every) or [0], range(every // 2, columns, every))
    for count, (row, column) in enumerate(marked if look.states <= MOST_WITH_SIGNS else []):
        cell = row * columns + column
        if cell < len(table) and math.isfinite(value := table[cell].max()):
            x, y = WIDTH * (column + 0.5) / columns, HEIGHT * (row + 0.5) / rows
            sign = (look.moves if 0 < look.states <= MOST_WITH_NAMES else look.signs)[table[cell].argmax()][
                :9
            ]
            if rows == 1 or 0 < look.states <= MOST_WITH_NUMBERS:
                yield _text(x, y - 7, sign)
                yield _text(x, y + 9, write(value) * bool(look.states or count % 3 == 1), "figure")
            elif count in AS_FIGURES and not look.states:
                yield _text(x, y, write(value), "figure")
            else:
                yield _text(x, y, sign)


def _text(x: float, y: float, words: str, style: str = "") -> Markup:
    return html('<text x="{:.0f}" y="{:.0f}" class="{}">{}</text>', x, y, style, words)


def _axis(sense: Sense, way: str) -> Markup:
    ends = sense.write(sense.low), sense.write(sense.high)
    return html(
        '<p class="gym-{}"><span>{}</span><b>{}</b><span>{}</span></p>', way, ends[0], sense.name, ends[1]
    )

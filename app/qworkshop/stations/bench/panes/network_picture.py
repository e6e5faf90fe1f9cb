"""The network as columns of dots: signals going forwards, or the gradient coming back."""

import math

import numpy as np

from qengine.network.layers import Convolution
from qengine.td import Array
from qengine.worlds.maze.senses import BoardSenses
from qworkshop.components.markup.html import Markup, html
from qworkshop.components.markup.words import ARROWS
from qworkshop.stations.bench.model.weights import Inside, Pick
from qworkshop.stations.bench.panes.steps import HIDDEN

MOST_UNITS = 288
"""Of a bigger layer, only the busiest units are drawn."""
CELL, DOWN = 20, 26
"""A dot's square, and the most dots in a column."""
HEADROOM, SPACING = 22, 44
MAZES = {"pellet": "Pellets", "player": "Player", "ghost": "Ghost", "ghost was": "Ghost came from"}
"""The classes and titles of the blocks of `BoardSenses`."""
CAPTIONS = (
    "A unit adds up its inputs, each times a weight, and fires if the sum is above 0.",
    "Blame for the gap (the gradient) flows back from the graded move, through the units that fired.",
)


def network_picture(inside: Inside, pick: Pick, backwards: bool) -> Markup:
    if inside.bench.settings.hiding:
        return HIDDEN
    columns = _Columns(inside)
    strengths = [flow.slopes.ravel() if backwards else flow.fired for flow in inside.flows]
    facts = " ".join(
        f"{name}: {np.count_nonzero(row):,} of {len(row):,} {'blamed' if backwards else 'fire'}"
        f"{f' ({MOST_UNITS} drawn)' * (len(row) > MOST_UNITS)}."
        for name, row in zip(inside.layer_names()[:-1], strengths, strict=False)
    )
    wires = "".join(
        f'<g data-pick="{each.layer},{each.source},{each.unit}"><path {path}/><path {path}/></g>'
        for each in inside.strongest()
        if (path := columns.wire(each))
    )
    dots = "".join(columns.dots(at, values) for at, values in enumerate([inside.senses, *strengths]))
    picture = Markup(
        f'<svg viewBox="-2 0 {columns.width + 2} {columns.height}" '
        f'style="min-width:{0.65 * columns.width:.0f}px" '
        'role="img" aria-label="The network, from its senses to its guesses">'
        f'{columns.backdrop}<g class="bench-wires">{wires}</g>{dots}{columns.picked(pick)}</svg>'
    )
    return html(
        '<figure class="bench-network {}"><figcaption class="hint">{} {}</figcaption><div>{}</div></figure>',
        "gap" if backwards else "live",
        CAPTIONS[backwards],
        facts,
        picture,
    )


class _Columns:
    """Where each drawn unit sits. Column 0 is the senses, and column k + 1 comes out of layer k.

    A wire runs level until it has left the senses, so that it meets none of their labels.
    """

    def __init__(self, inside: Inside) -> None:
        self.inside, self.backdrop = inside, ""
        self.spots: list[dict[int, tuple[float, float]]] = []
        self.classes: dict[int, str] = {}
        self.width, self.height = 0, HEADROOM + DOWN * CELL
        if isinstance(inside.bench.eyes, BoardSenses):
            self._add_mazes()
        else:
            self._add("Senses", inside.senses)
        self.senses_end = self.width
        for name, flow in zip(inside.layer_names()[:-1], inside.flows, strict=False):
            self.width += SPACING
            self._add(name.replace(" layer", "").replace("Convolution", "Conv."), flow.fired)
        self._add_outputs()

    def dots(self, column: int, values: Array) -> str:
        strengths = np.sqrt(np.abs(values) / (np.abs(values).max() or 1)).tolist()
        size = CELL * (0.7 if column == len(self.inside.flows) else 0.3)
        spots, styles = self.spots[column], {} if column else self.classes
        dots = (
            f'<circle cx="{x:g}" cy="{y:g}" r="{size:g}" fill-opacity="{strengths[unit]:.1f}" '
            f'class="{styles.get(unit, "" if column else "sense")}"/>'
            for unit, (x, y) in spots.items()
        )
        # A lit dot also takes the taps that fall a little wide of it, unless they hit another lit one.
        lit = [unit for unit in spots if strengths[unit]]
        targets = (
            f'<circle cx="{spots[unit][0]:g}" cy="{spots[unit][1]:g}" r="{reach * CELL:g}" '
            f'data-pick="{column},{unit}"/>'
            for units, reach in ((spots.keys() - lit, 0.6), (lit, 0.9), (lit, 0.5))
            for unit in units
        )
        return "".join([*dots, *targets])

    def wire(self, weight: Pick) -> str:
        start, end = self._ends(weight)
        if not start or not end:
            return ""
        (x, y), (to_x, to_y) = start, end
        leaves = max(x, self.senses_end)
        middle = (leaves + to_x) / 2
        return f'd="M{x:g} {y:g}H{leaves:g}C{middle:g} {y:g} {middle:g} {to_y:g} {to_x:g} {to_y:g}"'

    def picked(self, pick: Pick) -> str:
        rings = "".join(f'<circle cx="{x:g}" cy="{y:g}" r="9"/>' for x, y in filter(None, self._ends(pick)))
        return f'<g class="bench-picked"><path {self.wire(pick)}/>{rings}</g>'

    def _ends(self, weight: Pick) -> list[tuple[float, float] | None]:
        if isinstance(self.inside.flows[weight.layer].layer, Convolution):
            return [None, None]  # Its weights are shared by every patch, so no one line stands for them.
        return [self.spots[weight.layer].get(weight.source), self.spots[weight.layer + 1].get(weight.unit)]

    def _add(self, title: str, signals: Array) -> None:
        units = np.sort(np.argsort(-np.abs(signals), kind="stable")[:MOST_UNITS]).tolist()
        across = math.ceil(len(units) / DOWN)
        self.spots.append(
            {
                unit: (self.width + (at % across + 0.5) * CELL, HEADROOM + (at // across + 0.5) * CELL)
                for at, unit in enumerate(units)
            }
        )
        self._label(self.width, HEADROOM, title)
        self.width += across * CELL

    def _add_mazes(self) -> None:
        places = np.array(self.inside.bench.maze.places)
        places -= places.min(axis=0)
        down, self.width = ((places.max(axis=0) + 1) * CELL).tolist()
        spots: list[tuple[float, float]] = []
        for at, (style, title) in enumerate(MAZES.items()):
            top = HEADROOM + at * (down + 2 * CELL)
            squares = [(x * CELL, top + y * CELL) for y, x in places.tolist()]
            floor = "".join(f"M{x} {y}h{CELL}v{CELL}h-{CELL}z" for x, y in squares)
            self._label(0, top, title)
            self.backdrop += (
                f'<rect class="bench-walls" y="{top}" width="{self.width}" height="{down}"/>'
                f'<path class="bench-floor" d="{floor}"/>'
            )
            self.classes |= dict.fromkeys(range(len(spots), len(spots) + len(squares)), style)
            spots += [(x + CELL / 2, y + CELL / 2) for x, y in squares]
        bottom = top + down
        if len(self.inside.senses) > len(spots):
            self._label(0, bottom := bottom + 2 * CELL, "Move")
            spots += [((move + 0.5) * CELL, bottom + CELL / 2) for move in range(len(ARROWS))]
            bottom += CELL
        self.spots.append(dict(enumerate(spots)))
        self.height = max(self.height, bottom + 4)

    def _add_outputs(self) -> None:
        count = len(self.inside.flows[-1].fired)
        names, x = {1: "Q", len(ARROWS): ARROWS}.get(count, f"V{ARROWS}"), self.width + SPACING
        self.spots.append(
            {at: (x, (self.height + (2 * at + 1 - count) * 3 * CELL) / 2) for at in range(count)}
        )
        for name, (_, y) in zip(names, self.spots[-1].values(), strict=True):
            self._label(x + CELL, y + 12, name)
        self.width = x + 2 * CELL

    def _label(self, x: float, below: float, words: str) -> None:
        self.backdrop += f'<text x="{x:g}" y="{below - 7:g}">{words}</text>'

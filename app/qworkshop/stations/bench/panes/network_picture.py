"""The network as rows of dots, twice: signals going down it, and the gradient coming back up."""

import math

import numpy as np

from qengine.network.layers import Convolution
from qengine.td import Array
from qworkshop.components.markup.html import Markup
from qworkshop.components.markup.words import ARROWS
from qworkshop.stations.bench.model.weights import Inside, Pick
from qworkshop.stations.bench.panes.steps import HIDDEN

WIDTH = 340
MOST_UNITS = 288
"""Of a bigger layer, only the busiest units are drawn."""
ACROSS = 32
LARGEST_CELL = 34
LINES = 14
"""How many of each layer's strongest connections are drawn."""
HEADROOM, SPACING = 20, 42


def network_pictures(inside: Inside, pick: Pick) -> Markup:
    if inside.bench.settings.hiding:
        return HIDDEN
    forwards = [inside.senses, *(flow.fired for flow in inside.flows)]
    backwards = [inside.senses, *(flow.slopes.ravel() for flow in inside.flows)]
    rows = _Rows(inside, pick)
    return Markup(
        '<div class="columns bench-networks">'
        '<figure class="live"><figcaption><b>Forwards ↓</b> A unit adds up its inputs, each times a weight, '
        "and fires if the sum is above 0. Stronger colour is a stronger signal.</figcaption>"
        f"{rows.draw(forwards, [_signals(inside, at) for at in range(len(inside.flows))], 'fire')}</figure>"
        '<figure class="gap"><figcaption><b>Backwards ↑</b> Blame for the gap (the gradient) flows back from '
        "the graded move, and only through units that fired.</figcaption>"
        f"{rows.draw(backwards, [flow.sensitivity for flow in inside.flows], 'blamed')}</figure></div>"
    )


def _signals(inside: Inside, layer: int) -> Array:
    flow = inside.flows[layer]
    carried: Array = flow.inputs[0][:, None] * flow.layer.weights * (flow.fired[: flow.slopes.shape[1]] != 0)
    return carried


class _Rows:
    """Where each drawn unit sits. Row 0 is the senses, and row k + 1 comes out of layer k."""

    def __init__(self, inside: Inside, pick: Pick) -> None:
        self.inside, self.pick = inside, pick
        self.names = ["Senses", *inside.layer_names()]
        self.spots: list[dict[int, tuple[float, float]]] = []
        self.cells: list[float] = []
        self.tops: list[float] = []
        top = float(HEADROOM)
        for signals in [inside.senses, *(flow.fired for flow in inside.flows)]:
            units = np.sort(np.argsort(-np.abs(signals), kind="stable")[:MOST_UNITS]).tolist()
            lines = math.ceil(len(units) / ACROSS)
            across = math.ceil(len(units) / lines)
            cell = min(WIDTH / across, LARGEST_CELL)
            left = (WIDTH - across * cell) / 2
            self.spots.append(
                {
                    unit: (left + (at % across + 0.5) * cell, top + (at // across + 0.5) * cell)
                    for at, unit in enumerate(units)
                }
            )
            self.cells.append(cell)
            self.tops.append(top)
            top += lines * cell + SPACING
        self.height = top - SPACING + HEADROOM

    def draw(self, signals: list[Array], connections: list[Array], verb: str) -> str:
        facts = [
            f"{name}: {np.count_nonzero(row):,} of {len(row):,} {verb if at else 'are on'}"
            for at, (name, row) in enumerate(zip(self.names, signals, strict=True))
        ]
        if verb == "fire":
            facts[-1] = self.names[-1]
        labels = "".join(
            f'<text y="{top - 6:.0f}">{fact}{f" ({MOST_UNITS} drawn)" * (len(row) > MOST_UNITS)}</text>'
            for top, fact, row in zip(self.tops, facts, signals, strict=True)
        )
        lines = "".join(self._lines(layer, strengths) for layer, strengths in enumerate(connections))
        dots = "".join(self._dots(row, values) for row, values in enumerate(signals))
        return (
            f'<svg viewBox="0 0 {WIDTH} {self.height:.0f}" role="img" aria-label="{". ".join(facts)}.">'
            f"<g>{dots}</g><g>{lines}</g>{self._picked()}{labels}{self._output_labels()}</svg>"
        )

    def _dots(self, row: int, values: Array) -> str:
        strengths = np.sqrt(np.abs(values) / (np.abs(values).max() or 1)).tolist()
        dots = "".join(
            f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{0.38 * self.cells[row]:.1f}" '
            f'fill-opacity="{strengths[unit]:.1f}" data-pick="{row},{unit}"/>'
            for unit, (x, y) in self.spots[row].items()
        )
        return f'<g class="{"" if row else "bench-senses"}">{dots}</g>'

    def _lines(self, layer: int, strengths: Array) -> str:
        if isinstance(self.inside.flows[layer].layer, Convolution):
            return ""  # Its weights are shared by every patch, so no one line stands for them.
        sizes = np.abs(strengths).ravel()
        strongest = np.argpartition(sizes, -min(LINES, len(sizes)))[-LINES:]
        ends = [divmod(int(at), strengths.shape[1]) for at in sorted(strongest) if sizes[at] > 0]
        return f'<path class="bench-wires" d="{"".join(self._wire(Pick(layer, *end)) for end in ends)}"/>'

    def _wire(self, weight: Pick) -> str:
        start, end = (
            self.spots[weight.layer].get(weight.source),
            self.spots[weight.layer + 1].get(weight.unit),
        )
        if not start or not end:
            return ""
        (x, y), (to_x, to_y) = start, end
        middle = (y + to_y) / 2
        return f"M{x:.1f} {y:.1f}C{x:.1f} {middle:.0f} {to_x:.1f} {middle:.0f} {to_x:.1f} {to_y:.1f}"

    def _picked(self) -> str:
        if isinstance(self.inside.flows[self.pick.layer].layer, Convolution):
            return ""
        ends = ((self.pick.layer, self.pick.source), (self.pick.layer + 1, self.pick.unit))
        rings = "".join(
            f'<circle cx="{spot[0]:.1f}" cy="{spot[1]:.1f}" r="{0.48 * self.cells[row]:.1f}"/>'
            for row, unit in ends
            if (spot := self.spots[row].get(unit))
        )
        return f'<g class="bench-picked"><path d="{self._wire(self.pick)}"/>{rings}</g>'

    def _output_labels(self) -> str:
        outputs = self.spots[-1]
        names = {1: "Q", len(ARROWS): ARROWS}.get(len(outputs), f"V{ARROWS}")
        return "".join(
            f'<text x="{x:.0f}" y="{self.height - 6:.0f}" text-anchor="middle">{names[unit]}</text>'
            for unit, (x, _) in outputs.items()
        )

"""A look inside the network: what passes through each layer, and one weight's part in the next nudge."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from qengine.learners.dqn import WILDEST_GAP
from qengine.network.layers import Convolution, Dense
from qengine.network.losses import LOSSES
from qengine.td import Array
from qengine.worlds.maze.layout import MOVES
from qworkshop.stations.bench.model.bench_model import BenchModel

BIAS = -1
STRONGEST = 8
"""How many of each layer's weights are drawn, and stepped through."""


class Pick(NamedTuple):
    """The weight in `layer` that carries input `source` to `unit`. All count from 0."""

    layer: int
    source: int
    unit: int


@dataclass(frozen=True)
class Flow:
    """One layer at work on this board. A convolution has a row for each patch; any other layer, one row."""

    layer: Dense
    inputs: Array
    slopes: Array
    """How much the guess would grow if each unit's sum did."""
    fired: Array

    @property
    def sensitivity(self) -> Array:
        """How much the guess would grow if each weight did."""
        product: Array = self.inputs.T @ self.slopes
        return product


@dataclass(frozen=True)
class Chain:
    """The chain rule for one weight: slope = pull × Σ (through × given)."""

    pull: float
    through: Array
    given: Array
    slope: float
    first: float
    old: float
    new: float


class Inside:
    """The network as it is now. Make a new one after any change."""

    def __init__(self, bench: BenchModel) -> None:
        self.bench, live = bench, bench.learner.live
        traces = live.trace(bench.batch.senses[0], bench.steps[0].move, slope=1)
        self.senses = traces[0].inputs
        self.flows = [
            Flow(
                trace.layer,
                trace.rows,
                trace.output_slopes.reshape(-1, trace.layer.shapes["weights"][1]),
                trace.outputs if trace.layer is live.dense_layers[-1] else traces[index + 1].outputs,
            )
            for index, trace in enumerate(traces)
            if isinstance(trace.layer, Dense)
        ]
        # What the next nudge would do is found by doing it, to a copy.
        self.after = bench.learner.copy()
        if abs(bench.update.gap) < WILDEST_GAP:
            self.after.learn(bench.batch)

    def chain(self, pick: Pick) -> Chain:
        bench, flow = self.bench, self.flows[pick.layer]
        given = np.ones(len(flow.inputs)) if pick.source == BIAS else flow.inputs[:, pick.source]
        after, live = self.after.live, bench.learner.live
        vectors = (after.gradient, bench.unnudged.parameters, live.parameters, after.parameters)
        pull = float(LOSSES[bench.settings.loss](bench.update.gap)[1])
        return Chain(pull, flow.slopes[:, pick.unit], given, *(self._look_up(each, pick) for each in vectors))

    def distances(self) -> tuple[list[float], list[float]]:
        """How far each layer's weights have moved so far, and would move in the next nudge."""
        live = self.bench.learner.live

        def by_layer(other: Array) -> list[float]:
            layers = live.split(live.parameters - other)
            return [float(np.sqrt(sum((part**2).sum() for part in layer.values()))) for layer in layers]

        return by_layer(self.bench.unnudged.parameters), by_layer(self.after.live.parameters)

    def busiest(self, layer: int, source: int | None = None, unit: int | None = None) -> Pick:
        """A weight that matters much to the guess, with this source or this unit if one is given."""
        flow = self.flows[layer]
        effect = np.abs(flow.sensitivity)
        if source is not None:
            return Pick(layer, source, int(effect[source].argmax()))
        if unit is None:
            unit = int(np.abs(flow.slopes * flow.fired.reshape(flow.slopes.shape)).sum(axis=0).argmax())
        return Pick(layer, int(effect[:, unit].argmax()), unit)

    def strongest(self) -> list[Pick]:
        """The weights that add most to the guess, or take most from it, a layer at a time."""
        picks = []
        for layer, flow in enumerate(self.flows):
            sizes = np.abs(flow.sensitivity * flow.layer.weights)
            order = np.argsort(-sizes, axis=None, kind="stable")[:STRONGEST].tolist()
            picks += [Pick(layer, *divmod(at, sizes.shape[1])) for at in order if sizes.flat[at]]
        return picks

    def beside(self, pick: Pick, way: int) -> Pick:
        """The next of the strongest weights, or with a `way` of −1 the one before."""
        picks = self.strongest() or [pick]
        return picks[(picks.index(pick) + way) % len(picks) if pick in picks else 0]

    def tapped(self, pick: Pick, part: str) -> Pick:
        """After a tap on a wire, "layer,source,unit", or on a unit, "row,unit" with the senses as row 0."""
        if len(numbers := [*map(int, part.split(","))]) == len(pick):
            return Pick(*numbers)
        row, unit = numbers
        if row == pick.layer + 1:
            return pick._replace(unit=unit % self.flows[pick.layer].slopes.shape[1])
        if row > pick.layer:
            return self.busiest(row - 1, unit=unit % self.flows[row - 1].slopes.shape[1])
        if isinstance(layer := self.flows[row].layer, Convolution):
            pixel, channel = divmod(unit, layer.picture[2])
            unit = int(np.argwhere(layer.patches == pixel)[0, 1]) * layer.picture[2] + channel
        return pick._replace(source=unit) if row == pick.layer else self.busiest(row, source=unit)

    def layer_names(self) -> list[str]:
        kinds = [
            "Convolution" if isinstance(flow.layer, Convolution) else "Hidden layer" for flow in self.flows
        ]
        names = [f"{kind} {kinds[:at].count(kind) + 1}" for at, kind in enumerate(kinds[:-1])]
        return [*names, "Output layer"]

    def describe(self, pick: Pick) -> str:
        flow, last = self.flows[pick.layer], pick.layer == len(self.flows) - 1
        names = [name.lower() for name in self.layer_names()]
        kind = "filter" if isinstance(flow.layer, Convolution) else "unit"
        unit = self.output_names()[pick.unit] if last else f"{kind} {pick.unit + 1} of {names[pick.layer]}"
        if pick.source == BIAS:
            return f"The bias of {unit}: a weight whose input is always 1."
        if kind == "filter":
            source = f"number {pick.source + 1} of each 3 × 3 patch"
        elif pick.layer:
            source = f"unit {pick.source + 1} of {names[pick.layer - 1]}"
        else:
            senses = [*self.bench.eyes.names(), *(f"the move is {move}" for move in MOVES)]
            source = f"“{senses[pick.source]}”"
        return f"The weight from {source} to {unit}."

    def output_names(self) -> list[str]:
        shape = self.bench.learner.live.architecture
        if shape.dueling:
            return ["the position’s value", *(f"the advantage of {move}" for move in MOVES)]
        return [f"the guess for {move}" for move in MOVES] if shape.design == "state" else ["the guess"]

    def _look_up(self, flat: Array, pick: Pick) -> float:
        layer = self.bench.learner.live.split(flat)[pick.layer]
        return float(layer["biases"][pick.unit] if pick.source == BIAS else layer["weights"][pick[1:]])

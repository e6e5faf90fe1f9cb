"""A Q-network: senses in, the value of each move out."""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import DTypeLike

from qengine.network.architecture import Architecture
from qengine.network.layers import Convolution, Dense, Kept, Layer, NoisyDense
from qengine.td import Array, masked


@dataclass(frozen=True)
class LayerTrace:
    """What passed through one layer for one example, forwards and backwards."""

    layer: Layer
    inputs: Array
    outputs: Array
    output_slopes: Array
    rows: Array
    """The inputs as the weights meet them: a row for each patch of a convolution, and otherwise one."""


class Network:
    """All parameters live in one flat vector, so copying, blending and optimising are one line each.

    Without `rng` every parameter starts at 0. `gain` scales the random starting weights.
    """

    def __init__(
        self,
        architecture: Architecture,
        rng: np.random.Generator | None = None,
        *,
        gain: float = 1.0,
        dtype: DTypeLike = np.float32,
    ) -> None:
        self.architecture = architecture
        self.dtype: np.dtype[Any] = np.dtype(dtype)
        self.layers = architecture.layers(self.dtype)
        self.dense_layers = [layer for layer in self.layers if isinstance(layer, Dense)]
        self.parameters: Array = np.zeros(architecture.size(), dtype)
        self.gradient: Array = np.zeros(architecture.size(), dtype)
        views = zip(self.dense_layers, self.split(self.parameters), self.split(self.gradient), strict=True)
        for layer, parameters, gradient in views:
            layer.parameters, layer.gradient = parameters, gradient
            if rng is not None:
                layer.randomise(rng, gain)
        self._one_hot = np.eye(architecture.moves, dtype=dtype)

    def values(self, senses: Array, allowed: Array | None = None) -> Array:
        """Q(s, ·), as [batch, moves]. The values of moves that aren't allowed mean nothing."""
        if self.architecture.design == "state":
            return self._forward(senses)[0]
        values = np.zeros((len(senses), self.architecture.moves), self.dtype)
        rows, moves = np.nonzero(np.ones_like(values) if allowed is None else allowed)
        own_senses = senses[rows, moves] if self.architecture.design == "move" else senses[rows]
        values[rows, moves] = self._forward(self._inputs_for(own_senses, moves))[0][:, 0]
        return values

    def best_moves(self, senses: Array, allowed: Array | None = None) -> Array:
        """The allowed move with the highest value in each row, or the first of a tie."""
        moves: Array = masked(self.values(senses, allowed), allowed).argmax(axis=-1)
        return moves

    def value_of(self, senses: Array, moves: Array) -> Array:
        """Q(s, a) for one move in each row. The `move` design also takes just those moves' senses."""
        outputs, kept = self._forward(self._inputs_for(senses, moves))
        self._graded = moves, kept
        return outputs[np.arange(len(moves)), moves] if self.architecture.design == "state" else outputs[:, 0]

    def backward(self, slopes: Array) -> Array:
        """Backpropagation: from the slopes of the last `value_of`, the slope of every parameter."""
        moves, kept = self._graded
        slopes = self._output_slopes(moves, slopes)
        for index in reversed(range(len(self.layers))):
            self.layers[index].find_gradient(kept[index], slopes)
            if index > 0:  # Senses can't be changed, so their slopes aren't needed.
                slopes = self.layers[index].backward(kept[index], slopes)
        return self.gradient

    def trace(self, senses: Array, move: int, slope: float) -> list[LayerTrace]:
        """Both passes for one example, layer by layer, given its value's slope."""
        moves, passes, traces = np.array([move]), [], []
        inputs = self._scaled(self._inputs_for(senses[None], moves))
        for layer in self.layers:
            outputs, kept = layer.forward(inputs)
            passes.append((layer, inputs, outputs, kept))
            inputs = outputs
        slopes = self._output_slopes(moves, np.array([slope]))
        for layer, inputs, outputs, kept in reversed(passes):
            rows = kept if isinstance(layer, Convolution) else inputs
            traces.append(LayerTrace(layer, inputs[0], outputs[0], slopes[0], rows))
            slopes = layer.backward(kept, slopes)
        return traces[::-1]

    def shake(self, rng: np.random.Generator | None) -> None:
        """Draw new noise for the noisy layers. None stills them."""
        for layer in self.dense_layers:
            if isinstance(layer, NoisyDense):
                layer.shake(rng)

    def split(self, flat: Array) -> list[dict[str, Array]]:
        """Any vector shaped like `parameters`, as named views for each of `dense_layers`."""
        parts: list[dict[str, Array]] = []
        start = 0
        for layer in self.dense_layers:
            parts.append({})
            for name, shape in layer.shapes.items():
                parts[-1][name] = flat[start : start + math.prod(shape)].reshape(shape)
                start += math.prod(shape)
        return parts

    def copy(self, dtype: DTypeLike | None = None) -> Self:
        twin = type(self)(self.architecture, dtype=dtype or self.dtype)
        twin.parameters[:] = self.parameters
        return twin

    # Pickling or deep-copying the layers would cut their views off from the flat vector, so build them anew.
    def __getstate__(self) -> tuple[Architecture, Array]:
        return self.architecture, self.parameters

    def __setstate__(self, state: tuple[Architecture, Array]) -> None:
        architecture, parameters = state
        Network.__init__(self, architecture, dtype=parameters.dtype)
        self.parameters[:] = parameters

    def _forward(self, inputs: Array) -> tuple[Array, list[Kept]]:
        signal, all_kept = self._scaled(inputs), []
        for layer in self.layers:
            signal, kept = layer.forward(signal)
            all_kept.append(kept)
        return signal, all_kept

    def _scaled(self, inputs: Array) -> Array:
        if self.architecture.scale == 1:
            return inputs.astype(self.dtype, copy=False)
        scaled: Array = np.multiply(inputs, self.architecture.scale, dtype=self.dtype)
        return scaled

    def _inputs_for(self, senses: Array, moves: Array) -> Array:
        if self.architecture.design == "state-move":
            return np.hstack([senses, self._one_hot[moves]])
        return senses[np.arange(len(moves)), moves] if senses.ndim == 3 else senses

    def _output_slopes(self, moves: Array, slopes: Array) -> Array:
        """Only the chosen move is graded: every other output has a slope of 0."""
        column = slopes.astype(self.dtype, copy=False)[:, None]
        return self._one_hot.take(moves, axis=0) * column if self.architecture.design == "state" else column

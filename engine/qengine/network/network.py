"""A Q-network: senses in, the value of each move out."""

import math
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import DTypeLike

from qengine.errors import InputError
from qengine.network.layers import Convolution, Dense, Dueling, Layer, LookupDense, NoisyDense, ReLU
from qengine.td import Array

Design = Literal["state", "state-move", "move"]


@dataclass(frozen=True)
class Architecture:
    """A network's shape. There are three designs:

    state       senses [batch, inputs] go in, and a value for every move comes out;
    state-move  the same senses go in with one move, and one value comes out: a pass for each move;
    move        each move has senses of its own, [batch, moves, inputs], and one value comes out.
    """

    inputs: int
    moves: int
    hidden: tuple[int, ...] = (64, 64)
    design: Design = "state"
    dueling: bool = False
    noisy: bool = False
    picture: tuple[int, ...] = ()
    """(rows, columns, channels), if the inputs are a flattened picture."""
    filters: tuple[int, ...] = ()
    """How many filters each convolution has. They read the picture before the hidden layers do."""
    scale: float = 1.0
    """Senses are multiplied by this on the way in, so that they can be stored as bytes."""
    one_hot: tuple[int, ...] = ()
    """(blocks, block size), if the inputs end in blocks that each hold a single 1. It only saves time."""

    def __post_init__(self) -> None:
        if self.design not in ("state", "state-move", "move"):
            raise InputError("a network's design is state, state-move or move")
        if self.design != "state" and (self.dueling or self.filters):
            raise InputError("a dueling head or a convolution needs a network with an output for every move")
        if self.one_hot and (
            len(self.one_hot) != 2 or math.prod(self.one_hot) > self.inputs or self.scale != 1
        ):
            raise InputError("the one-hot blocks don't fit the inputs")
        if self.filters and (
            math.prod(self.picture) != self.inputs or min(self.picture[:2]) <= 2 * len(self.filters)
        ):
            raise InputError("the picture doesn't fit the inputs, or is too small for its convolutions")

    def size(self) -> int:
        """How many parameters it has."""
        dense = [layer for layer in self.layers(np.float32) if isinstance(layer, Dense)]
        return sum(math.prod(shape) for layer in dense for shape in layer.shapes.values())

    def layers(self, dtype: DTypeLike) -> list[Layer]:
        layers: list[Layer] = []
        width, picture = self.inputs + self.moves * (self.design == "state-move"), self.picture
        for filters in self.filters:
            convolution = Convolution(picture, filters)
            layers += [convolution, ReLU()]
            picture = convolution.picture_out
            width = math.prod(picture)
        dense = NoisyDense if self.noisy else Dense
        for units in self.hidden:
            looks_up = self.one_hot and not layers and self.design == "state" and not self.noisy
            layers += [LookupDense(width, units, *self.one_hot) if looks_up else dense(width, units), ReLU()]
            width = units
        if self.dueling:
            return [*layers, dense(width, 1 + self.moves), Dueling(self.moves, dtype)]
        return [*layers, dense(width, self.moves if self.design == "state" else 1)]


@dataclass(frozen=True)
class LayerTrace:
    """What passed through one layer for one example, forwards and backwards."""

    layer: Layer
    inputs: Array
    outputs: Array
    output_slopes: Array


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
            return self._forward(senses)
        values = np.zeros((len(senses), self.architecture.moves), self.dtype)
        rows, moves = np.nonzero(np.ones_like(values) if allowed is None else allowed)
        own_senses = senses[rows, moves] if self.architecture.design == "move" else senses[rows]
        values[rows, moves] = self.value_of(own_senses, moves)
        return values

    def value_of(self, senses: Array, moves: Array) -> Array:
        """Q(s, a) for one move in each row. The `move` design also takes just those moves' senses."""
        self._moves = moves
        outputs = self._forward(self._inputs_for(senses, moves))
        return outputs[np.arange(len(moves)), moves] if self.architecture.design == "state" else outputs[:, 0]

    def backward(self, slopes: Array) -> Array:
        """Backpropagation: from the slopes of the last `value_of`, the slope of every parameter."""
        slopes = self._output_slopes(slopes)
        for layer in self.layers[:0:-1]:
            layer.find_gradient(slopes)
            slopes = layer.backward(slopes)
        self.layers[0].find_gradient(slopes)  # Senses can't be changed, so their slopes aren't needed.
        return self.gradient

    def trace(self, senses: Array, move: int, slope: float) -> list[LayerTrace]:
        """Both passes for one example, layer by layer, given its value's slope. Also fills `gradient`."""
        self._moves = np.array([move])
        signals = [self._scaled(self._inputs_for(senses[None], self._moves))]
        for layer in self.layers:
            signals.append(layer.forward(signals[-1]))
        slopes, traces = self._output_slopes(np.array([slope])), []
        for index, layer in reversed(list(enumerate(self.layers))):
            traces.append(LayerTrace(layer, signals[index][0], signals[index + 1][0], slopes[0]))
            layer.find_gradient(slopes)
            slopes = layer.backward(slopes)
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

    def copy(self) -> Self:
        twin = type(self)(self.architecture, dtype=self.dtype)
        twin.parameters[:] = self.parameters
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()  # A plain deep copy would cut the layers' views off from the flat vector.

    def _forward(self, inputs: Array) -> Array:
        signal = self._scaled(inputs)
        for layer in self.layers:
            signal = layer.forward(signal)
        return signal

    def _scaled(self, inputs: Array) -> Array:
        if self.architecture.scale == 1:
            return inputs.astype(self.dtype, copy=False)
        scaled: Array = np.multiply(inputs, self.architecture.scale, dtype=self.dtype)
        return scaled

    def _inputs_for(self, senses: Array, moves: Array) -> Array:
        if self.architecture.design == "state-move":
            return np.hstack([senses, self._one_hot[moves]])
        return senses[np.arange(len(moves)), moves] if senses.ndim == 3 else senses

    def _output_slopes(self, slopes: Array) -> Array:
        """Only the chosen move is graded: every other output has a slope of 0."""
        column = slopes.astype(self.dtype, copy=False)[:, None]
        return (
            self._one_hot.take(self._moves, axis=0) * column
            if self.architecture.design == "state"
            else column
        )

"""The layers. Each has its backward step beside its forward step.

A *slope* is the derivative of the loss with respect to some number: how much the loss would grow if that
number grew. `forward` turns inputs into outputs, and also returns what the backward step will need. Given
that and the outputs' slopes, `backward` returns the inputs' slopes, and `find_gradient` works out the slopes
of the layer's own parameters. Rows are the examples of a batch.
"""

import math
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from qengine.network.tricks import at_least_zero, is_positive
from qengine.td import Array

Kept: TypeAlias = Any
"""What a layer's forward step keeps for its backward step."""


class Layer:
    def forward(self, inputs: Array) -> tuple[Array, Kept]:
        raise NotImplementedError

    def backward(self, kept: Kept, slopes: Array, /) -> Array:
        raise NotImplementedError

    def find_gradient(self, kept: Kept, slopes: Array, /) -> None:
        """Only layers with parameters have anything to do."""


class ReLU(Layer):
    """A unit passes on its input if that is positive, and is silent otherwise."""

    def forward(self, inputs: Array) -> tuple[Array, Kept]:
        outputs = at_least_zero(inputs)
        return outputs, outputs

    def backward(self, outputs: Array, slopes: Array) -> Array:
        through: Array = slopes * is_positive(outputs)
        return through


class Rescale(Layer):
    """outputs = (inputs − centres) ÷ spreads, which are fixed. It brings senses in raw units near 1."""

    def __init__(self, centres: ArrayLike, spreads: ArrayLike, dtype: DTypeLike) -> None:
        self.centres, self.spreads = np.array([centres, spreads], dtype)

    def forward(self, inputs: Array) -> tuple[Array, Kept]:
        return (inputs - self.centres) / self.spreads, None

    def backward(self, kept: None, slopes: Array) -> Array:
        through: Array = slopes / self.spreads
        return through


class Dense(Layer):
    """outputs = inputs @ weights + biases"""

    # The network sets these to views of its two flat vectors, by the names in `shapes`.
    parameters: dict[str, Array]
    gradient: dict[str, Array]

    def __init__(self, inputs: int, outputs: int) -> None:
        self.shapes: dict[str, tuple[int, ...]] = {"weights": (inputs, outputs), "biases": (outputs,)}

    def randomise(self, rng: np.random.Generator, gain: float) -> None:
        """With a gain of 1, signals keep their size from one ReLU layer to the next (He and others, 2015)."""
        shape = self.shapes["weights"]
        self.parameters["weights"][:] = rng.normal(0, gain * math.sqrt(2 / shape[0]), shape)

    @property
    def weights(self) -> Array:
        return self.parameters["weights"]

    @property
    def biases(self) -> Array:
        return self.parameters["biases"]

    def forward(self, inputs: Array) -> tuple[Array, Kept]:
        outputs: Array = inputs @ self.weights
        outputs += self.biases
        return outputs, inputs

    def backward(self, inputs: Array, slopes: Array) -> Array:
        through: Array = slopes @ self.weights.T
        return through

    def find_gradient(self, inputs: Array, slopes: Array) -> None:
        np.matmul(inputs.T, slopes, out=self.gradient["weights"])
        np.add.reduce(slopes, axis=0, out=self.gradient["biases"])


class NoisyDense(Dense):
    """A dense layer whose every weight wobbles by a learned amount (Fortunato and others, 2018).

    weight used = weight + spread × noise. There is no noise until `shake` draws some.
    """

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(inputs, outputs)
        self.shapes |= {"weight_spreads": (inputs, outputs), "bias_spreads": (outputs,)}
        self.weight_noise: Array | float = 0.0
        self.bias_noise: Array | float = 0.0

    def randomise(self, rng: np.random.Generator, gain: float) -> None:
        super().randomise(rng, gain)
        spread = 0.5 * gain / math.sqrt(self.shapes["weights"][0])
        self.parameters["weight_spreads"][:] = self.parameters["bias_spreads"][:] = spread

    def shake(self, rng: np.random.Generator | None) -> None:
        """Draw new noise, one number for each input and output. None stills the layer."""
        if rng is None:
            self.weight_noise = self.bias_noise = 0.0
            return
        inputs, outputs = self.shapes["weights"]
        draws = rng.standard_normal(inputs + outputs).astype(self.parameters["weights"].dtype)
        noise = np.sign(draws) * np.sqrt(np.abs(draws))
        self.weight_noise, self.bias_noise = np.outer(noise[:inputs], noise[inputs:]), noise[inputs:]

    @property
    def weights(self) -> Array:
        return self.parameters["weights"] + self.parameters["weight_spreads"] * self.weight_noise

    @property
    def biases(self) -> Array:
        return self.parameters["biases"] + self.parameters["bias_spreads"] * self.bias_noise

    def find_gradient(self, inputs: Array, slopes: Array) -> None:
        super().find_gradient(inputs, slopes)
        np.multiply(self.gradient["weights"], self.weight_noise, out=self.gradient["weight_spreads"])
        np.multiply(self.gradient["biases"], self.bias_noise, out=self.gradient["bias_spreads"])


class Convolution(Dense):
    """One small dense layer, applied to every 3 × 3 patch of a picture.

    Pictures come in and go out flattened from [rows, columns, channels]. Patches lie wholly inside the
    picture, so it comes out two rows and two columns smaller.
    """

    def __init__(self, picture: tuple[int, ...], filters: int) -> None:
        rows, columns, channels = picture
        super().__init__(9 * channels, filters)
        self.picture = picture
        self.picture_out = (rows - 2, columns - 2, filters)

    @cached_property
    def patches(self) -> Array:
        """For each patch, which nine pixels it holds."""
        pixels = np.arange(math.prod(self.picture[:2])).reshape(self.picture[:2])
        return np.array([pixels[y : y + 3, x : x + 3].ravel() for y, x in np.ndindex(self.picture_out[:2])])

    def forward(self, inputs: Array) -> tuple[Array, Kept]:
        channels = self.picture[2]
        patches = inputs.reshape(len(inputs), -1, channels).take(self.patches, axis=1)
        outputs, patches = super().forward(patches.reshape(-1, 9 * channels))
        return outputs.reshape(len(inputs), -1), patches

    def backward(self, patches: Array, slopes: Array) -> Array:
        by_patch = super().backward(patches, self._by_patch(slopes))
        by_patch = by_patch.reshape(len(slopes), *self.patches.shape, -1)
        rows, columns, channels = self.picture
        through = np.zeros((len(slopes), rows * columns, channels), slopes.dtype)
        for index, pixels in enumerate(self.patches):  # Patches overlap, so their slopes add up.
            through[:, pixels] += by_patch[:, index]
        return through.reshape(len(slopes), -1)

    def find_gradient(self, patches: Array, slopes: Array) -> None:
        super().find_gradient(patches, self._by_patch(slopes))

    def _by_patch(self, slopes: Array) -> Array:
        return slopes.reshape(-1, self.picture_out[2])


class Dueling(Layer):
    """Q(s, a) = V(s) + A(s, a) − mean A(s, ·) (Wang and others, 2016).

    The first input is the position's value V. The others are each move's advantage A.
    """

    def __init__(self, moves: int, dtype: DTypeLike) -> None:
        self.mix: Array = np.vstack([np.ones(moves), np.eye(moves) - 1 / moves]).astype(dtype)

    def forward(self, inputs: Array) -> tuple[Array, Kept]:
        return inputs @ self.mix, inputs

    def backward(self, inputs: Array, slopes: Array) -> Array:
        through: Array = slopes @ self.mix.T
        return through

"""A network's shape, and the layers that it calls for."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import DTypeLike

from qengine.errors import InputError
from qengine.network.layers import Convolution, Dense, Dueling, Layer, NoisyDense, ReLU, Rescale
from qengine.network.lookup import LookupDense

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
    centres: tuple[float, ...] = ()
    spreads: tuple[float, ...] = ()
    """One of each for every input, if the network first takes (sense − centre) ÷ spread."""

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
        if (self.centres or self.spreads) and not (
            len(self.centres) == len(self.spreads) == self.inputs
            and all(abs(centre) < 1e30 for centre in self.centres)
            and all(1e-30 < spread < 1e30 for spread in self.spreads)
        ):
            raise InputError("a network needs a finite centre and a spread above 0 for every input, or none")

    def size(self) -> int:
        """How many parameters it has."""
        dense = [layer for layer in self.layers(np.float32) if isinstance(layer, Dense)]
        return sum(math.prod(shape) for layer in dense for shape in layer.shapes.values())

    def layers(self, dtype: DTypeLike) -> list[Layer]:
        layers: list[Layer] = []
        width, picture = self.inputs + self.moves * (self.design == "state-move"), self.picture
        if self.centres:
            moves = width - self.inputs  # Those of the state-move design pass as they are.
            layers.append(Rescale(self.centres + (0,) * moves, self.spreads + (1,) * moves, dtype))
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

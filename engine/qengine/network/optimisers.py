"""Optimisers: given the gradient, each moves the parameters a little downhill, in place."""

import math
from collections.abc import Mapping

import numpy as np

from qengine.td import Array


class Optimiser:
    def __init__(self, learning_rate: float = 0.001) -> None:
        self.learning_rate = learning_rate

    def step(self, parameters: Array, gradient: Array) -> None:
        raise NotImplementedError

    def state(self) -> dict[str, Array]:
        """Copies of whatever it remembers between steps."""
        return {}

    def restore(self, state: Mapping[str, Array]) -> None:
        """Take up from a `state`."""


class SGD(Optimiser):
    """Gradient descent: parameter ← parameter − learning rate × slope."""

    def step(self, parameters: Array, gradient: Array) -> None:
        parameters -= self.learning_rate * gradient


class Adam(Optimiser):
    """Each parameter moves by its recent mean slope over its recent typical slope (Kingma and Ba, 2015).

    So a step is about the learning rate in size, however steep or shallow the loss is.
    """

    SLOPE_DECAY, SQUARE_DECAY, EPSILON = 0.9, 0.999, 1e-8

    def __init__(self, learning_rate: float = 0.001) -> None:
        super().__init__(learning_rate)
        self.steps = 0
        # Fading sums of the slopes and of their squares. They take their size at the first step.
        self.slopes: Array = np.zeros(0)
        self.squares: Array = np.zeros(0)

    def step(self, parameters: Array, gradient: Array) -> None:
        if self.steps == 0:
            self.slopes, self.squares = np.zeros_like(parameters), np.zeros_like(parameters)
        self.steps += 1
        self.slopes *= self.SLOPE_DECAY
        self.slopes += gradient
        self.squares *= self.SQUARE_DECAY
        self.squares += (work := gradient * gradient)

        # A sum over its total weight is a mean. Scaling single numbers spares passes over the vectors.
        slope_weight = (1 - self.SLOPE_DECAY**self.steps) / (1 - self.SLOPE_DECAY)
        root_weight = math.sqrt((1 - self.SQUARE_DECAY**self.steps) / (1 - self.SQUARE_DECAY))
        np.sqrt(self.squares, out=work)
        work += self.EPSILON * root_weight
        np.divide(self.slopes, work, out=work)
        work *= self.learning_rate * root_weight / slope_weight
        parameters -= work

        if self.steps % 100 == 0:
            # A silent unit's sums fade into subnormal numbers, on which processors are very slow.
            self.slopes[np.abs(self.slopes) < 1e-25] = 0
            self.squares[self.squares < 1e-35] = 0

    def state(self) -> dict[str, Array]:
        return {"steps": np.array(self.steps), "slopes": self.slopes.copy(), "squares": self.squares.copy()}

    def restore(self, state: Mapping[str, Array]) -> None:
        self.steps = int(state["steps"])
        self.slopes, self.squares = state["slopes"].copy(), state["squares"].copy()


OPTIMISERS: dict[str, type[Optimiser]] = {"adam": Adam, "sgd": SGD}

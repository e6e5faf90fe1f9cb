"""Optimisers: given the gradient, each moves the parameters a little downhill, in place."""

from collections.abc import Mapping

import numpy as np

from qengine.network.tricks import adam_step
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

        parameter ← parameter − learning rate × mean(slope) ÷ √mean(slope²)

    So a step is about the learning rate in size, however steep or shallow the loss is.
    """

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
        parameters -= adam_step(self.slopes, self.squares, gradient, self.steps, self.learning_rate)

    def state(self) -> dict[str, Array]:
        return {"steps": np.array(self.steps), "slopes": self.slopes.copy(), "squares": self.squares.copy()}

    def restore(self, state: Mapping[str, Array]) -> None:
        self.steps = int(state["steps"])
        self.slopes, self.squares = state["slopes"].copy(), state["squares"].copy()

"""The optimiser that turns slopes into steps."""

import numpy as np


class Adam:
    """Moves each weight by its recent mean slope over its recent typical slope (Kingma and Ba, 2015)."""

    def __init__(self, weights: list[np.ndarray]) -> None:
        self.steps = 0
        self.means = [np.zeros_like(array) for array in weights]
        self.squares = [np.zeros_like(array) for array in weights]

    def step(self, weights: list[np.ndarray], slopes: list[np.ndarray], rate: float) -> None:
        """Changes the weights in place."""
        self.steps += 1
        for i, slope in enumerate(slopes):
            self.means[i] = 0.9 * self.means[i] + 0.1 * slope
            self.squares[i] = 0.999 * self.squares[i] + 0.001 * slope**2
            # Both averages began at 0, so the early ones are scaled up.
            mean = self.means[i] / (1 - 0.9**self.steps)
            square = self.squares[i] / (1 - 0.999**self.steps)
            weights[i] -= rate * mean / (np.sqrt(square) + 1e-8)

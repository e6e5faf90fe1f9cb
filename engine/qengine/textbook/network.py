"""A network with one hidden layer, and backpropagation. Its weights are the list [W1, b1, W2, b2]."""

from collections.abc import Callable

import numpy as np


def new_weights(inputs: int, hidden: int, moves: int, rng: np.random.Generator) -> list[np.ndarray]:
    """Random weights, of a size that keeps signals steady from layer to layer (He and others, 2015)."""
    W1 = rng.normal(0, np.sqrt(2 / inputs), (inputs, hidden))
    W2 = rng.normal(0, np.sqrt(2 / hidden), (hidden, moves))
    return [W1, np.zeros(hidden), W2, np.zeros(moves)]


def forward(weights: list[np.ndarray], x: np.ndarray) -> np.ndarray:
    """Senses [batch, inputs] go in, and values [batch, moves] come out."""
    W1, b1, W2, b2 = weights
    hidden = np.maximum(x @ W1 + b1, 0)  # ReLU
    values: np.ndarray = hidden @ W2 + b2
    return values


def gradient(
    weights: list[np.ndarray], x: np.ndarray, moves: np.ndarray, targets: np.ndarray
) -> list[np.ndarray]:
    """Backpropagation: the slope of the batch's mean of ½ (guess − target)², for every weight."""
    W1, b1, W2, b2 = weights
    hidden = np.maximum(x @ W1 + b1, 0)
    values = hidden @ W2 + b2

    # Only the move that was made is graded, so every other value has a slope of 0.
    rows = np.arange(len(x))
    d_values = np.zeros_like(values)
    d_values[rows, moves] = (values[rows, moves] - targets) / len(x)

    # Back through the second layer, and through the ReLU, which passes nothing where it was off.
    d_hidden = (d_values @ W2.T) * (hidden > 0)

    # A weight's slope is what went into it, times the slope of what came out.
    return [x.T @ d_hidden, d_hidden.sum(axis=0), hidden.T @ d_values, d_values.sum(axis=0)]


def finite_differences(function: Callable[[], float], numbers: np.ndarray, nudge: float = 1e-6) -> np.ndarray:
    """Slopes without calculus, to check backpropagation: nudge each number, and see how `function` moves."""
    slopes = np.zeros_like(numbers)
    for index, was in np.ndenumerate(numbers.copy()):
        numbers[index] = was + nudge
        above = function()
        numbers[index] = was - nudge
        slopes[index] = (above - function()) / (2 * nudge)
        numbers[index] = was
    return slopes

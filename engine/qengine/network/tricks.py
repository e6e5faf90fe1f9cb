"""Arithmetic rearranged for speed, mostly in a browser. A first reader can skip this file and `lookup.py`."""

import math

import numpy as np

from qengine.td import Array

SAME_SIZE_INTEGER: dict[int, np.dtype[np.integer]] = {4: np.dtype(np.int32), 8: np.dtype(np.int64)}
SLOPE_DECAY, SQUARE_DECAY, EPSILON = 0.9, 0.999, 1e-8


def at_least_zero(numbers: Array) -> Array:
    """max(numbers, 0). Read as integers, floats keep their sign, and a browser compares them 4× as fast."""
    as_integers = numbers.view(SAME_SIZE_INTEGER[numbers.itemsize])
    floored: Array = np.maximum(as_integers, 0).view(numbers.dtype)
    return floored


def is_positive(numbers: Array) -> Array:
    """numbers > 0, as 0 or 1, which multiplies quicker than bool."""
    return (numbers > 0).view(np.uint8)


def largest_size(numbers: Array) -> float:
    """abs(numbers).max(), which is NaN if any is. On a few numbers, argmax takes a third of the time."""
    sizes = np.abs(numbers)
    return float(sizes.item(sizes.argmax()))


def adam_step(slopes: Array, squares: Array, gradient: Array, steps: int, learning_rate: float) -> Array:
    """Adds the gradient to the fading sums `slopes` and `squares`, in place, and returns Adam's step."""
    slopes *= SLOPE_DECAY
    slopes += gradient
    squares *= SQUARE_DECAY
    squares += (step := gradient * gradient)

    # A sum over its total weight is a mean. Scaling single numbers spares passes over the vectors.
    slope_weight = (1 - SLOPE_DECAY**steps) / (1 - SLOPE_DECAY)
    root_weight = math.sqrt((1 - SQUARE_DECAY**steps) / (1 - SQUARE_DECAY))
    np.sqrt(squares, out=step)
    step += EPSILON * root_weight
    np.divide(slopes, step, out=step)
    step *= learning_rate * root_weight / slope_weight

    if steps % 100 == 0:
        # A silent unit's sums fade into subnormal numbers, on which processors are very slow.
        slopes[np.abs(slopes) < 1e-25] = 0
        squares[squares < 1e-35] = 0
    return step

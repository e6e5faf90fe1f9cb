"""Turning values into moves. Each function takes one row of values or a batch of rows."""

import numpy as np

from qengine.td import Array, Numbers, masked


def greedy_chances(values: Array, epsilon: Numbers = 0.0, allowed: Array | None = None) -> Array:
    """The chance of each move under ε-greedy: ε is spread over all moves, and ties share the rest."""
    values = masked(values, allowed)
    best = values == values.max(axis=-1, keepdims=True)
    options = np.ones_like(best) if allowed is None else allowed
    epsilon = np.asarray(epsilon)[..., None]
    chances: Array = (1 - epsilon) * best / best.sum(axis=-1, keepdims=True)
    chances += epsilon * options / options.sum(axis=-1, keepdims=True)
    return chances


def epsilon_greedy(
    values: Array, epsilon: Numbers, rng: np.random.Generator, allowed: Array | None = None
) -> Numbers:
    """With chance ε any allowed move, otherwise the best. A lottery settles ties, so no move is favoured."""
    values = masked(values, allowed)
    exploring = np.asarray(rng.random(values.shape[:-1]) < epsilon)
    candidates = (values == np.maximum.reduce(values, axis=-1, keepdims=True)) | exploring[..., None]
    if allowed is not None:
        candidates &= allowed
    return (rng.random(values.shape) + candidates).argmax(axis=-1)

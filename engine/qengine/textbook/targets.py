"""What DQN's guesses should have been, and the frozen copy that supplies the next values."""

import numpy as np


def dqn_targets(
    rewards: np.ndarray, next_values: np.ndarray, terminated: np.ndarray, truncated: np.ndarray, gamma: float
) -> np.ndarray:
    """reward + γ × the best next value, for each move in a batch (Mnih and others, 2015)."""
    best = next_values.max(axis=1)
    # `truncated` plays no part: a game that a time limit cut short still had a future.
    targets: np.ndarray = rewards + gamma * np.where(terminated, 0, best)
    return targets


def double_dqn_targets(
    rewards: np.ndarray,
    next_live: np.ndarray,
    next_frozen: np.ndarray,
    terminated: np.ndarray,
    truncated: np.ndarray,
    gamma: float,
) -> np.ndarray:
    """The live network picks the next move, and the frozen copy values it (van Hasselt and others, 2016)."""
    picks = next_live.argmax(axis=1)
    picked = next_frozen[np.arange(len(picks)), picks]
    targets: np.ndarray = rewards + gamma * np.where(terminated, 0, picked)
    return targets


def soft_update(frozen: list[np.ndarray], live: list[np.ndarray], tau: float) -> list[np.ndarray]:
    """The frozen copy, moved a share τ of the way to the live network. τ = 1 makes a plain copy."""
    return [(1 - tau) * old + tau * new for old, new in zip(frozen, live, strict=True)]

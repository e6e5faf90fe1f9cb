"""Returns: what a run of rewards is worth now."""

import numpy as np


def discounted_return(rewards: np.ndarray, gamma: float) -> float:
    """r₀ + γ r₁ + γ² r₂ + … (section 3.3)."""
    total = 0.0
    for t, reward in enumerate(rewards):
        total += gamma**t * reward
    return total


def n_step_target(rewards: np.ndarray, next_value: float, terminated: bool, gamma: float) -> float:
    """n real rewards, and then a guess at the rest (section 7.1)."""
    target = discounted_return(rewards, gamma)
    if not terminated:
        target += gamma ** len(rewards) * next_value
    return target


def lambda_return(
    rewards: np.ndarray, next_values: np.ndarray, terminated: bool, gamma: float, lam: float
) -> float:
    """A blend of every n-step target, worked backwards from the last move (section 12.1)."""
    later: float = rewards[-1] + (0 if terminated else gamma * next_values[-1])
    for t in reversed(range(len(rewards) - 1)):
        later = rewards[t] + gamma * ((1 - lam) * next_values[t] + lam * later)
    return later

"""Planning: finding values from a map of the world, without playing."""

import numpy as np

Outcomes = list[tuple[float, int, float, bool]]
"""What one move may lead to: (chance, next square, reward, terminated)."""


def value_sweep(V: np.ndarray, P: list[list[Outcomes]], gamma: float) -> np.ndarray:
    """One sweep of value iteration: each square takes the value of its best move (section 4.4)."""
    new = np.zeros(len(V))  # A second array, so that every square is worked out from the old values.
    for s in range(len(V)):
        move_values = []
        for a in range(len(P[s])):
            value = 0.0
            for chance, s2, reward, terminated in P[s][a]:
                value += chance * (reward + (0 if terminated else gamma * V[s2]))
            move_values.append(value)
        new[s] = max(move_values)
    return new


def policy_sweep(V: np.ndarray, P: list[list[Outcomes]], policy: np.ndarray, gamma: float) -> np.ndarray:
    """One sweep of policy evaluation: each square averages over the policy's moves (section 4.1)."""
    new = np.zeros(len(V))
    for s in range(len(V)):
        for a in range(len(P[s])):
            for chance, s2, reward, terminated in P[s][a]:
                new[s] += policy[s][a] * chance * (reward + (0 if terminated else gamma * V[s2]))
    return new


def improve_policy(V: np.ndarray, P: list[list[Outcomes]], policy: np.ndarray, gamma: float) -> np.ndarray:
    """Policy iteration's other half: each square turns to the moves that look best by V (section 4.3)."""
    new = policy.copy()
    for s in range(len(V)):
        move_values = np.zeros(len(P[s]))
        for a in range(len(P[s])):
            for chance, s2, reward, terminated in P[s][a]:
                move_values[a] += chance * (reward + (0 if terminated else gamma * V[s2]))
        best = np.isclose(move_values, max(move_values))
        if policy[s][~best].any():  # A tie is no reason to change, or it might never stop.
            new[s] = best / best.sum()
    return new

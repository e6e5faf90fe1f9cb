"""Learning with a table: Q[s][a] is the guess at what move a is worth on square s."""

from typing import Any

import numpy as np


def epsilon_greedy(values: np.ndarray, epsilon: float, rng: np.random.Generator) -> int:
    """With chance ε any move, and otherwise one of the best (section 2.2)."""
    if rng.random() < epsilon:
        return int(rng.integers(len(values)))
    best = np.flatnonzero(values == np.max(values))
    return int(best[rng.integers(len(best))])


def q_learning(
    Q: np.ndarray, s: int, a: int, reward: float, s2: int, terminated: bool, alpha: float, gamma: float
) -> float:
    """The new Q[s][a], which counts on the best next move (section 6.5)."""
    next_value = 0 if terminated else max(Q[s2])
    target = reward + gamma * next_value
    return float(Q[s][a] + alpha * (target - Q[s][a]))


def sarsa(
    Q: np.ndarray,
    s: int,
    a: int,
    reward: float,
    s2: int,
    a2: int,
    terminated: bool,
    alpha: float,
    gamma: float,
) -> float:
    """The new Q[s][a], which counts on the next move that is really made (section 6.4)."""
    next_value = 0 if terminated else Q[s2][a2]
    target = reward + gamma * next_value
    return float(Q[s][a] + alpha * (target - Q[s][a]))


def double_q_learning(
    Q: np.ndarray,
    other: np.ndarray,
    s: int,
    a: int,
    reward: float,
    s2: int,
    terminated: bool,
    alpha: float,
    gamma: float,
) -> float:
    """The new Q[s][a]. After each move, a coin says which of two tables is Q (section 6.7)."""
    pick = np.argmax(Q[s2])
    next_value = 0 if terminated else other[s2][pick]
    target = reward + gamma * next_value
    return float(Q[s][a] + alpha * (target - Q[s][a]))


def q_learning_game(
    env: Any, Q: np.ndarray, epsilon: float, alpha: float, gamma: float, rng: np.random.Generator
) -> None:
    """Plays one game of a Gymnasium task, and improves Q after every move."""
    s, _ = env.reset()
    terminated = truncated = False
    while not (terminated or truncated):
        a = epsilon_greedy(Q[s], epsilon, rng)
        s2, reward, terminated, truncated, _ = env.step(a)
        Q[s][a] = q_learning(Q, s, a, reward, s2, terminated, alpha, gamma)
        s = s2


def sarsa_game(
    env: Any, Q: np.ndarray, epsilon: float, alpha: float, gamma: float, rng: np.random.Generator
) -> None:
    """The same, but the next move is chosen before the update, which needs it."""
    s, _ = env.reset()
    a = epsilon_greedy(Q[s], epsilon, rng)
    terminated = truncated = False
    while not (terminated or truncated):
        s2, reward, terminated, truncated, _ = env.step(a)
        a2 = epsilon_greedy(Q[s2], epsilon, rng)
        Q[s][a] = sarsa(Q, s, a, reward, s2, a2, terminated, alpha, gamma)
        s, a = s2, a2
